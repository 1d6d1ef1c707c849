#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// The slab of the world between two planes across an axis.
struct Section {
    int axis = 1;
    double low = 0;
    double high = 0;

    /// What only touches `low` counts, and what only touches `high` does not: a storey has its floor, and no ceiling.
    bool reaches(const Bounds& box) const { return box.max[axis] >= low && box.min[axis] < high; }
    bool reaches(const Polygon& polygon) const;
    bool operator==(const Section&) const = default;
};

/// The objects that the views leave out. It is no part of the map, nor of its history.
struct ViewFilter {
    /// A brush with any of these contents is left out.
    Contents contents = 0;
    bool volumes = false;
    bool models = false;
    bool markers = false;
    /// Entities of these classes are left out, with their brushes.
    std::set<std::string> classes;
    /// In lower case. A brush or a patch that has no other material is left out.
    std::set<std::string> materials;
    /// What does not reach into it is left out.
    std::optional<Section> section;

    bool isEmpty() const
    {
        return contents == 0 && !volumes && !models && !markers && classes.empty() && materials.empty() && !section;
    }
    bool operator==(const ViewFilter&) const = default;
};

/// A group or a brush entity is left out when all that it holds is. A layer never is.
bool isFilteredOut(const Map& map, const ViewFilter& filter, Id id);

/// The classes of the map's entities, other than layers and groups, with how many there are of each.
std::map<std::string, int> classesIn(const Map& map);
/// The materials, in lower case, that play never draws as an image, such as clip, trigger, skip and sky.
std::set<std::string> toolTexturesIn(const Map& map);

} // namespace brushwalk
