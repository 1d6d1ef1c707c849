#include "runtime/render/MapDrawing.h"

#include "runtime/base/ThreadPool.h"
#include "runtime/map/Lights.h"

#include <Qt3DCore/QEntity>

namespace brushwalk {
namespace {

/// The chunks of a larger map are not waited for. They appear as another thread makes them.
constexpr std::size_t mostObjectsAtOnce = 25000;
/// Fewer objects than this are not worth a second thread.
constexpr std::size_t leastSharedObjects = 500;

} // namespace

MapDrawing::Chunk::Chunk(const MapDrawing& drawing)
    : scene(drawing.m_scene), aids(drawing.m_aids),
      whole(drawing.m_pipeline, drawing.m_pages, scene.node(), aids.node()),
      draft(drawing.m_pipeline, drawing.m_pages, scene.node(), aids.node())
{
    whole.setLit(drawing.m_lit);
}

Bounds MapDrawing::Chunk::bounds() const
{
    Bounds all = whole.bounds();
    all.include(draft.bounds());
    return all;
}

MapDrawing::MapDrawing(const Pipeline& pipeline, Qt3DCore::QEntity* scene, Qt3DCore::QEntity* aids)
    : m_pipeline(pipeline), m_scene(scene), m_aids(aids), m_pages(scene), m_cubeSize(smallestCube)
{
    m_pause.setSingleShot(true);
    m_pause.callOnTimeout([this] { startFinishing(); });
}

MapDrawing::~MapDrawing()
{
    for (const auto& [cell, chunk] : m_chunks) {
        outdate(cell);
    }
}

std::optional<MapDrawing::Placed> MapDrawing::placeOf(const Map& map, Id id) const
{
    const std::optional<Bounds> bounds = drawnBounds(map, id);
    if (!bounds || (m_presence && m_presence(id) == Presence::Hidden)) {
        return std::nullopt;
    }
    if (const Id owner = m_moving.empty() || map.entity(id) != nullptr ? id : map.holderOf(id);
        m_moving.contains(owner)) {
        return Placed{{.moving = owner}, *bounds};
    }
    return Placed{Cell::around(bounds->center(), m_cubeSize), *bounds, map.entity(id) != nullptr};
}

MapDrawing::Chunk& MapDrawing::chunkAt(const Cell& cell)
{
    return m_chunks.try_emplace(cell, *this).first->second;
}

std::vector<ChunkObject> MapDrawing::listed(const std::set<Id>& ids) const
{
    std::vector<ChunkObject> objects;
    objects.reserve(ids.size());
    for (const Id id : ids) {
        objects.push_back({id, m_presence && m_presence(id) == Presence::Locked});
    }
    return objects;
}

void MapDrawing::display(ChunkDrawing& drawing, const ChunkContent& content)
{
    m_pages.follow(m_assets.places);
    drawing.show(content);
    drawing.highlight(m_highlight);
    m_skyMaterial = content.skyMaterial.empty() ? m_skyMaterial : content.skyMaterial;
    m_hasWaves |= content.hasWaves;
    m_cullOutdated = true;
}

void MapDrawing::show(const Map& map, const std::filesystem::path& bakeFile)
{
    for (const auto& [cell, chunk] : m_chunks) {
        outdate(cell);
    }
    m_chunks.clear();
    m_placed.clear();
    m_moving.clear();
    m_undrafted.clear();
    m_unfinished.clear();
    m_disturbed = Bounds::none();
    m_skyMaterial.clear();
    m_hasWaves = false;
    m_cubeSize = cubeSizeFor(map);
    const bool hasLight = brushwalk::isLit(map);
    for (const auto& [id, entity] : map.entities()) {
        // Movers get their own chunk up front: a door that got one only as it opened would lose its lightmap for a
        // moment.
        if (hasLight && mayMove(*entity)) {
            m_moving.emplace(id, PosedEntity{id});
        }
    }
    m_placed.reserve(map.brushes().size());
    for (const Id id : map.allIds()) {
        if (const std::optional<Placed> placed = placeOf(map, id)) {
            std::set<Id>& objects = chunkAt(placed->cell).objects;
            objects.insert(objects.end(), id);
            m_placed.emplace(id, *placed);
        }
    }
    // Drafting a face takes the size of its image, which may take long to decode.
    const bool isQuick = m_assets.places.expect(materialsInUse(map)) && m_placed.size() <= mostObjectsAtOnce;
    m_bakeFile = bakeFile;
    m_awaitsBake = !bakeFile.empty();
    m_baker.follow(map, bakeFile);
    m_cullOutdated = true;
    if (m_awaitsBake) {
        std::ranges::for_each(m_chunks, [this](const auto& entry) { m_unfinished.insert(entry.first); });
        startFinishing();
        return;
    }
    std::vector<const std::set<Id>*> first;
    for (const auto& [cell, chunk] : m_chunks) {
        if (isQuick) {
            first.push_back(&chunk.objects);
        } else {
            draftAside(cell);
        }
        m_unfinished.insert(cell);
    }
    auto chunk = m_chunks.begin();
    for (const ChunkContent& content : drafts(map, first)) {
        display((chunk++)->second.whole, content);
    }
    m_pause.start(pause);
}

std::vector<ChunkContent> MapDrawing::drafts(const Map& map, std::span<const std::set<Id>* const> chunks)
{
    std::vector<std::vector<ChunkObject>> objects;
    objects.reserve(chunks.size());
    std::size_t count = 0;
    for (const std::set<Id>* ids : chunks) {
        count += objects.emplace_back(listed(*ids)).size();
    }
    std::vector<ChunkContent> contents(chunks.size());
    ThreadPool(count >= leastSharedObjects ? 0 : 1).run(chunks.size(), [&](std::size_t index, int) {
        contents[index] = buildChunk(map, objects[index], m_assets);
    });
    return contents;
}

void MapDrawing::draftAside(const Cell& cell)
{
    Chunk& chunk = m_chunks.at(cell);
    chunk.edited.clear();
    chunk.drafting.request_stop();
    chunk.drafting = {};
    m_baker.draft(listed(chunk.objects), chunk.drafting.get_token(), [this, &chunk](const ChunkContent& content) {
        display(chunk.whole, content);
        chunk.draft.show({});
    });
}

void MapDrawing::clear()
{
    show({});
    m_baker.wait();
    m_assets.places.clear();
    m_pages.clear();
}

void MapDrawing::showAgain()
{
    for (const auto& [cell, chunk] : m_chunks) {
        outdate(cell);
    }
    std::vector<PosedEntity> poses;
    poses.reserve(m_moving.size());
    for (const auto& [id, posed] : m_moving) {
        poses.push_back(posed);
    }
    const Map map = m_baker.map();
    show(map, std::filesystem::path(m_bakeFile));
    setPoses(map, poses);
}

void MapDrawing::doubtMaterials()
{
    m_baker.doubtMaterials();
    m_pause.start(pause);
}

void MapDrawing::setPoses(const Map& map, Poses poses)
{
    Touched freed;
    for (const PosedEntity& posed : poses) {
        if (m_moving.try_emplace(posed.entity, PosedEntity{posed.entity}).second) {
            freed.ids.insert(posed.entity);
            freed.ids.insert(map.membersOf(posed.entity).begin(), map.membersOf(posed.entity).end());
        }
    }
    if (!freed.ids.empty()) {
        update(map, freed);
    }
    for (auto& [entity, shown] : m_moving) {
        const auto stated = std::ranges::find(poses, entity, &PosedEntity::entity);
        const PosedEntity wanted = stated != poses.end() ? *stated : PosedEntity{entity};
        if (const auto chunk = m_chunks.find({.moving = entity}); wanted != shown && chunk != m_chunks.end()) {
            shown = wanted;
            chunk->second.scene.place(wanted.pose);
            chunk->second.aids.place(wanted.pose);
            m_cullOutdated = true;
        }
    }
}

void MapDrawing::setView(const std::optional<Frustum>& view)
{
    m_cullOutdated |= std::exchange(m_view, view) != view;
    if (view) {
        m_baker.setEye(view->eye);
    }
}

bool MapDrawing::cull()
{
    if (std::exchange(m_awaitsBake, false)) {
        m_baker.catchUp();
    }
    if (!std::exchange(m_cullOutdated, false)) {
        return false;
    }
    std::vector<Cluster> clusters;
    clusters.reserve(2 * m_chunks.size());
    for (const auto& [cell, chunk] : m_chunks) {
        const PosedEntity posed = cell.moving != noId ? m_moving.at(cell.moving) : PosedEntity{};
        for (const ChunkDrawing* drawing : {&chunk.whole, &chunk.draft}) {
            if (posed.absent || drawing->bounds().isNone()) {
                clusters.push_back({Bounds::none()});
            } else if (posed.pose.isAtRest()) {
                clusters.push_back({drawing->bounds(), drawing->silhouettes()});
            } else {
                clusters.push_back({posed.pose.apply(drawing->bounds())});
            }
        }
    }
    Visibility sight = m_view ? cullOccluded(*m_view, clusters) : Visibility();
    for (const Cluster& cluster : m_view ? std::span<const Cluster>() : clusters) {
        sight.clusters.push_back({!cluster.bounds.isNone()});
    }
    m_seesBackground = sight.seesBackground;
    auto sighting = sight.clusters.begin();
    for (auto& [cell, chunk] : m_chunks) {
        const bool isShown = sighting[0].isSeen() || sighting[1].isSeen();
        if (std::exchange(chunk.isShown, isShown) != isShown) {
            chunk.scene.setShown(isShown);
            chunk.aids.setShown(isShown);
        }
        if (isShown) {
            chunk.whole.restrictTo(std::move(sighting[0]));
            chunk.draft.restrictTo(std::move(sighting[1]));
        }
        sighting += 2;
    }
    sendPoses();
    return true;
}

void MapDrawing::setHighlight(Highlight highlight)
{
    m_highlight = std::move(highlight);
    for (auto& [cell, chunk] : m_chunks) {
        chunk.whole.highlight(m_highlight);
        chunk.draft.highlight(m_highlight);
    }
}

void MapDrawing::setLit(bool lit)
{
    m_lit = lit;
    for (auto& [cell, chunk] : m_chunks) {
        chunk.whole.setLit(lit);
    }
}

int MapDrawing::drawCalls(bool inPlay) const
{
    int count = 0;
    for (const auto& [cell, chunk] : m_chunks) {
        count += chunk.isShown ? chunk.whole.drawCalls(inPlay) + chunk.draft.drawCalls(inPlay) : 0;
    }
    return count;
}

void MapDrawing::unfinish(const Cell& cell)
{
    if (const std::optional<std::stop_source> underWay = std::exchange(m_chunks.at(cell).finishing, std::nullopt)) {
        underWay->request_stop();
    }
    m_unfinished.insert(cell);
}

void MapDrawing::outdate(const Cell& cell)
{
    unfinish(cell);
    m_chunks.at(cell).drafting.request_stop();
}

void MapDrawing::startFinishing()
{
    m_pause.stop();
    for (const Cell& cell : std::exchange(m_undrafted, {})) {
        draftAside(cell);
    }
    m_baker.settle();
    const Bounds disturbed = std::exchange(m_disturbed, Bounds::none()).grown(1);
    std::vector<std::pair<double, Cell>> nearestFirst;
    for (const auto& [cell, chunk] : m_chunks) {
        const Bounds bounds = chunk.bounds();
        if (disturbed.meets(bounds)) {
            unfinish(cell);
        }
        if (m_unfinished.contains(cell) && !chunk.finishing) {
            const Vec3 eye = m_view ? m_view->eye : Vec3{0};
            const double distance = bounds.isNone() ? 0 : glm::distance(eye, bounds.center());
            nearestFirst.emplace_back(distance * (chunk.isShown ? 1 : 3), cell);
        }
    }
    std::ranges::sort(nearestFirst);
    for (const auto& [distance, cell] : nearestFirst) {
        Chunk& chunk = m_chunks.at(cell);
        m_baker.finish(listed(chunk.objects), chunk.finishing.emplace().get_token(),
                       [this, &chunk, finished = cell](const ChunkContent& content) {
                           display(chunk.whole, content);
                           chunk.draft.show({});
                           chunk.edited.clear();
                           chunk.finishing.reset();
                           m_unfinished.erase(finished);
                           reportIfFinished();
                       });
    }
    reportIfFinished();
}

} // namespace brushwalk
