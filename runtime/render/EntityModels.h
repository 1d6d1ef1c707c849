#pragma once

#include "runtime/render/ModelDrawing.h"
#include "runtime/scene/PlacedModel.h"

#include <set>

namespace brushwalk {

/// The models that the editor shows in place of the markers of another game's entities.
class EntityModels {
public:
    /// All three must outlive it.
    EntityModels(const Pipeline& pipeline, TexturePages& pages, Qt3DCore::QEntity* root)
        : m_pipeline(pipeline), m_pages(pages), m_root(root)
    {
    }

    /// Returns the entities whose model can be read, and is now drawn.
    std::set<Id> show(std::span<const PlacedModel> models, ChunkAssets& assets);
    void clear() { m_drawings.clear(); }
    int drawCalls() const;

private:
    const Pipeline& m_pipeline;
    TexturePages& m_pages;
    Qt3DCore::QEntity* m_root;
    std::map<Id, ModelDrawing> m_drawings;
};

} // namespace brushwalk
