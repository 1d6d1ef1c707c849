#include "editor/formats/quake/QuakeExport.h"

#include "editor/formats/quake/QuakeBrushes.h"
#include "editor/formats/quake/QuakeClasses.h"
#include "editor/formats/quake/QuakeGroups.h"
#include "editor/formats/quake/QuakeText.h"
#include "editor/formats/quake/QuakeValues.h"
#include "editor/modelling/Sculpting.h"
#include "runtime/assets/Home.h"
#include "runtime/base/Paths.h"
#include "runtime/collision/CollisionWorld.h"
#include "runtime/geometry/Angles.h"
#include "runtime/map/DrawOrder.h"
#include "runtime/map/ImportRules.h"
#include "runtime/map/Lights.h"
#include "runtime/map/Text.h"
#include "runtime/parts/games/GameChange.h"
#include "runtime/parts/games/GameClues.h"
#include "runtime/parts/games/StockKeys.h"

#include <deque>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;
using Faces = QuakeDialect::Faces;

bool isWad(const fs::path& path)
{
    return equalIgnoringCase(path.extension().string(), ".wad");
}

/// Sorts a map's objects into the entities of a `.map`, worldspawn first.
class Exporter {
public:
    Exporter(const Map& map, QuakeBrushes& brushes, Losses& losses)
        : m_map(map), m_brushes(brushes), m_losses(losses), m_groups(map)
    {
    }

    std::vector<QuakeEntity> run(const Progress& progress)
    {
        const QuakeClasses classes(m_map, game(), m_losses);
        const Entity* const world = m_map.worldspawn();
        QuakeEntity& first = m_written.emplace_back(
            world != nullptr ? classes.standInFor(*world).entity : QuakeEntity{.keys = {{"classname", "worldspawn"}}});
        m_homes[noId] = {&first};
        for (const Entity* entity : inFileOrder(m_map.entities())) {
            if (world != nullptr && entity->id == world->id) {
                m_homes[world->id] = {&first};
            } else if (isDropped(entity->id)) {
                m_losses.note("What is left out of play and export is not written", *entity);
            } else {
                add(*entity, classes.standInFor(*entity));
            }
        }
        std::size_t done = 0;
        // Of two flush faces, a compiler keeps that of the brush which comes later.
        for (const Brush* brush : inDrawOrder(m_map.brushes())) {
            progress.pass(shareOf(done++, m_map.brushes().size()));
            if (!isDropped(brush->owner)) {
                add(*brush);
            }
        }
        for (const Patch* patch : inFileOrder(m_map.patches())) {
            progress.pass(1);
            if (isDropped(patch->owner)) {
                continue;
            }
            if (const Home& home = homeOf(patch->owner); patch->terrain) {
                addTerrain(*patch);
            } else {
                home.entity->patches.push_back(m_brushes.written(*patch, home.shift));
            }
        }
        std::vector<QuakeEntity> entities;
        for (QuakeEntity& entity : m_written) {
            // The game aborts on a brush entity that has lost all its brushes.
            if (!m_drawnFrom.contains(&entity) || !entity.brushes.empty() || !entity.patches.empty()) {
                entities.push_back(std::move(entity));
            }
        }
        return entities;
    }

    /// Call it after `run`. In a `.map`, the order of the entities outranks that of their brushes.
    void noteFlushFacesOutOfOrder()
    {
        std::map<const QuakeEntity*, std::size_t> numbers;
        for (const QuakeEntity& entity : m_written) {
            numbers.emplace(&entity, numbers.size());
        }
        std::optional<CollisionWorld> world;
        std::size_t latest = 0;
        for (const Brush* brush : inDrawOrder(m_map.brushes())) {
            const auto home = m_staticBrushes.find(brush->id);
            const std::size_t number = home != m_staticBrushes.end() ? numbers.at(home->second) : latest;
            latest = std::max(latest, number);
            if (number == latest) {
                continue;
            }
            const auto takesItsPlace = [&](const Candidate& near) {
                const auto other = m_staticBrushes.find(near.brush);
                return other != m_staticBrushes.end() && numbers.at(other->second) > number &&
                       drawOrderOf(*m_map.brush(near.brush)) < drawOrderOf(*brush) &&
                       haveFlushFaces(*brush, *m_map.brush(near.brush));
            };
            const Sweep overlap{Vec3{0}, Vec3{0}, brush->shape.solid()->bounds(), {.contents = contents::solid}};
            if (std::ranges::any_of((world ? *world : world.emplace(m_map)).allAlong(overlap), takesItsPlace)) {
                m_losses.note("These lie flush over a brush of a later group or layer, which will show in their place",
                              *brush);
            }
        }
    }

private:
    /// Where the members of an entity go.
    struct Home {
        QuakeEntity* entity = nullptr;
        Vec3 shift{0};
        bool isTrigger = false;
        bool isPoint = false;
    };

