#include "runtime/sim/Body.h"

#include "runtime/geometry/Angles.h"

namespace brushwalk {
namespace {

/// Up first, since most boxes that do not fit have sunk into a floor; then sideways, diagonally and down.
constexpr std::array<Vec3, 18> escapeDirections{{{0, 1, 0},
                                                 {1, 0, 0},
                                                 {-1, 0, 0},
                                                 {0, 0, 1},
                                                 {0, 0, -1},
                                                 {1, 0, 1},
                                                 {1, 0, -1},
                                                 {-1, 0, 1},
                                                 {-1, 0, -1},
                                                 {1, 1, 0},
                                                 {-1, 1, 0},
                                                 {0, 1, 1},
                                                 {0, 1, -1},
                                                 {1, 1, 1},
                                                 {1, 1, -1},
                                                 {-1, 1, 1},
                                                 {-1, 1, -1},
                                                 {0, -1, 0}}};

} // namespace

Body::Body(const CollisionWorld& world, const Player& player, const std::vector<PosedEntity>* poses, bool crouched,
           const Vicinity* vicinity, std::vector<SweepRecord>* log, const ClosePoses* close)
    : m_world(world), m_player(player), m_poses(poses), m_vicinity(vicinity), m_log(log), m_close(close),
      m_box(player.box())
{
    if (crouched) {
        m_box.max.y = m_box.min.y + m_box.size().y * player.crouchFactor;
    }
}

double Body::eyeHeight() const
{
    // A walker's preset under a flying body leaves an eye height that is far outside the sphere.
    return m_player.flies() && m_player.eyeHeight > m_player.radius
               ? 0
               : m_player.eyeHeight - (m_player.box().max.y - m_box.max.y);
}

bool Body::canStandOn(const Vec3& normal) const
{
    return normal.y == 1 || normal.y >= cosDegrees(m_player.maxSlope) - tolerance::sameNormal;
}

Body Body::meetingOnly(const FilterCallback& accepts) const
{
    Body choosy = *this;
    choosy.m_accepts = &accepts;
    choosy.m_foothold = nullptr;
    return choosy;
}

Sweep Body::query(const Vec3& from, const Vec3& move, double margin) const
{
    return {.from = from,
            .to = from + move,
            .box = m_box.grown(margin),
            .filter = filter(),
            .radius = m_player.flies() ? m_player.radius + margin : 0};
}

Poses Body::posesFor(const Sweep& query) const
{
    const Poses all = poses();
    return m_close != nullptr && m_close->poses.size() < all.size() && m_close->region.contains(query.region())
               ? Poses(m_close->poses)
               : all;
}

Trace Body::trace(const Sweep& query) const
{
    const Trace answer = probe(query);
    if (m_log != nullptr) {
        m_log->push_back({query, answer});
        m_log->back().query.filter.accepts = nullptr;
    }
    return answer;
}

Trace Body::sweep(const Vec3& from, const Vec3& move, double skin) const
{
    Sweep own = query(from, move);
    own.skin = skin;
    const Trace answer = trace(own);
    if (m_foothold != nullptr && !answer.startSolid && skin > 0) {
        m_foothold->freeAt = answer.impact;
    }
    return answer;
}

Trace Body::glide(const Vec3& from, const Vec3& move) const
{
    constexpr double depth = 4 * tolerance::skin;
    const Trace first = sweep(from, move);
    if (!first.hit || first.startSolid || canStandOn(first.plane.normal) || m_player.flies()) {
        return first;
    }
    // From a little way inside, the shortest way out of a lip is sideways.
    const std::optional<Meeting> inside = m_world.meetingWith(
        first.brush, query(first.impact - first.plane.normal * (first.gap + depth), Vec3{0}), poses());
    if (!inside || inside->height < -tolerance::skin || canStandOn(inside->plane.normal)) {
        return first;
    }
    const Trace aside = sweep(first.impact, inside->plane.normal * (tolerance::skin / 2 - inside->height));
    Trace onwards = sweep(aside.impact, move * (1 - first.ratio));
    if (aside.hit || (onwards.hit && glm::dot(first.impact - onwards.impact, first.plane.normal) < depth)) {
        return first;
    }
    onwards.ratio = first.ratio + (1 - first.ratio) * onwards.ratio;
    return onwards;
}

Contents Body::contentsAlong(Sweep query, Contents wanted) const
{
    query.filter.contents = wanted;
    query.filter.userFlags = 0;
    return m_world.contentsAlong(query, posesFor(query), m_vicinity) & wanted;
}

std::optional<Trace> Body::groundBelow(const Vec3& feet, double drop) const
{
    if (m_foothold != nullptr && m_foothold->ground && m_foothold->ground->impact == feet) {
        return m_foothold->ground;
    }
    // Touching is a miss, so the probe goes a little further than the drop.
    Trace trace = sweep(feet, -worldUp * (drop + 2 * tolerance::skin));
    if (m_foothold != nullptr && trace.hit && !trace.startSolid && trace.gap == 0 && trace.plane.normal == worldUp) {
        return m_foothold->ground = trace;
    }
    if (trace.hit && !trace.startSolid && !canStandOn(trace.plane.normal)) {
        // At the foot of a steep face, that face can be a hair nearer than the floor.
        const Vec3 downhill = glm::normalize(trace.plane.normal * trace.plane.normal.y - worldUp);
        trace = sweep(trace.impact, downhill * (8 * tolerance::skin));
    }
    if (!trace.hit || trace.startSolid || !canStandOn(trace.plane.normal)) {
        return std::nullopt;
    }
    return restingOn(trace);
}

/// On a level floor the arithmetic is exact, so the feet rest right on it: a step of exactly `stepHeight` and a
/// doorway of exactly the player's height both pass. On a slope they keep the skin between.
Trace Body::restingOn(Trace ground) const
{
    const Plane& plane = ground.plane;
    const Vec3 rest{ground.impact.x,
                    plane.isAxial() ? plane.distance - m_box.min.y
                                    : ground.impact.y + (tolerance::skin - ground.gap) / plane.normal.y,
                    ground.impact.z};
    if (std::abs(rest.y - ground.impact.y) > tolerance::touching && fitsAt(rest)) {
        ground.impact = rest;
    }
    return ground;
}

std::optional<Vec3> Body::freeSpaceNear(const Vec3& feet) const
{
    if (m_foothold != nullptr && m_foothold->freeAt == feet) {
        return feet;
    }
    const Trace start = sweep(feet, Vec3{0});
    if (!start.startSolid) {
        return feet;
    }
    const double reach = 2 * largestComponent(m_box.size());
    // Near the floor, coming up wins over any other way out: a thin floor is not escaped through its underside.
    // Terrain never is, however deep the body has sunk.
    const double climb = start.isTerrain ? reach : m_box.size().y / 2;
    // What blocked the last place tried is likely to block the next, and is quicker to test than the whole world.
    Id blocker = noId;
    const auto fits = [&](const Vec3& place) {
        const auto met = m_log == nullptr ? m_world.meetingWith(blocker, query(place, Vec3{0}), poses()) : std::nullopt;
        if (met && met->entry < 0) {
            return false;
        }
        const Trace inside = sweep(place, Vec3{0});
        blocker = inside.object();
        return !inside.startSolid;
    };
    const auto escape = [&](std::span<const Vec3> directions, double limit) -> std::optional<Vec3> {
        for (int attempt = 1; attempt <= 64; ++attempt) {
            const double distance = limit * attempt * attempt / (64 * 64);
            for (const Vec3& direction : directions) {
                if (const Vec3 candidate = feet + direction * distance; fits(candidate)) {
                    return sweep(candidate, feet - candidate).impact;
                }
            }
        }
        return std::nullopt;
    };
    const std::optional<Vec3> above = escape(std::span(escapeDirections).first(1), climb);
    return above ? above : escape(escapeDirections, reach);
}

} // namespace brushwalk
