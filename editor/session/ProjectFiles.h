#pragma once

#include "editor/project/Levels.h"
#include "editor/session/MapFiles.h"

namespace brushwalk {

/// The open map's project as a designer meets it: making one, changing it, adding levels and exporting the game.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    ProjectFiles(Document& document, MapFiles& files, Prompts& prompts);

    /// Null while the open map has none.
    const Project* current() const { return m_document.map().project().get(); }
    /// Takes up what another window or program has done to the project. Not while anything else reads the map.
    void reread();
    /// Whether the project's file has been written, made or deleted since then.
    bool isOutdated() const { return stamp() != m_stamp; }
    /// Why the project's file could not be read the last time; empty if it could.
    const std::string& damage() const { return m_damage; }

    // Each of these is false when it is cancelled, or has said why it failed.

    /// Asks for a folder, and opens the new project's first level.
    bool askAndCreate();
    /// Asks for a folder to copy the sample game into, and opens its first level.
    bool askAndCopySample();
    /// Asks for a name, and saves a level to begin with. The open map stays.
    bool askAndAddLevel();
    /// Edits the project's file as it is now, and saves it at once. `name` is for `undoName`.
    bool change(const QString& name, const std::function<Result<void>(Project&)>& edit);
    /// Of this session's latest change to the project; empty for none.
    QString undoName() const;
    bool undo();

    /// Makes the selected goal, or the map's only one, lead to the level. It is an edit of the map.
    Result<void> linkExitTo(const std::filesystem::path& level);

    /// The game that the open map is part of, once the user has saved its levels; empty if they will not.
    std::optional<LevelSet> saveForExport();
    /// Asks where to. `ending` is that of an archive, or empty for a folder.
    bool askAndExport(const LevelSet& levels, const std::string& ending, bool isForTesters);

signals:
    /// The project, or one of its levels, may have changed on disk.
    void changed();
    void levelAdded(const std::filesystem::path& file);
    // As the session's own.
    void message(const QString& text);
    void noticed(const QStringList& notices);

private:
    struct Step {
        QString name;
        Project before;
        Project after;
    };

    /// The file that the project is sought from; empty for none.
    std::filesystem::path origin() const;
    std::string stamp() const;
    Result<Step> write(const QString& name, const std::function<Result<void>(Project&)>& edit) const;
    std::optional<std::filesystem::path> askForFolder(const QString& title, const std::string& suggestion);
    bool saveStarterAs(const std::filesystem::path& file);

    Document& m_document;
    MapFiles& m_files;
    Prompts& m_prompts;
    std::vector<Step> m_history;
    std::string m_damage;
    std::string m_stamp;
};

} // namespace brushwalk
