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
    delete m_light;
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
    m_seen = {.whole = true};
    m_silhouettes = content.silhouettes;
    m_lightmap = content.lightmap;
    setLightImage(content.lightImage);
    dress();
}

void ChunkDrawing::setLightImage(const QImage& image)
{
    if (m_light == nullptr ? image.isNull()
                           : image.size() == QSize(m_lightTexture->width(), m_lightTexture->height())) {
        if (m_light != nullptr) {
            repaintTexture(*m_lightTexture, image);
        }
        return;
    }
    const std::unique_ptr<Qt3DRender::QParameter> former(std::exchange(m_light, nullptr));
    if (!image.isNull()) {
        m_light = new Qt3DRender::QParameter("lightmap", QVariant(), m_scene);
        m_lightTexture = makeTexture(image, m_light);
        m_light->setValue(QVariant::fromValue(m_lightTexture));
    }
    dress();
}

void ChunkDrawing::erase(std::span<const Id> ids)
{
    for (const Id id : ids) {
        const auto found = std::ranges::lower_bound(m_silhouettes, id, {}, &Silhouette::id);
        if (found != m_silhouettes.end() && found->id == id) {
            *found = {id, Bounds::none()};
        }
    }
    for (auto& [key, held] : m_batches) {
        std::vector<Batch::Range> ranges;
        for (const Id id : ids) {
            if (const std::optional<Batch::Range> range = held.rangeOf(id)) {
                ranges.push_back(*range);
            }
        }
        held.batch.erase(ranges);
    }
    if (!ids.empty()) {
        m_seen.reset();
    }
}

std::optional<Batch::Range> ChunkDrawing::Held::rangeOf(Id id) const
{
    const auto run = std::ranges::lower_bound(runs, id, {}, &ChunkContent::Geometry::Run::id);
    return run != runs.end() && run->id == id
               ? std::optional(Batch::Range(run == runs.begin() ? 0 : std::prev(run)->end, run->end))
               : std::nullopt;
}

void ChunkDrawing::restrictTo(ClusterVisibility seen)
{
    if (m_seen == seen) {
        return;
    }
    for (auto& [key, held] : m_batches) {
        // Faces that are blended must keep their order, or they would flicker as the camera moves.
        if (seen.whole || Pipeline::blends(key.pass)) {
            held.batch.restrictTo(std::nullopt);
            continue;
        }
        std::vector<Batch::Range> ranges;
        for (const std::uint32_t object : seen.objects) {
            if (const std::optional<Batch::Range> range = held.rangeOf(m_silhouettes[object].id)) {
                ranges.push_back(*range);
            }
        }
        held.batch.restrictTo(std::move(ranges));
    }
    m_seen = std::move(seen);
}

void ChunkDrawing::highlight(const Highlight& highlight)
{
    for (auto& [key, held] : m_batches) {
        std::vector<Batch::Range> ranges;
        std::uint32_t first = 0;
        for (const auto& [id, end] :
             highlight.ids.empty() ? std::span<const ChunkContent::Geometry::Run>() : held.runs) {
            if (std::ranges::binary_search(highlight.ids, id)) {
                ranges.emplace_back(first, end);
            }
            first = end;
        }
        held.batch.tint(ranges, highlight.color, Pipeline::drawsLines(key.pass) ? 1 : 0.3);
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
            held.batch.setTextures(m_pages.parameterOf(key.page), m_lit && key.inPlay ? m_light : nullptr);
        }
    }
}

int ChunkDrawing::drawCalls(bool inPlay) const
{
    int count = 0;
    for (const auto& [key, held] : m_batches) {
        count += key.inPlay || !inPlay ? held.batch.drawCalls() : 0;
    }
    return count;
}

} // namespace brushwalk
