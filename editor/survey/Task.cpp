#include "editor/survey/Task.h"

#include "runtime/base/Hasher.h"
#include "runtime/collision/Footprint.h"

namespace brushwalk::surveying {
namespace {

Expansion expand(const Task& task, Bot& bot, const Briefing& briefing)
{
    const auto scout = [&] { return Scout(bot, briefing, task.departure, task.interactions); };
    switch (task.kind) {
    case Task::Kind::Walk:
        return scout().walk();
    case Task::Kind::Leap:
        return scout().leap();
    case Task::Kind::Squeeze:
        return scout().squeeze();
    case Task::Kind::Interact:
        return scout().interact();
    case Task::Kind::SearchHard:
        return scout().searchHard();
    case Task::Kind::Repeat:
        return scout().repeat(task.errand.move, task.heading);
    case Task::Kind::Errand:
        break;
    }
    return {runErrand(bot, briefing.graph, briefing.examples, task.departure, task.errand)};
}

void addMove(Hasher& hasher, const Move& move)
{
    hasher.addAll(move.kind, move.target, move.crouch, move.hurry, move.runUp, move.until, move.veer, move.hops,
                  move.delay, move.part, move.presses, move.takeOff, move.swerve.x, move.swerve.y);
}

} // namespace

Expansion Task::perform(Bot& bot, const Briefing& briefing, bool isKept) const
{
    std::optional<Footprint> footprint;
    if (isKept) {
        footprint.emplace(largestComponent(bot.level().player().box().size()) + 3 * bot.level().cell);
    }
    bot.takeReach();
    Expansion expansion = expand(*this, bot, briefing);
    expansion.reach = bot.takeReach();
    expansion.footprint = footprint ? footprint->boxes() : std::vector<Bounds>();
    return expansion;
}

std::uint64_t Task::signature() const
{
    Hasher hasher;
    hasher.add(kind);
    for (const Interaction& interaction : interactions) {
        hasher.addAll(interaction.kind, interaction.part->id);
        addMove(hasher, interaction.use);
    }
    if (kind == Kind::Repeat || kind == Kind::Errand) {
        addMove(hasher, errand.move);
        hasher.addAll(heading, errand.target, errand.ticks, errand.lasts, errand.end, errand.isToLaunch);
        std::ranges::for_each(errand.vantages, [&](const Vec3& place) { hasher.add(place); });
        std::ranges::for_each(errand.way, [&](const Move& move) { addMove(hasher, move); });
    }
    return hasher.value();
}

} // namespace brushwalk::surveying
