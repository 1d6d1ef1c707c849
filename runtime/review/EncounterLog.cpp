#include "runtime/review/EncounterLog.h"

#include "runtime/map/PatchFlags.h"
#include "runtime/sim/Narration.h"

namespace brushwalk {
namespace {

Impact impactOf(const State& state, const Sweep& move, const Candidate& met, const Meeting& meeting)
{
    const double ratio = std::max(meeting.entry, 0.0);
    return {.tick = state.tick,
            .trace = {.hit = true,
                      .startSolid = meeting.entry < 0,
                      .ratio = ratio,
                      .impact = glm::mix(move.from, move.to, ratio),
                      .plane = meeting.plane,
                      .kind = met.kind,
                      .brush = met.brush,
                      .entity = met.entity,
                      .face = met.brush != noId ? meeting.face : noFace,
                      .contents = met.contents,
                      .isPatch = met.isPatch,
                      .isTerrain = met.isTerrain},
            .velocityBefore = state.velocity,
            .velocityAfter = state.velocity};
}

} // namespace

std::string Encounter::ticks() const
{
    return std::to_string(first.tick) + (lastTick > first.tick ? "-" + std::to_string(lastTick) : "");
}

bool Encounter::isOverBy(std::int64_t tick) const
{
    // A mover that gives way is caught up with only every few ticks.
    return lastTick + (first.trace.kind == HitKind::Mesh ? 1 : 10) < tick;
}

/// On a mover, a sphere or a rounded edge, the normal turns from tick to tick.
bool Encounter::isContinuedBy(const Impact& impact) const
{
    const Trace& a = first.trace;
    const Trace& b = impact.trace;
    return first.response == impact.response && a.brush == b.brush && a.entity == b.entity && a.face == b.face &&
           glm::dot(a.plane.normal, b.plane.normal) > 0.5;
}

void EncounterLog::add(const Simulation& simulation, const Vec3& from)
{
    std::erase_if(m_open, [&](std::size_t index) { return m_entries[index].isOverBy(simulation.state().tick); });
    for (const Impact& impact : simulation.impacts()) {
        addImpact(simulation, impact);
    }
    addPassages(simulation,
                std::ranges::any_of(simulation.events(), &Event::movesPlayer) ? simulation.state().position : from);
}

void EncounterLog::addImpact(const Simulation& simulation, const Impact& impact)
{
    for (const std::size_t index : m_open) {
        if (Encounter& open = m_entries[index]; !open.isPassage() && open.isContinuedBy(impact)) {
            open.lastTick = impact.tick;
            return;
        }
    }
    begin(simulation, impact, explain(simulation, impact));
}

void EncounterLog::addPassages(const Simulation& simulation, const Vec3& from)
{
    const State& state = simulation.state();
    const Body body = simulation.body();
    const Sweep move = body.query(from, state.position - from);
    const auto pass = [&](const Candidate& met, const auto& why) {
        if (extendPassage(met.object(), state.tick)) {
            return;
        }
        if (const std::optional<Meeting> meeting = body.world().meetingWith(met.object(), move, body.poses())) {
            begin(simulation, impactOf(state, move, met, *meeting), why());
        }
    };
    for (const Candidate& met : body.world().ignoredAlong(move, body.poses())) {
        pass(met, [&] { return explainIgnoring(simulation.map(), met, move.filter, "the player's"); });
    }
    for (const Candidate& met : state.noClip ? body.world().allAlong(move, body.poses()) : std::vector<Candidate>()) {
        pass(met, [] { return Explanation{Cause::NoClip, "no-clip is on"}; });
    }
    simulation.entityGraph().findNear(move.region(), m_near);
    for (const Part* part : m_near) {
        if (part->kind == Part::Kind::Monster ||
            (part->kind == Part::Kind::Item && state.activity.poseOf(*part).absent)) {
            continue;
        }
        for (const Collider& volume : part->volume) {
            const std::optional<Meeting> meeting = volume.meet(move);
            if (meeting && !extendPassage(part->id, state.tick)) {
                const Entity& entity = *simulation.map().entity(part->id);
                const std::string lock = whyLocked(simulation, *part);
                begin(simulation, impactOf(state, move, {.kind = HitKind::Model, .entity = part->id}, *meeting),
                      {Cause::Volume, lock.empty() ? entity.className + " is a volume, which never blocks"
                                                   : labelOf(entity) + " " + lock});
            }
        }
    }
}

bool EncounterLog::extendPassage(Id object, std::int64_t tick)
{
    for (const std::size_t index : m_open) {
        if (Encounter& open = m_entries[index]; open.isPassage() && open.first.trace.object() == object) {
            open.lastTick = tick;
            return true;
        }
    }
    return false;
}

void EncounterLog::begin(const Simulation& simulation, const Impact& impact, Explanation why)
{
    const Map& map = simulation.map();
    const Body body = simulation.body();
    const auto posed = std::ranges::find(body.poses(), impact.trace.entity, &PosedEntity::entity);
    const bool moves = posed != body.poses().end();
    Encounter entry{impact, impact.tick,
                    siteOf(map, impact.trace, body.box(), moves ? posed->pose : Pose(), body.query({}, {}).radius)};
    if (moves) {
        // The face moves on, and would be left hanging in the air.
        entry.site.face.clear();
    }
    if (const Brush* brush = map.brush(impact.trace.brush)) {
        entry.collide = map.collideOf(*brush);
    } else if (const Patch* patch = map.patch(impact.trace.brush)) {
        entry.collide = PatchFlags(map, *patch).collide;
    } else if (impact.trace.kind == HitKind::Actor) {
        entry.collide = collide::actors;
    }
    entry.why = std::move(why);
    m_open.push_back(m_entries.size());
    m_entries.push_back(std::move(entry));
}

void EncounterLog::truncate(std::int64_t tick)
{
    while (!m_entries.empty() && m_entries.back().first.tick > tick) {
        m_entries.pop_back();
    }
    for (Encounter& entry : m_entries) {
        entry.lastTick = std::min(entry.lastTick, tick);
    }
    m_open.clear();
}

void EncounterLog::noteEdit(const MapChange& change)
{
    m_open.clear();
    for (Encounter& entry : m_entries) {
        const Trace& trace = entry.first.trace;
        if (change.brushes.contains(trace.brush) || change.patches.contains(trace.brush) ||
            change.entities.contains(trace.entity)) {
            entry.site.face.clear();
        }
    }
}

} // namespace brushwalk
