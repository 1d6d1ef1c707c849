#pragma once

#include "runtime/scene/MaterialSlots.h"
#include "runtime/scene/ModelCache.h"

#include <atomic>

namespace brushwalk {

/// The assets that all chunks share.
struct ChunkAssets {
    MaterialSlots places;
    ModelCache models;
    /// False leaves out of the chunks all that shows only while editing.
    std::atomic<bool> hasAids = true;
};

/// An entity's model where it stands. It is scaled before it is posed.
struct StandingModel {
    std::shared_ptr<const Model> model;
    Pose stance;
    double scale = 1;

    Bounds bounds() const;
};

/// Empty for an entity with no model that can be read.
std::optional<StandingModel> modelOf(const Map& map, const Entity& entity, ChunkAssets& assets);

} // namespace brushwalk
