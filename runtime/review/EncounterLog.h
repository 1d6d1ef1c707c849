#pragma once

#include "runtime/review/Explanation.h"
#include "runtime/review/ImpactSite.h"

#include <deque>

namespace brushwalk {

/// Something that the player hit or passed through, for as many ticks as that went on. All but `lastTick` is as it was
/// on the first.
struct Encounter {
    Impact first;
    std::int64_t lastTick = 0;
    ImpactSite site;
    /// The flags of the object that was met.
    Collide collide = 0;
    Explanation why;

    /// "12", or "12-40".
    std::string ticks() const;
    /// Whether contact on this tick would be a new one.
    bool isOverBy(std::int64_t tick) const;
    bool isContinuedBy(const Impact& impact) const;
    /// For a passage, the impact is the one that the player would have had, and its response means nothing.
    bool isPassage() const { return why.cause >= Cause::ContentsMask; }
    /// It stopped the player, or turned it aside.
    bool blocked() const { return why.cause < Cause::Step || why.cause == Cause::Wedged; }
    /// The response's name, or "passed".
    std::string_view outcome() const { return isPassage() ? "passed" : nameOf(first.response); }
};

/// The encounters of a walk, explained as they happen: a later edit of the map leaves them true of their own time.
class EncounterLog {
public:
    /// By rising first tick.
    const std::deque<Encounter>& entries() const { return m_entries; }

    /// Takes in the simulation's latest tick, which began at `from`.
    void add(const Simulation& simulation, const Vec3& from);
    /// Forgets what came after the tick.
    void truncate(std::int64_t tick);
    /// Call it after an edit: ongoing contact begins a new entry, and edited brushes lose their highlighted faces.
    void noteEdit(const MapChange& change);

private:
    void addImpact(const Simulation& simulation, const Impact& impact);
    void addPassages(const Simulation& simulation, const Vec3& from);
    bool extendPassage(Id object, std::int64_t tick);
    void begin(const Simulation& simulation, const Impact& impact, Explanation why);

    std::deque<Encounter> m_entries;
    /// The entries that may still be extended.
    std::vector<std::size_t> m_open;
    std::vector<const Part*> m_near;
};

} // namespace brushwalk
