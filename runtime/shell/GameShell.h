#pragma once

#include "runtime/play/ReportPrompt.h"
#include "runtime/shell/PlayableLevel.h"
#include "runtime/shell/SavedGame.h"
#include "runtime/shell/SettingsMenu.h"

#include <future>

namespace brushwalk {

/// A project that no export has made a player's build is its designer's, and plays as a tester's.
inline bool isPlayersBuild(const Project& project)
{
    return project.build && !project.build->isForTesters;
}

/// A whole game in a view: its title, its levels one after another, the pause menu, the saved game and the ending.
class GameShell : public QObject {
public:
    struct Options {
        PlaySettings settings;
        /// Where changes to the settings are saved.
        std::filesystem::path settingsFile;
        /// Null for silence.
        Mixer* mixer = nullptr;
        /// For F8, in place of the folder beside each level.
        std::filesystem::path reports;
        /// Called with each play of a level as it is left, and with that level's file.
        std::function<void(const Game&, const std::filesystem::path&)> played;
        std::function<void()> quit;
    };

    /// Shows the title. The view and its materials must outlive it.
    GameShell(SceneView& view, LiveMaterials& materials, Project project, Options options);
    ~GameShell() override;

    const MenuView& menus() const { return m_menus; }
    /// Null if no level could be opened. Behind a menu it stands still.
    const Game* game() const;

private:
    struct Level;
    struct Play;

    Result<void> stage(const SavedGame& saved);
    void leavePlay();
    void begin(const SavedGame& saved, QString greeting = {});
    void resume();
    void followTick();
    void finishLevel();
    SavedGame progressAt(const std::string& level) const;
    void store(SavedGame saved);
    void applySettings();
    void noteProblem(const QString& lead, const Problem& problem);

    void showTitle();
    void startNewGame();
    void pause();
    void showEnding(const QString& words);
    void showDeadEnd();
    Menu::Row settingsRow();
    Menu::Row lastCheckpointRow();
    Menu::Row confirming(const QString& label, const QString& consequence, const std::function<void()>& action);

    SceneView& m_view;
    LiveMaterials& m_materials;
    Project m_project;
    Options m_options;
    MenuView m_menus;
    SettingsMenu m_settings;
    std::unique_ptr<Level> m_level;
    std::unique_ptr<Play> m_play;
    /// What Continue leads to, whether or not it could be written.
    std::optional<SavedGame> m_saved;
    bool m_isSaveFileDamaged = false;
    /// For the next page that is shown.
    QStringList m_warnings;
    /// A walk of an hour is megabytes, so it is written on another thread.
    std::future<void> m_writing;
};

} // namespace brushwalk
