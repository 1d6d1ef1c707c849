#include "editor/formats/genesis/GenesisImport.h"

#include "editor/formats/genesis/GenesisCarving.h"
#include "editor/formats/genesis/GenesisMotion.h"
#include "editor/formats/quake/QuakeLexer.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/geometry/Pose.h"
#include "runtime/map/Properties.h"
#include "runtime/map/RepeatedKeys.h"

#include <sstream>

namespace brushwalk {
namespace {

using namespace genesis;

/// It stands in for the light that the original compiler bounced around.
constexpr Color ambient{85, 85, 90};
constexpr double usualLight = 150;
/// The value of `light` that shows a nearby texture at full brightness.
constexpr double fullStrength = 250;
constexpr double brightest = 1.6;
/// Direct light reaches as many units as its `light` value, but bounced light goes further.
constexpr double rangePerLight = 1.5;
constexpr double goalMargin = 8;

bool isOfClass(const StoredEntity& entity, std::string_view className)
{
    return equalIgnoringCase(entity.value("classname"), className);
}

std::optional<Cue> cueOf(const StoredEntity& entity)
{
    for (const auto& [className, cue] :
         {std::pair("Door", Cue::PlayerIsNear), {"MovingPlat", Cue::StoodOn}, {"ModelController", Cue::Always}}) {
        if (isOfClass(entity, className)) {
            return cue;
        }
    }
    return std::nullopt;
}

/// The light's colour, scaled so that its largest channel is 255, as the original compiler does.
Vec3 hueOf(const StoredEntity& light)
{
    std::istringstream text{std::string(light.value("color"))};
    text.imbue(std::locale::classic());
    Vec3 color{0};
    text >> color.x >> color.y >> color.z;
    color = glm::clamp(color, 0.0, 255.0);
    return largestComponent(color) >= 1 ? glm::round(color * 255.0 / largestComponent(color)) : Vec3{255};
}

double strengthOf(const StoredEntity& light)
{
    return std::clamp(parseNumber(light.value("light")).value_or(usualLight), 0.0, 8192.0);
}

/// Copies all keys but those that became the class, name and position. A key that our class would misread is renamed.
void keepKeys(const StoredEntity& source, Entity& entity)
{
    std::vector<std::string_view> ours{"target"};
    std::ranges::transform(entity.definition().keys, std::back_inserter(ours), &PropertyKey::name);
    // These came later. Renaming a key for them would change the level's fingerprint, and a light misreads no text.
    if (entity.className == "light") {
        std::erase_if(ours, [](std::string_view key) {
            return key == "size" || key == "cone" || key == "pitch" || key == "enabled";
        });
    }
    std::vector<std::pair<std::string, std::string>> kept;
    for (const auto& [key, value] : source.keys) {
        const std::string lower = lowerCase(key);
        if (lower != "classname" && lower != "origin" && key != "%name%") {
            const bool clashes = entity.definition().keys.empty() ? key == "target" : !nearestName(key, ours).empty();
            kept.emplace_back(clashes ? "genesis_" + key : key, value);
            entity.properties.setJson(kept.back().first, toJson(value));
        }
    }
    setEarlierValues(entity, earlierValuesIn(kept));
}

/// `keys` must be in lower case.
StoredEntity without(StoredEntity entity, std::initializer_list<std::string_view> keys)
{
    std::erase_if(entity.keys, [&](const auto& each) { return std::ranges::count(keys, lowerCase(each.first)) > 0; });
    return entity;
}

void makeLight(const StoredEntity& source, Entity& entity)
{
    const double strength = strengthOf(source);
    entity.className = "light";
    entity.properties.setJson("color", toJson(hueOf(source)));
    entity.properties.setJson("brightness",
                              toJson(std::min(std::round(strength / fullStrength * 100) / 100, brightest)));
    entity.properties.setJson("range", toJson(std::max(strength * rangePerLight, 1.0)));
    keepKeys(without(source, {"light", "color"}), entity);
    // `arc` is half of the cone. Unturned it points along +X, and `angles` turn it about Z, Y and X in turn.
    if (const double arc = parseNumber(source.value("arc")).value_or(0); arc > 0 && isOfClass(source, "spotlight")) {
        std::istringstream text{std::string(source.value("angles"))};
        text.imbue(std::locale::classic());
        Vec3 angles{0};
        text >> angles.x >> angles.y >> angles.z;
        angles = glm::clamp(angles, -1e6, 1e6);
        const Vec3 way = turnAbout({1, 0, 0}, angles.x) * turnAbout(worldUp, angles.y) *
                         turnAbout({0, 0, 1}, angles.z) * Vec3{1, 0, 0};
        entity.yaw = std::round(yawOf(way)) + 0.0;
        entity.properties.setJson("cone", toJson(std::min(2 * arc, 360.0)));
        entity.properties.setJson("pitch", toJson(std::round(atan2Degrees(way.y, glm::length(horizontal(way)))) + 0.0));
    }
}

class GenesisImporter {
public:
    GenesisImporter(StoredLevel level, const std::filesystem::path& file)
        : m_level(std::move(level)), m_file(file.string())
    {
        m_loaded.map.folder = folderOf(file);
        for (const StoredModel& model : m_level.models) {
            if (model.id != 0) {
                m_models.emplace(model.id, &model);
            }
        }
        for (const StoredEntity& entity : m_level.entities) {
            m_users[lowerCase(entity.value("model"))].push_back(&entity);
        }
    }

