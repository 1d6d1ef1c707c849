#pragma once

#include "editor/document/EntityEdits.h"
#include "runtime/map/Properties.h"
#include "ui/widgets/Fields.h"
#include "ui/workspace/Workspace.h"

namespace brushwalk {

/// A field for each property that an entity's class defines, and one of plain text for each other that it has.
/// Of several entities it has the properties that all their classes define, and marks the values that differ.
/// It is made for one set of entities and one set of keys.
class PropertyForm : public QWidget {
    Q_OBJECT

public:
    PropertyForm(Document& document, ToolBox& tools, std::vector<Id> entities);

    bool suits(const std::vector<Id>& entities) const;
    void display();

private:
    struct Editor {
        QWidget* widget = nullptr;
        std::function<void(const Entity&, const Properties&)> display;
        /// In place of `markMixed`, for a value that has parts.
        std::function<void(std::span<const Properties>)> displayMixed;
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

    std::vector<const PropertyKey*> sharedKeys() const;
    std::vector<std::string> freeKeys() const;
    void addRow(const std::string& name, const PropertyKey* key);
    Editor makeEditor(const PropertyKey& key);
    Editor makeTargetEditor(const std::string& name);
    Editor makeListEditor(const PropertyKey& key);
    Editor makeVectorEditor(const PropertyKey& key);
    Editor makeWiringEditor();
    Editor makeFreeEditor(const std::string& name);
    /// With no value the key is removed. A refusal is shown under its row.
    void set(const std::string& name, const Result<std::optional<std::string>>& json);
    void setEach(const std::string& name, const ValueFor& valueFor);
    void report(const std::string& name, const Result<void>& done);
    Properties propertiesOf(const Entity& entity) const;
    void warn(const Row& row, const QString& text);

    Document& m_document;
    ToolBox& m_tools;
    std::vector<Id> m_ids;
    /// The first entity's.
    std::string m_className;
    std::vector<const PropertyKey*> m_ownKeys;
    std::vector<std::string> m_freeKeys;
    QFormLayout* m_form = compactForm(this);
    std::vector<Row> m_rows;
};

} // namespace brushwalk
