#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// What a run of edits has set, so that another thread can be handed those values and not the whole map.
struct EditedObjects {
    void note(const MapChange& change);
    /// What those objects are now.
    MapChange valuesIn(const Map& map) const;

    // Rising ids.
    std::vector<Id> brushes;
    std::vector<Id> patches;
    std::vector<Id> entities;
    bool player = false;
    bool look = false;
    bool game = false;
    bool project = false;
};

} // namespace brushwalk
