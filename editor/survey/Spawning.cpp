#include "editor/survey/Spawning.h"

#include "editor/analysis/Checks.h"
#include "runtime/sim/Start.h"

namespace brushwalk::surveying {
namespace {

Spawning land(const Entity& spawn, Bot& bot, const Graph& graph, const LatchExamples& examples)
{
    const Move landing{.delay = 1};
    bot.forgetTrail();
    const Outcome outcome = bot.perform(landing);
    if (outcome.end == Outcome::End::LeftWorld) {
        return {"has nothing under it: the player falls out of the world"};
    }
    if (outcome.end == Outcome::End::Died) {
        return {"kills a player who stands still"};
    }
    if (bot.state().trapped || (outcome.survives() && Key::of(bot).stance == Stance::Wedged)) {
        return {"leaves the player stuck"};
    }
    // A body that never comes to rest has to make its first moves from where it starts.
    const bool drifts = outcome.end == Outcome::End::Lost && outcome.thrower == noId;
    if (drifts) {
        bot.restart(placementAt(spawn));
        bot.play({});
    }
    const auto untouched = std::make_shared<const Situation>(bot.level().latches.size());
    Spawning spawning{.touches = outcome.touches};
    Arrival& arrival = spawning.arrival.emplace(Traveller(bot, graph, examples, {noNode, untouched}).arrive(landing));
    if (drifts) {
        arrival.edge.move = {Move::Kind::Respawn};
    }
    if (std::optional<Arrival> prompt = spawn.id == bot.level().start && !drifts && outcome.survives()
                                            ? Traveller(bot, graph, examples, {noNode, untouched}).arriveInTime(landing)
                                            : std::nullopt) {
        spawning.others.push_back(std::move(*prompt));
    }
    const bool isHigh = spawn.id == bot.level().start && spawn.origin().y - arrival.edge.end.y > 2 * bot.level().cell;
    // Upright, and then crouched.
    const int turns = bot.level().player().crouchFactor < 1 ? 720 : 360;
    for (int turn = 0; isHigh && turn < turns; turn += 45) {
        const Move glide{Move::Kind::Steer, spawn.origin() + Orientation::fromAngles(turn).forward, turn >= 360};
        bot.restart(placementAt(spawn));
        bot.forgetTrail();
        if (bot.perform(glide).survives()) {
            spawning.others.push_back(Traveller(bot, graph, examples, {noNode, untouched}).arrive(glide));
        }
    }
    return spawning;
}

} // namespace

Spawning spawnAt(const Entity& spawn, Bot& bot, const Graph& graph, const LatchExamples& examples)
{
    const SurveyWorld& level = bot.level();
    bot.restart(placementAt(spawn));
    const std::vector<PosedEntity> poses = bot.simulation().poses();
    const bool isWalledIn = isInSolid(level.game, spawn, Body(level.world, level.player(), &poses));
    // Play may free such a player on the wrong side of a wall, so only the start is followed there.
    Spawning spawning = !isWalledIn || spawn.id == level.start ? land(spawn, bot, graph, examples) : Spawning();
    spawning.fault = isWalledIn ? "is inside a solid" : spawning.fault;
    return spawning;
}

} // namespace brushwalk::surveying
