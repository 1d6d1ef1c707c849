#pragma once

#include "editor/document/Document.h"
#include "ui/widgets/Fields.h"

namespace brushwalk {

/// Shows and changes the game that a map plays by.
class GameField : public ChoiceField {
    Q_OBJECT

public:
    explicit GameField(Document& document);

    void display();
    /// What was assumed about the game; empty if nothing was.
    QString assumption() const;

private:
    Document& m_document;
};

/// Shows and changes what all the entities of an unknown class play as.
class BindingField : public ChoiceField {
    Q_OBJECT

public:
    explicit BindingField(Document& document);

    /// False for a class that cannot be bound.
    bool display(const Entity& entity);

private:
    Document& m_document;
    std::string m_className;
};

} // namespace brushwalk
