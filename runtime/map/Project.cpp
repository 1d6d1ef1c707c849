#include "runtime/map/Project.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Limits.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/AssetPath.h"
#include "runtime/map/ImportRules.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/PlayerKeys.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 10> projectKeys{"format",  "version",     "title", "start",  "textures",
                                                       "prefabs", "definitions", "game",  "player", "build"};
constexpr std::size_t mostProjectPaths = 256;

/// A path as it is typed on any system: each name that does not exist as written may differ in letter case.
fs::path typedPathIn(const fs::path& folder, std::string_view typed)
{
    return foundOrAsNamed(pathIn(folder, typed), {});
}

class ProjectReader {
public:
    ProjectReader(const std::string& file, const fs::path& folder, std::vector<Problem>* warnings)
        : m_file(file), m_warnings(warnings), m_project{.folder = folder}
    {
    }

    Project read(const JsonValue& root)
    {
        root.requireFormat(projectFormatName, projectFormatVersion);
        warnOfSlips(root, projectKeys);
        std::ranges::for_each(root.members(), [this](const JsonValue& member) { readMember(member); });
        if (m_project.title.empty()) {
            m_project.title = m_project.folder.filename().string();
        }
        return std::move(m_project);
    }

private:
    void readMember(const JsonValue& member)
    {
        const std::string_view key = member.key();
        if (key == "title") {
            m_project.title = member.string();
        } else if (key == "start") {
            m_project.start = findLevel(m_project.folder, member.string()).value_or(pathOf(member));
        } else if (key == "textures") {
            m_project.textures = pathsOf(member);
        } else if (key == "prefabs") {
            m_project.prefabs = pathOf(member);
        } else if (key == "definitions") {
            m_project.definitions = pathsOf(member);
        } else if (key == "game") {
            const auto& games = importRules().games;
            m_project.game = member.string().empty() ? std::string_view() : games[member.choice("game", games)];
        } else if (key == "player") {
            readPlayer(member);
        } else if (key == "build") {
            m_project.build = {std::string(member.require("name").string()), member.require("tester").boolean()};
        } else if (key != "format" && key != "version") {
            m_project.unknownKeys.setJson(key, member.toText());
        }
    }

    void readPlayer(const JsonValue& object)
    {
        std::vector<std::string_view> known{"preset"};
        std::ranges::transform(playerKeys(), std::back_inserter(known), &PlayerKey::name);
        warnOfSlips(object, known);
        m_project.player = PlayerSettings::read(object);
    }

    fs::path pathOf(const JsonValue& text) const
    {
        if (text.string().contains('\0')) {
            text.mustBe("a path");
        }
        return typedPathIn(m_project.folder, text.string());
    }

    std::vector<fs::path> pathsOf(const JsonValue& list) const
    {
        const std::vector<JsonValue> elements = list.elements();
        if (elements.size() > mostProjectPaths) {
            list.fail(inQuotes(list.key()) + " can list at most " + std::to_string(mostProjectPaths) + " paths");
        }
        std::vector<fs::path> paths;
        std::ranges::transform(elements, std::back_inserter(paths), [this](const auto& each) { return pathOf(each); });
        std::erase(paths, fs::path());
        return paths;
    }

    void warnOfSlips(const JsonValue& object, std::span<const std::string_view> known) const
    {
        for (const JsonValue& member : object.members()) {
            if (m_warnings != nullptr && std::ranges::count(known, member.key()) == 0 &&
                !nearestName(member.key(), known).empty()) {
                m_warnings->push_back({m_file, member.line(), unknownNameMessage("key", member.key(), known)});
            }
        }
    }

    const std::string& m_file;
    std::vector<Problem>* m_warnings;
    Project m_project;
};

} // namespace

std::string Project::nameOf(const fs::path& level) const
{
    return pathFrom(folder, wholePathOf(level));
}

Result<Project> parseProject(std::string_view text, const std::string& file, const fs::path& folder,
                             std::vector<Problem>* warnings)
{
    const auto read = [&] { return ProjectReader(file, folder, warnings).read(JsonDocument(text).root()); };
    return withinMemory(file, [&] { return readingFile(file, read); });
}

Result<Project> loadProject(const fs::path& path, std::vector<Problem>* warnings)
{
    std::error_code ignored;
    const fs::path file = fs::is_directory(path, ignored) ? path / projectFileName : path;
    const Result<std::string> text = readTextFile(file);
    return text ? parseProject(*text, file.string(), wholePathOf(file).parent_path(), warnings)
                : std::unexpected(text.error());
}

