#pragma once

#include "editor/document/Document.h"
#include "ui/widgets/Fields.h"

namespace brushwalk {

/// A row for each value of each key that an entity gives more than once. It is made for one entity and one set of rows.
class RepeatedKeysForm : public QWidget {
    Q_OBJECT

public:
    RepeatedKeysForm(Document& document, const Entity& entity);

    bool suits(const Entity& entity) const;
    void display(const Entity& entity);

private:
    /// Each row's key and value.
    std::vector<std::pair<std::string, std::string>> rowsOf(const Entity& entity) const;

    Document& m_document;
    Id m_id;
    std::vector<std::string> m_keys;
    std::vector<TextField*> m_fields;
};

} // namespace brushwalk
