#pragma once

#include "runtime/map/Map.h"
#include "runtime/parts/Part.h"

namespace brushwalk {

/// The entities in play, by the names that targets use.
class Names {
public:
    explicit Names(const Map& map);

    /// In the order of the file.
    std::span<const Entity* const> all(const std::string& name) const;
    /// The first of that name that has a position; null when there is none.
    const Entity* place(const std::string& name) const;
    bool isTargeted(const std::string& name) const { return m_targeted.contains(name); }

private:
    std::map<std::string, std::vector<const Entity*>> m_entities;
    std::set<std::string> m_targeted;
};

/// The inputs from which each behaviour's function builds its Part.
struct PartSource {
    const Map& map;
    const Names& names;
    const Entity& entity;

    /// A part of this kind with the entity's id and bounds and, for a volume, its brushes.
    Part begin(Part::Kind kind) const;
};

/// `endless` for a negative time.
int ticksIn(double seconds);

// Each of these is empty for a behaviour that is not its own, and for an entity that would do nothing.

std::optional<Part> ownPart(const PartSource& source);
std::optional<Part> quakeMover(const PartSource& source);
std::optional<Part> quakeVolume(const PartSource& source);

/// Gives Quake's doors that touch one team, and one zone around them all.
void joinQuakeDoors(const Map& map, std::span<Part> parts);

} // namespace brushwalk
