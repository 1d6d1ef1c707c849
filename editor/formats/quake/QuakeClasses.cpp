#include "editor/formats/quake/QuakeClasses.h"

#include "editor/formats/quake/QuakeLights.h"
#include "editor/formats/quake/QuakeText.h"
#include "editor/formats/quake/QuakeValues.h"
#include "editor/modelling/Facing.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/geometry/Angles.h"
#include "runtime/map/Lights.h"
#include "runtime/map/Properties.h"
#include "runtime/map/RepeatedKeys.h"
#include "runtime/map/Text.h"

#include <utility>

namespace brushwalk {
namespace {

/// Quake takes a key that is 0 for absent, and gives it its default.
constexpr double nearlyZero = 0.001;

namespace doorFlag {
constexpr int reversed = 2;
constexpr int notLinked = 4;
constexpr int toggles = 32;
constexpr int aboutX = 64;
constexpr int aboutY = 128;
} // namespace doorFlag

/// Writes the earlier values of a repeated key before its last value.
void addEarlierValues(const Entity& entity, QuakeEntity& written)
{
    EarlierValues earlier = earlierValuesOf(entity);
    if (earlier.empty()) {
        return;
    }
    // TrenchBroom takes a key's first value, which would hide a move or a turn.
    for (const auto& [key, imported] : {std::pair("origin", asWritten::origin), std::pair("angle", asWritten::angle)}) {
        if (const std::optional<std::string> text = entity.unknownKeys.text(imported);
            text && *text != written.value(key)) {
            earlier.erase(key);
        }
    }
    for (auto& [key, last] : std::exchange(written.keys, {})) {
        for (std::string& value : earlier[key]) {
            written.keys.emplace_back(key, std::move(value));
        }
        written.keys.emplace_back(std::move(key), std::move(last));
    }
}

/// Whether its yaw has to be written, since no key that it has kept says the same.
bool needsAngle(const Entity& entity, const QuakeEntity& written)
{
    if (hasYaw(entity)) {
        const double turn = wrapDegrees(entity.yaw - yawFrom(written.value("angle"), written.value("angles")));
        return entity.unknownKeys.contains(asWritten::angle) || std::abs(turn) > 1e-6;
    }
    return entity.position && entity.yaw != 0 && entity.definition().form == Form::Imported &&
           !entity.definition().name.starts_with("light") && !hasFacingKey(entity);
}

QuakeEntity asItIs(const Entity& entity, Losses& losses)
{
    QuakeEntity written;
    if (!entity.className.empty()) {
        written.set("classname", entity.className);
    }
    for (const KeyValues::Entry& property : entity.properties.entries()) {
        if (property.key != "classname") {
            written.keys.emplace_back(property.key, textOfProperty(entity, property));
        }
    }
    if (!entity.name.empty() && !entity.isContainer()) {
        if (const std::string_view typed = written.value("targetname"); !typed.empty() && typed != entity.name) {
            losses.note(R"(An entity's name takes the place of its "targetname")", entity);
        }
        written.set("targetname", entity.name);
    }
    // An origin that could not be read is still among the properties.
    if (const bool placed = entity.position || entity.role() == Role::Spawn;
        placed && !(written.has("origin") && originText(entity) == "0 0 0")) {
        written.set("origin", originText(entity));
    }
    if (needsAngle(entity, written)) {
        written.set("angle", angleText(entity));
    }
    addEarlierValues(entity, written);
    if (!std::ranges::all_of(written.keys, [](const auto& key) { return fitsQuakeText(key.first + key.second); })) {
        losses.note("A value cannot hold a line break, which is written as \\n", entity);
    }
    return written;
}

/// One entity of ours on its way to a class of Quake's.
class Translation {
public:
    Translation(const PartSource& source, ContentsIn language, Losses& losses, QuakeStandIn& result)
        : m_source(source), m_entity(source.entity), m_drawn(source.begin(Part::Kind::Fixture).drawn),
          m_given(m_entity, m_drawn.size()), m_language(language), m_losses(losses), m_result(result),
          m_keys(result.entity)
    {
    }

