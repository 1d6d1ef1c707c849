#include "tests/editor/survey/RandomEdits.h"

#include "editor/survey/report/SurveyReport.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/Text.h"
#include "runtime/sim/Body.h"

namespace brushwalk::test {
namespace {

/// Each square unit is as likely as any other. Without reached floor, it is the spawn.
Vec3 reachedSpot(const Survey& survey, const Map& map, Random& random)
{
    double left = random.between(0, survey.reachableArea);
    for (const FloorPatch& patch : survey.floor) {
        left -= patch.access != Access::NotReached ? planArea(patch.polygon) : 0;
        if (left < 0) {
            return glm::round(glm::mix(averageOf(patch.polygon), patch.polygon[random.below(patch.polygon.size())],
                                       random.between(0, 1)));
        }
    }
    return map.spawns().front()->origin();
}

} // namespace

MapChange RandomEdits::added(const Bounds& box)
{
    MapChange change;
    change.put(Brush{m_map.newIdentity(), noId, BrushShape::box(box)});
    return change;
}

const Brush* RandomEdits::brushNear(const Vec3& spot)
{
    std::vector<const Brush*> near;
    for (const auto& [id, brush] : m_map.brushes()) {
        if (brush->shape.solid() != nullptr && !m_map.isOmitted(*brush) &&
            brush->shape.solid()->bounds().meets(Bounds::around(spot, 96))) {
            near.push_back(brush.get());
        }
    }
    return near.empty() ? nullptr : near[m_random.below(near.size())];
}

/// From wall to wall and up to the ceiling, the narrower way.
MapChange RandomEdits::wallAt(const Vec3& spot)
{
    const Vec3 middle = spot + worldUp * m_map.player().box().size().y;
    Bounds room = Bounds::around(spot, 0);
    for (const Vec3& way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}, worldUp}) {
        room.include(glm::round(
            m_snapshot.world().sweep({middle, middle + way * 512.0, {}, {.contents = contents::solid}}).impact));
    }
    const int thin = room.size().x < room.size().z ? 2 : 0;
    room.min[thin] = room.max[thin] = spot[thin];
    MapChange change = added(room.grown(8));
    m_walls.push_back(change.brushes.begin()->first);
    return change;
}

/// Takes away one of its own walls or, if none is left, the first wall in some direction.
MapChange RandomEdits::openingAt(const Vec3& spot)
{
    std::erase_if(m_walls, [&](Id id) { return m_map.brush(id) == nullptr; });
    const Vec3 middle = spot + m_map.player().box().center();
    const Vec3 way = Orientation::fromAngles(m_random.between(0, 360)).forward * 512.0;
    const Id wall = m_walls.empty()
                        ? m_snapshot.world().sweep({middle, middle + way, {}, {.contents = contents::solid}}).brush
                        : m_walls.back();
    MapChange change;
    if (m_map.brush(wall) != nullptr) {
        change.remove(m_map, wall);
    }
    return change;
}

/// What fires one door fires another instead.
MapChange RandomEdits::rewiring()
{
    std::vector<std::string> doors;
    for (const Part& part : m_snapshot.entityGraph()->parts()) {
        if (std::string name = m_map.entity(part.id)->targetName(); part.kind == Part::Kind::Door && !name.empty()) {
            doors.push_back(std::move(name));
        }
    }
    std::vector<const Entity*> sources;
    for (const auto& [id, entity] : m_map.entities()) {
        if (std::ranges::count(doors, entity->properties.text("target").value_or("")) > 0) {
            sources.push_back(entity.get());
        }
    }
    MapChange change;
    if (!sources.empty()) {
        Entity source = *sources[m_random.below(sources.size())];
        source.properties.setJson("target", toJson(doors[m_random.below(doors.size())]));
        change.put(std::move(source));
    }
    return change;
}

std::string_view RandomEdits::edit(const Survey& latest)
{
    constexpr std::array<std::string_view, 7> kinds{"move", "add", "delete", "wall up", "open", "rewire", "undo"};
    for (;;) {
        const std::string_view kind = kinds.at(m_random.below(kinds.size()));
        const Vec3 spot = reachedSpot(latest, m_map, m_random);
        const Brush* const brush = brushNear(spot);
        MapChange change;
        if (kind == "move" && brush != nullptr) {
            Brush moved = *brush;
            moved.shape = brush->shape.moved(glm::round(m_random.offset(4) * Vec3{1, 0.25, 1}) * 16.0);
            change.put(std::move(moved));
        } else if (kind == "add") {
            change = added({spot, spot + glm::round(m_random.within({Vec3{2}, Vec3{6}})) * 16.0});
        } else if (kind == "delete" && brush != nullptr) {
            change.remove(m_map, brush->id);
        } else if (kind == "wall up" || kind == "open") {
            change = kind == "open" ? openingAt(spot) : wallAt(spot);
        } else if (kind == "rewire") {
            change = rewiring();
        } else if (kind == "undo" && !m_undo.empty()) {
            change = std::move(m_undo.back());
            m_undo.pop_back();
        }
        if (!change.empty() && !m_map.alreadyHas(change)) {
            MapChange undo = m_map.apply(change);
            if (kind != "undo") {
                m_undo.push_back(std::move(undo));
            }
            m_snapshot = m_snapshot.after(std::move(change), m_map);
            return kind;
        }
    }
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
    const auto placesOf = [](const Finding& finding) {
        std::vector<Vec3> places = finding.extent;
        places.push_back(finding.position);
        return places;
    };
    const auto isSame = [&](const Finding& one, const Finding& other) {
        const auto isNear = [&](const Vec3& a, const Vec3& b) {
            return glm::length(one.kind == FindingKind::Hole ? horizontal(a - b) : a - b) <= 3 * player.box().size().x;
        };
        const std::vector<Vec3> places = placesOf(one);
        return one.kind == other.kind && ((one.subject != noId && one.subject == other.subject) ||
                                          std::ranges::find_first_of(places, placesOf(other), isNear) != places.end());
    };
    for (const auto& [survey, other] : {std::pair(&update, &cold), {&cold, &update}}) {
        for (const Finding& finding : survey->findings) {
            if (std::ranges::none_of(other->findings, [&](const Finding& each) { return isSame(finding, each); })) {
                lines += (survey == &cold ? "Only the cold survey has " : "Only the update has ") +
                         std::string(nameOf(finding.kind)) + " at " + readable(glm::round(finding.position)) + ": " +
                         finding.message + "\n";
            }
        }
    }
    return lines;
}

} // namespace brushwalk::test
