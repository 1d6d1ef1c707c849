#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// What a run of edits has set, so that another thread can be handed those values and not the whole map.
struct EditedObjects {
    void note(const MapChange& change);
    /// What those objects are now. Routes are no part of a change.
    MapChange valuesIn(const Map& map) const;
    bool empty() const { return brushes.empty() && patches.empty() && entities.empty() && !player && !look && !routes; }

    // Rising ids.
    std::vector<Id> brushes;
    std::vector<Id> patches;
    std::vector<Id> entities;
    bool player = false;
    bool look = false;
    bool routes = false;
};

} // namespace brushwalk
