#include "editor/survey/Scout.h"

// How the Scout spares itself the ticks of a plain move to a place that is known.
namespace brushwalk::surveying {

bool Scout::isAnyPartIn(const Bounds& region) const
{
    const Bounds touched = region.grown(m_level.cell / 4);
    std::vector<const Part*> parts;
    m_level.entityGraph().findNear(touched, parts);
    return std::ranges::any_of(parts, [&](const Part* part) {
        return (part->zone && part->zone->meets(touched)) ||
               (m_node.key.stance == Stance::Swimming ? m_level.latches.mayHinder(*part, touched)
                                                      : m_level.latches.mayRestIn(*part, touched));
    });
}

bool Scout::linksFreely(const Vec3& stride)
{
    const Body body = bodyAtNode();
    const Trace way = body.sweep(m_position, stride);
    m_bot.extendReach(Bounds::between(m_position, m_position + stride));
    // Against a slanted face the body would slide on, and a swimmer that is blocked may duck or climb out.
    if (way.startSolid || m_node.window || isAnyPartIn(body.query(m_position, stride).region()) ||
        (way.hit && (!way.plane.isAxial() || (stride.y == 0 && !m_level.player().flies()))) ||
        body.contentsAlong(body.query(m_position, stride), m_level.player().deadly) != 0) {
        return false;
    }
    std::optional<Arrival> arrival = m_traveller.glide({Move::Kind::Go, m_position + stride}, way.impact,
                                                       Key::afloatAt(m_level, way.impact, m_node.key.stance));
    if (!arrival) {
        return false;
    }
    if (way.hit && m_level.player().flies()) {
        m_expansion.blocked |= 1;
    }
    keep(std::move(*arrival));
    return true;
}

bool Scout::linksOnFoot(const Vec3& stride)
{
    const Player& player = m_level.player();
    const Vec3 target = m_position + stride;
    const Key key = Key::standingAt(m_level, target);
    // A player who is slow to stop, or cannot walk, does not end up where the stride does.
    if (m_node.window || m_node.key.stance != Stance::Standing || m_node.key.ground != noId ||
        m_traveller.state().crouched || m_level.runUp() > m_level.cell || player.walkSpeed < m_level.cell ||
        m_briefing.graph.findPlace(key) == noNode) {
        return false;
    }
    const Body body = m_level.fixedBody();
    const Sweep around = body.query(m_position, stride, player.ladderReach + 1);
    m_bot.extendReach(Bounds::between(m_position, target));
    if (isAnyPartIn(around.region()) || !m_level.landmarkIndex.within(around.region()).empty() ||
        body.sweep(m_position, stride).hit ||
        body.contentsAlong(around, contents::ladder | contents::water | contents::lava | player.deadly) != 0) {
        return false;
    }
    // Floor under a slice of the body, at steps shorter than the body is wide, leaves no gap to sink into.
    const int axis = dominantAxis(stride);
    const int steps = static_cast<int>(std::abs(stride[axis]) / (0.9 * body.box().size()[axis])) + 1;
    for (int step = 0; step <= steps; ++step) {
        Sweep slice = body.query(m_position + stride * (static_cast<double>(step) / steps), -worldUp * tolerance::skin);
        slice.box.min[axis] = slice.box.max[axis] = slice.box.center()[axis];
        if (const Trace floor = body.trace(slice); !floor.hit || floor.startSolid || floor.plane.normal != worldUp) {
            return false;
        }
    }
    std::optional<Arrival> arrival = m_traveller.glide({Move::Kind::Go, target}, target, key);
    if (arrival) {
        keep(std::move(*arrival));
    }
    return arrival.has_value();
}

} // namespace brushwalk::surveying
