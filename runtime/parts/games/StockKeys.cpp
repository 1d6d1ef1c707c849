#include "runtime/parts/games/StockKeys.h"

#include "runtime/geometry/Angles.h"

#include <array>
#include <charconv>
#include <cmath>

namespace brushwalk {
namespace {

std::array<double, 3> threeIn(std::string_view words)
{
    std::array<double, 3> numbers{};
    readNumbers(words, numbers);
    return numbers;
}

} // namespace

void readNumbers(std::string_view words, std::span<double> numbers)
{
    for (double& number : numbers) {
        words.remove_prefix(std::min(words.find_first_not_of(" \t+"), words.size()));
        number = 0;
        words = {std::from_chars(words.data(), words.data() + words.size(), number).ptr, words.data() + words.size()};
        number = std::isfinite(number) ? number : 0;
    }
}

StockKeys::StockKeys(const GameProfile& game, const Entity& entity)
    : m_game(game), m_entity(entity), m_class(game.find(entity))
{
}

bool StockKeys::has(Trait trait) const
{
    if (m_class == nullptr) {
        return false;
    }
    const auto isSet = [&](const auto& flag) {
        return flag.second == trait && (static_cast<int>(given("spawnflags")) & flag.first) != 0;
    };
    const auto isOn = [&](const auto& key) {
        return key.second == trait &&
               (given(key.first) != 0 ||
                (trait >= Trait::PartlySimulated && text(key.first).find_first_not_of("0.- ") != std::string::npos));
    };
    const auto isOff = [&](const auto& key) {
        return key.second == trait && m_entity.properties.contains(key.first) && given(key.first) == 0;
    };
    return m_class->isAlways(trait) || std::ranges::any_of(m_class->offSwitches, isOff) ||
           std::ranges::any_of(m_class->flags, isSet) || std::ranges::any_of(m_class->switches, isOn);
}

bool StockKeys::mayBeUnsimulated() const
{
    using enum Stock;
    constexpr std::array byWiring{MomentaryDoor, MomentaryButton, Shuttle, Piston, TrackTrain, Elevator, Pendulum,
                                  Falling,       Global,          Timer,   Zone,   Beam,       Conveyor, Car,
                                  Riser};
    return isUnsimulated() || has(Trait::Approximate) || has(Trait::Carries) || has(Trait::SolidModel) ||
           has(Trait::FiresUnseen) || std::ranges::any_of(byWiring, [this](Stock stock) { return is(stock); });
}

std::string_view StockKeys::missingKey() const
{
    const std::string_view key = m_class != nullptr ? m_class->requiredKey : "";
    return key.empty() || !text(key).empty() ? "" : key;
}

double StockKeys::given(std::string_view key) const
{
    const double value = m_entity.properties.number(keyFor(key)).value_or(threeIn(text(key))[0]);
    return std::abs(value) < 1e9 ? value : 0;
}

double StockKeys::number(std::string_view key) const
{
    const double value = given(key);
    return value != 0 ? value : defaultOf(key);
}

double StockKeys::speed() const
{
    constexpr double least = 0.01;
    return given("speed") >= least ? given("speed") : std::max(defaultOf("speed"), least);
}

double StockKeys::lip() const
{
    return m_game.takesZeroLip && m_entity.properties.contains("lip") ? given("lip") : number("lip");
}

std::string targetNameIn(const GameProfile& game, const Entity& entity)
{
    const std::string own = entity.targetName();
    return own.empty() ? entity.properties.text(game.nameKey).value_or("") : own;
}

double StockKeys::damage() const
{
    const std::string named = m_game.damagePrefix.empty() ? "" : text("def_damage");
    const double stated = threeIn(std::string_view(named).substr(named.rfind('_') + 1))[0];
    return stated > 0 ? stated : number("dmg");
}

double StockKeys::yaw() const
{
    return (given("angle") != 0 ? given("angle") : threeIn(text("angles"))[1]) - 90;
}

Vec3 StockKeys::direction() const
{
    const bool isApart = m_game.hasRotations && m_entity.properties.contains("movedir");
    const double heading = isApart ? given("movedir") - 90 : yaw();
    if (heading == -91 || heading == -92) {
        return worldUp * (heading == -91 ? 1.0 : -1.0);
    }
    return Orientation::fromAngles(heading, -threeIn(text("angles"))[0]).forward;
}

bool StockKeys::isAbsent(bool singlePlayer) const
{
    if (m_entity.role() == Role::WorldPart || m_entity.role() == Role::Spawn) {
        return false;
    }
    const int flags = singlePlayer ? m_game.notInSinglePlayer : m_game.notInDeathmatch;
    return (static_cast<int>(given("spawnflags")) & flags) != 0 ||
           std::ranges::any_of(m_game.absentBy, [&](std::string_view key) { return given(key) != 0; }) ||
           (m_entity.properties.contains("gametype") && !text("gametype").contains(m_game.gameType));
}

} // namespace brushwalk
