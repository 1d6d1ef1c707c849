#pragma once

#include "runtime/base/Problem.h"
#include "runtime/map/Map.h"

#include <mutex>

namespace brushwalk {

/// A level's own instances are the first of these levels.
inline constexpr std::size_t deepestInstance = 8;

/// What a map needs of models, which this library cannot read itself.
struct ModelReader {
    struct Points {
        /// As an entity of scale 1 and yaw 0 has them.
        std::vector<Vec3> vertices;
        std::vector<std::filesystem::path> files;
    };

    Result<Points> (*pointsOf)(const std::filesystem::path& model) = nullptr;
    void (*fitBareActors)(Map& map) = nullptr;
};

/// An instance's file, with its own instances and props expanded.
struct Prefab {
    Map map;
    /// Why some or all of it is missing; empty when nothing is.
    std::string fault;
    /// It holds itself, or nests too deeply, and so has no objects.
    bool isEndless = false;
    /// Its own, and then all that it takes objects from.
    std::vector<std::string> files;
};

/// What a prop needs of its model.
struct ModelOutline {
    /// Why the model cannot be read; empty when it can.
    std::string fault;
    Bounds box;
    /// Only once it has been asked for.
    std::optional<Result<BrushShape>> hull;
    /// The hull is this many times the model's size.
    double hullScale = 1;
    std::vector<std::string> files;
};

/// The files of instances and props, each read once. Threads may share it.
class SourceCache {
public:
    /// Without a reader, no model can be read. It must outlive this.
    explicit SourceCache(const ModelReader* models) : m_models(models) {}

    std::shared_ptr<const Prefab> prefabAt(const std::filesystem::path& file);
    std::shared_ptr<const ModelOutline> outlineAt(const std::filesystem::path& file, bool withHull);

    /// Forgets what was read from files that have changed, come or gone. False if there are none.
    bool forgetOutdated();
    void forgetPrefabs();

private:
    Prefab readPrefab(const std::filesystem::path& named);
    ModelOutline readOutline(const std::filesystem::path& file, bool withHull);

    const ModelReader* m_models;
    std::recursive_mutex m_mutex;
    /// By path and by depth, on which it depends whether a file nests too deeply.
    std::map<std::pair<std::filesystem::path, std::size_t>, std::shared_ptr<const Prefab>> m_prefabs;
    std::size_t m_prefabObjects = 0;
    std::map<std::filesystem::path, std::shared_ptr<const ModelOutline>> m_outlines;
    std::map<std::string, std::string> m_stamps;
    /// The prefabs that are being read, the outermost first.
    std::vector<std::filesystem::path> m_reading;
    /// The reading in progress has met a file that holds itself, or has gone too deep.
    bool m_metEndless = false;
};

/// Changes whenever the file is written, comes or goes, in any letter case.
std::string sourceStampOf(const std::filesystem::path& file);

} // namespace brushwalk