    LoadedMap run(const Progress& progress)
    {
        addLayers();
        carve(progress);
        for (const auto& [id, pieces] : m_carver.pieces) {
            if (const auto model = m_models.find(id); model != m_models.end() && !pieces.empty()) {
                addModel(*model->second, pieces);
            } else {
                std::ranges::for_each(pieces, [&](const Piece& piece) { addBrush(piece, layerOf(piece.group)); });
            }
        }
        // The first spawn is where play starts.
        std::vector<const StoredEntity*> entities;
        std::ranges::for_each(m_level.entities, [&](const StoredEntity& entity) { entities.push_back(&entity); });
        std::ranges::stable_partition(entities, [](const auto* entity) { return isOfClass(*entity, "PlayerStart"); });
        for (const StoredEntity* entity : entities) {
            if (!m_absorbed.contains(entity) && !isOfClass(*entity, "Camera")) {
                addPoint(*entity);
            }
        }
        m_objects.look = look();
        m_loaded.map.apply(m_objects);
        return std::move(m_loaded);
    }

private:
    void warn(int line, std::string what) { m_loaded.warnings.push_back({m_file, line, std::move(what)}); }

    /// A group of the original editor is shown, hidden and locked as one, but not selected as one.
    void addLayers()
    {
        for (const StoredGroup& group : m_level.groups) {
            if (group.id != 0 && !m_layers.contains(group.id)) {
                Entity layer{m_loaded.map.newIdentity(), "layer", group.name};
                layer.omitted = m_level.suppressesHidden && m_level.hidesGroups && !group.visible;
                m_layers[group.id] = layer.id;
                m_objects.put(std::move(layer));
            }
        }
    }

    Id layerOf(int group) const { return m_layers.contains(group) ? m_layers.at(group) : noId; }

    void carve(const Progress& progress)
    {
        for (std::size_t index = 0; index < m_level.brushes.size(); ++index) {
            progress.pass(shareOf(index, m_level.brushes.size()));
            const StoredBrush& brush = m_level.brushes[index];
            if (m_level.suppressesHidden && brush.has(brushFlag::hidden)) {
                warn(brush.line, "the brush " + inQuotes(brush.name) + " is hidden and suppressed; it is left out");
            } else {
                m_carver.add(brush, m_models.contains(brush.model) ? shownPoseOf(*m_models.at(brush.model)) : Pose{});
            }
        }
        m_carver.dropDuplicates();
        for (const Problem& warning : m_carver.warnings) {
            warn(warning.line, warning.what);
        }
    }

    void addBrush(const Piece& piece, Id owner)
    {
        m_objects.put(Brush{m_loaded.map.newIdentity(), owner, piece.shape, piece.contents});
    }

    template <typename Suits>
    const StoredEntity* userOf(const StoredModel& model, const Suits& suits) const
    {
        const auto users = model.name.empty() ? m_users.end() : m_users.find(lowerCase(model.name));
        if (users == m_users.end()) {
            return nullptr;
        }
        const auto found = std::ranges::find_if(users->second, [&](const auto* user) { return bool(suits(*user)); });
        return found == users->second.end() ? nullptr : *found;
    }

    void setInMotion(Entity& entity, const StoredModel& model, const Bounds& drawn)
    {
        const StoredEntity* const driver = userOf(model, cueOf);
        const std::optional<Mover> mover =
            driver != nullptr ? moverOf(model, cueOf(*driver).value_or(Cue::Always), drawn) : std::nullopt;
        if (!mover) {
            return;
        }
        Result<Entity> moving = entity;
        moving->className = mover->className;
        for (const auto& [key, json] : mover->properties.entries()) {
            moving = moving ? withProperty(*moving, key, json) : moving;
        }
        if (!moving) {
            warn(model.line, "the model " + inQuotes(model.name) + " stands still: " + moving.error().what);
            return;
        }
        if (mover->losesTurns) {
            warn(model.line, "the model " + inQuotes(model.name) + " turns about several axes; only one is kept");
        }
        entity = *moving;
        keepKeys(without(*driver, {"model"}), entity);
        m_absorbed.insert(driver);
    }

