#pragma once

#include "runtime/parts/PartSource.h"
#include "runtime/parts/games/StockKeys.h"

namespace brushwalk {

/// The inputs from which an imported entity's Part is built. Its game has its class.
class StockSource : public StockKeys {
public:
    explicit StockSource(const PartSource& from) : StockKeys(from.names.game(), from.entity), source(from) {}

    const PartSource& source;

    /// A part with the lock and the switch that any class may have, which fires nothing.
    Part silent(Part::Kind kind) const;
    /// With what it fires and removes, too.
    Part begin(Part::Kind kind) const;
    /// Lets the use key stand in for what would fire it, unless that turns out to be simulated.
    static void awaitFiring(Part& part);

    /// The middle of the brush that wears the `origin` texture, or else the entity's own origin.
    std::optional<Vec3> origin() const;
    /// The game's Z unless a trait says otherwise, in our axes.
    Vec3 axis() const;
    /// Of one hit.
    double hit() const;
    /// Until its hits add up to a death; 0 if they do not.
    int ticksToKill() const;
    /// The share of a sweep that passes before it meets a brush of its contents that never moves or goes; empty if it
    /// meets none. One that it starts in counts only if it `sticks`.
    std::optional<double> firstFixedHit(const Sweep& sweep, bool sticks) const;
    /// Sets what a mover does to a player who is in its way.
    void setBlocking(Part& part, Part::Blocked unlessDeadly) const;
};

// Each of these is empty for a class that is not its own, and for an entity that would do nothing.

std::optional<Part> stockDoor(const StockSource& keys);
std::optional<Part> stockMover(const StockSource& keys);
std::optional<Part> stockTrain(const StockSource& keys);
std::optional<Part> stockCycler(const StockSource& keys);
std::optional<Part> stockBeam(const StockSource& keys);
std::optional<Part> stockVolume(const StockSource& keys);
std::optional<Part> stockLogic(const StockSource& keys);

} // namespace brushwalk
