#pragma once

#include "ui/panels/NameField.h"

namespace brushwalk {

/// A row for each name in an instance's file, which takes the level's name that is to stand for it.
class WiringField : public QWidget {
    Q_OBJECT

public:
    /// An empty `outer` leaves the name to mean what it does by default.
    using Setter = std::function<Result<void>(const std::string& inner, const std::string& outer)>;

    WiringField(Document& document, ToolBox& tools, Setter set);
    void display(std::span<const Id> instances);

private:
    void makeRows(const Renames& names);

    Document& m_document;
    ToolBox& m_tools;
    Setter m_set;
    QVBoxLayout* m_layout = new QVBoxLayout(this);
    QWidget* m_rows = nullptr;
    std::map<std::string, NameField*> m_fields;
};

} // namespace brushwalk
