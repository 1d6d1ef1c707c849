#include "editor/survey/report/Baseline.h"

#include "editor/survey/ReachabilityGraph.h"
#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

constexpr std::size_t largestBaseline = std::size_t{256} << 20;
constexpr std::size_t mostPolygons = 2'000'000;
constexpr std::size_t mostCorners = 256;
/// In cells. Sampling moves the edge of what is reached by less than this, and a new crate covers less than that.
constexpr double leastCutOff = 3;
constexpr double leastBuiltOver = 12;

std::vector<FloorPatch> readFloor(const JsonValue& list)
{
    std::vector<FloorPatch> floor;
    for (const JsonValue& polygon : list.elements()) {
        const std::vector<JsonValue> corners = polygon.elements();
        if (corners.size() < 3 || corners.size() > mostCorners || floor.size() == mostPolygons) {
            polygon.fail(R"("floor" must have at most 2,000,000 polygons, each of 3 to 256 corners)");
        }
        FloorPatch patch{.access = Access::OnFoot};
        std::ranges::transform(corners, std::back_inserter(patch.polygon),
                               [](const JsonValue& corner) { return corner.point(); });
        if (planArea(patch.polygon) > 0) {
            floor.push_back(std::move(patch));
        }
    }
    return floor;
}

} // namespace

std::vector<LostFloor> floorLostSince(std::span<const FloorPatch> before, const Survey& survey)
{
    const surveying::SurveyWorld& level = *survey.reachability->level;
    const double step = level.player().stepHeight;
    const std::vector<Polygon> gone = compareFloors(before, survey.floor, std::max(step, 1.0)).lost;
    std::vector<FloorPatch> all = survey.floor;
    std::ranges::for_each(all, [](FloorPatch& patch) { patch.access = Access::OnFoot; });
    std::vector<FloorPatch> missing;
    std::ranges::transform(gone, std::back_inserter(missing),
                           [](const Polygon& each) { return FloorPatch{each, Access::OnFoot}; });
    std::vector<FloorPatch> builtOver;
    const std::vector<Polygon> noLongerFloor = compareFloors(missing, all, 1).lost;
    std::ranges::transform(noLongerFloor, std::back_inserter(builtOver),
                           [](const Polygon& each) { return FloorPatch{each, Access::OnFoot}; });
    std::vector<LostFloor> lost;
    const auto report = [&](std::span<const Polygon> pieces, double leastCells, const std::string& fate) {
        for (const Stretch& stretch : stretchesOf(pieces, step)) {
            if (stretch.area >= leastCells * level.cell * level.cell) {
                lost.push_back({grouped(stretch.area) + " square units of floor at " +
                                    readable(glm::round(stretch.position) + 0.0) + fate,
                                stretch.position});
            }
        }
    };
    report(compareFloors(missing, builtOver).lost, leastCutOff, " can no longer be reached.");
    report(noLongerFloor, leastBuiltOver, " are gone or built over.");
    return lost;
}

std::string floorJson(const Survey& survey)
{
    const auto cornerJson = [](const Vec3& corner) { return toJson(glm::round(corner * 100.0) / 100.0 + 0.0); };
    std::vector<std::string> polygons;
    for (const FloorPatch& patch : survey.floor) {
        if (patch.access != Access::NotReached) {
            polygons.push_back(jsonArray(patch.polygon, cornerJson));
        }
    }
    return jsonArray(polygons, std::identity());
}

Result<Baseline> parseBaseline(std::string_view text, const std::string& file)
{
    if (text.size() > largestBaseline) {
        return std::unexpected(Problem{file, 0, "is larger than 256 MiB"});
    }
    return readingFile(file, [&] {
        const JsonDocument document(text);
        const JsonValue root = document.root();
        if (!root.isObject() || !root.find("reachableArea")) {
            root.fail("is not what `survey --json` prints");
        }
        if (!root.require("complete").boolean()) {
            root.fail("is of an incomplete survey, so it does not say what could be reached");
        }
        Baseline baseline{root.require("reachableArea").number()};
        for (const JsonValue& goal : root.require("goals").elements()) {
            const std::optional<JsonValue> name = goal.find("name");
            const std::optional<JsonValue> position = goal.find("position");
            baseline.goals.push_back({goal.require("id").integer(0, std::numeric_limits<Id>::max()),
                                      name ? std::string(name->string()) : "",
                                      position ? std::optional(position->point()) : std::nullopt});
        }
        if (const std::optional<JsonValue> floor = root.find("floor")) {
            baseline.floor = readFloor(*floor);
        }
        return baseline;
    });
}

std::vector<std::string> lostSince(const Baseline& baseline, const Survey& survey)
{
    std::vector<std::string> lost;
    // An imported map's ids change when an object is added, and goals may share a name.
    std::vector<const ReachedGoal*> unmatched;
    std::ranges::transform(survey.goals, std::back_inserter(unmatched), [](const ReachedGoal& goal) { return &goal; });
    std::vector<Baseline::Goal> wanted = baseline.goals;
    const auto match = [&](const auto& isSame) {
        std::erase_if(wanted, [&](const Baseline::Goal& old) {
            const auto found =
                std::ranges::find_if(unmatched, [&](const ReachedGoal* goal) { return isSame(old, *goal); });
            const bool isFound = found != unmatched.end();
            unmatched.erase(found, found + (isFound ? 1 : 0));
            return isFound;
        });
    };
    match([](const Baseline::Goal& old, const ReachedGoal& goal) { return old.position == goal.position; });
    match([](const Baseline::Goal& old, const ReachedGoal& goal) { return old.entity == goal.entity; });
    match([](const Baseline::Goal& old, const ReachedGoal& goal) { return old.name == goal.name; });
    std::ranges::transform(wanted, std::back_inserter(lost), [](const Baseline::Goal& goal) {
        return (goal.name.empty() ? "goal " + std::to_string(goal.entity) : goal.name) + " is no longer reached.";
    });
    const double cell = survey.reachability->level->cell;
    if (baseline.floor) {
        std::ranges::transform(floorLostSince(*baseline.floor, survey), std::back_inserter(lost), &LostFloor::sentence);
    } else if (const double area = baseline.reachableArea - survey.reachableArea;
               area >= leastBuiltOver * cell * cell) {
        lost.push_back(grouped(area) + " square units less of floor are reached.");
    }
    return lost;
}

} // namespace brushwalk