    void run()
    {
        static const std::map<std::string_view, void (Translation::*)()> byClass{
            {"spawn", &Translation::spawn},
            {"light", &Translation::light},
            {"door", &Translation::door},
            {"button", &Translation::button},
            {"platform", &Translation::platform},
            {"trigger", &Translation::trigger},
            {"teleporter", &Translation::teleporter},
            {"destination", &Translation::destination},
            {"push", &Translation::push},
            {"kill", &Translation::kill},
            {"counter", &Translation::counter},
            {"relay", &Translation::relay},
            {"goal", &Translation::goal}};
        const EntityClass& definition = m_entity.definition();
        m_result.isTrigger = definition.role == Role::Volume;
        const auto found = byClass.find(definition.name);
        if (found == byClass.end()) {
            lose("Quake has no class for these, which keep their own names and do nothing in the game");
            return;
        }
        for (const PropertyKey& key : definition.keys) {
            m_keys.erase(key.name);
        }
        (this->*found->second)();
        if (!m_given.needs().empty()) {
            lose(R"(Quake has no key for "needs", so these are not locked in the game)");
        }
        if (definition.key("enabled") != nullptr && !m_given.isOn("enabled")) {
            lose(R"(Quake has no key for "enabled", so these start switched on)");
        }
    }

private:
    void lose(const std::string& what) { m_losses.note(what, m_entity); }
    void become(std::string className) { m_keys.set("classname", std::move(className)); }
    void setNumber(std::string_view key, double number)
    {
        m_keys.set(key, readable(std::abs(number) < nearlyZero ? nearlyZero : number, 4));
    }
    void setOrigin(const Vec3& point) { m_keys.set("origin", numbersText(rounded(toQuakeAxes(point)))); }

    /// Copies the keys that mean the same in Quake, where they are set.
    void carry(std::initializer_list<std::string_view> names)
    {
        for (const std::string_view name : names) {
            if (name == "delay" && m_given.number(name) != 0) {
                setNumber(name, m_given.number(name));
            } else if (name != "delay" && !m_given.text(name).empty()) {
                m_keys.set(name, m_given.text(name));
            }
        }
    }

    void loseIfGiven(std::initializer_list<std::string_view> names)
    {
        for (const std::string_view name : names) {
            if (m_entity.properties.contains(name) && m_given.matters(*m_entity.definition().key(name))) {
                lose("Quake has no key for " + inQuotes(name));
            }
        }
    }

    void setDirection(const Vec3& way)
    {
        if (horizontal(way) == Vec3{0}) {
            m_keys.set("angle", way.y < 0 ? "-2" : "-1");
            return;
        }
        // A trigger takes 0 for no direction.
        const double turn = wrapDegrees(yawOf(way) + 90);
        const std::string yaw = readable(turn > 0 ? turn : turn + 360, 6);
        if (way.y == 0) {
            m_keys.set("angle", yaw);
        } else {
            m_keys.set("angles", readable(-atan2Degrees(way.y, glm::length(horizontal(way))), 6) + " " + yaw + " 0");
        }
    }

    /// Quake moves a brush by its own size less the lip.
    void setSlide()
    {
        const Vec3 move = m_given.vector("move");
        const Vec3 way = move == Vec3{0} ? worldUp : glm::normalize(move);
        setDirection(way);
        setNumber("lip", glm::dot(glm::abs(way), m_drawn.size()) - glm::length(move));
        setNumber("speed", m_given.number("speed"));
    }

    void setCrushing()
    {
        if (m_given.text("blocked") == "crush") {
            m_keys.set("dmg", "1000");
        }
    }

    /// Our Z is Quake's -Y, so a turn about it changes its sense.
    int turningFlags(double amount, int aboutX, int aboutY) const
    {
        const std::string axis = m_given.text("axis");
        return (axis == "x" ? aboutX : (axis == "z" ? aboutY : 0)) |
               ((amount < 0) != (axis == "z") ? doorFlag::reversed : 0);
    }

    void needsLaterGame()
    {
        if (m_language == ContentsIn::QuakeNames) {
            lose("Quake itself has nothing that turns, so these have Quake 2's classes");
        }
    }

    void spawn() { become("info_player_start"); }

