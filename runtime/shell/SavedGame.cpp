#include "runtime/shell/SavedGame.h"

#include "runtime/base/Hasher.h"
#include "runtime/base/JsonReader.h"
#include "runtime/base/Limits.h"
#include "runtime/base/Text.h"
#include "runtime/storage/AtomicFile.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view saveFormatName = "brushwalk-save";
constexpr int saveFormatVersion = 1;

SavedGame readSavedGame(const JsonValue& root)
{
    constexpr std::int64_t mostOfACount = std::int64_t{1} << 40;
    root.requireFormat(saveFormatName, saveFormatVersion);
    const JsonValue written = root.require("walk");
    Result<Walk> walk = parseWalk(written.toText(), {});
    if (!walk || walk->length() > SavedGame::mostTicks) {
        written.fail("its walk is damaged: " + (walk ? "it is longer than 6 hours" : walk.error().what));
    }
    // Member by member, since g++ 12 destroys a nested aggregate twice when a later initializer throws.
    SavedGame saved;
    saved.level = root.require("level").string();
    saved.ticks = root.require("ticks").integer(walk->length(), mostOfACount);
    saved.deaths = root.require("deaths").integer(0, mostOfACount);
    saved.walk.inputs = std::move(walk->inputs);
    saved.hash = root.require("hash").string();
    return saved;
}

std::string shortDigestOf(const std::string& text)
{
    Hasher hasher;
    hasher.add(text);
    return hexDigits(hasher.value()).substr(0, 8);
}

/// Readable, safe as a file name on any system, and different for each title.
std::string savePrefixOf(const Project& project)
{
    const QString words =
        QString::fromStdString(project.title).toLower().replace(QRegularExpression("[^a-z0-9]+"), " ");
    const QString plain = words.left(40).trimmed().replace(' ', '-');
    return (plain.isEmpty() ? "game" : plain.toStdString()) + "-" + shortDigestOf(project.title) + "-";
}

Result<SavedGame> loadSaveFile(const fs::path& file)
{
    const Result<std::string> text = readTextFile(file);
    return text ? parseSavedGame(*text, file.string()) : std::unexpected(text.error());
}

} // namespace

Result<SavedGame> parseSavedGame(std::string_view text, const std::string& file)
{
    return withinMemory(file,
                        [&] { return readingFile(file, [&] { return readSavedGame(JsonDocument(text).root()); }); });
}

std::string writeSavedGame(const SavedGame& saved)
{
    JsonObject root(JsonObject::Layout::LinePerMember);
    root.add("format", saveFormatName).add("version", saveFormatVersion).add("level", saved.level);
    root.add("ticks", saved.ticks).add("deaths", saved.deaths).add("hash", saved.hash);
    const std::string walk = writeWalk(saved.walk);
    return root.addRaw("walk", std::string_view(walk).substr(0, walk.rfind('}') + 1)).text();
}

fs::path saveFileOf(const Project& project)
{
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    return QDir(data).filesystemPath() / "brushwalk" / "saves" /
           (savePrefixOf(project) + shortDigestOf(project.folder.string()) + ".json");
}

Result<std::optional<SavedGame>> loadSavedGame(const Project& project)
{
    const fs::path own = saveFileOf(project);
    if (std::error_code ignored; fs::exists(own, ignored)) {
        return loadSaveFile(own);
    }
    const QString pattern = QString::fromStdString(savePrefixOf(project)) + "*.json";
    for (const QFileInfo& other : QDir(own.parent_path()).entryInfoList({pattern}, QDir::Files, QDir::Time)) {
        if (Result<SavedGame> saved = loadSaveFile(other.filesystemFilePath());
            saved && findLevel(project.folder, saved->level)) {
            return saved;
        }
    }
    return std::nullopt;
}

Result<void> setAsideDamaged(const fs::path& file)
{
    std::error_code error;
    fs::path aside = fs::path(file) += ".damaged";
    for (int number = 2; fs::exists(aside, error); ++number) {
        aside = fs::path(file) += ".damaged-" + std::to_string(number);
    }
    fs::rename(file, aside, error);
    return error && error != std::errc::no_such_file_or_directory ? unwritable(aside, error.message()) : Result<void>();
}

} // namespace brushwalk
