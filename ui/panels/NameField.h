#pragma once

#include "editor/tools/ToolBox.h"
#include "ui/widgets/Fields.h"

namespace brushwalk {

/// The name of other entities: typed, chosen from a list, or picked with a click in a view.
class NameField : public QWidget {
    Q_OBJECT

public:
    /// The name under which an entity is offered; empty for one that does not suit.
    using NameOf = std::function<std::string(const Entity&)>;
    using Setter = std::function<Result<void>(const std::string& name)>;

    /// `name` is the object name of the list, and with "pick " before it, that of the button.
    NameField(Document& document, ToolBox& tools, const QString& name, NameOf nameOf, Setter set);
    void display(const std::string& name);

private:
    void take(Id entity);

    Document& m_document;
    ToolBox& m_tools;
    NameOf m_nameOf;
    Setter m_set;
    QComboBox* m_list;
};

} // namespace brushwalk
