#include "editor/document/TerrainEdits.h"

#include "runtime/base/Text.h"
#include "runtime/map/Affine.h"

namespace brushwalk {
namespace {

/// An entity stands on the ground if its marker comes this near it.
constexpr double standingGap = 4;

Bounds columnAround(const Vec3& point, double reach)
{
    return Bounds{horizontal(point), horizontal(point)}.grown(Vec3{reach, worldLimit, reach});
}

} // namespace

Result<void> addTerrain(Document& document, const Lattice& lattice, const LatticePoint& cells,
                        const std::string& material)
{
    document.interruptGesture();
    if (Result<void> allowed = document.mayAdd(); !allowed) {
        return allowed;
    }
    if (cells != glm::clamp(cells, 1, mostTerrainCells)) {
        return refusal("A terrain has from 1 to " + std::to_string(mostTerrainCells) +
                       " cells each way. Choose another size of cell");
    }
    std::vector<TerrainTile> tiles = levelTiles(lattice, cells);
    if (!std::ranges::all_of(tiles, &TerrainTile::isSound)) {
        return refusal("The terrain would leave the world, which ends 65536 units from the origin");
    }
    MapChange change;
    Entity group{document.newIdentity(), "group", "Terrain"};
    group.parent = document.container();
    for (TerrainTile& tile : tiles) {
        Patch patch{document.newIdentity(), group.id, material};
        patch.terrain = std::move(tile);
        change.put(std::move(patch));
    }
    change.put(std::move(group));
    document.edit(Document::tr("Add Terrain"), change, Selection{});
    return {};
}

void setSecondMaterial(Document& document, const std::string& material)
{
    document.interruptGesture();
    MapChange change;
    for (const Patch* original : patchesIn(document.map(), document.selection())) {
        if (Patch patch = *original; patch.terrain) {
            patch.terrain->secondMaterial = material;
            change.put(std::move(patch));
        }
    }
    document.edit(Document::tr("Change Second Material"), change);
}

std::vector<const Patch*> tilesAround(const Document& document, const Patch& like, const Vec3& point, double reach)
{
    std::vector<const Patch*> tiles;
    for (const ObjectIndex::Entry& entry : document.index().near(columnAround(point, reach))) {
        if (const Patch* patch = document.map().patch(entry.id); patch != nullptr && isSameTerrain(*patch, like)) {
            tiles.push_back(patch);
        }
    }
    std::ranges::sort(tiles, {}, &Patch::id);
    return tiles;
}

Result<void> TerrainStroke::readyPaint(const std::string& material)
{
    if (!m_like.terrain->secondMaterial.empty()) {
        return {};
    }
    if (material.empty() || equalIgnoringCase(material, m_like.material)) {
        return refusal("Click the material to paint with first. It must differ from the terrain's own");
    }
    MapChange change;
    for (const Patch* original : tilesAround(m_document, m_like, Vec3{0}, worldLimit)) {
        if (Patch patch = *original; patch.terrain->secondMaterial.empty()) {
            patch.terrain->secondMaterial = material;
            change.put(std::move(patch));
        }
    }
    m_document.previewMore(change);
    return {};
}

void TerrainStroke::add(std::span<const Dab> dabs)
{
    std::map<Id, Patch> worked;
    Bounds region = Bounds::none();
    for (const Dab& dab : dabs) {
        const double reach = reachOf(dab, m_like.terrain->lattice);
        std::vector<TerrainTile*> tiles;
        std::vector<const Patch*> kept;
        for (const Patch* patch : tilesAround(m_document, m_like, dab.center, reach)) {
            if (m_document.isEditable(patch->id)) {
                tiles.push_back(&*worked.try_emplace(patch->id, *patch).first->second.terrain);
            } else {
                kept.push_back(patch);
            }
        }
        applyDab(dab, tiles);
        for (const Patch* patch : kept) {
            std::ranges::for_each(tiles, [&](TerrainTile* tile) { joinTo(*tile, *patch->terrain); });
        }
        region.include(columnAround(dab.center, reach));
    }
    MapChange change;
    for (auto& [id, patch] : worked) {
        if (patch != *m_document.map().patch(id)) {
            change.put(std::move(patch));
        }
    }
    if (!change.empty()) {
        const std::vector<Id> riders = ridersIn(region);
        m_document.previewMore(change);
        carry(riders);
    }
}

std::optional<double> TerrainStroke::groundUnder(const Bounds& marker, double from, double to,
                                                 bool throughBrushes) const
{
    const FilterCallback isOurs = [this](const Candidate& near) {
        return near.isTerrain && isSameTerrain(*m_document.map().patch(near.brush), m_like);
    };
    const Trace met =
        m_document.world().sweep({.from = worldUp * from,
                                  .to = worldUp * to,
                                  .box = {horizontal(marker.min), horizontal(marker.max) + worldUp},
                                  .filter = {.userFlags = 0, .accepts = throughBrushes ? &isOurs : nullptr},
                                  .skin = 0});
    return met.hit && !met.startSolid && isOurs({.brush = met.brush, .isTerrain = met.isTerrain})
               ? std::optional(met.impact.y)
               : std::nullopt;
}

std::vector<Id> TerrainStroke::ridersIn(const Bounds& region)
{
    std::vector<Id> riders;
    for (const auto& [id, marker] : m_document.index().near(region)) {
        const Entity* const entity = m_document.map().entity(id);
        if (entity == nullptr || entity->isDerived() || !entity->position ||
            m_document.presenceOf(id) == Presence::Locked) {
            continue;
        }
        if (!m_riders.contains(id)) {
            m_riders[id] = {entity->position->y, groundUnder(marker, marker.max.y, marker.min.y - standingGap, false)};
        }
        if (m_riders.at(id).ground) {
            riders.push_back(id);
        }
    }
    return riders;
}

void TerrainStroke::carry(std::span<const Id> riders)
{
    // Rounded up, so that one who stood on the ground is never left in it.
    const auto onGrid = [](double height) { return std::ceil(height * 8 - 1e-6) / 8; };
    MapChange change;
    for (const Id id : riders) {
        const Rider& rider = m_riders.at(id);
        const std::optional<double> ground = groundUnder(*m_document.map().boundsOf(id), worldLimit, -worldLimit, true);
        if (!ground) {
            continue;
        }
        Entity entity = *m_document.map().entity(id);
        const double height =
            std::clamp(tidy(rider.height + onGrid(*ground) - onGrid(*rider.ground)), -worldLimit, worldLimit);
        if (std::exchange(entity.position->y, height) != height) {
            change.put(std::move(entity));
        }
    }
    if (!change.empty()) {
        m_document.previewMore(change);
    }
}

} // namespace brushwalk