    const Home& homeOf(Id owner) const { return m_homes.at(m_homes.contains(owner) ? owner : noId); }

    const GameProfile& game() const { return m_brushes.rules().game(); }

    /// Whether the entity, or a group that holds it, is omitted in a way that a `.map` cannot express: by its own flag,
    /// and not as a layer or by the keys of its game.
    bool isDropped(Id id) const
    {
        const Entity* const entity = m_map.entity(id);
        if (entity == nullptr || !entity->omitted || entity->isLayer()) {
            return entity != nullptr && isDropped(entity->parent);
        }
        const Entity* const world = m_map.worldspawn();
        const StockKeys keys(game(), *entity);
        return isDropped(entity->parent) || ((entity->parent != noId || world == nullptr || !world->omitted) &&
                                             !keys.isAbsent(true) && !keys.isAbsent(false));
    }

    QuakeEntity& place(QuakeEntity written, Id container)
    {
        m_groups.putInto(container, written);
        return m_written.emplace_back(std::move(written));
    }

    void add(const Entity& entity, QuakeStandIn standIn)
    {
        if (entity.isContainer()) {
            m_groups.describe(entity, standIn.entity);
        }
        if (standIn.volume) {
            standIn.entity.brushes.push_back(
                m_brushes.inTexture(BrushShape::box(*standIn.volume), game().triggerTexture));
        }
        if (standIn.pivot) {
            standIn.entity.brushes.push_back(
                m_brushes.inTexture(BrushShape::box(Bounds::around(*standIn.pivot, 8)), game().originTexture));
        }
        m_homes[entity.id] = {&place(std::move(standIn.entity), entity.parent), standIn.shift, standIn.isTrigger,
                              standIn.isPoint};
        for (QuakeEntity& companion : standIn.companions) {
            place(std::move(companion), entity.parent);
        }
    }

    const Filling& fillingIn(const QuakeEntity& entity)
    {
        const auto known = m_fillings.find(&entity);
        return known != m_fillings.end() ? known->second : m_fillings[&entity] = fillingOf(entity, m_brushes.rules());
    }

    void addTerrain(const Patch& patch)
    {
        m_losses.note("Terrain becomes brushes, each with the material that covers most of it");
        for (BrushShape& shape : terrainAsBrushes(patch)) {
            add(Brush{Identity(patch), patch.owner, std::move(shape)});
        }
    }

    /// Quake says by a brush's class that it is detail, or can be walked through. Empty for neither.
    std::string_view classFor(const Brush& brush) const
    {
        constexpr Contents saidOtherwise =
            contents::blocking | contents::water | contents::lava | contents::hint | contents::area;
        if (m_brushes.language() != ContentsIn::QuakeNames) {
            return {};
        }
        if (const StockClass* ladder = game().classFor(Stock::Scenery, Trait::Ladder);
            ladder != nullptr && brush.contents == contents::ladder) {
            return ladder->name;
        }
        const bool isDetail = (brush.contents & contents::detail) != 0;
        if ((brush.contents & saidOtherwise) == 0) {
            return isDetail && game().find("func_detail_illusionary") != nullptr ? "func_detail_illusionary"
                                                                                 : "func_illusionary";
        }
        return isDetail ? "func_detail" : "";
    }

    /// A static brush whose contents contradict its entity's class is written in another entity.
    QuakeEntity& entityFor(const Brush& brush, QuakeEntity& own)
    {
        const std::string_view present = own.value("classname");
        const bool classSpeaks = present.starts_with("func_detail") || present == "func_illusionary";
        if ((!classSpeaks && m_map.roleOf(brush) != Role::WorldPart) || m_brushes.says(brush, fillingIn(own))) {
            return own;
        }
        const std::string_view wanted = classFor(brush);
        if (wanted == present || (wanted.empty() && !classSpeaks)) {
            return own;
        }
        if (classSpeaks) {
            m_drawnFrom.insert(&own);
        }
        const Entity* const owner = m_map.entity(brush.owner);
        const Id container = owner == nullptr ? noId : (owner->isContainer() ? owner->id : owner->parent);
        if (wanted.empty()) {
            return *homeOf(container).entity;
        }
        QuakeEntity*& made = m_made[{container, wanted}];
        if (made == nullptr) {
            made = &place({.keys = {{"classname", std::string(wanted)}}}, container);
        }
        return *made;
    }

