#include "runtime/review/Explanation.h"

#include "runtime/map/PatchFlags.h"
#include "runtime/map/Text.h"
#include "runtime/review/Clearance.h"
#include "runtime/sim/Narration.h"

namespace brushwalk {
namespace {

/// A face that leans less than this, as the sine of its angle, counts as upright.
constexpr double leastLean = 0.02;

/// With as many decimals as it takes to tell the figure from the limit that it broke.
std::string against(double figure, double limit)
{
    int decimals = 1;
    while (decimals < 6 && readable(figure, decimals) == readable(limit, decimals)) {
        ++decimals;
    }
    return readable(figure, decimals);
}

double slopeOf(const Vec3& normal)
{
    return atan2Degrees(glm::length(horizontal(normal)), normal.y);
}

/// One impact, with the measuring that its explanations share.
class Inquiry {
public:
    Inquiry(const Simulation& simulation, const Impact& impact)
        : m_simulation(simulation), m_body(simulation.body()), m_player(simulation.player()), m_impact(impact),
          m_trace(impact.trace), m_position(impact.trace.impact)
    {
        // After a step up, the rest of the move is made above the ground.
        if (const std::optional<Trace> ground = m_body.groundBelow(m_position, m_player.stepHeight);
            ground && walks()) {
            m_position = ground->impact;
        }
    }

    Explanation answer() const
    {
        const Vec3& normal = m_trace.plane.normal;
        switch (m_impact.response) {
        case Response::Step:
            // Along the foot of a steep face, a try at a step may succeed and gain nothing.
            if (const double rise = openingAhead().sill; rise >= 1 || normal.y <= leastLean) {
                return {Cause::Step,
                        "stepped up " + against(rise, 0) + "; the limit is " + readable(m_player.stepHeight)};
            }
            break;
        case Response::Ramp:
            return {Cause::Ramp, normal == worldUp ? "walked onto level ground"
                                                   : "walked onto a slope of " + readable(slopeOf(normal), 1) +
                                                         " degrees; the limit is " + readable(m_player.maxSlope)};
        case Response::Land:
            return {Cause::Landing, "landed at " + speedIntoIt()};
        case Response::Pushed:
            return {Cause::Pushed, entityName() + " moved into the player and pushed"};
        case Response::Blocked:
            return {Cause::Wedged, entityName() + " could not push the player aside: there is no room"};
        case Response::Slide:
        case Response::Stop:
            break;
        }
        if (m_trace.kind == HitKind::Actor) {
            const std::uint32_t shared =
                actorUserFlags(*m_simulation.map().entity(m_trace.entity)) & m_player.userFlags;
            return {Cause::Actor,
                    entityName() + " is in the way; it shares the user flags " + maskText(shared) + " with the player"};
        }
        if (std::optional<Explanation> door = shutDoor()) {
            return *door;
        }
        const Explanation shape = byShape();
        const std::string subject = m_trace.kind == HitKind::Model ? entityName() + ": " : "";
        const Trace blocker = obstacle();
        if (const std::string unseen = invisibility(blocker); !unseen.empty()) {
            return {Cause::Invisible, subject + unseen + ": " + shape.text};
        }
        const std::string patch =
            blocker.isPatch ? (blocker.isTerrain ? "terrain " : "patch ") + std::to_string(blocker.brush) + ": " : "";
        return {shape.cause, subject + patch + shape.text};
    }

private:
    bool isHeld() const
    {
        const Motion motion = m_simulation.state().motion;
        return motion == Motion::Swimming || motion == Motion::Climbing || motion == Motion::Flying;
    }
    bool walks() const { return !isHeld() && m_impact.velocityBefore.y == 0; }
    bool isOnEdge() const { return m_trace.face == noFace && !m_trace.isPatch; }
    double height() const { return m_body.box().size().y; }

    /// Level, and into the obstacle. A sphere meets an edge at a slant, and goes by its own heading there.
    Vec3 inwards() const
    {
        const Vec3 way = horizontal(m_player.flies() && isOnEdge() ? m_impact.velocityBefore : -m_trace.plane.normal);
        return glm::length(way) > tolerance::sameNormal ? glm::normalize(way) : Orientation().forward;
    }

    std::string speedIntoIt() const
    {
        return readable(std::max(0.0, -glm::dot(m_impact.velocityBefore, m_trace.plane.normal)), 0) + " units/s";
    }

    std::string entityName() const { return labelOf(*m_simulation.map().entity(m_trace.entity)); }

