#include "editor/formats/merge/ValueMerge.h"

#include "editor/formats/merge/NameMerge.h"
#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/map/References.h"

namespace brushwalk::merging {
namespace {

std::optional<std::string> jsonUnder(const KeyValues& values, std::string_view key)
{
    return values.contains(key) ? std::optional(*values.json(key)) : std::nullopt;
}

std::vector<std::string> listUnder(const KeyValues& values, std::string_view key)
{
    const JsonDocument list(jsonUnder(values, key).value_or("[]"));
    std::vector<std::string> items;
    std::ranges::transform(list.root().elements(), std::back_inserter(items), &JsonValue::toText);
    return items;
}

/// Where the values under the key clashed, merges them member by member. A value that is absent has no members.
void mergeMembers(const KeyValues& base, const KeyValues& ours, const KeyValues& theirs, std::string_view key,
                  KeyValues& merged, Clashes& clashes)
{
    const auto jsonIn = [&](const KeyValues& side) { return jsonUnder(side, key).value_or("{}"); };
    const auto isObject = [&](const KeyValues& side) { return jsonIn(side).starts_with('{'); };
    if (!isObject(base) || !isObject(ours) || !isObject(theirs) || std::erase(clashes, key) == 0) {
        return;
    }
    Clashes ofMembers;
    const KeyValues members =
        mergeKeys(membersOfJson(jsonIn(base)), membersOfJson(jsonIn(ours)), membersOfJson(jsonIn(theirs)), ofMembers);
    members.entries().empty() ? merged.erase(key) : merged.setJson(key, jsonOf(members));
    clashes.insert(clashes.end(), ofMembers.empty() ? 0 : 1, std::string(key));
}

/// Three versions of one thing, whose fields are merged into a copy of ours.
template <typename Value>
struct Versions {
    template <typename Field>
    void merge(Field Value::* field, std::string_view name)
    {
        result.*field = mergeValue(base.*field, ours.*field, theirs.*field, name, clashes);
    }
    void merge(KeyValues Value::* field)
    {
        result.*field = mergeKeys(base.*field, ours.*field, theirs.*field, clashes);
    }

