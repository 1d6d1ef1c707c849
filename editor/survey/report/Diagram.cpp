#include "editor/survey/report/Diagram.h"

#include <QString>

#include <map>
#include <span>

namespace brushwalk {
namespace {

constexpr double boxWidth = 150;
constexpr double columnPitch = 176;
constexpr double rowGap = 78;
constexpr double diagramMargin = 8;
constexpr double letterWidth = 6.2;

Diagram::Box boxOf(std::vector<std::string> lines, int mostLetters)
{
    Diagram::Box box;
    for (std::string& line : lines) {
        const QString text = QString::fromStdString(line).simplified();
        line = (text.size() > mostLetters ? text.left(mostLetters - 1) + QChar(0x2026) : text).toStdString();
        box.size.x =
            std::max(box.size.x, letterWidth * static_cast<double>(std::min<qsizetype>(text.size(), mostLetters)) + 6);
    }
    box.size.y = static_cast<double>(lines.size()) * Diagram::lineHeight + 2;
    box.lines = std::move(lines);
    return box;
}

bool overlaps(const Diagram::Box& a, const Diagram::Box& b)
{
    return glm::all(glm::lessThan(a.corner, b.corner + b.size)) && glm::all(glm::lessThan(b.corner, a.corner + a.size));
}

std::array<Vec2, 3> headAt(const Vec2& tip, const Vec2& from)
{
    const Vec2 back = glm::normalize(from - tip) * 9.0;
    const Vec2 aside{back.y / 2.2, -back.x / 2.2};
    return {tip, tip + back + aside, tip + back - aside};
}

std::vector<Diagram::Box> boxesOf(const Progression& progression)
{
    constexpr std::size_t mostHeld = 3;
    std::map<int, int> widths;
    std::map<int, double> heights;
    std::vector<Diagram::Box> boxes;
    for (const Progression::Area& area : progression.areas) {
        std::vector<std::string> lines{area.name + (area.isDeadEnd ? ": dead end" : "")};
        for (std::size_t held = 0; held < std::min(area.holds.size(), mostHeld); ++held) {
            const bool sumsUp = held + 1 == mostHeld && area.holds.size() > mostHeld;
            lines.push_back(sumsUp ? "and " + std::to_string(area.holds.size() - held) + " more" : area.holds[held]);
        }
        Diagram::Box& box = boxes.emplace_back(boxOf(std::move(lines), 24));
        box.size = {boxWidth, box.size.y + 10};
        ++widths[area.row];
        heights[area.row] = std::max(heights[area.row], box.size.y);
    }
    std::map<int, double> tops;
    for (double top = 0; const auto& [row, height] : heights) {
        tops[row] = top;
        top += height + rowGap;
    }
    for (std::size_t index = 0; const Progression::Area& area : progression.areas) {
        boxes[index++].corner = {(area.column - widths[area.row] / 2.0) * columnPitch, tops[area.row]};
    }
    return boxes;
}

/// A way to the next row goes straight down. Any other goes round the side: on the right if it leads on.
std::array<Vec2, 4> curveOf(const Progression& progression, const Progression::Passage& passage,
                            std::span<const Diagram::Box> boxes)
{
    const Diagram::Box& from = boxes[passage.from];
    const Diagram::Box& to = boxes[passage.to];
    const int rows = progression.areas[passage.to].row - progression.areas[passage.from].row;
    const double lean = std::clamp((to.corner.x - from.corner.x) / 6, -50.0, 50.0);
    if (rows == 1) {
        const Vec2 start = from.corner + Vec2{boxWidth / 2 + lean, from.size.y};
        const Vec2 end = to.corner + Vec2{boxWidth / 2, 0};
        return {start, start + Vec2{0, 24}, Vec2{end.x, start.y}, end};
    }
    if (rows == 0) {
        const Vec2 start = from.corner + Vec2{boxWidth / 2 + 2 * lean, from.size.y};
        const Vec2 end = to.corner + Vec2{boxWidth / 2 - 2 * lean, to.size.y};
        const Vec2 sag{0, lean > 0 ? 20 : 34};
        return {start, start + sag, end + sag, end};
    }
    const double side = rows > 0 ? boxWidth : 0;
    const Vec2 bulge{(rows > 0 ? 1 : -1) * (20 + 16 * std::min(std::abs(rows), 5)), 0};
    const Vec2 start = from.corner + Vec2{side, from.size.y / 2 + (rows > 0 ? 4 : -4)};
    const Vec2 end = to.corner + Vec2{side, to.size.y / 2 - (rows > 0 ? 4 : -4)};
    return {start, start + bulge, end + bulge, end};
}

Vec2 pointOn(const std::array<Vec2, 4>& curve, double share)
{
    const double rest = 1 - share;
    return curve[0] * (rest * rest * rest) + curve[1] * (3 * rest * rest * share) +
           curve[2] * (3 * rest * share * share) + curve[3] * (share * share * share);
}

} // namespace

Diagram diagramOf(const Progression& progression)
{
    Diagram diagram{boxesOf(progression)};
    std::vector<Diagram::Box> taken = diagram.boxes;
    diagram.arrows.resize(progression.passages.size());
    // A label that finds no free spot is left out, so the gates and the softlocks choose first.
    for (const bool isImportant : {true, false}) {
        for (std::size_t index = 0; index < diagram.arrows.size(); ++index) {
            const Progression::Passage& passage = progression.passages[index];
            if (isImportant != (passage.gate != noId || passage.isSoftlock)) {
                continue;
            }
            Diagram::Arrow& arrow = diagram.arrows[index];
            arrow.curve = curveOf(progression, passage, diagram.boxes);
            arrow.heads = {headAt(arrow.curve[3], arrow.curve[2])};
            if (!passage.isOneWay) {
                arrow.heads.push_back(headAt(arrow.curve[0], arrow.curve[1]));
            }
            Diagram::Box label = boxOf(passage.label, 27);
            const bool comesFromAbove = arrow.curve[2].x == arrow.curve[3].x;
            for (const double share : {comesFromAbove ? 1 : 0.5, 0.64, 0.35, 0.75, 0.22}) {
                label.corner =
                    pointOn(arrow.curve, share) - label.size / 2.0 - Vec2{0, share == 1 ? 12 + label.size.y / 2 : 0};
                if (std::ranges::none_of(taken, [&](const Diagram::Box& other) { return overlaps(label, other); })) {
                    taken.push_back(arrow.label = label);
                    break;
                }
            }
        }
    }
    Vec2 low{0};
    Vec2 high{0};
    for (const Diagram::Arrow& arrow : diagram.arrows) {
        taken.push_back({pointOn(arrow.curve, 0.5)});
    }
    for (const Diagram::Box& box : taken) {
        low = glm::min(low, box.corner - diagramMargin);
        high = glm::max(high, box.corner + box.size + diagramMargin);
    }
    std::ranges::for_each(diagram.boxes, [&](Diagram::Box& box) { box.corner -= low; });
    for (Diagram::Arrow& arrow : diagram.arrows) {
        arrow.label.corner -= low;
        std::ranges::for_each(arrow.curve, [&](Vec2& point) { point -= low; });
        for (std::array<Vec2, 3>& head : arrow.heads) {
            std::ranges::for_each(head, [&](Vec2& point) { point -= low; });
        }
    }
    diagram.size = high - low;
    return diagram;
}

std::array<std::uint8_t, 3> stageColor(int stage)
{
    // None of them is the red of a dead end.
    constexpr std::array<std::array<std::uint8_t, 3>, 7> colors{{{60, 200, 110},
                                                                 {70, 150, 255},
                                                                 {235, 200, 60},
                                                                 {175, 125, 250},
                                                                 {60, 205, 205},
                                                                 {245, 150, 60},
                                                                 {170, 205, 80}}};
    return colors.at(stage % colors.size());
}

} // namespace brushwalk
