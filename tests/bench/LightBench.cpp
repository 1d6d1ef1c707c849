#include "tests/bench/LightBench.h"

#include "editor/formats/RuntimeExport.h"
#include "runtime/base/Text.h"
#include "runtime/lighting/Cells.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/PatchSurface.h"
#include "runtime/map/Text.h"
#include "tests/bench/EmbreePeer.h"
#include "tests/bench/Timing.h"
#include "tests/runtime/lighting/LitLevel.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

#include <numeric>

namespace brushwalk::test {
namespace {

/// Of the opaque faces, less those that others cover.
std::vector<glm::vec3> trianglesOf(const Occluders& occluders)
{
    const Map& solids = occluders.map();
    std::vector<glm::vec3> corners;
    for (const auto& [id, brush] : solids.brushes()) {
        const std::vector<const Brush*> around = occluders.around(solids, *brush);
        for (const ConvexSolid::Side& side : brush->shape.solid()->sides()) {
            const Polygon face = brush->shape.solid()->polygonOf(side);
            const bool isSeen =
                brush->contents == contents::solid && !uncoveredParts(face, side.plane.normal, around).empty();
            for (std::size_t corner = 2; corner < face.size() && isSeen; ++corner) {
                corners.insert(corners.end(), {face[0], face[corner - 1], face[corner]});
            }
        }
    }
    for (const auto& [id, patch] : solids.patches()) {
        const PatchSurface surface(*patch);
        for (const auto& [a, b, c] : surface.triangles) {
            corners.insert(corners.end(),
                           {surface.vertices[a].position, surface.vertices[b].position, surface.vertices[c].position});
        }
    }
    return corners;
}

Row raysRow(const Map& map)
{
    // In runs, so that they are as coherent as in the bake.
    constexpr std::size_t run = 1024;
    constexpr std::size_t runsInOne = 32;
    LitLevel level(map, 1);
    std::vector<BakeRay> rays;
    std::size_t count = 0;
    level.occluders->setWatcher([&](const Vec3& from, const Vec3& to, bool needsNearest) {
        // Embree cannot tell whether a point is inside a solid.
        if (from != to && count++ / run % runsInOne == 0) {
            rays.push_back({from, to, needsNearest});
        }
    });
    level.finish().occluders->setWatcher(nullptr);
    const EmbreePeer peer(trianglesOf(*level.occluders));
    std::ptrdiff_t ourHits = 0;
    std::ptrdiff_t theirHits = 0;
    const auto hits = [&](const BakeRay& ray) { return level.occluders->trace(ray.from, ray.to).hit; };
    const Race times =
        race(rays.size(), [&] { ourHits = std::ranges::count_if(rays, hits); }, [&] { theirHits = peer.cast(rays); });
    const auto text = [&](double seconds, std::ptrdiff_t met) {
        return readable(seconds * 1e9, 0) + " ns, " + readable(100 * shareOf(met, rays.size()), 1) + "% hit";
    };
    return {"One of the bake's " + counted(count, "ray", "rays"), text(times.ours, ourHits),
            "Embree: " + text(times.peer, theirHits), times.ratio(), "1"};
}

/// Each of some lamps by 64 units and back, until its bounces are done and its chunks' lightmaps are painted.
std::vector<double> secondsToMoveLamps(LitLevel& level)
{
    constexpr std::size_t lampCount = 20;
    std::map<Cell, std::vector<Id>> chunks;
    for (const LitObject* object : level.light->surfaces().objects()) {
        chunks[Cell::around(object->bounds.center(), smallestCube)].push_back(object->id);
    }
    std::vector<Lightmap> lightmaps;
    for (const auto& [cell, ids] : chunks) {
        lightmaps.emplace_back(level.light->lightmapOf(ids, level.pool)).paint({});
    }
    const std::map<Id, PointLight> lamps = level.light->lights().all();
    std::vector<double> seconds;
    for (std::size_t index = 0; index < lampCount && !lamps.empty(); ++index) {
        Entity lamp = *level.map.entity(
            std::next(lamps.begin(), static_cast<std::ptrdiff_t>(index * lamps.size() / lampCount))->first);
        for (const double way : {64, -64}) {
            lamp.position->x += way;
            MapChange change;
            change.put(lamp);
            seconds.push_back(threadSecondsOf([&] {
                level.edit(change);
                level.finish();
                for (Lightmap& lightmap : lightmaps) {
                    if (lightmap.needsPaint()) {
                        lightmap.paint({});
                    }
                }
            }));
        }
    }
    return seconds;
}

} // namespace

Map withBounces(Map map, std::optional<int> bounces)
{
    Look look = map.look();
    look.bounces = bounces;
    map.apply({.look = look});
    return map;
}

std::vector<Row> lightRows(const Map& map)
{
    if (!isLit(map)) {
        return {};
    }
    const Map bouncing = withBounces(map, 2);
    // First, so that no other row pays for decoding the images.
    const Row rays = raysRow(bouncing);
    const double classic = threadSecondsOf([&] { LitLevel(withBounces(map, std::nullopt), 1).finish(); });
    const double direct = threadSecondsOf([&] { LitLevel(withBounces(map, 0), 1).finish(); });
    std::optional<LitLevel> level;
    const double onTwo = clockSecondsOf([&] { level.emplace(bouncing, 2).finish(); });
    level.reset();
    double whole = 0;
    const double onOne = clockSecondsOf([&] { whole = threadSecondsOf([&] { level.emplace(bouncing, 1).finish(); }); });
    std::vector<Row> rows{rays,
                          {"Two bounces, with their direct light", durationText(whole),
                           "Direct alone: " + durationText(direct), whole / direct, "At most 10"},
                          {"The same", durationText(whole), "Classic light: " + durationText(classic), whole / classic},
                          {"The same on two cores, by the clock", durationText(onTwo), "On one: " + durationText(onOne),
                           onOne / onTwo, "1.8"}};
    if (const std::vector<double> moves = secondsToMoveLamps(*level); !moves.empty()) {
        const double mean = std::reduce(moves.begin(), moves.end()) / static_cast<double>(moves.size());
        const double slowest = std::ranges::max(moves);
        rows.push_back({"Moving one lamp, on average", durationText(mean), "The whole bake: " + durationText(whole),
                        whole / mean, "20"});
        rows.push_back({"The slowest of those moves", durationText(slowest), "The whole bake: " + durationText(whole),
                        whole / slowest});
    }
    return rows;
}

std::vector<Row> firstFrameRows(const Map& map)
{
    const QTemporaryDir folder;
    const auto exported = [&](const QString& name, std::optional<int> bounces) {
        const std::filesystem::path path = folder.filePath(name).toStdString();
        if (const Result<void> done = exportMap(withBounces(map, bounces), path); !done) {
            throw std::runtime_error(done.error().text());
        }
        return path;
    };
    const std::filesystem::path baked = exported("baked", 2);
    const std::filesystem::path unbaked = exported("unbaked", std::nullopt);
    std::filesystem::remove(bakeFileOf(unbaked / exportedMapName));
    const QString program = QFileInfo(QFileInfo("/proc/self/exe").symLinkTarget()).dir().filePath("brushwalk-play");
    const auto secondsToStart = [&](const std::filesystem::path& path) {
        return clockSecondsOf([&] {
            QProcess process;
            process.start(program, {QString::fromStdString(path.string()), "--size", "800x450", "--screenshot",
                                    folder.filePath("a.png")});
            if (!process.waitForFinished(-1) || process.exitCode() != 0) {
                throw std::runtime_error("brushwalk-play failed: " + process.readAllStandardError().toStdString());
            }
        });
    };
    const Race times = raceSelfTimed([&] { return secondsToStart(baked); }, [&] { return secondsToStart(unbaked); });
    return {{"An export's first lit frame, with two bounces", durationText(times.ours),
             "Classic light without a bake: " + durationText(times.peer), times.ratio(), "2"}};
}

} // namespace brushwalk::test