    const Value& base;
    const Value& ours;
    const Value& theirs;
    Clashes& clashes;
    Value result = ours;
};

bool facesPointAlike(const BrushShape& a, const BrushShape& b)
{
    return std::ranges::equal(a.faces(), b.faces(), [](const Face& one, const Face& other) {
        const std::optional<Plane> first = Plane::through(one.points);
        const std::optional<Plane> second = Plane::through(other.points);
        return first && second && glm::length(first->normal - second->normal) < 1e-6;
    });
}

bool hasSamePoints(const BrushShape& a, const BrushShape& b)
{
    return std::ranges::equal(a.faces(), b.faces(), {}, &Face::points, &Face::points);
}

/// One side may move or resize a brush while the other paints it. Planes from both sides could enclose nothing.
BrushShape mergeShapes(const BrushShape& base, const BrushShape& ours, const BrushShape& theirs, Clashes& clashes)
{
    const bool weMoved = !hasSamePoints(base, ours);
    if (ours == base || theirs == base || !facesPointAlike(base, ours) || !facesPointAlike(base, theirs) ||
        (weMoved && !hasSamePoints(base, theirs) && !hasSamePoints(ours, theirs))) {
        return mergeValue(base, ours, theirs, "shape", clashes);
    }
    std::vector<Face> faces;
    for (std::size_t index = 0; index < base.faces().size(); ++index) {
        Versions<Face> face{base.faces()[index], ours.faces()[index], theirs.faces()[index], clashes};
        face.merge(&Face::points, "shape");
        face.merge(&Face::material, "material");
        face.merge(&Face::surface, "surface");
        face.merge(&Face::alignment, "alignment");
        face.merge(&Face::quakeNumbers, "quake");
        face.merge(&Face::unknownKeys);
        faces.push_back(std::move(face.result));
    }
    return (weMoved ? ours : theirs).withFaces(std::move(faces));
}

Object mergeFields(Versions<Brush> brush)
{
    brush.merge(&Brush::owner, "owner");
    brush.merge(&Brush::contents, "contents");
    brush.merge(&Brush::collide, "collide");
    brush.merge(&Brush::unknownKeys);
    brush.result.shape = mergeShapes(brush.base.shape, brush.ours.shape, brush.theirs.shape, brush.clashes);
    return std::move(brush.result);
}

/// Point by point, so that two people may sculpt one tile. Tiles that share a point settle it alike, and stay joined.
TerrainTile mergeTiles(Versions<TerrainTile> tile)
{
    const auto mergeEach = [&]<typename Value>(std::vector<Value> TerrainTile::* list, std::string_view name) {
        Clashes ofPoints;
        for (std::size_t index = 0; index < (tile.base.*list).size(); ++index) {
            (tile.result.*list)[index] = mergeValue((tile.base.*list)[index], (tile.ours.*list)[index],
                                                    (tile.theirs.*list)[index], name, ofPoints);
        }
        tile.clashes.insert(tile.clashes.end(), ofPoints.empty() ? 0 : 1, std::string(name));
    };
    tile.merge(&TerrainTile::lattice, "position");
    tile.merge(&TerrainTile::secondMaterial, "secondMaterial");
    mergeEach(&TerrainTile::heights, "heights");
    mergeEach(&TerrainTile::holes, "holes");
    mergeEach(&TerrainTile::blend, "blend");
    return std::move(tile.result);
}

Object mergeFields(Versions<Patch> patch)
{
    const auto isLikeOurs = [&](const Patch& other) {
        return other.terrain && other.terrain->first == patch.ours.terrain->first &&
               other.terrain->cells == patch.ours.terrain->cells;
    };
    if (patch.ours.terrain && isLikeOurs(patch.base) && isLikeOurs(patch.theirs)) {
        patch.result.terrain =
            mergeTiles({*patch.base.terrain, *patch.ours.terrain, *patch.theirs.terrain, patch.clashes});
        // One side may have moved it to the edge of the world, and the other raised it.
        if (!patch.result.terrain->isSound()) {
            patch.result.terrain = patch.ours.terrain;
            patch.clashes.emplace_back("terrain");
        }
    } else {
        patch.merge(&Patch::terrain, "terrain");
    }
    patch.merge(&Patch::owner, "owner");
    patch.merge(&Patch::material, "material");
    patch.merge(&Patch::rows, "rows");
    patch.merge(&Patch::quakeNumbers, "quake");
    patch.merge(&Patch::unknownKeys);
    return std::move(patch.result);
}

Object mergeFields(Versions<Entity> entity)
{
    entity.merge(&Entity::className, "class");
    entity.merge(&Entity::playsAs, "playsAs");
    entity.merge(&Entity::name, "name");
    entity.merge(&Entity::position, "position");
    entity.merge(&Entity::yaw, "yaw");
    entity.merge(&Entity::omitted, "omitted");
    entity.merge(&Entity::parent, "parent");
    entity.merge(&Entity::properties);
    if (entity.result.isInstance()) {
        mergeMembers(entity.base.properties, entity.ours.properties, entity.theirs.properties, "wiring",
                     entity.result.properties, entity.clashes);
    }
    entity.merge(&Entity::unknownKeys);
    return std::move(entity.result);
}

/// A route's name, or its whole text if it has none, and the number of earlier routes with that same name or text.
using RouteKey = std::pair<std::string, int>;

/// A route that was renamed is known by its inputs, and keeps the base's key.
std::vector<std::pair<RouteKey, std::string>> keyedRoutes(const Side& side, const Side& base)
{
    const auto nameOf = [](const std::string& route) { return membersOfJson(route).text("name").value_or(route); };
    const auto inputsOf = [](const std::string& route) { return jsonUnder(membersOfJson(route), "inputs"); };
    std::set<std::string> older;
    std::set<std::string> present;
    std::ranges::transform(base.routes, std::inserter(older, older.end()), nameOf);
    std::ranges::transform(side.routes, std::inserter(present, present.end()), nameOf);
    std::map<std::string, int> counts;
    std::vector<std::pair<RouteKey, std::string>> routes;
    for (const std::string& route : side.routes) {
        std::string name = nameOf(route);
        for (auto former = base.routes.begin(); former != base.routes.end() && !older.contains(name); ++former) {
            if (inputsOf(*former) == inputsOf(route) && present.insert(nameOf(*former)).second) {
                name = nameOf(*former);
            }
        }
        routes.emplace_back(RouteKey(name, counts[name]++), route);
    }
    return routes;
}

} // namespace

KeyValues mergeKeys(const KeyValues& base, const KeyValues& ours, const KeyValues& theirs, Clashes& clashes)
{
    if (ours == base || theirs == base) {
        return ours == base ? theirs : ours;
    }
    KeyValues merged;
    std::set<std::string_view> seen;
    for (const KeyValues* side : {&ours, &theirs}) {
        for (const auto& [key, json] : side->entries()) {
            const std::optional<std::string> value =
                seen.insert(key).second
                    ? mergeValue(jsonUnder(base, key), jsonUnder(ours, key), jsonUnder(theirs, key), key, clashes)
                    : std::nullopt;
            if (value) {
                merged.setJson(key, *value);
            }
        }
    }
    return merged;
}

KeyValues mergeLooks(const KeyValues& base, const KeyValues& ours, const KeyValues& theirs, Clashes& clashes)
{
    KeyValues merged = mergeKeys(base, ours, theirs, clashes);
    if (base.contains("sun") && ours.contains("sun") && theirs.contains("sun")) {
        mergeMembers(base, ours, theirs, "sun", merged, clashes);
    }
    for (const std::string_view key : {"textures", "definitions"}) {
        if (std::erase(clashes, key) == 0) {
            continue;
        }
        const std::vector<std::string> before = listUnder(base, key);
        const std::vector<std::string> their = listUnder(theirs, key);
        std::vector<std::string> files = listUnder(ours, key);
        std::erase_if(files, [&](const std::string& file) {
            return std::ranges::count(before, file) > 0 && std::ranges::count(their, file) == 0;
        });
        for (const std::string& file : their) {
            if (std::ranges::count(before, file) == 0 && std::ranges::count(files, file) == 0) {
                files.push_back(file);
            }
        }
        merged.setJson(key, jsonArray(files, std::identity()));
    }
    return merged;
}

Object mergeObjects(const Object& base, const Object& ours, const Object& theirs, Clashes& clashes)
{
    if (ours == base || theirs == base || base.index() != ours.index() || base.index() != theirs.index()) {
        return mergeValue(base, ours, theirs, "kind", clashes);
    }
    return std::visit(
        [&]<typename Value>(const Value& our) {
            return mergeFields(Versions<Value>{std::get<Value>(base), our, std::get<Value>(theirs), clashes});
        },
        ours);
}

std::vector<std::string> mergeRoutes(const Side& base, const Side& ours, const Side& theirs, MergedMap& report)
{
    std::vector<RouteKey> keys;
    std::set<std::string> names;
    std::map<RouteKey, std::array<std::optional<std::string>, 3>> versions;
    for (std::size_t index = 0; const Side* side : {&ours, &theirs, &base}) {
        for (const auto& [key, route] : keyedRoutes(*side, base)) {
            if (!versions.contains(key)) {
                keys.push_back(key);
            }
            versions[key].at(index) = route;
            names.insert(membersOfJson(route).text("name").value_or(""));
        }
        ++index;
    }
    std::vector<std::string> routes;
    for (const RouteKey& key : keys) {
        const auto& [our, their, before] = versions.at(key);
        const std::string route = "route " + inQuotes(key.first);
        Clashes clashes;
        std::optional<std::string> merged = mergeValue(before, our, their, "route", clashes);
        if (!clashes.empty() && before && our && their) {
            clashes.clear();
            const KeyValues members =
                mergeKeys(membersOfJson(*before), membersOfJson(*our), membersOfJson(*their), clashes);
            merged = clashes.empty() ? jsonOf(members) : *our;
        }
        if (merged) {
            routes.push_back(*merged);
        }
        if (!clashes.empty() && our && their) {
            const std::string name = *names.insert(nextFreeName(key.first, names)).first;
            KeyValues renamed = membersOfJson(*their);
            renamed.setJson("name", toJson(name));
            routes.push_back(jsonOf(renamed));
            (before ? report.conflicts : report.notes)
                .push_back("each side has its own " + route + "; theirs is kept as " + inQuotes(name));
        } else if (!clashes.empty()) {
            if (their) {
                routes.push_back(*their);
            }
            report.conflicts.push_back("one side changed " + route + " and the other removed it; it is kept");
        }
    }
    return routes;
}

} // namespace brushwalk::merging
