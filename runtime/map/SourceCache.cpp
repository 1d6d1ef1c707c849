#include "runtime/map/SourceCache.h"

#include "runtime/base/FileStamp.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Limits.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/Instances.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/PropHull.h"

#include <utility>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// A file finds its models and sounds from its own folder, which the level that holds it does not know.
void pinEntityFiles(Map& map)
{
    MapChange pinned;
    for (const auto& [id, original] : map.entities()) {
        if (const std::string file = original->file(); !file.empty()) {
            Entity entity = *original;
            entity.properties.setJson(entity.definition().fileKey(), toJson(foundOrAsNamed(file, map.folder).string()));
            pinned.put(std::move(entity));
        }
    }
    map.apply(pinned);
}

std::string describeFailure(Problem problem)
{
    problem.file = fs::path(problem.file).filename().string();
    return problem.text();
}

} // namespace

std::string sourceStampOf(const fs::path& file)
{
    return fileStampOf(foundOrAsNamed(file, {}));
}

std::shared_ptr<const Prefab> SourceCache::prefabAt(const fs::path& file)
{
    const std::scoped_lock lock(m_mutex);
    const std::pair key(file, m_reading.size());
    if (!m_prefabs.contains(key)) {
        m_stamps.try_emplace(file.string(), sourceStampOf(file));
        m_prefabs[key] = std::make_shared<const Prefab>(readPrefab(file));
    }
    m_metEndless = m_metEndless || m_prefabs[key]->isEndless;
    return m_prefabs[key];
}

Prefab SourceCache::readPrefab(const fs::path& named)
{
    const std::string name = named.filename().string();
    // A file of the same name in another folder is another prefab, so it is not looked for as a texture is.
    const std::optional<fs::path> file = findFile(named, {});
    Prefab prefab{.files = {file.value_or(named).string()}};
    const auto failed = [&](std::string why, bool isEndless = false) {
        return Prefab{.fault = std::move(why), .isEndless = isEndless, .files = prefab.files};
    };
    if (!hasExtension(named, ".bwmap")) {
        return failed(name + " is not a .bwmap");
    }
    if (!file) {
        return failed(named.string() + " is missing");
    }
    const auto isSame = [&](const fs::path& other) {
        std::error_code ignored;
        return fs::equivalent(other, *file, ignored);
    };
    if (std::ranges::any_of(m_reading, isSame)) {
        return failed(name + " holds itself", true);
    }
    if (m_reading.size() >= deepestInstance) {
        return failed(name + " is nested more than " + std::to_string(deepestInstance) + " deep", true);
    }
    if (m_prefabObjects > maxObjectsPerMap) {
        return failed(name + " was not read: a map's prefabs can have at most " + std::to_string(maxObjectsPerMap) +
                      " objects together");
    }
    const Result<std::string> text = readTextFile(*file);
    Result<LoadedMap> loaded = text ? parseMap(*text, name, folderOf(*file)) : std::unexpected(text.error());
    if (!loaded || !loaded->faults.empty()) {
        return failed(describeFailure(loaded ? loaded->faults.front() : loaded.error()));
    }
    constexpr std::array<std::string_view, 3> lists{"brushes", "patches", "entities"};
    for (const KeyValues::Entry& entry : loaded->map.unknownKeys.entries()) {
        // All that a misspelt list holds would be missing.
        if (!nearestName(entry.key, lists).empty()) {
            return failed(name + " has the " + unknownNameMessage("key", entry.key, lists));
        }
    }
    Map& map = prefab.map = std::move(loaded->map);
    pinEntityFiles(map);
    if (m_models != nullptr) {
        m_models->fitBareActors(map);
    }

    m_reading.push_back(*file);
    const bool metBefore = std::exchange(m_metEndless, false);
    expandAll(map, *this);
    const bool isEndless = std::exchange(m_metEndless, metBefore);
    m_reading.pop_back();

    m_prefabObjects += map.brushes().size() + map.patches().size() + map.entities().size();
    std::ranges::copy(sourceFilesOf(map), std::back_inserter(prefab.files));
    if (const std::vector<PlacingFault> faults = placingFaults(map); !faults.empty()) {
        prefab.fault = "in " + name + ", " + placingFaultOf(map, *map.entity(faults.front().entity));
    }
    return isEndless && !prefab.fault.empty() ? failed(prefab.fault, true) : prefab;
}

std::shared_ptr<const ModelOutline> SourceCache::outlineAt(const fs::path& file, bool withHull)
{
    const std::scoped_lock lock(m_mutex);
    std::shared_ptr<const ModelOutline>& outline = m_outlines[file];
    if (!outline || (withHull && !outline->hull && outline->fault.empty())) {
        outline = std::make_shared<const ModelOutline>(readOutline(file, withHull));
    }
    return outline;
}

ModelOutline SourceCache::readOutline(const fs::path& file, bool withHull)
{
    m_stamps.try_emplace(file.string(), sourceStampOf(file));
    ModelOutline outline{.box = Bounds::none(), .files = {file.string()}};
    const Result<ModelReader::Points> points =
        m_models != nullptr ? m_models->pointsOf(file)
                            : refusal("cannot be read by this program. An export of the map has its collision");
    if (!points) {
        outline.fault = file.filename().string() + " " + points.error().what;
        return outline;
    }
    for (const fs::path& part : points->files) {
        m_stamps.try_emplace(part.string(), sourceStampOf(part));
        outline.files.push_back(part.string());
    }
    std::ranges::for_each(points->vertices, [&](const Vec3& vertex) { outline.box.include(vertex); });
    if (outline.box.isNone()) {
        outline.fault = file.filename().string() + " has no vertices";
    } else if (withHull) {
        outline.hullScale = hullScaleFor(outline.box);
        outline.hull = propHullOf(points->vertices, outline.box);
    }
    return outline;
}

bool SourceCache::forgetOutdated()
{
    const std::scoped_lock lock(m_mutex);
    bool any = false;
    for (auto& stamped : m_stamps) {
        const std::string& file = stamped.first;
        if (const std::string now = sourceStampOf(file); std::exchange(stamped.second, now) != now) {
            any = true;
            std::erase_if(m_outlines,
                          [&](const auto& entry) { return std::ranges::count(entry.second->files, file) > 0; });
        }
    }
    if (any) {
        forgetPrefabs();
    }
    return any;
}

void SourceCache::forgetPrefabs()
{
    const std::scoped_lock lock(m_mutex);
    m_prefabs.clear();
    m_prefabObjects = 0;
}

} // namespace brushwalk
