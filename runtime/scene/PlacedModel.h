#pragma once

#include "runtime/geometry/Pose.h"
#include "runtime/map/Id.h"

#include <filesystem>

namespace brushwalk {

/// A model that stands for an entity. It is scaled before it is posed.
struct PlacedModel {
    Id entity = noId;
    std::filesystem::path file;
    Pose pose;
    double scale = 1;

    bool operator==(const PlacedModel&) const = default;
};

} // namespace brushwalk
