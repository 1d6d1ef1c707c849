#include "editor/project/Levels.h"

#include "editor/formats/Formats.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> mapsBelow(const Project& project)
{
    std::set<fs::path> maps;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(project.folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::end(entry); entry.increment(error)) {
        const fs::path& path = entry->path();
        std::error_code ignored;
        if (path.filename().string().starts_with('.') || path == project.prefabs || isProject(path)) {
            entry.disable_recursion_pending();
        } else if (isNativeMap(path) && !entry->is_directory(ignored) && !isLoneExport(path)) {
            maps.insert(path);
        }
    }
    return maps;
}

} // namespace

LevelSet LevelSet::startingAt(const fs::path& mapFile, const Project* project)
{
    const fs::path file = wholePathOf(mapFile);
    LevelSet set{project != nullptr ? *project : Project{.folder = file.parent_path(), .title = file.stem().string()},
                 false};
    set.project.start = file;
    return set;
}

Result<LoadedMap> playable(Result<LoadedMap> loaded)
{
    if (loaded && !loaded->faults.empty()) {
        return std::unexpected(loaded->faults.front());
    }
    return loaded;
}

Result<std::vector<LevelExit>> readExits(const fs::path& file)
{
    const Result<LoadedMap> loaded = playable(openMap(file));
    if (!loaded) {
        return std::unexpected(loaded.error());
    }
    return exitsOf(loaded->map);
}

std::vector<Level> levelsOf(const LevelSet& set, const ExitReader& read)
{
    std::vector<Level> levels;
    std::set<fs::path> listed;
    const auto addFrom = [&](const fs::path& first, bool isReached) {
        const auto add = [&](const fs::path& file) {
            // Through a linked folder, one level has endless paths.
            if (const fs::path whole = wholePathOf(file); listed.insert(whole).second) {
                levels.push_back({whole, set.project.nameOf(whole), isReached});
            }
        };
        std::size_t index = levels.size();
        for (add(first); index < levels.size(); ++index) {
            levels[index].exits = read(levels[index].file);
            for (const LevelExit& exit : levels[index].exits.value_or(std::vector<LevelExit>())) {
                if (exit.level) {
                    add(*exit.level);
                }
            }
        }
    };
    if (std::error_code ignored; fs::is_regular_file(set.project.start, ignored)) {
        addFrom(set.project.start, true);
    }
    for (const fs::path& file : set.isWhole ? mapsBelow(set.project) : std::set<fs::path>()) {
        addFrom(file, false);
    }
    return levels;
}

std::string_view nameOf(LinkFault::Kind kind)
{
    constexpr std::array<std::string_view, 3> names{"noStart", "deadExit", "unreachedLevel"};
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<LinkFault> linkFaultsOf(const Project& project, std::span<const Level> levels)
{
    using Kind = LinkFault::Kind;
    std::vector<LinkFault> faults;
    const bool hasStart = !levels.empty() && levels.front().isReached;
    if (!hasStart) {
        faults.push_back({Kind::NoStart, project.file(),
                          project.start.empty()
                              ? "the project names no first level as its \"start\""
                              : "the first level, " + project.nameOf(project.start) + ", is missing"});
    }
    const bool isKnown =
        hasStart && std::ranges::all_of(levels, [](const Level& each) { return !each.isReached || each.exits; });
    for (const Level& level : levels) {
        for (const LevelExit& exit : level.exits.value_or(std::vector<LevelExit>())) {
            if (!exit.level) {
                faults.push_back({Kind::DeadExit, level.file, exit.label + " " + exit.fault(), exit.entity});
            }
        }
        if (isKnown && !level.isReached) {
            faults.push_back({Kind::UnreachedLevel, level.file, "no exit leads here from the first level"});
        }
    }
    return faults;
}

} // namespace brushwalk
