#include "runtime/sim/GroundMove.h"

#include "runtime/sim/Contacts.h"

namespace brushwalk {
namespace {

/// The rise of the floor for each unit along X and Z.
Vec3 gradientOf(const Vec3& floorNormal)
{
    return -horizontal(floorNormal) / floorNormal.y;
}

/// The obstacle as a vertical wall, seen by something that keeps to the floor: sliding along it follows their crease.
Vec3 asWall(const Vec3& obstacleNormal, const Vec3& gradient)
{
    return glm::normalize(horizontal(obstacleNormal) + gradient * obstacleNormal.y);
}

/// One horizontal move along a floor that may change on the way.
class GroundSlide {
public:
    GroundSlide(const Body& body, const Vec3& position, const Vec3& move, const Vec3& floorNormal)
        : m_body(&body), m_position(position), m_wanted(move), m_gradient(gradientOf(floorNormal))
    {
    }

    const Vec3& position() const { return m_position; }

    /// Goes on to the next obstacle; empty when the move is over.
    std::optional<Trace> advance()
    {
        const Vec3 move = allowed(m_wanted);
        if (m_sweeps++ == Contacts::most || glm::length(move) < tolerance::touching) {
            return std::nullopt;
        }
        const Trace trace = m_body->glide(m_position, move + worldUp * glm::dot(move, m_gradient));
        m_position = trace.impact;
        m_wanted *= 1 - trace.ratio;
        return trace.hit && !trace.startSolid ? std::optional(trace) : std::nullopt;
    }

    Response respondTo(const Trace& obstacle)
    {
        if (m_body->canStandOn(obstacle.plane.normal)) {
            m_gradient = gradientOf(obstacle.plane.normal);
            return Response::Ramp;
        }
        m_walls.add(asWall(obstacle.plane.normal, m_gradient));
        m_stopped = m_body->player().response == WallResponse::Stop;

        return m_stopped ? Response::Stop : Response::Slide;
    }

    /// What the walls met so far leave of a horizontal vector.
    Vec3 allowed(const Vec3& vector) const { return m_stopped ? Vec3{0} : m_walls.allowed(vector); }

    /// A copy of this move that continues from a higher position.
    GroundSlide liftedTo(const Vec3& position) const
    {
        GroundSlide lifted = *this;
        lifted.m_position = position;
        lifted.m_gradient = Vec3{0};
        return lifted;
    }

    /// Whether this has got past the plane at which `before` was stopped by the obstacle.
    bool hasPassed(const GroundSlide& before, const Trace& obstacle) const
    {
        const Vec3 travelled = horizontal(m_position - before.m_position);
        const Vec3 alongFloor = travelled + worldUp * glm::dot(travelled, before.m_gradient);
        return glm::dot(alongFloor, obstacle.plane.normal) < -obstacle.gap;
    }

    void endAt(const Vec3& position)
    {
        m_position = position;
        m_wanted = Vec3{0};
    }

private:
    const Body* m_body;
    Vec3 m_position;
    /// What is left of the move, not yet clipped by walls: clipping it wall by wall would jitter in a wide corner.
    Vec3 m_wanted;
    Vec3 m_gradient;
    Contacts m_walls;
    int m_sweeps = 0;
    bool m_stopped = false;
};

/// The height of the obstacle's top above the feet, as a box without height finds it; empty if that is over the limit.
std::optional<double> heightOfStep(const Body& body, const Vec3& foot, const Trace& obstacle)
{
    const double limit = body.player().stepHeight;
    Sweep probe = body.query(foot - horizontal(obstacle.plane.normal) * (4 * tolerance::skin) + worldUp * limit,
                             -worldUp * limit);
    probe.box.max.y = probe.box.min.y;
    probe.skin = 0;
    const Trace top = body.trace(probe);
    return top.hit && !top.startSolid ? std::optional(top.impact.y - foot.y) : std::nullopt;
}

/// Tries the rest of the move from up to `lift` higher. It counts only if it gets past the obstacle and comes down on
/// walkable ground.
bool stepOverAt(double lift, const Body& body, GroundSlide& slide, const Trace& obstacle, State& state,
                std::vector<Impact>& impacts)
{
    const Vec3 foot = slide.position();
    const double limit = body.player().stepHeight;
    const Vec3 top = body.sweep(foot, worldUp * lift, 0).impact;
    const std::size_t impactsBefore = impacts.size();
    impacts.push_back({state.tick, obstacle, Response::Step, state.velocity});

    GroundSlide high = slide.liftedTo(top);
    while (const std::optional<Trace> hit = high.advance()) {
        impacts.push_back({state.tick, *hit, high.respondTo(*hit), state.velocity});
    }
    const std::optional<Trace> landing = high.hasPassed(slide, obstacle)
                                             ? body.groundBelow(high.position(), high.position().y - foot.y + limit)
                                             : std::nullopt;
    if (!landing) {
        impacts.resize(impactsBefore);
        return false;
    }
    state.stepLag -= landing->impact.y - foot.y;
    high.endAt(landing->impact);
    slide = high;
    return true;
}

/// A full step up may put the head against the lintel of a doorway that the body would fit, sill and all.
bool stepOver(const Body& body, GroundSlide& slide, const Trace& obstacle, State& state, std::vector<Impact>& impacts)
{
    if (stepOverAt(body.player().stepHeight, body, slide, obstacle, state, impacts)) {
        return true;
    }
    const std::optional<double> height = heightOfStep(body, slide.position(), obstacle);
    return height && *height > tolerance::touching && stepOverAt(*height, body, slide, obstacle, state, impacts);
}

/// A slide that began inside the skin would stay there, and catch on seams that are flush only to a few decimals.
Vec3 withSkinRestored(const Body& body, const Vec3& position, const Trace& wall)
{
    if (wall.gap >= tolerance::skin / 4) {
        return position;
    }
    const Trace push = body.sweep(position, horizontal(wall.plane.normal) * (tolerance::skin / 2));
    return push.hit ? position : push.impact;
}

} // namespace

void moveOnGround(const Body& body, State& state, const Vec3& move, const Vec3& floorNormal,
                  std::vector<Impact>& impacts)
{
    if (move == Vec3{0}) {
        return;
    }
    GroundSlide slide(body, state.position, move, floorNormal);
    std::optional<Trace> lastWall;
    int wallCount = 0;
    while (const std::optional<Trace> hit = slide.advance()) {
        if (body.canStandOn(hit->plane.normal) || !stepOver(body, slide, *hit, state, impacts)) {
            impacts.push_back({state.tick, *hit, slide.respondTo(*hit), state.velocity});
            if (impacts.back().response == Response::Slide) {
                lastWall = hit;
                ++wallCount;
            }
        }
    }
    state.velocity = slide.allowed(state.velocity);
    // In a corner, pushing off one wall would push into the other.
    state.position = wallCount == 1 ? withSkinRestored(body, slide.position(), *lastWall) : slide.position();

    if (const std::optional<Trace> ground = body.groundBelow(state.position, body.player().stepHeight)) {
        state.stepLag += state.position.y - ground->impact.y;
        state.position = ground->impact;
    } else {
        state.motion = Motion::Falling;
    }
}

} // namespace brushwalk