    /// For a door that only a firing opens.
    std::string whatFires(const Part& door) const
    {
        const EntityGraph& entityGraph = m_simulation.entityGraph();
        for (const EntityGraph::Link& link : entityGraph.links()) {
            const Part* const leaf = entityGraph.partOf(link.to);
            if (leaf != nullptr && leaf->teammates == door.teammates && link.connection &&
                (link.connection->action == Action::Fire || link.connection->action == Action::Open)) {
                return "when it is fired, by " + labelOf(*m_simulation.map().entity(link.from)) + " at " +
                       readable(glm::round(entityGraph.partOf(link.from)->drawn.center()) + 0.0);
            }
        }
        return "when it is fired, and nothing fires it";
    }

    /// What a walker hits first may be low enough to step on, and lie flush under what really stops it.
    Trace obstacle() const
    {
        const Trace above =
            m_body.sweep(m_position + worldUp * m_player.stepHeight, inwards() * (m_trace.gap + tolerance::skin));
        return walks() && above.hit && !above.startSolid && above.brush != noId ? above : m_trace;
    }

    std::string invisibility(const Trace& hit) const
    {
        if (const Patch* patch = m_simulation.map().patch(hit.brush)) {
            const PatchFlags flags(m_simulation.map(), *patch);
            const std::string kind =
                (flags.contents & contents::clip) != 0 ? "clip patch " : (patch->terrain ? "terrain " : "patch ");
            return flags.surface == Surface::Hidden ? "invisible " + kind + std::to_string(hit.brush) : "";
        }
        const Brush& brush = *m_simulation.map().brush(hit.brush);
        if ((brush.contents & contents::drawn) == 0) {
            return "invisible " +
                   ((brush.contents & contents::clip) != 0 ? "clip" : contentsFlags().describe(brush.contents)) +
                   " brush";
        }
        const bool isHidden = hit.face != noFace && brush.shape.faces()[hit.face].surface == Surface::Hidden;
        return isHidden ? "invisible face" : "";
    }

    std::optional<Explanation> shutDoor() const
    {
        const Part* const door = m_simulation.entityGraph().partOf(m_trace.entity);
        if (const std::string lock =
                door != nullptr && door->isMover() && !door->needsRider ? whyLocked(m_simulation, *door) : "";
            !lock.empty()) {
            return Explanation{Cause::Door, entityName() + " " + lock};
        }
        if (door == nullptr || door->kind != Part::Kind::Door || door->needsRider || door->firesWhenOpen) {
            return std::nullopt;
        }
        using Phase = PartState::Phase;
        const Phase phase = m_simulation.state().activity.stateOf(*door).phase;
        if (phase == Phase::Opening || phase == Phase::Closing) {
            return Explanation{Cause::Door,
                               entityName() + (phase == Phase::Opening ? " is still opening" : " is closing")};
        }
        if (phase != Phase::Usual) {
            return std::nullopt;
        }
        return Explanation{Cause::Door,
                           entityName() + " is closed; it opens " +
                               (door->use != Part::Use::Never ? "with the use key"
                                                              : (door->opensOnTouch ? "on touch" : whatFires(*door)))};
    }

    /// The opening over the footprint, moved just into the obstacle. A slit is ignored, unless the body could stand in
    /// it.
    Opening openingAhead() const
    {
        const std::vector<Opening> all = openingsAt(m_body, m_position + inwards() * (m_trace.gap + tolerance::skin));
        return *std::ranges::find_if(all, [&](const Opening& each) { return each.height() >= height() / 4; });
    }

