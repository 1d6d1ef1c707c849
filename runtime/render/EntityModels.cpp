#include "runtime/render/EntityModels.h"

namespace brushwalk {

std::set<Id> EntityModels::show(std::span<const PlacedModel> models, ChunkAssets& assets)
{
    std::set<Id> shown;
    for (const PlacedModel& placed : models) {
        if (const std::shared_ptr<const Model> model = assets.models.modelAt(placed.file)) {
            ModelDrawing& drawing = m_drawings.try_emplace(placed.entity, m_pipeline, m_pages, m_root).first->second;
            drawing.setModel(model, assets);
            drawing.place(placed.pose, placed.scale);
            shown.insert(placed.entity);
        }
    }
    std::erase_if(m_drawings, [&](const auto& entry) { return !shown.contains(entry.first); });
    return shown;
}

int EntityModels::drawCalls() const
{
    int count = 0;
    for (const auto& [entity, drawing] : m_drawings) {
        count += drawing.drawCalls();
    }
    return count;
}

} // namespace brushwalk
