#include "runtime/render/MapDrawing.h"

namespace brushwalk {

void MapDrawing::update(const Map& map, const Touched& touched)
{
    // Drafting this many takes about 20 ms.
    constexpr std::size_t mostEditedAtOnce = 5000;
    if (touched.ids.size() > mostEditedAtOnce) {
        updateAside(map, touched);
    } else {
        updateAtOnce(map, touched);
    }
    // After a large edit, the usual pause would end while the window's thread is still busy with it.
    m_pause.start(touched.ids.size() > mostEditedAtOnce ? 6 * pause : pause);
}

void MapDrawing::updateAside(const Map& map, const Touched& touched)
{
    std::set<Cell> cells;
    for (const Id id : touched.ids) {
        const auto held = m_placed.find(id);
        const std::optional<Placed> before = held != m_placed.end() ? std::optional(held->second) : std::nullopt;
        const std::optional<Placed> after = placeOf(map, id);
        m_disturbed.include(before ? before->bounds : Bounds::none());
        m_disturbed.include(after ? after->bounds : Bounds::none());
        if (before && after && before->cell == after->cell) {
            held->second = *after;
            cells.insert(after->cell);
            continue;
        }
        if (before) {
            m_chunks.at(before->cell).objects.erase(id);
            m_placed.erase(held);
            cells.insert(before->cell);
        }
        if (after) {
            chunkAt(after->cell).objects.insert(id);
            m_placed.emplace(id, *after);
            cells.insert(after->cell);
        }
    }
    m_baker.follow(map);
    for (const Cell& cell : cells) {
        outdate(cell);
        Chunk& chunk = m_chunks.at(cell);
        std::erase_if(chunk.edited, [&](Id id) { return !chunk.objects.contains(id); });
        if (chunk.isShown) {
            draftAside(cell);
        } else {
            m_undrafted.insert(cell);
        }
    }
}

void MapDrawing::updateAtOnce(const Map& map, const Touched& touched)
{
    std::map<Cell, std::vector<Id>> blanked;
    for (const Id id : touched.ids) {
        if (const auto held = m_placed.extract(id)) {
            Chunk& chunk = m_chunks.at(held.mapped().cell);
            chunk.objects.erase(id);
            std::vector<Id>& ids = blanked[held.mapped().cell];
            if (chunk.edited.erase(id) == 0) {
                ids.push_back(id);
            }
            m_disturbed.include(held.mapped().isMarker ? Bounds::none() : held.mapped().bounds);
        }
        if (const std::optional<Placed> placed = placeOf(map, id)) {
            Chunk& chunk = chunkAt(placed->cell);
            chunk.objects.insert(id);
            chunk.edited.insert(id);
            m_placed.emplace(id, *placed);
            blanked.try_emplace(placed->cell);
            m_disturbed.include(placed->isMarker ? Bounds::none() : placed->bounds);
        }
    }
    std::vector<const std::set<Id>*> edited;
    edited.reserve(blanked.size());
    for (const auto& [cell, ids] : blanked) {
        edited.push_back(&m_chunks.at(cell).edited);
    }
    const std::vector<ChunkContent> contents = drafts(map, edited);
    auto content = contents.begin();
    for (const auto& [cell, ids] : blanked) {
        Chunk& chunk = m_chunks.at(cell);
        // Where all has changed, the draft takes over the batches that are there.
        if (chunk.edited.size() == chunk.objects.size() && chunk.edited.size() > 1) {
            chunk.edited.clear();
            chunk.draft.show({});
            display(chunk.whole, *content++);
        } else {
            chunk.whole.erase(ids);
            display(chunk.draft, *content++);
        }
        outdate(cell);
    }
    m_baker.update(map, touched);
}

} // namespace brushwalk
