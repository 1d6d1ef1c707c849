#pragma once

#include <cstdint>

namespace brushwalk {

/// Identifies a brush, patch or entity: unique within a map, and never changed.
using Id = std::int64_t;

/// No object. As an owner, the static world.
inline constexpr Id noId = -1;

/// Larger ids would lose digits in programs that read JSON numbers as doubles.
inline constexpr Id maxId = (Id{1} << 53) - 1;

/// What every object of a map has.
struct Identity {
    Id id = noId;
    /// Objects are saved in the order of their ranks. The rank itself is not saved.
    std::int64_t rank = 0;
    /// The map's own instance or prop that this object is made from: see `Instances.h`. Such an object is not saved.
    Id derivedFrom = noId;

    bool isDerived() const { return derivedFrom != noId; }

    bool operator==(const Identity&) const = default;
};

} // namespace brushwalk
