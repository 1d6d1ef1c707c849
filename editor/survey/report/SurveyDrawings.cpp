#include "editor/survey/report/SurveyDrawings.h"

#include "editor/survey/ReachabilityGraph.h"
#include "editor/survey/report/Diagram.h"
#include "runtime/map/Text.h"
#include "runtime/sim/Replay.h"

namespace brushwalk {
namespace {

constexpr std::array<std::string_view, 4> accessLabels{"On foot", "Only by jumping", "One way", "Not reached"};
constexpr std::size_t mostStoreys = 8;

std::string svgPoint(const Vec2& point)
{
    return readable(point.x, 1) + "," + readable(point.y, 1) + " ";
}

std::string planPoint(const Vec3& point)
{
    return svgPoint(glm::round(Vec2{point.x, point.z}) + 0.0);
}

std::string svgBox(const Diagram::Box& box, const std::string& attributes, double inset)
{
    std::string svg = "<rect " + attributes + " x='" + readable(box.corner.x) + "' y='" + readable(box.corner.y) +
                      "' width='" + readable(box.size.x) + "' height='" + readable(box.size.y) + "' rx='5'/>";
    for (double y = box.corner.y + inset; const std::string& line : box.lines) {
        svg += "<text x='" + readable(box.corner.x + box.size.x / 2) + "' y='" + readable(y + Diagram::lineHeight / 2) +
               "'>" + asHtml(line) + "</text>";
        y += Diagram::lineHeight;
    }
    return svg;
}

std::string circleAt(const Vec3& point, double radius, std::string_view style, std::string_view tip)
{
    return "<circle class='" + std::string(style) + "' cx='" + readable(point.x, 0) + "' cy='" + readable(point.z, 0) +
           "' r='" + readable(radius) + "'><title>" + asHtml(tip) + "</title></circle>\n";
}

std::string pathOf(const surveying::SurveyWorld& level, const Walk& walk, const std::string& style)
{
    Simulation simulation = level.simulation;
    simulation.restart(walk.startIn(level.map).value());
    const std::string opening = "<polyline class='" + style + "' points='";
    std::string lines = opening + planPoint(simulation.state().position);
    for (Replay replay(walk); !replay.finished();) {
        replay.advance(simulation);
        if (std::ranges::any_of(simulation.events(), &Event::movesPlayer)) {
            lines += "'/>" + opening;
        }
        if (simulation.state().tick % 4 == 0 || replay.finished()) {
            lines += planPoint(simulation.state().position);
        }
    }
    return lines + "'/>\n";
}

/// The heights that have the most reached floor, at least `apart` from each other, from the lowest up.
std::vector<double> storeysOf(const Survey& survey, double apart)
{
    std::map<double, double> areas;
    for (const FloorPatch& patch : survey.floor) {
        areas[std::round(averageOf(patch.polygon).y) + 0.0] +=
            patch.access != Access::NotReached ? planArea(patch.polygon) : 0;
    }
    std::vector<std::pair<double, double>> byArea(areas.begin(), areas.end());
    std::ranges::stable_sort(byArea, std::greater(), &std::pair<double, double>::second);
    std::vector<double> storeys;
    for (const auto& [height, area] : byArea) {
        const auto isNear = [&, own = height](double other) { return std::abs(other - own) < apart; };
        if (area > survey.reachableArea / 200 && storeys.size() < mostStoreys &&
            std::ranges::none_of(storeys, isNear)) {
            storeys.push_back(height);
        }
    }
    std::ranges::sort(storeys);
    return storeys;
}

/// A row of radio buttons, which the page's style turns into switches. The first is chosen.
std::string switchesOf(const std::string& group, std::span<const std::string> labels)
{
    std::string html = "<span class='group'>" + group + "</span>";
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const std::string id = group + std::to_string(index);
        html.append("<input type='radio' name='").append(group).append("' id='").append(id);
        html.append(index == 0 ? "' checked='checked'/>" : "'/>");
        html.append("<label for='").append(id).append("'>").append(labels[index]).append("</label>");
    }
    return html + "\n";
}

std::string marksOf(const Survey& survey, double radius)
{
    const surveying::SurveyWorld& level = *survey.reachability->level;
    std::string svg = survey.finishingWalk ? pathOf(level, *survey.finishingWalk, "finishing") : "";
    for (const Finding& finding : survey.findings) {
        const bool isFault = !finding.isAccepted() && finding.severity == Severity::Error;
        svg += finding.walk && isFault ? pathOf(level, *finding.walk, "faulty") : "";
    }
    for (const Entity* spawn : level.map.spawns()) {
        svg +=
            circleAt(spawn->origin(), radius / (spawn->id == level.start ? 1.5 : 3), "spawn", level.nameOf(spawn->id));
    }
    for (const ReachedGoal& goal : survey.goals) {
        svg += circleAt(goal.position, radius / 1.5, "goal", goal.name);
    }
    for (int number = 1; const Finding& finding : survey.findings) {
        svg += circleAt(finding.position, radius, finding.isAccepted() ? "accepted" : nameOf(finding.severity),
                        finding.message) +
               "<text x='" + readable(finding.position.x, 0) + "' y='" + readable(finding.position.z, 0) + "'>" +
               std::to_string(number++) + "</text>\n";
    }
    return svg;
}

} // namespace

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