    void addModel(const StoredModel& model, const std::vector<Piece>& pieces)
    {
        Bounds drawn = Bounds::none();
        std::ranges::for_each(pieces, [&](const Piece& piece) { drawn.include(piece.shape.solid()->bounds()); });
        Entity entity{m_loaded.map.newIdentity(), "func_wall", model.name};
        entity.parent = layerOf(pieces.front().group);
        setInMotion(entity, model, drawn);
        // Such a model only keeps the game's bots out of a place.
        entity.omitted = userOf(model, [](const auto& user) { return isOfClass(user, "BlockActor"); }) != nullptr;
        for (const Piece& piece : pieces) {
            addBrush(piece, entity.id);
        }
        if (const auto* exit = userOf(model, [](const auto& user) { return isOfClass(user, "ChangeLevel"); })) {
            Entity goal{m_loaded.map.newIdentity(), "goal", std::string(exit->value("%name%"))};
            goal.parent = entity.parent;
            keepKeys(without(*exit, {"model"}), goal);
            if (const std::string next(exit->value("LevelName")); !next.empty()) {
                goal.properties.setJson("message", toJson("The way to " + next));
            }
            addBrush({BrushShape::box(drawn.grown(goalMargin)), contents::solid}, goal.id);
            m_objects.put(std::move(goal));
            m_absorbed.insert(exit);
        }
        m_objects.put(std::move(entity));
    }

    void addPoint(const StoredEntity& source)
    {
        Entity entity{m_loaded.map.newIdentity(), std::string(source.value("classname")),
                      std::string(source.value("%name%"))};
        entity.parent = layerOf(source.group);
        if (Bounds::world().contains(source.origin)) {
            entity.position = source.origin;
        } else {
            warn(source.line, "the origin of " + inQuotes(entity.name) + " is outside the world");
        }
        if (cueOf(source)) {
            warn(source.line, "the " + entity.className + " " + inQuotes(entity.name) + " does nothing: its model " +
                                  inQuotes(source.value("model")) + " is missing, has no motion or is used already");
        }
        if (isOfClass(source, "light") || isOfClass(source, "spotlight")) {
            makeLight(source, entity);
        } else {
            if (isOfClass(source, "PlayerStart") || isOfClass(source, "DeathMatchStart")) {
                entity.className = "spawn";
            } else if (isOfClass(source, "ChangeLevel")) {
                entity.className = "goal";
            } else if (!entity.definition().name.empty() || !classMistakenFor(entity.className).empty()) {
                entity.className = "genesis_" + entity.className;
            }
            keepKeys(source, entity);
        }
        m_objects.put(std::move(entity));
    }

    Look look()
    {
        Look look{.ambient = ambient, .sun = Sun{.color = {}}};
        for (const StoredEntity& entity : m_level.entities) {
            if (isOfClass(entity, "SunLight")) {
                const glm::u8vec3 color(hueOf(entity) * std::min(strengthOf(entity) / fullStrength, 0.8));
                look.sun = Sun{.color = {color.x, color.y, color.z}};
            }
        }
        if (!std::ranges::all_of(m_level.sky, &std::string::empty)) {
            look.sky = m_level.sky;
        }
        if (const auto library = findFile(m_level.textureLibrary, m_loaded.map.folder)) {
            look.textures.push_back(*library);
        } else if (!m_level.textureLibrary.empty()) {
            warn(0,
                 "the texture library " + inQuotes(m_level.textureLibrary) + " was not found; put it beside the level");
        }
        return look;
    }

    StoredLevel m_level;
    std::string m_file;
    std::map<int, const StoredModel*> m_models;
    /// By the name of the model that they use, in lower case.
    std::map<std::string, std::vector<const StoredEntity*>> m_users;
    /// The entities that have been merged with their model into one entity.
    std::set<const StoredEntity*> m_absorbed;
    std::map<int, Id> m_layers;
    Carver m_carver;
    LoadedMap m_loaded;
    MapChange m_objects;
};

} // namespace

Result<LoadedMap> importGenesisLevel(std::string_view text, const std::filesystem::path& file, const Progress& progress)
{
    return readingFile(file.string(), [&] {
        return GenesisImporter(parseLevel(text, progress.stage(0, 0.2)), file).run(progress.stage(0.2, 1));
    });
}

} // namespace brushwalk
