#include "runtime/review/Clearance.h"

namespace brushwalk {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

} // namespace

std::vector<Opening> openingsAt(const Body& body, const Vec3& position)
{
    const double bottom = position.y + body.box().min.y;
    Sweep column = body.query(position, Vec3{0});
    column.radius = 0;
    column.box.max.y = column.box.min.y + 16 * body.player().box().size().y;

    Sweep footprint = column;
    footprint.box.min.y = footprint.box.max.y = 0;
    footprint.from.y = -4 * worldLimit;
    footprint.to.y = 4 * worldLimit;
    const auto heightOf = [&](const Meeting& met, double start) {
        return start * (1 - 2 * met.height / met.approach) - bottom;
    };
    std::vector<std::pair<double, double>> solids;
    for (const Candidate& candidate : body.world().allAlong(column, body.poses())) {
        for (const Crossing& piece : body.world().crossingsOf(candidate.object(), footprint, body.poses())) {
            solids.emplace_back(heightOf(piece.in, footprint.from.y), heightOf(piece.out, footprint.to.y));
        }
    }
    std::ranges::sort(solids);

    std::vector<Opening> openings;
    double sill = 0;
    for (const auto& [underside, top] : solids) {
        if (underside > sill + tolerance::skin) {
            openings.push_back({sill, underside});
        }
        sill = std::max(sill, top);
    }
    openings.push_back({sill, unbounded});
    return openings;
}

double widthAlong(const Body& body, const Vec3& direction)
{
    return body.player().flies() ? 2 * body.player().radius : glm::dot(glm::abs(direction), body.box().size());
}

std::optional<Gap> gapAhead(const Body& body, const Vec3& position, const Vec3& inwards)
{
    const Vec3 across = glm::cross(inwards, worldUp);
    const double width = widthAlong(body, across);

    // An upright pole, just beyond the body's front, that starts above what can be stepped on.
    const double step = body.player().flies() ? body.player().radius : body.player().stepHeight;
    constexpr double poleReach = 1.0 / 1024;
    Sweep pole{.filter = body.filter(), .skin = 0};
    pole.box.max.y = body.player().flies() ? 0 : body.box().max.y;
    pole.box.min.y = std::min(body.box().min.y + step, pole.box.max.y);
    pole.box = pole.box.grown(Vec3{poleReach, 0, poleReach});
    const Vec3 front = position + horizontal(body.box().center()) + inwards * (widthAlong(body, inwards) / 2 + 0.25);
    const auto roomFrom = [&](const Vec3& start, const Vec3& direction) {
        pole.from = start;
        pole.to = start + direction * (2 * width);
        const Trace trace = body.trace(pole);
        if (trace.startSolid) {
            return 0.0;
        }
        return trace.hit ? trace.ratio * 2 * width + poleReach * glm::dot(glm::abs(direction), Vec3{1}) : unbounded;
    };
    for (const double share : {0.0, -0.15, 0.15, -0.3, 0.3, -0.45, 0.45}) {
        const Vec3 start = front + across * (share * width);
        double left = roomFrom(start, -across);
        double right = roomFrom(start, across);
        const double overlap = width / 2 - std::min(left - share * width, right + share * width);
        if (left + right == 0) {
            continue;
        }
        // The other side may begin further in.
        for (const double depth : {0.25, 0.5, 0.75}) {
            if (const Vec3 deeper = start + inwards * (depth * width); roomFrom(deeper, across) > 0) {
                left = std::min(left, roomFrom(deeper, -across));
                right = std::min(right, roomFrom(deeper, across));
            }
        }
        return overlap > 0 ? std::optional(Gap{left + right, overlap}) : std::nullopt;
    }
    return std::nullopt;
}

} // namespace brushwalk
