#include "editor/survey/report/Differences.h"

#include "editor/survey/report/SurveyReport.h"
#include "runtime/map/Text.h"

namespace brushwalk {

bool isSameFault(const Finding& one, const Finding& other, const Player& player)
{
    if (one.kind != other.kind) {
        return false;
    }
    const auto placesOf = [](const Finding& finding) {
        std::vector<Vec3> places = finding.extent;
        places.push_back(finding.position);
        return places;
    };
    const auto isNear = [&](const Vec3& a, const Vec3& b) {
        return glm::length(one.kind == FindingKind::Hole ? horizontal(a - b) : a - b) <= 3 * player.box().size().x;
    };
    const std::vector<Vec3> places = placesOf(one);
    return (one.subject != noId && one.subject == other.subject) ||
           std::ranges::find_first_of(places, placesOf(other), isNear) != places.end();
}

std::string differencesOf(const Survey& update, const Survey& cold, const Player& player)
{
    std::string lines;
    if (update.complete != cold.complete || update.finishable != cold.finishable ||
        update.verdict() != cold.verdict()) {
        const auto verdictOf = [](const Survey& survey) {
            return survey.complete ? headlineOf(survey) : survey.limits.front();
        };
        lines += "The update says: " + verdictOf(update) + " The cold survey says: " + verdictOf(cold) + "\n";
    }
    for (const auto& [survey, other] : {std::pair(&update, &cold), {&cold, &update}}) {
        for (const Finding& finding : survey->findings) {
            if (std::ranges::none_of(other->findings,
                                     [&](const Finding& each) { return isSameFault(finding, each, player); })) {
                lines += (survey == &cold ? "Only the cold survey has " : "Only the update has ") +
                         std::string(nameOf(finding.kind)) + " at " + readable(glm::round(finding.position)) + ": " +
                         finding.message + "\n";
            }
        }
    }
    return lines;
}

} // namespace brushwalk
