#include "editor/survey/SteppingStones.h"

namespace brushwalk::surveying {

double gapBetween(const Bounds& a, const Bounds& b)
{
    return glm::length(horizontal(glm::max(glm::max(a.min - b.max, b.min - a.max), Vec3{0})));
}

Vec3 footingOn(const SurveyWorld& level, const Bounds& box, const Vec3& near)
{
    const Vec3 inset = glm::min(box.size() * 0.49, Vec3{level.cell});
    return horizontal(glm::clamp(near, box.min + inset, box.max - inset)) +
           worldUp * (box.max.y - level.player().box().min.y);
}

bool isStone(const SurveyWorld& level, const Part& part)
{
    const auto hasRoomAt = [&](double share) {
        const Bounds box = part.track.poseAt(periodOf(part) * share).apply(part.drawn);
        return level.fixedBody().fitsAt(footingOn(level, box, box.center()) + worldUp);
    };
    const Vec3 size = part.drawn.size();
    return part.isMover() && std::min(size.x, size.z) > level.cell / 2 && level.latches.isPhysical(part) &&
           part.kind != Part::Kind::Monster && level.map.entity(part.id)->role() != Role::Actor &&
           !level.slantedLeaves.contains(part.id) && std::ranges::any_of(std::array{0.0, 0.5, 1.0}, hasRoomAt);
}

std::vector<Stones> chainsFrom(const SurveyWorld& level, const Part& first)
{
    constexpr std::size_t mostStones = 64;
    std::vector<Stones> chains{{&first}};
    std::vector<Stones> ends;
    Stones near;
    for (std::size_t next = 0; next < chains.size(); ++next) {
        const Bounds from = chains[next].back()->track.rangeOf(chains[next].back()->drawn);
        const std::size_t known = chains.size();
        level.entityGraph().findNear(from.grown(level.jumpRange(0) + level.cell), near);
        for (const Part* part : near) {
            const Bounds to = part->track.rangeOf(part->drawn);
            const double range = level.jumpRange(std::max(to.min.y + part->drawn.size().y - from.max.y, 0.0));
            const auto endsOnIt = [&](const Stones& chain) { return chain.back() == part; };
            if (chains.size() < mostStones && range > 0 && gapBetween(from, to) <= range + level.cell &&
                std::ranges::none_of(chains, endsOnIt) && isStone(level, *part)) {
                chains.emplace_back(Stones(chains[next])).push_back(part);
            }
        }
        if (next > 0 && chains.size() == known) {
            ends.insert(ends.begin(), chains[next]);
        }
    }
    return ends;
}

} // namespace brushwalk::surveying