    void light()
    {
        // A brightness of 1 becomes `quakeFullLight`, which shows a texture at full brightness.
        const PointLight shining = lightOf(m_entity).value_or(PointLight{.color = Vec3{nearlyZero}, .range = 1});
        const double strongest = largestComponent(shining.color);
        const Vec3 hue = shining.color / strongest;
        setNumber("light", strongest * quakeFullLight);
        setNumber("wait", strongest * quakeFullLight / shining.range);
        m_keys.set("_color", readable(hue.x, 3) + " " + readable(hue.y, 3) + " " + readable(hue.z, 3));
        // Quake's compilers make any light with a `targetname` switchable.
        m_keys.erase("targetname");
    }

    void door()
    {
        int flags = doorFlag::notLinked | (m_given.isOn("toggle") ? doorFlag::toggles : 0);
        if (m_given.text("motion") == "swing") {
            become("func_door_rotating");
            needsLaterGame();
            setOrigin(m_drawn.center() + m_given.vector("hinge"));
            setNumber("distance", std::abs(m_given.number("angle")));
            setNumber("speed", m_given.number("turnSpeed"));
            flags |= turningFlags(m_given.number("angle"), doorFlag::aboutX, doorFlag::aboutY);
        } else {
            become("func_door");
            m_keys.erase("origin");
            setSlide();
        }
        m_keys.set("spawnflags", toJson(flags));
        setNumber("wait", m_given.number("wait"));
        setCrushing();
        carry({"target", "delay"});
        loseIfGiven({"range", "bothWays"});
        // A door with a name opens only when it is fired, and one without only when the player is near.
        const std::string opens = m_given.text("opens");
        const bool isFired = m_source.names.isTargeted(m_entity.name);
        if (!isFired && opens != "fired") {
            m_keys.erase("targetname");
        } else if (m_entity.name.empty()) {
            m_keys.set("targetname", "door" + toJson(m_entity.id));
        }
        if (opens == "use" || (opens == "near" && isFired)) {
            lose("Quake has no use key, and a door opens either when fired or when the player is near");
        }
    }

    void button()
    {
        become("func_button");
        m_keys.erase("origin");
        setSlide();
        setNumber("wait", m_given.number("wait"));
        carry({"target", "delay", "message"});
        if (m_given.text("pressedBy") == "use") {
            lose("Quake has no use key, so these are pressed by touch");
        }
    }

    void platform()
    {
        std::vector<Vec3> path = m_given.path("path");
        if (const Vec3 move = m_given.vector("move"); path.empty() && move != Vec3{0}) {
            path.push_back(move);
        }
        const std::string runs = m_given.text("runs");
        const double spin = m_given.number("spin");
        m_keys.erase("origin");
        if (runs != "fired") {
            m_keys.erase("targetname");
        }
        setCrushing();
        if (path.empty() && spin == 0) {
            become("func_wall");
        } else if (path.empty()) {
            constexpr int startsOn = 1;
            become("func_rotating");
            needsLaterGame();
            setOrigin(m_drawn.center());
            setNumber("speed", std::abs(spin));
            m_keys.set("spawnflags", toJson(turningFlags(spin, 4, 8) | (runs == "fired" ? 0 : startsOn)));
        } else if (runs == "ridden" && path.size() == 1 && horizontal(path[0]) == Vec3{0} && path[0].y > 0) {
            become("func_plat");
            m_result.shift = path[0];
            setNumber("height", path[0].y);
            setNumber("speed", m_given.number("speed"));
            loseIfGiven({"wait"});
        } else {
            train(path);
            if (runs == "ridden") {
                lose("Quake's lifts go only straight up, so these run all the time");
            }
        }
        if (!path.empty() && spin != 0) {
            lose("Quake has nothing that both travels and spins, so these only travel");
        }
    }

