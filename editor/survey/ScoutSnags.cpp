#include "editor/survey/Scout.h"

#include "runtime/map/PatchSurface.h"

namespace brushwalk::surveying {
namespace {

/// A player sees anything that stands out further, and takes it for a corner.
double largestLip(const SurveyWorld& level)
{
    return level.cell / 10;
}

double topOf(const Map& map, const Trace& hit)
{
    return (hit.isPatch ? PatchSurface(*map.patch(hit.brush)).bounds : *map.boundsOf(hit.brush)).max.y;
}

/// How far the body must move `aside` to get past what stops it, if that is only a lip.
std::optional<double> lipSize(const SurveyWorld& level, const Body& body, const Vec3& stop, const Vec3& along,
                              const Vec3& aside)
{
    const double most = largestLip(level) + 2 * tolerance::skin;
    // A box that is slanted to the wall has its widest point well behind the one that was stopped.
    const Vec3 onwards = along * (0.9 * level.cell);
    if (body.sweep(stop, aside * most).hit || body.sweep(stop + aside * most, onwards).hit) {
        return std::nullopt;
    }
    const Trace back = body.sweep(stop + aside * most + onwards, -aside * most, 0);
    return back.hit && glm::dot(back.plane.normal, aside) > 0.9 ? std::optional(most * (1 - back.ratio)) : std::nullopt;
}

} // namespace

/// The bot stands where the wall ended the move.
void Scout::lookForSnags(const Move& move, const Trace& wall)
{
    if (m_node.window || std::abs(wall.plane.normal.y) > 0.1 || wall.kind == HitKind::Actor ||
        m_level.entityGraph().partOf(wall.entity) != nullptr) {
        return;
    }
    const Vec3 normal = directionOf(horizontal(wall.plane.normal));
    const Vec3 stop = m_bot.state().position;
    if (const std::optional<double> height = lipSize(m_level, m_level.fixedBody(true), stop, -normal, worldUp);
        height && !m_level.fixedBody().sweep(stop + worldUp * tolerance::skin, Vec3{0}).hit &&
        topOf(m_level.map, wall) <= stop.y + m_level.player().mins.y + *height + 1) {
        m_expansion.witnesses.push_back({Witness::Kind::Snag, m_index, {move}, stop, wall.brush, *height});
        return;
    }
    const State atWall = m_bot.state();
    for (const double side : {1.0, -1.0}) {
        slideInto(move, atWall, normal, glm::cross(normal, worldUp) * side);
    }
}

/// Sweeps find the lip, since most walls have none. Only the controller can tell whether it stops the player.
void Scout::slideInto(const Move& toWall, const State& atWall, const Vec3& normal, const Vec3& along)
{
    const Body body = m_level.fixedBody(atWall.crouched);
    const Trace lip = body.sweep(atWall.position, along * (2 * m_level.cell));
    const double step = m_level.player().stepHeight;
    if (!lip.hit || lip.startSolid || lip.kind == HitKind::Actor || glm::dot(lip.plane.normal, along) > -0.5) {
        return;
    }
    const auto hasWallAt = [&](const Vec3& position) {
        const Trace beside = body.sweep(position, -normal * 0.25);
        return beside.hit && !beside.startSolid && beside.brush != lip.brush;
    };
    // Nobody slides along a wall that is much shorter than the body.
    const Vec3 run = -along * m_level.cell;
    const std::optional<double> size = lipSize(m_level, body, lip.impact, along, normal);
    if (!size || !hasWallAt(lip.impact) || body.sweep(lip.impact, run).hit || !hasWallAt(lip.impact + run / 2.0) ||
        !body.groundBelow(lip.impact + normal * (*size + 1) + along * (m_level.cell / 2) + worldUp, step + 1)) {
        return;
    }
    const double lean = m_level.player().response == WallResponse::Slide ? m_level.cell / 8 : 0;
    const Move slide{Move::Kind::Go, lip.impact + along * m_level.cell - normal * lean};
    m_bot.restore(atWall);
    const Outcome& outcome = m_bot.perform(slide);
    if (outcome.end == Outcome::End::Short && glm::length(m_bot.state().position - lip.impact) < 1) {
        m_expansion.witnesses.push_back(
            {Witness::Kind::Snag, m_index, {toWall, slide}, m_bot.state().position, lip.brush, *size});
    }
}

} // namespace brushwalk::surveying