    Explanation byShape() const
    {
        const Vec3& normal = m_trace.plane.normal;
        if (m_player.flies() || (isHeld() && std::abs(normal.y) > leastLean)) {
            return inFlight();
        }
        if (normal.y > leastLean) {
            return {Cause::SteepSlope, "slope is " + against(slopeOf(normal), m_player.maxSlope) +
                                           " degrees; the limit is " + readable(m_player.maxSlope)};
        }
        if (normal.y < -leastLean) {
            return overhead();
        }
        if (std::optional<Explanation> fixture = stickingOut()) {
            return *fixture;
        }
        const Opening ahead = openingAhead();
        if (ahead.sill <= m_player.stepHeight + tolerance::touching) {
            return despiteALowSill(ahead);
        }
        if (std::optional<Explanation> narrow = tooNarrow()) {
            return *narrow;
        }
        if (walks() && ahead.sill <= std::max(m_player.jumpHeight, 2 * m_player.stepHeight)) {
            return {Cause::StepTooHigh, "step is " + against(ahead.sill, m_player.stepHeight) + " high; the limit is " +
                                            readable(m_player.stepHeight)};
        }
        if (const std::optional<Gap> gap = gapAhead(m_body, m_trace.impact, inwards());
            gap && gap->overlap < m_body.box().size().x / 2) {
            return {Cause::Corner, "caught a corner by " + against(gap->overlap, 0) + "; the player is " +
                                       readable(m_body.box().size().x) + " wide"};
        }
        if (m_simulation.state().motion == Motion::Swimming) {
            const double most = height() * m_player.swimDepth + m_player.waterExitHeight;
            return {Cause::Wall, ahead.sill > most + height() / 2
                                     ? "hit the wall at " + speedIntoIt()
                                     : "bank is " + readable(ahead.sill, 1) +
                                           " above the feet; a swimmer at the surface gets up " + readable(most, 1)};
        }
        const double wall = ahead.sill + heightAboveGround();
        return {Cause::Wall, "wall is " + against(wall, m_player.jumpHeight) + " high; a jump reaches " +
                                 readable(m_player.jumpHeight)};
    }

    /// A button, a shelf or a moulding is neither a ceiling nor a step: the wall behind it leaves no way under or over.
    std::optional<Explanation> stickingOut() const
    {
        const Vec3 justInside = m_position + inwards() * (m_trace.gap + tolerance::skin);
        const Vec3 fromGround = worldUp * (isHeld() ? 0 : heightAboveGround());
        const std::vector<Opening> openings = openingsAt(m_body, justInside - fromGround);
        const Opening& under = openings.front();
        if (under.sill > m_player.stepHeight || under.lintel >= fromGround.y + height()) {
            return std::nullopt;
        }
        const std::string where = readable(under.lintel, 1) + " above the floor";
        const double reach = widthAlong(m_body, inwards());
        Sweep beneath = m_body.query(m_position - fromGround, inwards() * reach);
        beneath.box.max.y = beneath.box.min.y + under.lintel;
        beneath.box.min.y += (under.sill + under.lintel) / 2;
        beneath.skin = 0;
        const Trace wall = m_body.trace(beneath);
        // A door in its frame opens, and then the lintel is what counts.
        const Part* const mover = m_simulation.entityGraph().partOf(wall.entity);
        if (wall.hit && !wall.startSolid && (mover == nullptr || mover->kind == Part::Kind::Fixture)) {
            const double depth = wall.ratio * reach - m_trace.gap;
            const Opening behind = openingsAt(m_body, justInside - fromGround + inwards() * depth).front();
            if (depth > tolerance::skin && behind.sill >= std::max(height(), m_player.jumpHeight)) {
                return Explanation{Cause::Wall, "sticks out " + against(depth, 0) + " from the wall, " + where};
            }
        }
        const Part* const part = m_simulation.entityGraph().partOf(m_trace.entity);
        if (part != nullptr && part->firesWhenOpen && under.lintel > m_player.stepHeight) {
            return Explanation{Cause::Wall, "is in the way, " + where};
        }
        return std::nullopt;
    }

    /// 0 over a drop that no jump could have started from.
    double heightAboveGround() const
    {
        const std::optional<Trace> ground = m_body.groundBelow(m_position, m_player.jumpHeight + 1);
        return ground ? m_position.y - ground->impact.y : 0;
    }

    std::optional<Explanation> tooNarrow() const
    {
        const std::optional<Gap> gap = gapAhead(m_body, m_trace.impact, inwards());
        const double needed = widthAlong(m_body, glm::cross(inwards(), worldUp));
        if (!gap || gap->width >= needed - tolerance::weld) {
            return std::nullopt;
        }
        return Explanation{Cause::NarrowGap,
                           "gap is " + against(gap->width, needed) + " wide; the player needs " + readable(needed, 1)};
    }

    Explanation inFlight() const
    {
        const double lean = m_trace.plane.normal.y;
        if (!isOnEdge()) {
            const char* const surface = std::abs(lean) < 0.7 ? "wall" : (lean > 0 ? "floor" : "ceiling");
            return {Cause::Wall, "hit the " + std::string(surface) + " at " + speedIntoIt()};
        }
        const Vec3 front = m_position + m_body.box().center() + inwards() * (widthAlong(m_body, inwards()) / 2);
        const Trace up = m_body.trace({front, front + worldUp * height(), {}, m_body.filter(), 0});
        const Trace down = m_body.trace({front, front - worldUp * height(), {}, m_body.filter(), 0});
        if (const double room = up.impact.y - down.impact.y; !up.startSolid && room < height() - tolerance::weld) {
            return {Cause::LowCeiling,
                    "opening is " + against(room, height()) + " high; the player needs " + readable(height())};
        }
        return tooNarrow().value_or(Explanation{Cause::Corner, "caught an edge at " + speedIntoIt()});
    }

