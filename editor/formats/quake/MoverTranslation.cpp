#include "editor/formats/quake/ClassTranslation.h"
#include "editor/formats/quake/QuakeValues.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/Text.h"

namespace brushwalk {

/// The games move a brush by its own size less the lip.
void ClassTranslation::setSlide(const Vec3& move, double speed)
{
    const Vec3 way = move == Vec3{0} ? worldUp : glm::normalize(move);
    m_keys.erase("origin");
    setDirection(way);
    setNumber("lip", m_game.extentAlong(m_drawn, way) - glm::length(move));
    setNumber("speed", speed);
}

void ClassTranslation::setCrushing()
{
    if (m_given.text("blocked") == "crush") {
        m_keys.set("dmg", "1000");
    }
}

/// Our Z is the game's -Y, so a turn about it changes its sense.
void ClassTranslation::setTurning(double amount)
{
    const std::string axis = m_given.text("axis");
    if (axis != "y") {
        give(axis == "x" ? Trait::AboutX : Trait::AboutY);
    }
    if ((amount < 0) != (axis == "z") && !give(Trait::Reversed)) {
        lose("turns these the other way");
    }
}

void ClassTranslation::door()
{
    const bool swings = m_given.text("motion") == "swing";
    if (swings && become(Stock::RotatingDoor)) {
        setPivot(m_drawn.center() + m_given.vector("hinge"));
        setNumber(m_class->keyFor("distance"), std::abs(m_given.number("angle")));
        setNumber("speed", m_given.number("turnSpeed"));
        setTurning(m_given.number("angle"));
        if (m_class->isAlways(Trait::SwingsAway) && !m_given.isOn("bothWays")) {
            give(Trait::OneWay);
        } else if (!m_class->isAlways(Trait::SwingsAway)) {
            loseIfGiven({"bothWays"});
        }
    } else {
        become(Stock::Door);
        setSlide(swings ? worldUp * m_drawn.size().y : m_given.vector("move"), m_given.number("speed"));
        if (swings) {
            lose("has no door that swings, so these slide up");
        }
    }
    if (m_given.isOn("toggle") && !give(Trait::Toggles)) {
        loseIfGiven({"toggle"});
    }
    setNumber("wait", m_given.number("wait"));
    setCrushing();
    carry({"target", "delay"});
    loseIfGiven({"range"});
    setOpening();
}

void ClassTranslation::setOpening()
{
    const std::string opens = m_given.text("opens");
    const bool isFired = m_source.names.isTargeted(m_entity.name);
    const bool waits = opens == "fired" || (isFired && (opens == "auto" || m_class->isAlways(Trait::NamedWaits)));
    if (!m_class->isAlways(Trait::NamedWaits)) {
        if (waits) {
            give(Trait::NoTouch);
        }
    } else if (!waits) {
        m_keys.erase("targetname");
    } else if (m_entity.name.empty()) {
        m_keys.set("targetname", "door" + toJson(m_entity.id));
    }
    if ((opens == "use" && !give(Trait::OpensOnUse)) || (opens == "near" && waits)) {
        lose("has no use key, and a door opens either when fired or when the player is near");
    }
    if (!m_class->isAlways(Trait::LinksByTouch)) {
        return;
    }
    // A door that is not linked never opens for a player who comes near.
    const auto touches = [&](const auto& entry) {
        return entry.first != m_entity.id && entry.second->definition().behaviour == Behaviour::Door &&
               m_source.map.boundsOfMembers(entry.first).meets(m_drawn);
    };
    if (waits) {
        give(Trait::Unlinked);
    } else if (std::ranges::any_of(m_source.map.entities(), touches)) {
        lose("opens doors that touch together");
    }
}

void ClassTranslation::button()
{
    if (!become(Stock::Button)) {
        return;
    }
    setSlide(m_given.vector("move"), m_given.number("speed"));
    setNumber("wait", m_given.number("wait"));
    carry({"target", "delay", "message"});
    if (m_class->isAlways(Trait::NamedWaits) && !m_source.names.isTargeted(m_entity.name)) {
        m_keys.erase("targetname");
    }
    if (!give(m_given.text("pressedBy") == "use" ? Trait::OpensOnUse : Trait::OpensOnTouch)) {
        lose("has no use key, so these are pressed by touch");
    }
}

void ClassTranslation::platform()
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
    if (path.empty() && spin != 0 && become(Stock::Rotating)) {
        setPivot(m_drawn.center());
        setNumber("speed", std::abs(spin));
        setTurning(spin);
        if (runs != "fired") {
            give(Trait::StartsOn);
        }
    } else if (runs == "ridden" && path.size() == 1 && horizontal(path[0]) == Vec3{0} && path[0].y > 0) {
        become(Stock::Plat);
        m_result.shift = path[0];
        setNumber("height", path[0].y);
        setNumber("speed", m_given.number("speed"));
        loseIfGiven({"wait"});
    } else if (!path.empty() && become(Stock::Train)) {
        train(path);
        if (runs == "ridden" || (runs == "fired" && !m_class->isAlways(Trait::NamedWaits))) {
            lose("has lifts that go only straight up, so these run all the time");
        }
    } else {
        become(Stock::Wall);
        if (!path.empty() || spin != 0) {
            lose("has nothing that moves like these, so they stand still");
        }
    }
    if (!path.empty() && spin != 0) {
        lose("has nothing that both travels and spins, so these only travel");
    }
}

void ClassTranslation::train(std::vector<Vec3> path)
{
    for (auto index = std::ssize(path) - 2; !m_given.isOn("loop") && index >= 0; --index) {
        path.push_back(Vec3(path[index]));
    }
    path.insert(path.begin(), Vec3{0});
    const auto nameOf = [&](std::size_t index) {
        return "path" + toJson(m_entity.id) + "_" + toJson(index % path.size());
    };
    setNumber("speed", m_given.number("speed"));
    m_keys.set("target", nameOf(0));
    if (m_class->defaultOf("dmg") >= 100 && !m_keys.has("dmg")) {
        m_keys.set("dmg", "1");
    }
    if (m_game.trainAnchor == GameProfile::Anchor::Origin) {
        setPivot(m_drawn.center());
    }
    for (std::size_t index = 0; index < path.size(); ++index) {
        addCompanion(m_game.classFor(Stock::PathCorner)->name, m_game.anchorOf(m_drawn, m_drawn.center()) + path[index],
                     nameOf(index));
        m_result.companions.back().set("target", nameOf(index + 1));
        m_result.companions.back().set("wait", readable(m_given.number("wait"), 4));
    }
}

} // namespace brushwalk
