#pragma once

#include "runtime/map/Logic.h"
#include "ui/panels/NameField.h"

namespace brushwalk {

/// A row for each item or flag that an entity needs, and an empty one for adding another.
class NeedsField : public QWidget {
    Q_OBJECT

public:
    using Setter = std::function<Result<void>(const std::vector<Need>&)>;

    NeedsField(Document& document, ToolBox& tools, Setter set);
    void display(const std::vector<Need>& needs);

private:
    struct Row {
        QWidget* line = nullptr;
        NameField* name = nullptr;
        QCheckBox* absent = nullptr;
        QToolButton* remove = nullptr;
    };

    void addRow();
    /// A need without a name is dropped.
    Result<void> edit(std::size_t index, const std::function<void(Need&)>& change);

    Document& m_document;
    ToolBox& m_tools;
    Setter m_set;
    std::vector<Need> m_needs;
    std::vector<Row> m_rows;
    QVBoxLayout* m_layout = new QVBoxLayout(this);
};

} // namespace brushwalk