    Explanation overhead() const
    {
        if (m_impact.velocityBefore.y > 0) {
            const double ceiling = heightAboveGround() + height() + m_trace.gap;
            return {Cause::HeadBump, "ceiling at " + readable(ceiling, 1) + " cut the jump short; a full one needs " +
                                         readable(height() + m_player.jumpHeight)};
        }
        return {Cause::LowCeiling, "ceiling slopes down; the player needs " + readable(height())};
    }

    Explanation despiteALowSill(const Opening& ahead) const
    {
        const bool hasSill = ahead.sill > tolerance::skin;
        const std::string step = hasSill ? "step is " + readable(ahead.sill, 1) + " high, but " : "";
        const double lift = walks() || hasSill ? 0 : heightAboveGround();
        const double room = std::min(ahead.lintel, openingsAt(m_body, m_position).front().lintel) - ahead.sill;
        if (room < height() - tolerance::touching) {
            if (hasSill && !walks()) {
                return {Cause::LowCeiling,
                        "opening is " + against(room, height()) + " high; the player needs " + readable(height())};
            }
            const double crouched = m_body.withCrouch(true).box().size().y;
            const std::string ceiling = against(room + lift, height());
            if (room + lift >= height()) {
                return {Cause::HeadBump,
                        "ceiling at " + ceiling + "; in the air, the head was at " + readable(lift + height(), 1)};
            }
            return {Cause::LowCeiling,
                    step + "ceiling at " + ceiling + (hasSill ? " above it" : "") + "; the player needs " +
                        readable(height()) +
                        (crouched < height() && crouched <= room + lift ? ", or " + readable(crouched) + " crouching"
                                                                        : "")};
        }
        if (const double wall = ahead.sill + heightAboveGround(); !walks() && !isHeld() && wall > m_player.jumpHeight) {
            return {Cause::Wall, "wall is " + against(wall, m_player.jumpHeight) + " high; a jump reaches " +
                                     readable(m_player.jumpHeight)};
        }
        if (!walks()) {
            return {Cause::StepInAir,
                    "ledge is " + against(ahead.sill, 0) + " above the feet; steps are climbed only from the ground"};
        }
        const Vec3 above =
            m_position - horizontal(m_trace.plane.normal) * (4 * tolerance::skin) + worldUp * (ahead.sill + 1);
        if (const Trace top = m_body.sweep(above, -worldUp * 2.0);
            top.hit && !top.startSolid && !m_body.canStandOn(top.plane.normal)) {
            return {Cause::SteepSlope, step + "its top slopes " +
                                           against(slopeOf(top.plane.normal), m_player.maxSlope) +
                                           " degrees; the limit is " + readable(m_player.maxSlope)};
        }
        return {Cause::Corner, hasSill ? step + "this tick's move did not get onto it" : "grazed an edge"};
    }

    const Simulation& m_simulation;
    Body m_body;
    const Player& m_player;
    const Impact& m_impact;
    const Trace& m_trace;
    /// Where heights are measured from.
    Vec3 m_position;
};

} // namespace

std::string_view nameOf(Cause cause)
{
    constexpr std::array<std::string_view, 21> names{
        "stepTooHigh", "stepInAir", "wall",         "steepSlope",   "lowCeiling", "headBump", "narrowGap",
        "corner",      "invisible", "door",         "actor",        "step",       "ramp",     "landing",
        "pushed",      "wedged",    "contentsMask", "collideFlags", "userFlags",  "volume",   "noClip"};
    return names.at(static_cast<std::size_t>(cause));
}

std::string whyLocked(const Simulation& simulation, const Part& part)
{
    const Activity& activity = simulation.state().activity;
    if (activity.stateOf(part).phase != PartState::Phase::Usual || part.kind == Part::Kind::Runner) {
        return {};
    }
    return activity.isOn(part) ? whatItLacks(simulation, part) : "is disabled";
}

Explanation explain(const Simulation& simulation, const Impact& impact)
{
    return Inquiry(simulation, impact).answer();
}

} // namespace brushwalk
