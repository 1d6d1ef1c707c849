#include "runtime/review/EncounterText.h"

#include "runtime/collision/TraceText.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

std::string encounterJson(const Encounter& encounter)
{
    const Impact& impact = encounter.first;
    JsonObject object = traceJson(impact.trace);
    object.add("tick", impact.tick).add("lastTick", encounter.lastTick).add("response", encounter.outcome());
    object.add("cause", nameOf(encounter.why.cause)).add("why", encounter.why.text);
    object.addRaw("collide", brushCollideFlags().toJson(encounter.collide));
    object.add("point", encounter.site.point).add("distance", impact.trace.plane.distance);
    return object.add("velocityBefore", impact.velocityBefore).add("velocityAfter", impact.velocityAfter).text();
}

/// A leading apostrophe is how spreadsheets mark text.
std::string textCell(std::string_view text)
{
    std::string cell = "\"";
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first != std::string_view::npos && (first > 0 || std::string_view("=+-@").contains(text[first]))) {
        cell += '\'';
    }
    for (const char letter : text) {
        cell.append(letter == '"' ? 2 : 1, letter);
    }
    return cell + '"';
}

std::string optionalCell(std::int64_t number)
{
    return number < 0 ? "" : std::to_string(number);
}

std::string vectorCells(const Vec3& vector)
{
    return readable(vector.x, 6) + "," + readable(vector.y, 6) + "," + readable(vector.z, 6);
}

} // namespace

std::string encountersJson(std::span<const Encounter* const> encounters, int depth)
{
    std::vector<std::string> lines;
    std::ranges::transform(encounters, std::back_inserter(lines),
                           [](const Encounter* each) { return encounterJson(*each); });
    return jsonLines(lines, depth);
}

std::string encountersCsv(const Map& map, std::span<const Encounter* const> encounters)
{
    std::string text =
        "tick,lastTick,response,cause,why,brush,face,entity,entityName,contents,collide,ratio,"
        "pointX,pointY,pointZ,normalX,normalY,normalZ,distance,beforeX,beforeY,beforeZ,afterX,afterY,afterZ\r\n";
    for (const Encounter* encounter : encounters) {
        const Impact& impact = encounter->first;
        const Trace& trace = impact.trace;
        const Entity* const entity = map.entity(trace.entity);
        const std::array cells{std::to_string(impact.tick),
                               std::to_string(encounter->lastTick),
                               std::string(encounter->outcome()),
                               std::string(nameOf(encounter->why.cause)),
                               textCell(encounter->why.text),
                               optionalCell(trace.brush),
                               optionalCell(trace.face),
                               optionalCell(trace.entity),
                               textCell(entity != nullptr ? entity->targetName() : ""),
                               textCell(contentsFlags().describe(trace.contents)),
                               textCell(brushCollideFlags().describe(encounter->collide)),
                               readable(trace.ratio, 6),
                               vectorCells(encounter->site.point),
                               vectorCells(trace.plane.normal),
                               readable(trace.plane.distance, 6),
                               vectorCells(impact.velocityBefore),
                               vectorCells(impact.velocityAfter)};
        text += joined(cells, ",") + "\r\n";
    }
    return text;
}

std::vector<std::pair<std::string, std::string>> detailsOf(const Map& map, const Encounter& encounter)
{
    const Impact& impact = encounter.first;
    const Trace& trace = impact.trace;
    std::string what = nameOfHit(trace);
    if (const Entity* entity = map.entity(trace.entity)) {
        what +=
            " (" + entity->className + (entity->targetName().empty() ? "" : " " + inQuotes(entity->targetName())) + ")";
    }
    if (trace.brush != noId && !trace.isPatch) {
        what += trace.face != noFace ? ", face " + nameOfFace(trace) : ", on an edge";
    }
    const auto rounded = [](const Vec3& velocity) { return readable(glm::round(velocity)); };
    return {{encounter.isPassage() ? "Passed" : "Hit", what},
            {"Flags",
             contentsFlags().describe(trace.contents) + "; collide " + brushCollideFlags().describe(encounter.collide)},
            {"Point", readable(encounter.site.point) + ", ratio " + readable(trace.ratio, 3)},
            {"Plane", readable(trace.plane.normal) + " at " + readable(trace.plane.distance)},
            {"Velocity", rounded(impact.velocityBefore) + " → " + rounded(impact.velocityAfter)}};
}

} // namespace brushwalk
