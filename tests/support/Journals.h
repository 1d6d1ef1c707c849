#pragma once

#include "editor/formats/DataFolder.h"
#include "editor/session/JournalFormat.h"
#include "runtime/map/MapFile.h"

#include <QDir>
#include <QTemporaryDir>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace brushwalk::test {

/// While it lives, it holds the user's data.
class OwnDataFolder : public QTemporaryDir {
public:
    OwnDataFolder() { qputenv("XDG_DATA_HOME", QFile::encodeName(path())); }
    ~OwnDataFolder() { qputenv("XDG_DATA_HOME", m_before); }

private:
    QByteArray m_before = qgetenv("XDG_DATA_HOME");
};

/// Whether or not an editor holds them.
inline std::vector<std::filesystem::path> journalFolders()
{
    const QFileInfoList entries = QDir(dataFolder() / "recovery").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
    std::vector<std::filesystem::path> folders;
    folders.reserve(entries.size());
    for (const QFileInfo& entry : entries) {
        folders.push_back(entry.filesystemFilePath());
    }
    return folders;
}

inline std::optional<Map> mapInJournal(const std::filesystem::path& folder)
{
    Result<Journal> journal = readJournal(folder);
    if (!journal) {
        return std::nullopt;
    }
    journal->edits.applyTo(journal->base);
    return journal->base;
}

/// The text of the map that a crash at this moment would leave; empty unless there is just one.
inline std::string keptText()
{
    const std::vector<std::filesystem::path> folders = journalFolders();
    const std::optional<Map> map = folders.size() == 1 ? mapInJournal(folders.front()) : std::nullopt;
    return map ? writeMap(*map) : "";
}

} // namespace brushwalk::test