    void add(const Brush& brush)
    {
        const Home& home = homeOf(brush.owner);
        if (home.isPoint) {
            return;
        }
        if (home.isTrigger) {
            home.entity->brushes.push_back(m_brushes.inTexture(brush.shape, game().triggerTexture));
            return;
        }
        QuakeEntity& entity = entityFor(brush, *home.entity);
        if (m_map.roleOf(brush) == Role::WorldPart && (brush.contents & contents::solid) != 0 &&
            brush.shape.solid() != nullptr && !m_map.isOmitted(brush) && m_map.brush(brush.id) != nullptr) {
            m_staticBrushes.emplace(brush.id, &entity);
        }
        Brush unturned = brush;
        if (const Entity* owner = game().hasRotations ? m_map.entity(brush.owner) : nullptr) {
            unturned.shape = rotated(brush.shape, *owner, true).value_or(brush.shape);
        }
        QuakeBrush& written = entity.brushes.emplace_back(m_brushes.written(unturned, fillingIn(entity), home.shift));
        if (written.hasEquations && &entity != &m_written.front()) {
            const Vec3 origin = parseVector(entity.value("origin")).value_or(Vec3{0});
            for (QuakeFace& face : written.faces) {
                face.points = {face.points[0] - origin, face.points[1] - origin, face.points[2] - origin};
            }
        }
    }

    const Map& m_map;
    QuakeBrushes& m_brushes;
    Losses& m_losses;
    TrenchBroomGroups m_groups;
    std::deque<QuakeEntity> m_written;
    std::map<Id, Home> m_homes;
    std::map<std::pair<Id, std::string_view>, QuakeEntity*> m_made;
    std::map<const QuakeEntity*, Filling> m_fillings;
    std::set<QuakeEntity*> m_drawnFrom;
    /// The solid brushes of the static world, with the entities that they are written in.
    std::map<Id, const QuakeEntity*> m_staticBrushes;
};

std::string textOf(std::span<const QuakeEntity> entities, bool doom3, const Progress& progress)
{
    std::string text;
    for (std::size_t number = 0; number < entities.size(); ++number) {
        progress.pass(shareOf(number, entities.size()));
        text += quakeTextOf(entities[number], number, doom3);
    }
    return text;
}

/// TrenchBroom opens a map with these lines without asking what it is.
std::string headerOf(const QuakeDialect& dialect, ContentsIn language)
{
    if (dialect.version > 0) {
        return "Version " + std::to_string(dialect.version) + "\n";
    }
    if (dialect.game.empty()) {
        return {};
    }
    const bool valve = dialect.faces == Faces::Valve;
    std::string format = valve ? "Valve" : (dialect.numbers == 1 ? "Hexen2" : "Standard");
    if (dialect.game == "Daikatana" && !valve) {
        format = dialect.game;
    } else if (language == ContentsIn::Quake2Bits) {
        format = valve ? "Quake2 (Valve)" : "Quake2";
    } else if (language != ContentsIn::QuakeNames) {
        format = valve ? "Quake3 (Valve)" : (dialect.faces == Faces::Standard ? "Quake3 (legacy)" : "Quake3");
    }
    return "// Game: " + dialect.game + "\n// Format: " + format + "\n";
}

/// The WADs that the key names stay as their author wrote them.
void addWads(const Map& map, const fs::path& folder, QuakeEntity& world)
{
    for (const fs::path& source : map.textureFolders()) {
        std::string wads(world.value("wad"));
        std::string named = "/" + lowerCase(wads) + ";";
        std::erase(named, ' ');
        std::ranges::replace_if(named, [](char letter) { return letter == '\\' || letter == ';'; }, '/');
        std::string name = lowerCase(source.filename().string());
        std::erase(name, ' ');
        if (isWad(source) && !named.contains("/" + name + "/")) {
            wads += wads.empty() || wads.ends_with(';') ? "" : ";";
            world.set("wad", wads + pathFrom(folder, source));
        }
    }
}