    void train(std::vector<Vec3> path)
    {
        for (auto index = std::ssize(path) - 2; !m_given.isOn("loop") && index >= 0; --index) {
            path.push_back(Vec3(path[index]));
        }
        path.insert(path.begin(), Vec3{0});
        const auto nameOf = [&](std::size_t index) {
            return "path" + toJson(m_entity.id) + "_" + toJson(index % path.size());
        };
        become("func_train");
        setNumber("speed", m_given.number("speed"));
        m_keys.set("target", nameOf(0));
        const Vec3 lowestCorner{m_drawn.min.x, m_drawn.min.y, m_drawn.max.z};
        for (std::size_t index = 0; index < path.size(); ++index) {
            m_result.companions.push_back(
                {.keys = {{"classname", "path_corner"},
                          {"origin", numbersText(rounded(toQuakeAxes(lowestCorner + path[index])))},
                          {"targetname", nameOf(index)},
                          {"target", nameOf(index + 1)},
                          {"wait", readable(m_given.number("wait"), 4)}}});
        }
    }

    void trigger()
    {
        become(m_given.isOn("once") ? "trigger_once" : "trigger_multiple");
        carry({"target", "delay", "message"});
        if (!m_given.isOn("once") && m_given.number("wait") > 0) {
            setNumber("wait", m_given.number("wait"));
        }
    }

    void counter()
    {
        become("trigger_counter");
        setNumber("count", m_given.number("count"));
        carry({"target", "delay", "message"});
    }

    void relay()
    {
        become(m_given.isOn("once") ? "trigger_counter" : "trigger_relay");
        if (m_given.isOn("once")) {
            // Flag 1 keeps a counter from announcing itself.
            m_keys.set("count", "1");
            m_keys.set("spawnflags", "1");
        }
        carry({"target", "delay", "message"});
    }

    void teleporter()
    {
        become("trigger_teleport");
        // With a `targetname` the entity would wait to be fired.
        m_keys.erase("targetname");
        carry({"target"});
        loseIfGiven({"exitSpeed"});
    }

    /// The game lifts the player's origin, which is 24 above the feet, by so much over a destination.
    void destination()
    {
        const bool quake = m_language == ContentsIn::QuakeNames;
        become(quake ? "info_teleport_destination" : "misc_teleporter_dest");
        setOrigin(m_entity.origin() + worldUp * (24.0 - (quake ? 27 : 10)));
    }

    void push()
    {
        const Vec3 velocity = ownPart(m_source)->velocity;
        become("trigger_push");
        setDirection(velocity);
        setNumber("speed", glm::length(velocity) / 10);
        if (gameOf(m_language) == QuakeGame::Quake3) {
            carry({"target"});
        }
    }

    void kill()
    {
        become("trigger_hurt");
        m_keys.set("dmg", "1000");
    }

    void goal()
    {
        become("trigger_changelevel");
        if (!m_keys.has("map")) {
            const std::string next = std::filesystem::path(m_given.text("next")).stem().string();
            m_keys.set("map", next.empty() ? "start" : next);
        }
        m_keys.erase("origin");
        m_result.volume = m_source.map.markerBounds(m_entity);
        carry({"target"});
        if (!ownPart(m_source)->isExit) {
            lose("A goal becomes an exit, which ends the level");
        }
    }

    const PartSource& m_source;
    const Entity& m_entity;
    Bounds m_drawn;
    Properties m_given;
    ContentsIn m_language;
    Losses& m_losses;
    QuakeStandIn& m_result;
    QuakeEntity& m_keys;
};

} // namespace

QuakeStandIn QuakeClasses::standInFor(const Entity& entity) const
{
    QuakeStandIn result{asItIs(entity, m_losses)};
    const EntityClass& definition = entity.definition();
    const bool isOurs = definition.name == "light"
                            ? !isImportedLight(m_map, entity)
                            : definition.form != Form::Imported && !entity.isContainer() &&
                                  entity.unknownKeys.text(asWritten::className) != entity.className;
    if (!Properties(entity).connections().empty()) {
        m_losses.note("Quake has no connections, so these do nothing in the game", entity);
    }
    if (isOurs) {
        const PartSource source{m_map, m_names, entity};
        Translation(source, m_language, m_losses, result).run();
        for (const KeyValues::Entry& property : entity.properties.entries()) {
            if (definition.key(property.key) == nullptr && property.key != "targetname" &&
                result.entity.value(property.key) != textOfProperty(entity, property)) {
                m_losses.note("The key " + inQuotes(property.key) +
                                  " is overwritten to match the entity's behaviour in Brushwalk",
                              entity);
            }
        }
    }
    return result;
}

} // namespace brushwalk
