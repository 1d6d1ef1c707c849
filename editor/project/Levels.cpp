#include "editor/project/Levels.h"

#include "editor/formats/Formats.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/Instances.h"
#include "runtime/parts/EntityGraph.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

using Links = std::multimap<fs::path, fs::path>;

/// These files, and all that the links lead to from them.
std::set<fs::path> spread(std::vector<fs::path> open, const Links& links)
{
    std::set<fs::path> found;
    while (!open.empty()) {
        const auto [file, isNew] = found.insert(open.back());
        open.pop_back();
        for (auto [link, end] = links.equal_range(*file); isNew && link != end; ++link) {
            open.push_back(link->second);
        }
    }
    return found;
}

/// Those in the prefab folder too.
std::set<fs::path> mapsBelow(const Project& project)
{
    std::set<fs::path> maps;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(project.folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::end(entry); entry.increment(error)) {
        const fs::path& path = entry->path();
        std::error_code ignored;
        if (path.filename().string().starts_with('.') || isProject(path)) {
            entry.disable_recursion_pending();
        } else if (isNativeMap(path) && !entry->is_directory(ignored) && !isLoneExport(path)) {
            maps.insert(path);
        }
    }
    return maps;
}

/// The files of the map's instances, even of those that it leaves out of play.
std::vector<fs::path> filesInstancedBy(const fs::path& file)
{
    std::vector<fs::path> files;
    const std::string text = readTextFile(file).value_or("");
    // Most maps have none, and need not be parsed.
    const Result<LoadedMap> loaded =
        lowerCase(text).contains("\"instance\"") ? parseMap(text, {}, folderOf(file)) : LoadedMap();
    for (const auto& [id, entity] : loaded ? loaded->map.entities() : Objects<Entity>()) {
        if (entity->isInstance()) {
            files.push_back(wholePathOf(foundOrAsNamed(prefabFileOf(*entity), {})));
        }
    }
    return files;
}

/// The maps below the project's folder that are neither among the `reached` nor prefabs. Maps that only hold each other
/// are no prefabs, so that their fault is reported.
std::set<fs::path> otherLevelsOf(const Project& project, const std::set<fs::path>& reached)
{
    const std::set<fs::path> maps = mapsBelow(project);
    std::set<fs::path> others = maps;
    std::erase_if(others,
                  [&](const fs::path& file) { return reached.contains(file) || isWithin(project.prefabs, file); });
    if (others.empty()) {
        return others;
    }
    Links holds;
    std::set<fs::path> outermost = maps;
    for (const fs::path& file : maps) {
        for (const fs::path& held : filesInstancedBy(file)) {
            holds.emplace(file, held);
            outermost.erase(held);
        }
    }
    std::vector<fs::path> holders(reached.begin(), reached.end());
    holders.insert(holders.end(), outermost.begin(), outermost.end());
    const std::set<fs::path> used = spread(holders, holds);
    std::erase_if(others, [&](const fs::path& file) { return used.contains(file) && !outermost.contains(file); });
    return others;
}

/// Which levels lead to which, by the exits that are not cut off.
class LevelChains {
public:
    explicit LevelChains(std::span<const Level> levels)
    {
        std::vector<fs::path> endings;
        for (const Level& level : levels) {
            // What is unreadable or missing is a fault of its own, and may hold the ending.
            if (!level.exits) {
                endings.push_back(level.file);
            }
            for (const LevelExit& exit : level.exits.value_or(std::vector<LevelExit>())) {
                if (level.cutOff.contains(exit.entity)) {
                    continue;
                }
                if (exit.level) {
                    m_forwards.emplace(level.file, wholePathOf(*exit.level));
                    m_backwards.emplace(wholePathOf(*exit.level), level.file);
                } else {
                    endings.push_back(level.file);
                }
            }
        }
        m_reached = spread({levels.front().file}, m_forwards);
        m_ending = spread(endings, m_backwards);
    }

    bool isReached(const Level& level) const { return m_reached.contains(level.file); }
    bool leadsToEnding(const Level& level) const { return m_ending.contains(level.file); }

private:
    Links m_forwards;
    Links m_backwards;
    std::set<fs::path> m_reached;
    std::set<fs::path> m_ending;
};

std::string whyEndless(const Level& level)
{
    if (level.exits->empty()) {
        return "it has no goal, so the player cannot leave it";
    }
    return level.cutOff.empty()
               ? "no chain of exits leads from here to an ending"
               : "no chain of exits leads from here to an ending; an exit here is out of reach, or behind another";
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

std::vector<LevelExit> waysOutOf(const Map& map)
{
    std::vector<LevelExit> ways = exitsOf(map);
    const EntityGraph entityGraph(map);
    const bool hasExit = std::ranges::any_of(entityGraph.parts(), &Part::isExit);
    for (const Part& part : entityGraph.parts()) {
        if (part.kind == Part::Kind::Goal && (part.isExit || !hasExit) &&
            std::ranges::count(ways, part.id, &LevelExit::entity) == 0) {
            ways.push_back({part.id});
        }
    }
    return ways;
}

Result<std::vector<LevelExit>> readExits(const fs::path& file)
{
    const Result<LoadedMap> loaded = playable(openMap(file));
    if (!loaded) {
        return std::unexpected(loaded.error());
    }
    return waysOutOf(loaded->map);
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
    for (const fs::path& file : set.isWhole ? otherLevelsOf(set.project, listed) : std::set<fs::path>()) {
        addFrom(file, false);
    }
    return levels;
}

std::string_view nameOf(LinkFault::Kind kind)
{
    constexpr std::array<std::string_view, 4> names{"noStart", "deadExit", "unreachedLevel", "noEnding"};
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
    const std::optional<LevelChains> chains = hasStart ? std::optional(LevelChains(levels)) : std::nullopt;
    const bool isKnown =
        hasStart && std::ranges::all_of(levels, [](const Level& each) { return !each.isReached || each.exits; });
    for (const Level& level : levels) {
        for (const LevelExit& exit : level.exits.value_or(std::vector<LevelExit>())) {
            if (!exit.level && !exit.next.empty()) {
                faults.push_back({Kind::DeadExit, level.file, exit.label + " " + exit.fault(), exit.entity});
            }
        }
        if (isKnown && !chains->isReached(level)) {
            faults.push_back({Kind::UnreachedLevel, level.file,
                              level.isReached ? "the exits that lead here are out of reach, or behind others"
                                              : "no exit leads here from the first level"});
        } else if (hasStart && chains->isReached(level) && !chains->leadsToEnding(level)) {
            faults.push_back({Kind::NoEnding, level.file, whyEndless(level)});
        }
    }
    return faults;
}

} // namespace brushwalk
