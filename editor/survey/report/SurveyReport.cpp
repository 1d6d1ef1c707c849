#include "editor/survey/report/SurveyReport.h"

#include "editor/survey/ReachabilityGraph.h"
#include "runtime/map/Text.h"

namespace brushwalk {

Verdict overallVerdictOf(const Survey& survey)
{
    return survey.finishable == false ? Verdict::Faulty : survey.verdict();
}

std::string headlineOf(const Survey& survey)
{
    const auto isOpenDeadEnd = [](const Finding& each) { return each.isDeadEnd() && !each.isAccepted(); };
    const auto deadEnds = static_cast<std::size_t>(std::ranges::count_if(survey.findings, isOpenDeadEnd));
    if (!survey.complete) {
        return "Incomplete: nothing is proved.";
    }
    if (!survey.finishable) {
        return "The map has no goal.";
    }
    if (!*survey.finishable) {
        return "Cannot be finished.";
    }
    if (deadEnds > 0) {
        return "Can be finished, but has " + counted(deadEnds, "dead end.", "dead ends.");
    }
    if (std::ranges::any_of(survey.findings, &Finding::isDeadEnd)) {
        return "Can be finished, and its dead ends are accepted.";
    }
    return survey.hasRace ? "Can be finished, unless the player races a closing door." : "Can always be finished.";
}

std::string shortVerdictOf(const Survey& survey)
{
    std::string text = headlineOf(survey);
    text.pop_back();
    const auto isOpenDeadEnd = [](const Finding& each) { return each.isDeadEnd() && !each.isAccepted(); };
    const bool saysFault =
        survey.finishable && (!*survey.finishable || std::ranges::any_of(survey.findings, isOpenDeadEnd));
    if (const std::size_t faults = survey.openFindings(Severity::Warning); faults > 0 && !saysFault) {
        text += "; " + counted(faults, "fault", "faults");
    }
    return text;
}

std::string tallyOf(const Survey& survey)
{
    const SurveyCoverage& coverage = survey.coverage;
    const std::size_t accepted = survey.findings.size() - survey.openFindings();
    std::string text =
        "Reached " + grouped(survey.reachableArea) + " of " + grouped(coverage.floorArea) + " square units";
    if (survey.hasGoal) {
        const auto goals = static_cast<std::size_t>(
            std::ranges::count_if(survey.reachability->level->landmarks, &surveying::Landmark::isGoal));
        text += ", " + std::to_string(survey.goals.size()) + " of " + counted(goals, "goal", "goals");
    }
    if (coverage.itemCount > 0) {
        text += ", " + std::to_string(coverage.itemsReached) + " of " + counted(coverage.itemCount, "item", "items");
    }
    return text + "; " + counted(survey.openFindings(), "finding", "findings") +
           (accepted > 0 ? ", and " + std::to_string(accepted) + " accepted." : ".");
}

std::string spawnOf(const Survey& survey, const Finding& finding)
{
    return finding.spawn == noId ? "" : survey.reachability->level->nameOf(finding.spawn);
}

JUnitSuite surveySuite(const Survey& survey, const std::string& title, Severity failOn,
                       std::span<const std::string> lost)
{
    JUnitSuite suite{title};
    suite.cases.push_back(
        {.name = "explore", .seconds = survey.seconds, .error = survey.complete ? "" : survey.limits.front()});
    for (const Finding& finding : survey.findings) {
        JUnitCase& added = suite.cases.emplace_back();
        added.name = std::string(nameOf(finding.kind)) + " at " + readable(glm::round(finding.position));
        if (finding.isAccepted() || finding.severity < failOn) {
            added.skipped = std::string(finding.isAccepted() ? "accepted" : nameOf(finding.severity)) + ": " +
                            finding.message + (finding.reason.empty() ? "" : " (" + finding.reason + ")");
        } else {
            added.failures.push_back(finding.message);
            if (finding.spawn != noId) {
                added.failures.push_back("from " + spawnOf(survey, finding));
            }
        }
    }
    for (const std::string& sentence : lost) {
        suite.cases.push_back({.name = "baseline", .failures = {sentence}});
    }
    return suite;
}

std::string surveyJUnit(const Survey& survey, const std::string& title, Severity failOn,
                        std::span<const std::string> lost)
{
    const JUnitSuite suite = surveySuite(survey, title, failOn, lost);
    return writeJUnit({&suite, 1});
}

} // namespace brushwalk