std::string progressionSvg(const Progression& progression)
{
    const Diagram diagram = diagramOf(progression);
    std::string svg = "<svg class='graph' role='img' aria-label='Progression graph' width='" +
                      readable(diagram.size.x, 0) + "' viewBox='0 0 " + svgPoint(diagram.size) + "'>\n";
    std::string labels;
    for (std::size_t index = 0; const auto& [curve, heads, label] : diagram.arrows) {
        const Progression::Passage& passage = progression.passages[index++];
        const std::string group = std::string("<g class='way") + (passage.isSoftlock ? " dead" : "") +
                                  (passage.gate == noId ? " plain" : "") + "'><title>" +
                                  asHtml(joined(passage.label, ", ")) + "</title>";
        svg += group + "<path d='M" + svgPoint(curve[0]) + "C" + svgPoint(curve[1]) + svgPoint(curve[2]) +
               svgPoint(curve[3]) + "'/>";
        for (const std::array<Vec2, 3>& head : heads) {
            svg += "<polygon points='" + svgPoint(head[0]) + svgPoint(head[1]) + svgPoint(head[2]) + "'/>";
        }
        svg += "</g>\n";
        labels += label.lines.empty() ? "" : group + svgBox(label, "", 1) + "</g>\n";
    }
    for (std::size_t index = 0; const Diagram::Box& box : diagram.boxes) {
        const Progression::Area& area = progression.areas[index++];
        const auto [red, green, blue] = stageColor(area.stage);
        svg += std::string("<g class='area") + (area.isDeadEnd ? " dead" : "") + "'><title>" +
               asHtml("At " + readable(glm::round(area.position) + 0.0) +
                      (area.holds.empty() ? "" : ": " + joined(area.holds, ", "))) +
               "</title>" +
               svgBox(box,
                      "stroke='rgb(" + std::to_string(red) + "," + std::to_string(green) + "," + std::to_string(blue) +
                          ")'",
                      6) +
               "</g>\n";
    }
    return svg + labels + "</svg>\n";
}

/// -Z is at the top. Reached floor covers the rest, and higher floor covers lower.
std::string planHtml(const Survey& survey)
{
    const surveying::SurveyWorld& level = *survey.reachability->level;
    std::vector<const FloorPatch*> patches;
    Bounds bounds = Bounds::none();
    for (const FloorPatch& patch : survey.floor) {
        patches.push_back(&patch);
        bounds.include(patch.access != Access::NotReached ? surveying::boundsAround(patch.polygon) : Bounds::none());
    }
    bounds = bounds.isNone() ? (level.bounds.isNone() ? Bounds() : level.bounds) : bounds;
    std::ranges::for_each(survey.findings, [&](const Finding& finding) { bounds.include(finding.position); });
    std::ranges::stable_sort(patches, {}, [](const FloorPatch* patch) {
        return std::pair(patch->access != Access::NotReached, averageOf(patch->polygon).y);
    });
    const double radius = std::max(largestComponent(horizontal(bounds.size())), 256.0) / 70;
    bounds = bounds.grown(3 * radius);

    const std::vector<double> storeys = storeysOf(survey, 1.5 * level.player().box().size().y);
    std::vector<std::string> labels{"All"};
    std::ranges::transform(storeys, std::back_inserter(labels), [](double height) { return readable(height, 0); });
    std::string html = "<div class='plan'>" + switchesOf("Zoom", std::array<std::string, 4>{"Fit", "2×", "4×", "8×"}) +
                       (storeys.size() > 1 ? switchesOf("Storey", labels) : "") + "<style>";
    for (std::size_t storey = 1; storey <= storeys.size(); ++storey) {
        html += "#Storey" + std::to_string(storey) + ":checked ~ div polygon:not(.s" + std::to_string(storey) +
                ") { opacity: .08 }\n";
    }
    html += "</style><div><svg role='img' aria-label='Plan of the floor' font-size='" + readable(1.2 * radius) +
            "' viewBox='" + planPoint(bounds.min) + planPoint(bounds.size()) + "'>\n";
    for (const FloorPatch* patch : patches) {
        const double height = averageOf(patch->polygon).y;
        const auto storey = std::ranges::min_element(storeys, {}, [&](double each) { return std::abs(each - height); });
        html += "<polygon class='access" + std::to_string(static_cast<int>(patch->access)) + " s" +
                std::to_string(storey - storeys.begin() + 1) + "' points='";
        std::ranges::for_each(patch->polygon, [&](const Vec3& corner) { html += planPoint(corner); });
        html += "'/>\n";
    }
    html += marksOf(survey, radius) + "</svg></div></div>\n<p>";
    for (std::size_t access = 0; access < accessLabels.size(); ++access) {
        html += "<span class='key access" + std::to_string(access) + "'>" + std::string(accessLabels.at(access)) +
                "</span>";
    }
    return html + "</p>\n<p class='dim'>White dots are spawns, and yellow ones goals. The white line finishes the "
                  "level, and red lines lead to faults. Storeys are named by their height.</p>\n";
}

} // namespace brushwalk
