#pragma once

#include "editor/formats/fgd/Definitions.h"
#include "editor/tools/ToolBox.h"
#include "ui/widgets/Fields.h"

namespace brushwalk {

/// A field for each key that an FGD file gives an entity's class, and one of plain text for each other that it has.
/// Every value is saved as text, as a `.map` has it. It is made for one entity and one set of keys.
class DefinedKeysForm : public QWidget {
    Q_OBJECT

public:
    DefinedKeysForm(Document& document, ToolBox& tools, const Entity& entity,
                    std::shared_ptr<const DefinedClass> defined);

    bool suits(const Entity& entity, const DefinedClass& defined) const;
    void display();

private:
    struct Editor {
        QWidget* widget = nullptr;
        /// Empty for a key that is absent.
        std::function<void(const std::optional<std::string>&)> display;
    };
    struct Row {
        DefinedKey key;
        QLabel* label = nullptr;
        QToolButton* reset = nullptr;
        QLabel* caution = nullptr;
        Editor editor;
    };

    std::vector<DefinedKey> keysOf(const Entity& entity) const;
    void addRow(const DefinedKey& key);
    Editor makeTextEditor(const DefinedKey& key);
    Editor makeTargetEditor(const DefinedKey& key);
    Editor makeChoiceEditor(const DefinedKey& key);
    Editor makeFlagsEditor(const DefinedKey& key);
    std::optional<std::string> valueOf(const std::string& name) const;
    /// With no value the key is removed.
    void set(const std::string& name, const std::optional<std::string>& value);
    void warn(const std::string& name, const QString& text);

    Document& m_document;
    ToolBox& m_tools;
    Id m_id;
    std::shared_ptr<const DefinedClass> m_defined;
    QFormLayout* m_form = compactForm(this);
    std::vector<Row> m_rows;
};

} // namespace brushwalk
