#include "editor/survey/SurveyReport.h"

#include "editor/formats/JUnit.h"
#include "editor/survey/ReachabilityGraph.h"
#include "runtime/map/Text.h"
#include "runtime/sim/Replay.h"

namespace brushwalk {
namespace {

constexpr std::array<std::string_view, 4> accessLabels{"On foot", "Only by jumping", "One way", "Not reached"};

constexpr std::string_view pageStyle = R"(
body { font: 15px/1.45 system-ui, sans-serif; max-width: 64em; margin: 2em auto; padding: 0 1em; color: #1d2129 }
svg { width: 100%; max-height: 85vh; background: #1d2129; border-radius: 6px }
polygon, polyline { vector-effect: non-scaling-stroke; stroke-linejoin: round }
polygon { fill: var(--paint); stroke: var(--paint); stroke-width: .6 }
polyline { fill: none; stroke: #fff; stroke-width: 1.5; opacity: .8 }
text { fill: #fff; text-anchor: middle; dominant-baseline: central; font-weight: 600 }
circle { fill: #d92d2d } circle.accepted { fill: #78808c } circle.spawn { fill: #fff }
.access0 { --paint: #3fa65b } .access1 { --paint: #3f8fe0 } .access2 { --paint: #e0a030 } .access3 { --paint: #4b515c }
.key { border-left: 1.1em solid var(--paint); padding: 0 1.2em 0 .4em }
table { border-collapse: collapse; width: 100% } tr.accepted { color: #78808c }
th, td { text-align: left; padding: .3em .8em .3em 0; border-bottom: 1px solid #d8dbe0 }
)";

std::string asHtml(std::string_view text)
{
    std::string html;
    for (const char letter : text) {
        if (std::string_view("&<>\"'").contains(letter)) {
            html += "&#" + std::to_string(letter) + ";";
        } else {
            html += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
    return html;
}

std::string planPoint(const Vec3& point)
{
    return readable(point.x, 0) + "," + readable(point.z, 0) + " ";
}

std::string circleAt(const Vec3& point, double radius, std::string_view style, std::string_view tip)
{
    return "<circle class='" + std::string(style) + "' cx='" + readable(point.x, 0) + "' cy='" + readable(point.z, 0) +
           "' r='" + readable(radius) + "'><title>" + asHtml(tip) + "</title></circle>\n";
}

std::string pathOf(const surveying::SurveyWorld& level, const Walk& walk)
{
    Simulation simulation = level.simulation;
    simulation.restart(walk.startIn(level.map).value());
    std::string lines = "<polyline points='" + planPoint(simulation.state().position);
    for (Replay replay(walk); !replay.finished();) {
        replay.advance(simulation);
        if (std::ranges::any_of(simulation.events(), &Event::movesPlayer)) {
            lines += "'/><polyline points='";
        }
        if (simulation.state().tick % 4 == 0 || replay.finished()) {
            lines += planPoint(simulation.state().position);
        }
    }
    return lines + "'/>\n";
}

/// From above, with -Z at the top. Reached floor covers the rest, and higher floor covers lower.
std::string planOf(const Survey& survey)
{
    const surveying::SurveyWorld& level = *survey.reachability->level;
    std::vector<const FloorPatch*> patches;
    Bounds bounds = Bounds::none();
    for (const FloorPatch& patch : survey.floor) {
        patches.push_back(&patch);
        bounds.include(surveying::boundsAround(patch.polygon));
    }
    for (const Finding& finding : survey.findings) {
        bounds.include(finding.position);
    }
    bounds = patches.empty() && !level.bounds.isNone() ? level.bounds : bounds;
    std::ranges::stable_sort(patches, {}, [](const FloorPatch* patch) {
        return std::pair(patch->access != Access::NotReached, averageOf(patch->polygon).y);
    });
    const double radius = std::max(largestComponent(horizontal(bounds.size())), 256.0) / 70;
    bounds = bounds.grown(2 * radius);
    std::string svg = "<svg role='img' aria-label='Plan of the floor' font-size='" + readable(1.2 * radius) +
                      "' viewBox='" + planPoint(bounds.min) + planPoint(bounds.size()) + "'>\n";
    for (const FloorPatch* patch : patches) {
        svg += "<polygon class='access" + std::to_string(static_cast<int>(patch->access)) + "' points='";
        for (const Vec3& corner : patch->polygon) {
            svg += planPoint(corner);
        }
        svg += "'/>\n";
    }
    for (const Finding& finding : survey.findings) {
        svg += finding.walk && !finding.isAccepted() ? pathOf(level, *finding.walk) : "";
    }
    for (const Entity* spawn : level.map.spawns()) {
        svg += circleAt(spawn->origin(), radius / 2, "spawn", level.nameOf(spawn->id));
    }
    for (int number = 1; const Finding& finding : survey.findings) {
        svg += circleAt(finding.position, radius, finding.isAccepted() ? "accepted" : "open", finding.message) +
               "<text x='" + readable(finding.position.x, 0) + "' y='" + readable(finding.position.z, 0) + "'>" +
               std::to_string(number++) + "</text>\n";
    }
    svg += "</svg>\n<p>";
    for (std::size_t access = 0; access < accessLabels.size(); ++access) {
        svg += "<span class='key access" + std::to_string(access) + "'>" + std::string(accessLabels.at(access)) +
               "</span>";
    }
    return svg + "White dots are spawns, and lines the walks to the findings.</p>\n";
}

std::string spawnOf(const Survey& survey, const Finding& finding)
{
    return finding.spawn == noId ? "" : survey.reachability->level->nameOf(finding.spawn);
}

std::string tableOf(const Survey& survey)
{
    std::string table =
        "<table>\n<tr><th>No.</th><th>Kind</th><th>Position</th><th>What</th><th>From</th><th>State</th></tr>\n";
    for (int number = 1; const Finding& finding : survey.findings) {
        const std::string state = finding.isAccepted() ? "accepted" : "open";
        table += "<tr class='" + state + "'>";
        for (const std::string& cell :
             {std::to_string(number++), std::string(nameOf(finding.kind)), readable(glm::round(finding.position)),
              finding.message, spawnOf(survey, finding), state}) {
            table += "<td>" + asHtml(cell) + "</td>";
        }
        table += "</tr>\n";
    }
    return table + "</table>\n";
}

} // namespace

std::string summaryOf(const Survey& survey)
{
    const std::size_t accepted = survey.findings.size() - survey.openFindings();
    const bool lacksGoal = survey.reachability &&
                           std::ranges::none_of(survey.reachability->level->landmarks, &surveying::Landmark::isGoal);
    return std::string(survey.complete ? "" : "Incomplete. ") + "Reached " + readable(survey.reachableArea, 0) +
           " square units" + (survey.goals.empty() ? "" : " and " + counted(survey.goals.size(), "goal", "goals")) +
           "; " + counted(survey.openFindings(), "finding", "findings") +
           (accepted > 0 ? ", and " + std::to_string(accepted) + " accepted." : ".") +
           (lacksGoal ? " The map has no goal." : "");
}

std::string surveyJUnit(const Survey& survey, const std::string& title)
{
    JUnitSuite suite{title};
    suite.cases.push_back(
        {.name = "explore", .seconds = survey.seconds, .error = survey.complete ? "" : survey.limits.front()});
    for (const Finding& finding : survey.findings) {
        JUnitCase& added = suite.cases.emplace_back();
        added.name = std::string(nameOf(finding.kind)) + " at " + readable(glm::round(finding.position));
        if (finding.isAccepted()) {
            added.skipped = "accepted: " + finding.message;
        } else {
            added.failures.push_back(finding.message);
            if (finding.spawn != noId) {
                added.failures.push_back("from " + spawnOf(survey, finding));
            }
        }
    }
    return writeJUnit({&suite, 1});
}

std::string surveyHtml(const Survey& survey, const std::string& title)
{
    const std::string heading = "Survey of " + asHtml(decodeText(title));
    std::string page = "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'/>\n<title>" + heading +
                       "</title>\n<style>" + std::string(pageStyle) + "</style>\n</head>\n<body>\n<h1>" + heading +
                       "</h1>\n<p>" + asHtml(summaryOf(survey)) + "</p>\n";
    for (const std::string& limit : survey.limits) {
        page += "<p>" + asHtml(limit) + "</p>\n";
    }
    page += survey.findings.empty() ? "" : tableOf(survey);
    page += survey.reachability ? "<h2>Plan</h2>\n" + planOf(survey) : "";
    return page + "</body>\n</html>\n";
}

} // namespace brushwalk