void addDaylight(const Look& look, QuakeEntity& world)
{
    const auto setLight = [&](const std::string& key, Color color) {
        const Vec3 parts{color.red, color.green, color.blue};
        world.set(key, readable(largestComponent(parts) / 255 * importRules().lights.fullValue, 0));
        if (parts != Vec3{0}) {
            world.set(key + "_color", numbersText(glm::round(parts * 255.0 / largestComponent(parts))));
        }
    };
    if (look.ambient) {
        setLight("_minlight", *look.ambient);
    }
    if (look.sun) {
        setLight("_sunlight", look.sun->color);
        // `_sun_mangle` is the direction in which the sunlight travels.
        world.set("_sun_mangle", numbersText(rounded(Vec3{wrapDegrees(look.sun->yaw - 90), -look.sun->pitch, 0})));
    }
}

void noteMapLosses(const Map& map, const GameProfile& game, ContentsIn language, Losses& losses)
{
    const PlayerSettings own = playerFor(game, map);
    if (const PlayerSettings& given = map.playerSettings(); given.values() != own.values() &&
                                                            given != PlayerSettings(own.preset()) &&
                                                            given != PlayerSettings().withPreset(own.preset())) {
        losses.note("The player's settings are left out; the player of " + std::string(game.title) + " is " +
                    readable(own.values().box().size().y) + " units tall and climbs steps of " +
                    readable(own.values().stepHeight) + ", and nothing is rescaled");
    }
    if (const GameProfile* former = map.worldspawn() != nullptr ? gameNamed(GameClues(map).guess().name) : &game;
        former != &game) {
        losses.note("The map was imported as one of " + std::string(former->title) +
                    "; its classes, flags and spawns are not translated, and " + std::string(game.title) +
                    " reads them by its own rules");
    }
    if (!map.routes.empty()) {
        losses.note("Routes are left out");
    }
    if (!map.look().sky.empty() || !map.look().avatar.empty()) {
        losses.note("The choice of sky and avatar is left out");
    }
    if (map.look().fog || map.look().skyLight || !map.look().glow.empty()) {
        losses.note("The fog, the sky light and the glow of materials are left out");
    }
    if (!map.look().music.empty()) {
        losses.note("The music is left out");
    }
    // An imported map without texture sources uses the textures of its game, so none is missing.
    if (language != ContentsIn::QuakeNames || (map.worldspawn() != nullptr && map.textureFolders().empty())) {
        return;
    }
    const MaterialLibrary library(map);
    for (const std::string& name : materialsInUse(map)) {
        if (const MaterialLibrary::Entry* entry = library.find(name); entry != nullptr && !isWad(entry->source)) {
            losses.note("A .map holds no images, and Quake's compiler reads only WADs, which these are not in",
                        inQuotes(name));
        }
    }
}

} // namespace

std::string writeQuakeMap(const Map& map, const fs::path& folder, Losses& losses, const Progress& progress)
{
    const QuakeDialect kept = QuakeDialect::of(map);
    QuakeBrushes brushes(map, map, kept, losses);
    Exporter exporter(map, brushes, losses);
    std::vector<QuakeEntity> entities = exporter.run(progress.stage(0, 0.5));
    exporter.noteFlushFacesOutOfOrder();
    const QuakeDialect& dialect = brushes.dialect();
    QuakeEntity& world = entities.front();
    if (dialect.faces != kept.faces) {
        losses.note("Standard faces cannot hold a sheared texture, so the map is written as Valve 220");
    }
    if (dialect.faces == Faces::Valve && (map.worldspawn() == nullptr || dialect.faces != kept.faces)) {
        world.set("mapversion", "220");
    }
    addWads(map, folder, world);
    addDaylight(map.look(), world);
    for (QuakeEntity& entity : entities) {
        const std::string key(
            entityClassNamed(entity.value(entity.has(ownClassKey) ? ownClassKey : "classname")).fileKey());
        if (!key.empty() && entity.has(key)) {
            entity.set(key, pathFrom(folder, entity.value(key)));
        }
    }
    noteMapLosses(map, brushes.rules().game(), brushes.language(), losses);
    const std::string text = headerOf(dialect, brushes.language()) +
                             textOf(entities, dialect.faces == Faces::BrushDef3, progress.stage(0.5, 1));
    return dialect.singleBytes ? inSingleBytes(text) : text;
}

std::string writeQuakeClipping(const Map& objects, const Map& source)
{
    QuakeDialect dialect = QuakeDialect::of(source);
    // TrenchBroom reads no texture matrices.
    dialect.faces = dialect.faces == Faces::Standard ? Faces::Standard : Faces::Valve;
    Losses unheeded;
    QuakeBrushes brushes(objects, source, dialect, unheeded);
    return textOf(Exporter(objects, brushes, unheeded).run({}), false, {});
}

} // namespace brushwalk
