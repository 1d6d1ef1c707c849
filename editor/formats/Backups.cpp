#include "editor/formats/Backups.h"

#include "editor/formats/DataFolder.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"

#include <QCryptographicHash>

#include <algorithm>
#include <charconv>
#include <functional>
#include <string>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// Maps of the same name in different folders get separate backup folders.
fs::path backupFolderOf(const fs::path& file)
{
    const std::string whole = wholePathOf(file).string();
    const QByteArray hash = QCryptographicHash::hash(whole, QCryptographicHash::Sha1).toHex();
    return dataFolder() / "backups" / (file.stem().string() + "-" + hash.left(8).toStdString());
}

std::string backupName(const fs::path& file, std::int64_t number)
{
    return std::to_string(number) + lowerCase(file.extension().string());
}

} // namespace

std::vector<Backup> backupsOf(const fs::path& file)
{
    std::vector<Backup> backups;
    std::error_code error;
    for (fs::directory_iterator entry(backupFolderOf(file), error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        int number = 0;
        std::from_chars(name.data(), name.data() + name.size(), number);
        if (name == backupName(file, number)) {
            backups.push_back({number, entry->path()});
        }
    }
    std::ranges::sort(backups, std::greater(), &Backup::number);
    return backups;
}

Result<void> backUp(const fs::path& file, std::string_view replacement)
{
    std::error_code error;
    if (!fs::is_regular_file(file, error)) {
        return {};
    }
    const Result<std::string> bytes = readFile(file);
    if (!bytes) {
        return std::unexpected(bytes.error());
    }
    const std::vector<Backup> older = backupsOf(file);
    // Saves that fail, or change nothing, must not push the older versions out.
    if (*bytes == replacement || (!older.empty() && readFile(older.front().path) == *bytes)) {
        return {};
    }
    const fs::path folder = backupFolderOf(file);
    if (fs::create_directories(folder, error); error) {
        return unwritable(folder, error.message());
    }
    const fs::path copy = folder / backupName(file, older.empty() ? 1 : older.front().number + 1LL);
    if (Result<void> written = writeAtomically(copy, *bytes); !written) {
        return written;
    }
    fs::last_write_time(copy, fs::last_write_time(file, error), error);
    for (std::size_t index = backupsKept - 1; index < older.size(); ++index) {
        fs::remove(older[index].path, error);
    }
    return {};
}

Result<void> replaceMap(const fs::path& file, FileKind kind, std::string_view text)
{
    if (Result<void> writable = checkWritable(file, kind); !writable) {
        return writable;
    }
    if (const Result<void> kept = backUp(file, text); !kept) {
        return unwritable(file, "the map that is there could not be backed up; " + kept.error().text());
    }
    return writeAtomically(file, text);
}

} // namespace brushwalk
