#pragma once

#include "editor/survey/Survey.h"
#include "runtime/map/Text.h"
#include "runtime/sim/Replay.h"
#include "tests/support/Trial.h"

#include <QTest>

// Checks of a survey's walks that share no code with it.
namespace brushwalk::test {

/// Plays the walk from its text. Throws unless it starts at a spawn, cheats nowhere, and meets its hashes and its
/// expectations.
inline std::unique_ptr<Trial> played(const Map& map, const Walk& walk)
{
    const Walk read = parseWalk(writeWalk(walk), "walk").value();
    const Placement start = read.startIn(map).value();
    auto trial = std::make_unique<Trial>(map, start);
    Replay replay(read, map);
    bool isFair = std::ranges::count(map.spawns(), start.position, &Entity::origin) > 0;
    while (!replay.finished()) {
        const Input input = replay.nextInput();
        isFair = isFair && !input.noClip && !input.reset;
        trial->simulation.step(input);
        trial->states.push_back(trial->state());
        std::ranges::copy(trial->simulation.events(), std::back_inserter(trial->events));
        std::ranges::copy(trial->simulation.impacts(), std::back_inserter(trial->impacts));
        replay.observe(trial->simulation);
    }
    if (!isFair || replay.notice() || !replay.failures().empty()) {
        throw std::runtime_error("the walk does not replay from a spawn");
    }
    return trial;
}

/// Whether the walk touches an exit or, in a level without one, every goal.
inline bool finishes(const Map& map, const Walk& walk)
{
    const std::unique_ptr<Trial> trial = played(map, walk);
    const auto isTouched = [&](const Part& goal) {
        return std::ranges::count(trial->events, Event{Event::Kind::Goal, goal.id}) > 0;
    };
    const std::vector<Part>& parts = trial->simulation.entityGraph().parts();
    return std::ranges::any_of(parts, &Part::isExit)
               ? std::ranges::any_of(parts, [&](const Part& part) { return part.isExit && isTouched(part); })
               : std::ranges::all_of(
                     parts, [&](const Part& part) { return part.kind != Part::Kind::Goal || isTouched(part); });
}

/// Whether the finding has the walk that its kind calls for, and that walk ends as the kind says.
inline bool isProved(const Map& map, const Finding& finding)
{
    if (const bool needsNone = finding.kind == FindingKind::Unreachable || finding.kind == FindingKind::BadSpawn;
        needsNone || !finding.walk) {
        return finding.walk.has_value() != needsNone;
    }
    const std::unique_ptr<Trial> trial = played(map, *finding.walk);
    const State end = trial->state();
    const bool isThere = glm::length(end.position - finding.position) < 1;
    switch (finding.kind) {
    case FindingKind::Hole:
        return map.player().flies() ? !map.bounds().contains(end.position) : end.position.y < map.bounds().min.y;
    case FindingKind::Forbidden:
        return map.boundsOfMembers(finding.subject).grown(8).meets(map.player().box().moved(end.position));
    case FindingKind::Snag:
        return isThere && trial->impacts.back().tick > end.tick - 10;
    case FindingKind::Stuck:
        return isThere && (end.trapped || end.motion != Motion::Standing ||
                           std::ranges::count_if(trial->events, &Event::isDeath) > 1);
    case FindingKind::Skip:
        return finishes(map, *finding.walk) &&
               std::ranges::count(trial->events, Event{Event::Kind::Item, finding.subject}) == 0;
    default:
        return isThere;
    }
}

/// In alphabetical order, each once.
inline std::string kindsOf(const Survey& survey)
{
    std::set<std::string> kinds;
    std::ranges::for_each(survey.findings, [&](const Finding& each) { kinds.emplace(nameOf(each.kind)); });
    return joined(std::vector(kinds.begin(), kinds.end()), " ");
}

/// A line for each finding.
inline std::string listed(const Survey& survey)
{
    std::string text;
    for (const Finding& finding : survey.findings) {
        text += std::string(nameOf(finding.kind)) + " at " + readable(finding.position) + ": " + finding.message + "\n";
    }
    return text;
}

/// The survey is complete, says whether the level can be finished, and has a walk for that and for each finding.
inline void verifyVerdict(const Map& map, const Survey& survey, bool finishable)
{
    QVERIFY2(survey.complete, joined(survey.limits, " ").c_str());
    QVERIFY2(survey.finishable == std::optional(finishable), listed(survey).c_str());
    QVERIFY(std::ranges::all_of(survey.findings, [&](const Finding& each) { return isProved(map, each); }));
    QVERIFY(!finishable || finishes(map, survey.finishingWalk.value()));
}

/// As `verifyVerdict`, and the findings are of just these kinds.
inline void verifyFound(const Map& map, const std::string& kinds, bool finishable = true)
{
    const Survey survey = surveyMap(map);
    verifyVerdict(map, survey, finishable);
    QVERIFY2(kindsOf(survey) == kinds, listed(survey).c_str());
}

} // namespace brushwalk::test
