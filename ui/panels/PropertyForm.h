#pragma once

#include "runtime/map/Properties.h"
#include "ui/widgets/Fields.h"
#include "ui/workspace/Workspace.h"

namespace brushwalk {

/// A field for each property that an entity's class defines, and one of plain text for each other that it has.
/// It is made for one entity and one set of keys.
class PropertyForm : public QWidget {
    Q_OBJECT

public:
    PropertyForm(Document& document, ToolBox& tools, const Entity& entity);

    bool suits(const Entity& entity) const;
    void display();

private:
    struct Editor {
        QWidget* widget = nullptr;
        std::function<void(const Entity&, const Properties&)> display;
    };
    struct Row {
        std::string name;
        /// Null for a key that the class does not define.
        const PropertyKey* key = nullptr;
        QLabel* label = nullptr;
        QToolButton* reset = nullptr;
        QLabel* caution = nullptr;
        Editor editor;
    };

    std::vector<std::string> freeKeysOf(const Entity& entity) const;
    void addRow(const std::string& name, const PropertyKey* key);
    Editor makeEditor(const PropertyKey& key);
    Editor makeTargetEditor(const std::string& name);
    Editor makeListEditor(const PropertyKey& key);
    Editor makeFreeEditor(const std::string& name);
    /// With no value the key is removed. A refusal is shown under its row.
    void set(const std::string& name, const Result<std::optional<std::string>>& json);
    void warn(const Row& row, const QString& text);

    Document& m_document;
    ToolBox& m_tools;
    Id m_id;
    std::string m_className;
    std::span<const PropertyKey> m_ownKeys;
    std::vector<std::string> m_freeKeys;
    QFormLayout* m_form = compactForm(this);
    std::vector<Row> m_rows;
};

} // namespace brushwalk