std::string writeProject(const Project& project)
{
    const auto written = [&](const fs::path& path) { return toJson(pathFrom(project.folder, path)); };
    JsonObject root(JsonObject::Layout::LinePerMember);
    root.add("format", projectFormatName).add("version", projectFormatVersion).add("title", project.title);
    if (!project.start.empty()) {
        root.addRaw("start", written(project.start));
    }
    if (!project.textures.empty()) {
        root.addRaw("textures", jsonArray(project.textures, written));
    }
    if (!project.prefabs.empty()) {
        root.addRaw("prefabs", written(project.prefabs));
    }
    if (!project.definitions.empty()) {
        root.addRaw("definitions", jsonArray(project.definitions, written));
    }
    if (!project.game.empty()) {
        root.add("game", project.game);
    }
    if (project.player != PlayerSettings()) {
        root.addRaw("player", project.player.toJson());
    }
    if (project.build) {
        JsonObject build;
        root.addRaw("build", build.add("name", project.build->name).add("tester", project.build->isForTesters).text());
    }
    for (const KeyValues::Entry& entry : project.unknownKeys.entries()) {
        root.addRaw(entry.key, entry.json);
    }
    return root.text();
}

bool isProject(const fs::path& path)
{
    std::error_code ignored;
    return path.filename() == projectFileName || (!path.empty() && fs::exists(path / projectFileName, ignored));
}

std::optional<fs::path> projectFolderAbove(const fs::path& folder)
{
    for (fs::path place = folder; place.is_absolute(); place = place.parent_path()) {
        if (std::error_code ignored; fs::exists(place / projectFileName, ignored)) {
            return place;
        }
        if (!place.has_relative_path()) {
            break;
        }
    }
    return std::nullopt;
}

bool isLoneExport(const fs::path& mapFile)
{
    const fs::path folder = folderOf(mapFile);
    std::error_code ignored;
    return mapFile.filename() == exportedMapName && fs::exists(folder / exportLedgerName, ignored) &&
           !isProject(folder);
}

Result<std::shared_ptr<const Project>> projectOfMap(const fs::path& mapFile, std::vector<Problem>* warnings)
{
    const std::optional<fs::path> folder = isLoneExport(mapFile) ? std::nullopt : projectFolderAbove(folderOf(mapFile));
    if (!folder) {
        return nullptr;
    }
    Result<Project> project = loadProject(*folder, warnings);
    if (!project) {
        return std::unexpected(project.error());
    }
    return std::make_shared<const Project>(std::move(*project));
}

std::optional<fs::path> findLevel(const fs::path& mapFolder, std::string_view next)
{
    if (mapFolder.empty() || next.empty() || next.contains('\0')) {
        return std::nullopt;
    }
    const std::string typed(next);
    for (const std::string& name :
         {typed + ".bwmap", fs::path(typed).replace_extension(".bwmap").string(), typed, typed + ".map"}) {
        std::error_code ignored;
        if (fs::path file = typedPathIn(mapFolder, name); fs::is_regular_file(file, ignored)) {
            return file;
        }
    }
    return std::nullopt;
}

LevelLabel labelOf(const Map& map, const fs::path& mapFile)
{
    if (const Project* const project = map.project().get()) {
        return {project->nameOf(mapFile), project->build ? project->build->name : ""};
    }
    const std::string ledger = isLoneExport(mapFile) ? readFile(folderOf(mapFile) / exportLedgerName).value_or("") : "";
    const auto readHeading = [&] {
        const JsonDocument heading(std::string_view(ledger).substr(1, ledger.find('\n')));
        return LevelLabel{std::string(heading.root().require("level").string()),
                          std::string(heading.root().require("build").string())};
    };
    const LevelLabel own{mapFile.filename().string()};
    return ledger.starts_with('#') ? readingFile({}, readHeading).value_or(own) : own;
}

std::string ledgerHeadingOf(const LevelLabel& label)
{
    return "# " + JsonObject().add("level", label.level).add("build", label.build).text() + "\n";
}

MapChange changeOfLeavingProject(const Map& map, const fs::path& newFolder)
{
    if (!map.project() || projectFolderAbove(newFolder) == map.project()->folder) {
        return {};
    }
    Look look = map.look();
    look.textures = map.textureFolders();
    look.definitions = map.definitionFiles();
    look.avatar = assetPathIn(map, look.avatar);
    look.music = assetPathIn(map, look.music);
    MapChange change{.player = map.playerSettings(), .look = std::move(look), .game = map.game(), .project = nullptr};
    for (const auto& [id, original] : map.entities()) {
        if (const fs::path file = assetPathIn(map, original->file());
            file != original->file() && !original->isDerived()) {
            Entity entity = *original;
            entity.properties.setJson(entity.definition().fileKey(), toJson(file.string()));
            change.put(std::move(entity));
        }
    }
    return change;
}

} // namespace brushwalk
