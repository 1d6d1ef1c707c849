#pragma once

#include "runtime/map/PlayerKeys.h"
#include "ui/panels/GameField.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/WrappingLabel.h"
#include "ui/workspace/Workspace.h"

namespace brushwalk {

/// A field for each of `playerKeys` that the body uses. A value that overrides the preset is bold, and has a button
/// that takes it back. In a project it edits either the level's own player or the one that all levels share.
class PlayerPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlayerPanel(Workspace& workspace);

    /// From now on, changes go to the project's player.
    void editProject();

private:
    struct Editor {
        QWidget* widget = nullptr;
        std::function<void(const Player&)> display;
    };
    struct Row {
        const PlayerKey* key = nullptr;
        QLabel* label = nullptr;
        QToolButton* reset = nullptr;
        QLabel* caution = nullptr;
        Editor editor;
        /// Its first line of the form, and the one after its last.
        std::pair<int, int> lines;
    };

    void addRow(const PlayerKey& key);
    Editor makeEditor(const PlayerKey& key, const PlayerKey::Number& field);
    Editor makeEditor(const PlayerKey& key, const PlayerKey::Vector& field);
    Editor makeEditor(const PlayerKey& key, const PlayerKey::Switch& field);
    Editor makeEditor(const PlayerKey& key, const PlayerKey::Choice& field);
    Editor makeEditor(const PlayerKey& key, const PlayerKey::Flags& field);
    Editor makeEditor(const PlayerKey& key, const PlayerKey::Mask& field);

    bool editsProject() const;
    /// Those that are being edited.
    const PlayerSettings& settings() const;
    /// What they come to, with all that they take from the project.
    const PlayerSettings& outcome() const;
    Result<PlayerSettings> settingsWith(const PlayerKey& key, const std::string& json) const;
    void set(const PlayerKey& key, const std::string& json);
    /// A refusal is shown under the row of the key that was being edited.
    void apply(std::string_view keyName, const Result<PlayerSettings>& changed);
    void warn(std::string_view keyName, QString text);
    void display();

    Workspace& m_workspace;
    QFormLayout* m_form = compactForm(this);
    ChoiceField* m_scope = new ChoiceField({});
    QLabel* m_scopeNote = new WrappingLabel;
    GameField* m_game = new GameField(m_workspace.document);
    QLabel* m_gameCaution = caution();
    ChoiceField* m_preset = new ChoiceField(playerPresetNames());
    std::vector<Row> m_rows;
    std::map<std::string_view, QLabel*> m_headings;
};

} // namespace brushwalk
