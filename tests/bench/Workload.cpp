#include "tests/bench/Workload.h"

#include "tests/support/Random.h"

namespace brushwalk::test {
namespace {

constexpr std::size_t queryCount = 50000;
constexpr std::size_t strollCount = 200;

} // namespace

std::vector<Vec3> standingPlaces(const Map& map, const CollisionWorld& world)
{
    const Body body(world, map.player());
    const std::vector<const Brush*> brushes = inFileOrder(map.brushes());
    Random random(1);
    std::vector<Vec3> roofed;
    std::vector<Vec3> all;
    for (std::size_t attempt = 0; attempt < 100 * queryCount && !brushes.empty() && roofed.size() < queryCount;
         ++attempt) {
        const ConvexSolid* const solid = brushes[random.below(brushes.size())]->shape.solid();
        if (solid == nullptr) {
            continue;
        }
        const Vec3 above = horizontal(random.within(solid->bounds())) + worldUp * (solid->bounds().max.y + 1);
        if (body.groundBelow(above, 64)) {
            all.push_back(above);
            if (body.sweep(above, worldUp * 2048.0).hit) {
                roofed.push_back(above);
            }
        }
    }
    const bool isIndoors = 4 * roofed.size() > all.size();
    all.resize(std::min(all.size(), queryCount));
    return isIndoors ? roofed : all;
}

std::vector<Sweep> sweepsFrom(std::span<const Vec3> places, const Body& body, bool rays, double longest)
{
    Random random(2);
    std::vector<Sweep> sweeps;
    for (const Vec3& place : places) {
        const Vec3 lifted = place + worldUp * random.between(0, 32);
        const Vec3 from = (body.fitsAt(lifted) ? lifted : place) + worldUp * (rays ? body.eyeHeight() : 0);
        const Vec3 direction = glm::normalize(random.offset(1));
        sweeps.push_back(
            {from, from + direction * random.between(0, longest), rays ? Bounds{} : body.box(), body.filter()});
    }
    return sweeps;
}

std::vector<Stroll> strollsFrom(std::span<const Vec3> places)
{
    Random random(3);
    std::vector<Stroll> strolls(strollCount);
    for (Stroll& stroll : strolls) {
        stroll.start = places[random.below(places.size())];
        std::ranges::generate(stroll.inputs, [&] { return random.input(); });
    }
    return strolls;
}

Vec3 play(Simulation& simulation, const Stroll& stroll)
{
    simulation.restart({stroll.start});
    for (const Input& input : stroll.inputs) {
        for (int tick = 0; tick < Stroll::ticksPerInput; ++tick) {
            simulation.step(input);
        }
    }
    return simulation.state().position;
}

} // namespace brushwalk::test
