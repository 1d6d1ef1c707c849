#include "runtime/render/ChunkDrawing.h"

#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QParameter>

namespace brushwalk {

ChunkDrawing::ChunkDrawing(const Pipeline& pipeline, const TexturePages& pages, Qt3DCore::QEntity* scene,
                           Qt3DCore::QEntity* aids)
    : m_pipeline(pipeline), m_pages(pages), m_scene(scene), m_aids(aids)
{
}

ChunkDrawing::~ChunkDrawing()
{
    m_batches.clear();
    delete m_lightmap;
}

void ChunkDrawing::show(const ChunkContent& content)
{
    std::erase_if(m_batches, [&](const auto& entry) { return !content.geometries.contains(entry.first); });
    for (const auto& [key, geometry] : content.geometries) {
        Held& held = m_batches.try_emplace(key, m_pipeline, key.inPlay ? m_scene : m_aids, key.pass).first->second;
        held.batch.show(geometry.vertices, geometry.indices);
        held.runs = geometry.runs;
    }
    m_bounds = content.bounds;
    const std::unique_ptr<Qt3DRender::QParameter> former(std::exchange(m_lightmap, nullptr));
    if (!content.lightmap.isNull()) {
        m_lightmap = new Qt3DRender::QParameter("lightmap", QVariant(), m_scene);
        m_lightmap->setValue(QVariant::fromValue(makeTexture(content.lightmap, m_lightmap)));
    }
    dress();
}

void ChunkDrawing::erase(std::span<const Id> ids)
{
    for (auto& [key, held] : m_batches) {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> ranges;
        for (const Id id : ids) {
            const auto run = std::ranges::lower_bound(held.runs, id, {}, &ChunkContent::Geometry::Run::id);
            if (run != held.runs.end() && run->id == id) {
                ranges.emplace_back(run == held.runs.begin() ? 0 : std::prev(run)->end, run->end);
            }
        }
        held.batch.erase(ranges);
    }
}

void ChunkDrawing::setLit(bool lit)
{
    m_lit = lit;
    dress();
}

void ChunkDrawing::dress()
{
    for (auto& [key, held] : m_batches) {
        if (Pipeline::hasTextures(key.pass)) {
            held.batch.setTextures(m_pages.parameterOf(key.page), m_lit && key.inPlay ? m_lightmap : nullptr);
        }
    }
}

int ChunkDrawing::drawCalls(bool inPlay) const
{
    return static_cast<int>(
        std::ranges::count_if(m_batches, [&](const auto& entry) { return entry.first.inPlay || !inPlay; }));
}

} // namespace brushwalk
