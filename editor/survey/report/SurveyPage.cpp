#include "editor/survey/report/SurveyPage.h"

#include "editor/survey/ReachabilityGraph.h"
#include "editor/survey/report/SurveyDrawings.h"
#include "editor/survey/report/SurveyReport.h"
#include "runtime/map/Text.h"

#include <QDateTime>

namespace brushwalk {
namespace {

constexpr std::string_view pageStyle = R"(
body { font: 15px/1.45 system-ui, sans-serif; max-width: 64em; margin: 2em auto; padding: 0 1em; color: #1d2129 }
h1 { margin-bottom: .2em; overflow-wrap: anywhere } h2 { margin: 1.6em 0 .4em; font-size: 1.2em } .dim { color: #5f6773 }
.verdict { padding: .7em 1em; border-radius: 6px; border-left: .5em solid } .verdict strong { font-size: 1.35em; display: block }
.verdict0 { background: #e6f6ea; border-color: #2e8f4a } .verdict1 { background: #fdeaea; border-color: #d92d2d }
.verdict2 { background: #fdf3dd; border-color: #d08a10 }
table { border-collapse: collapse; width: 100% } tr.accepted { color: #6b7380 } tr.error td:nth-child(2) { color: #c01f1f; font-weight: 600 }
th, td { text-align: left; vertical-align: top; padding: .3em .8em .3em 0; border-bottom: 1px solid #d8dbe0 }
td:nth-child(4), a { white-space: nowrap }
text { text-anchor: middle; dominant-baseline: central }
.scrolls { overflow-x: auto; text-align: center } .graph { font-size: 11px; max-width: 100%; min-width: min(100%, 10em) }
.area rect { fill: #f5f6f8; stroke-width: 2.5 } .area text:first-of-type { font-weight: 700 } .area.dead rect { fill: #fdeaea; stroke: #d92d2d }
.way { --ink: #454c57 } .way.plain { --ink: #767e8a } .way.dead { --ink: #d92d2d }
.way path { fill: none; stroke: var(--ink); stroke-width: 1.5 } .way.plain path { stroke-dasharray: 5 3 }
.way polygon, .way text { fill: var(--ink) } .way rect { fill: #fff }
.plan div { overflow: auto; height: min(80vh, 46em); margin-top: .5em; background: #1d2129; border-radius: 6px }
.plan svg { display: block; width: 100%; height: 100% } #Zoom1:checked ~ div svg { width: 200%; height: 200% }
#Zoom2:checked ~ div svg { width: 400%; height: 400% } #Zoom3:checked ~ div svg { width: 800%; height: 800% }
.plan input { position: absolute; opacity: 0 } .plan label { padding: .15em .6em; border: 1px solid #c3c8d0; margin-right: -1px; cursor: pointer }
.plan input:checked + label { background: #1d2129; color: #fff } .plan input:focus-visible + label { outline: 2px solid #3f8fe0 }
.group { margin: 0 .5em 0 1.2em } .group:first-child { margin-left: 0 }
.plan polygon, polyline { vector-effect: non-scaling-stroke; stroke-linejoin: round }
.plan polygon { fill: var(--paint); stroke: var(--paint); stroke-width: .6 } .plan text { fill: #fff; font-weight: 600 }
polyline { fill: none; stroke: #fff; stroke-width: 1.5 } polyline.faulty { stroke: #ff5a5a }
circle.error { fill: #d92d2d } circle.warning { fill: #b06c00 } circle.note { fill: #2563b0 } circle.accepted { fill: #78808c }
circle.spawn { fill: #fff } circle.goal { fill: #ffe14d; stroke: #1d2129 }
.access0 { --paint: #3fa65b } .access1 { --paint: #3f8fe0 } .access2 { --paint: #e0a030 } .access3 { --paint: #3a404a }
.key { border-left: 1.1em solid var(--paint); padding: 0 1.2em 0 .4em }
)";

std::string downloadOf(const Walk& walk, const std::string& name)
{
    return "<a download='" + name + ".walk' href='data:application/json;base64," +
           QByteArray::fromStdString(writeWalk(walk)).toBase64().toStdString() + "'>" + name + ".walk</a>";
}

std::string listOf(const std::string& heading, std::span<const std::string> sentences)
{
    std::string html;
    std::ranges::for_each(sentences, [&](const std::string& each) { html += "<li>" + asHtml(each) + "</li>\n"; });
    return html.empty() ? html : "<h2>" + heading + "</h2>\n<ul>\n" + html + "</ul>\n";
}

std::string findingsOf(const Survey& survey)
{
    std::string table = "<h2>Findings</h2>\n<table>\n<tr><th>No.</th><th>Severity</th><th>Kind</th><th>Position</"
                        "th><th>What</th><th>Walk</th></tr>\n";
    std::map<FindingKind, int> counts;
    for (int number = 1; const Finding& finding : survey.findings) {
        const std::string state(finding.isAccepted() ? "accepted" : nameOf(finding.severity));
        const std::string kind(nameOf(finding.kind));
        table += "<tr class='" + state + "'>";
        for (const std::string& cell :
             {std::to_string(number++), state, kind, readable(glm::round(finding.position) + 0.0),
              finding.message + (finding.reason.empty() ? "" : ". Accepted because: " + finding.reason)}) {
            table += "<td>" + asHtml(cell) + "</td>";
        }
        table += "<td>" +
                 (finding.walk ? downloadOf(*finding.walk, kind + "-" + std::to_string(++counts[finding.kind])) : "") +
                 "</td></tr>\n";
    }
    return survey.findings.empty() ? "" : table + "</table>\n";
}

std::string goalsOf(const Survey& survey)
{
    const auto row = [](const std::string& what, const Walk& walk, const std::string& name) {
        return "<li>" + asHtml(what) + ", in " + readable(static_cast<double>(walk.length()) * secondsPerTick, 1) +
               " s: " + downloadOf(walk, name) + "</li>\n";
    };
    std::string list = survey.finishingWalk ? row("The whole level", *survey.finishingWalk, "finish-1") : "";
    for (int number = 1; const ReachedGoal& goal : survey.goals) {
        list += row(goal.name, goal.walk, "goal-" + std::to_string(number++));
    }
    return list.empty() ? list : "<h2>Walks from the start</h2>\n<ul>\n" + list + "</ul>\n";
}

/// Up to the time, in a paragraph that is left open.
std::string pageHeadOf(const std::string& title)
{
    const std::string heading = "Survey of " + asHtml(decodeText(title));
    return "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'/>\n<title>" + heading +
           "</title>\n<style>" + std::string(pageStyle) + "</style>\n</head>\n<body>\n<h1>" + heading +
           "</h1>\n<p class='dim'>" + QDateTime::currentDateTimeUtc().toString("yyyy-MM-dd HH:mm").toStdString() +
           " UTC";
}

std::string verdictHtml(Verdict verdict, const std::string& headline, const std::string& moreHtml)
{
    constexpr std::array outcomes{"Passed", "Failed", "Not proved"};
    return "<p class='verdict verdict" + std::to_string(static_cast<int>(verdict)) + "'><strong>" +
           outcomes.at(static_cast<std::size_t>(verdict)) + ". " + asHtml(headline) + "</strong>" + moreHtml + "</p>\n";
}

} // namespace

std::string surveyHtml(const Survey& survey, const std::string& title, Severity failOn,
                       std::span<const std::string> lost)
{
    const Verdict verdict = lost.empty() ? survey.verdict(failOn) : Verdict::Faulty;
    std::string page = pageHeadOf(title) + " · map fingerprint <code>" + survey.fingerprint + "</code></p>\n" +
                       verdictHtml(verdict, headlineOf(survey), asHtml(tallyOf(survey)));
    // The limits qualify the verdict, so whoever signs it must not have to scroll for them.
    page += listOf("Limits", survey.limits) + listOf("Lost since the baseline", lost) + findingsOf(survey) +
            goalsOf(survey);
    if (!survey.progression.areas.empty()) {
        page += "<h2>Progression</h2>\n<div class='scrolls'>" + progressionSvg(survey.progression) + "</div>\n";
    }
    page += survey.reachability ? "<h2>Plan</h2>\n" + planHtml(survey) : "";
    std::vector<std::string> missed;
    std::ranges::transform(survey.coverage.missed, std::back_inserter(missed), [](const SurveyCoverage::Missed& each) {
        return each.what + " at " + readable(glm::round(each.position) + 0.0);
    });
    return page + listOf("Not reached", missed) + listOf("Assumptions", survey.assumptions) +
           listOf("Not tried", survey.notTried) + "</body>\n</html>\n";
}

std::string projectSurveyHtml(const std::string& title, std::span<const SurveyedLevel> levels,
                              std::span<const std::string> faults)
{
    std::string page = pageHeadOf(title) + "</p>\n";
    for (const std::string& fault : faults) {
        page += verdictHtml(Verdict::Faulty, decodeText(fault), "");
    }
    for (const SurveyedLevel& level : levels) {
        const std::string name = asHtml(decodeText(level.name));
        std::string link = "<a href='" + QByteArray::fromStdString(level.page).toPercentEncoding().toStdString() + "'>";
        page += verdictHtml(level.verdict, decodeText(level.headline),
                            level.page.empty() ? name : link.append(name).append("</a>"));
    }
    return page + "</body>\n</html>\n";
}

} // namespace brushwalk
