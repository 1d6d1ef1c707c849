#include "editor/formats/quake/ClassTranslation.h"

#include "editor/formats/quake/QuakeValues.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/geometry/Angles.h"
#include "runtime/map/ImportRules.h"
#include "runtime/map/Text.h"
#include "runtime/parts/games/GameChange.h"

namespace brushwalk {
namespace {

/// The games take a key that is 0 for absent, and give it its default.
constexpr double nearlyZero = 0.001;

} // namespace

void translate(const PartSource& source, const GameProfile& game, Losses& losses, QuakeStandIn& result)
{
    ClassTranslation(source, game, losses, result).run();
}

ClassTranslation::ClassTranslation(const PartSource& source, const GameProfile& game, Losses& losses,
                                   QuakeStandIn& result)
    : m_source(source), m_entity(source.entity), m_drawn(source.begin(Part::Kind::Fixture).drawn),
      m_given(m_entity, m_drawn.size()), m_game(game), m_losses(losses), m_result(result), m_keys(result.entity)
{
}

void ClassTranslation::run()
{
    using Self = ClassTranslation;
    static const std::map<std::string_view, void (Self::*)()> byClass{{"spawn", &Self::spawn},
                                                                      {"light", &Self::light},
                                                                      {"door", &Self::door},
                                                                      {"button", &Self::button},
                                                                      {"platform", &Self::platform},
                                                                      {"trigger", &Self::trigger},
                                                                      {"teleporter", &Self::teleporter},
                                                                      {"destination", &Self::destination},
                                                                      {"push", &Self::push},
                                                                      {"kill", &Self::kill},
                                                                      {"counter", &Self::counter},
                                                                      {"relay", &Self::relay},
                                                                      {"goal", &Self::goal}};
    const EntityClass& definition = m_entity.definition();
    m_result.isTrigger = definition.role == Role::Volume;
    const QuakeEntity own = m_keys;
    if (const auto found = byClass.find(definition.name); found != byClass.end()) {
        for (const PropertyKey& key : definition.keys) {
            m_keys.erase(key.name);
        }
        (this->*found->second)();
    }
    if (m_keys.value("classname") == m_entity.className && definition.name != "light") {
        m_keys = own;
        becomeNull();
        return;
    }
    if (m_flags != 0) {
        m_keys.set("spawnflags", toJson(m_flags));
    }
    if (!m_given.needs().empty()) {
        lose(R"(has no key for "needs", so these are not locked in the game)");
    }
    if (definition.key("enabled") != nullptr && !m_given.isOn("enabled")) {
        lose(R"(has no key for "enabled", so these start switched on)");
    }
}

void ClassTranslation::lose(const std::string& what)
{
    m_losses.note(std::string(m_game.title) + " " + what, m_entity);
}

bool ClassTranslation::become(Stock stock, std::optional<Trait> always)
{
    const StockClass* const found = m_game.classFor(stock, always);
    if (found != nullptr) {
        m_class = found;
        m_keys.set("classname", std::string(found->name));
    }
    return found != nullptr;
}

void ClassTranslation::becomeNull()
{
    lose("has no class for these, which do nothing in the game");
    if (m_game.nullClass.empty()) {
        return;
    }
    m_keys.set(ownClassKey, m_entity.className);
    const StockClass* const solid = m_entity.role() == Role::Model ? m_game.classFor(Stock::Wall) : nullptr;
    m_keys.set("classname", std::string(solid != nullptr ? solid->name : m_game.nullClass));
}

bool ClassTranslation::give(Trait trait)
{
    const auto key = std::ranges::find(m_class->switches, trait, &std::pair<std::string_view, Trait>::second);
    if (key != m_class->switches.end()) {
        m_keys.set(key->first, "1");
    }
    m_flags |= m_class->flagFor(trait);
    return m_class->isAlways(trait) || m_class->flagFor(trait) != 0 || key != m_class->switches.end();
}

void ClassTranslation::setNumber(std::string_view key, double number)
{
    m_keys.set(key, readable(std::abs(number) < nearlyZero ? nearlyZero : number, 4));
}

void ClassTranslation::setOrigin(const Vec3& point)
{
    m_keys.set("origin", numbersText(rounded(toQuakeAxes(point))));
}

void ClassTranslation::setPivot(const Vec3& point)
{
    if (m_game.hasOriginBrushes) {
        m_result.pivot = point;
    } else {
        setOrigin(point);
    }
}

void ClassTranslation::carry(std::initializer_list<std::string_view> names)
{
    for (const std::string_view name : names) {
        if (name != "delay") {
            if (!m_given.text(name).empty()) {
                m_keys.set(name, m_given.text(name));
            }
        } else if (m_given.number(name) != 0 && (m_game.hasDelays || m_class->isAlways(Trait::DelayIsWait))) {
            setNumber(name, m_given.number(name));
        } else if (m_given.number(name) != 0) {
            loseIfGiven({name});
        }
    }
}

void ClassTranslation::loseIfGiven(std::initializer_list<std::string_view> names)
{
    for (const std::string_view name : names) {
        if (m_entity.properties.contains(name) && m_given.matters(*m_entity.definition().key(name))) {
            lose("has no key for " + inQuotes(name));
        }
    }
}

void ClassTranslation::setDirection(const Vec3& way)
{
    const std::string_view key = m_game.hasRotations ? "movedir" : "angle";
    if (horizontal(way) == Vec3{0}) {
        m_keys.set(key, way.y < 0 ? "-2" : "-1");
        return;
    }
    // A trigger takes 0 for no direction.
    const double turn = wrapDegrees(yawOf(way) + 90);
    const std::string yaw = readable(turn > 0 ? turn : turn + 360, 6);
    if (way.y == 0) {
        m_keys.set(key, yaw);
    } else {
        m_keys.set("angles", readable(-atan2Degrees(way.y, glm::length(horizontal(way))), 6) + " " + yaw + " 0");
    }
}

std::string ClassTranslation::addCompanion(std::string_view className, const Vec3& origin, const std::string& name)
{
    m_result.companions.push_back({.keys = {{"classname", std::string(className)},
                                            {"origin", numbersText(rounded(toQuakeAxes(origin)))},
                                            {std::string(m_game.nameKey), name}}});
    return name;
}

void ClassTranslation::spawn()
{
    m_keys.set("classname", "info_player_start");
    // A named start is only for a player who comes from another level.
    if (importRules().arrivalsIn(m_source.map.game().name) != nullptr && m_source.map.spawns().front() == &m_entity) {
        m_keys.erase("targetname");
    }
}

void ClassTranslation::light()
{
    // A brightness of 1 becomes the value that shows a texture at full brightness.
    const PointLight shining = lightOf(m_entity).value_or(PointLight{.color = Vec3{nearlyZero}, .range = 1});
    const double strongest = largestComponent(shining.color);
    const Vec3 hue = shining.color / strongest;
    setNumber("light", strongest * importRules().lights.fullValue);
    setNumber("wait", strongest * importRules().lights.fullValue / shining.range);
    m_keys.set("_color", readable(hue.x, 3) + " " + readable(hue.y, 3) + " " + readable(hue.z, 3));
    if (shining.cone > 0) {
        aimLight(shining);
    }
    // The compilers make any light with a `targetname` switchable.
    m_keys.erase("targetname");
}

void ClassTranslation::aimLight(const PointLight& spot)
{
    // Near the lamp, since an entity outside the level is a leak.
    const auto aimAt = [&](double distance) {
        m_keys.set("target", addCompanion(m_game.nullClass, spot.position + spot.direction * distance,
                                          "aim" + toJson(m_entity.id)));
    };
    if (m_game.name == "quake3") {
        // Its compiler adds 16 to the radius, which would count for too much any nearer.
        constexpr double distance = 64;
        constexpr double widestHalf = 89;
        aimAt(distance);
        setNumber("radius", distance * std::tan(std::min(spot.cone / 2, widestHalf) / degreesPerRadian));
    } else if (m_game.name == "quake2") {
        aimAt(16);
        setNumber("_cone", spot.cone / 2);
    } else if (m_game.name == "halflife") {
        aimAt(16);
        setNumber("_cone", spot.cone / 2 * innerCone);
        setNumber("_cone2", spot.cone / 2);
    } else if (m_game.name == "doom3") {
        lose(R"(has no key for "cone", so these shine all round)");
    } else {
        m_keys.set("mangle", readable(wrapDegrees(m_entity.yaw + 90)) + " " + readable(m_given.number("pitch")) + " 0");
        setNumber("angle", spot.cone);
    }
}

void ClassTranslation::trigger()
{
    const bool isOnce = m_given.isOn("once");
    if (!isOnce || !become(Stock::Trigger, Trait::Once)) {
        become(Stock::Trigger);
        if (isOnce || m_given.number("wait") > 0) {
            setNumber("wait", isOnce ? -1 : m_given.number("wait"));
        }
    }
    carry({"target", "delay", "message"});
}

void ClassTranslation::counter()
{
    if (become(Stock::Counter)) {
        setNumber("count", m_given.number("count"));
        carry({"target", "delay", "message"});
    }
}

void ClassTranslation::relay()
{
    become(Stock::Relay);
    if (m_class->isAlways(Trait::DelayIsWait)) {
        setNumber("wait", m_given.number("delay"));
    }
    if (m_given.isOn("once") && !give(Trait::Once)) {
        if (become(Stock::Counter)) {
            m_keys.set("count", "1");
            give(Trait::Silent);
        } else {
            loseIfGiven({"once"});
        }
    }
    carry({"target", "delay", "message"});
}

void ClassTranslation::teleporter()
{
    if (m_game.classFor(Stock::Teleporter)->isAlways(Trait::LeadsToItself)) {
        become(Stock::Trigger);
    } else {
        become(Stock::Teleporter);
    }
    if (m_class->isAlways(Trait::Pad)) {
        m_result.isPoint = true;
        setOrigin({m_drawn.center().x, m_drawn.min.y, m_drawn.center().z});
        lose("has only a teleporter pad, which takes the place of these volumes");
    }
    if (m_class->isAlways(Trait::NamedWaits)) {
        m_keys.erase("targetname");
    }
    carry({"target"});
    loseIfGiven({"exitSpeed"});
}

void ClassTranslation::destination()
{
    const StockClass& sender = *m_game.classFor(Stock::Teleporter);
    become(sender.isAlways(Trait::LeadsToItself) ? Stock::Teleporter : Stock::Destination);
    // A push aims at the very point.
    const auto aimsHere = [&](const auto& entry) {
        return entry.second->definition().behaviour == Behaviour::Teleporter &&
               entry.second->properties.text("target") == m_entity.name;
    };
    const bool isAim =
        m_source.names.isTargeted(m_entity.name) && std::ranges::none_of(m_source.map.entities(), aimsHere);
    setOrigin(m_entity.origin() - worldUp * (isAim ? 0 : sender.defaultOf("feet") - m_game.arrivalGap));
}

void ClassTranslation::push()
{
    const Vec3 velocity = ownPart(m_source)->velocity;
    if (!become(Stock::Push)) {
        return;
    }
    if (m_class->defaultOf("speed") > 0) {
        setDirection(velocity);
        setNumber("speed", glm::length(velocity) / (m_class->isAlways(Trait::Carries) ? 1 : 10));
        if (m_class->isAlways(Trait::Carries)) {
            lose("has only a push that carries the player along, and does not throw");
        }
        return;
    }
    // It can only aim at the peak of a throw, in its own gravity.
    constexpr double leastRise = 50;
    const double gravity = playerFor(m_game, m_source.map).values().gravity;
    const double seconds = std::max(velocity.y, leastRise) / gravity;
    const Vec3 peak = m_drawn.center() + horizontal(velocity) * seconds + worldUp * (gravity * seconds * seconds / 2);
    carry({"target"});
    if (m_source.names.place(m_given.text("target")) == nullptr) {
        m_keys.set("target", addCompanion(m_game.classFor(Stock::Destination, Trait::Aimed)->name, peak,
                                          "peak" + toJson(m_entity.id)));
    }
}

void ClassTranslation::kill()
{
    become(Stock::Hurt);
    if (m_game.damagePrefix.empty()) {
        m_keys.set("dmg", "1000");
    } else {
        m_keys.set("def_damage", std::string(m_game.damagePrefix) + "1000");
    }
    if (m_class->isAlways(Trait::Toggles)) {
        m_keys.erase("targetname");
    }
}

void ClassTranslation::goal()
{
    const StockClass* const exit = m_game.classFor(Stock::Exit);
    if (exit == nullptr) {
        return;
    }
    const std::string next = std::filesystem::path(m_given.text("next")).stem().string();
    const std::string level = m_keys.has("map") ? std::string(m_keys.value("map")) : (next.empty() ? "start" : next);
    m_keys.erase("origin");
    m_result.volume = m_source.map.markerBounds(m_entity);
    if (exit->isAlways(Trait::ActsWhenFired)) {
        become(Stock::Trigger);
        m_keys.set("target", addCompanion(exit->name, m_drawn.center(), "exit" + toJson(m_entity.id)));
        m_result.companions.back().set(m_game.nextMapKey, level);
        loseIfGiven({"target"});
    } else {
        become(Stock::Exit);
        m_keys.set(m_game.nextMapKey, level);
        carry({"target"});
    }
    if (!ownPart(m_source)->isExit) {
        m_losses.note("A goal becomes an exit, which ends the level", m_entity);
    }
}

} // namespace brushwalk
