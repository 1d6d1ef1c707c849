#pragma once

#include "runtime/parts/games/GameProfile.h"

namespace brushwalk {

/// The name that targets know the entity by.
std::string targetNameIn(const GameProfile& game, const Entity& entity);

/// Reads an imported entity's keys as its game does: they are text, and one that is 0, absent or no number takes its
/// class's default.
class StockKeys {
public:
    /// Both must outlive it.
    StockKeys(const GameProfile& game, const Entity& entity);

    const GameProfile& game() const { return m_game; }
    /// Null if the game does not have the entity's class.
    const StockClass* stockClass() const { return m_class; }
    bool is(Stock stock) const { return m_class != nullptr && m_class->stock == stock; }
    bool has(Trait trait) const;

    std::string text(std::string_view key) const { return m_entity.properties.text(keyFor(key)).value_or(""); }
    double number(std::string_view key) const;
    /// Above 0, whatever was typed.
    double speed() const;
    double lip() const;
    /// Of one hit.
    double damage() const;
    std::string name() const { return targetNameIn(m_game, m_entity); }
    /// It does nothing until it is fired.
    bool waitsToBeFired() const { return has(Trait::NamedWaits) && !name().empty(); }
    bool startsOff() const { return has(Trait::StartsOff) && !has(Trait::StartsOn); }
    /// In its game it does something that Brushwalk does not.
    bool isUnsimulated() const { return is(Stock::Unsimulated) || has(Trait::PartlySimulated); }
    /// Whether it may be played in a way that the survey cannot vouch for, so that the author may choose another.
    bool mayBeUnsimulated() const;
    /// The key for want of which its game removes it; empty if there is none.
    std::string_view missingKey() const;
    bool isShootable() const { return number("health") > 0; }

    double yaw() const;
    /// The direction that `angle`, `angles` or `movedir` gives, in our axes.
    Vec3 direction() const;

    /// Whether its flags or keys take the entity out of the game.
    bool isAbsent(bool singlePlayer) const;

private:
    std::string_view keyFor(std::string_view usual) const
    {
        return m_class != nullptr ? m_class->keyFor(usual) : usual;
    }
    double given(std::string_view key) const;
    double defaultOf(std::string_view key) const { return m_class != nullptr ? m_class->defaultOf(key) : 0; }

    const GameProfile& m_game;
    const Entity& m_entity;
    const StockClass* m_class;
};

/// The first numbers of the text; 0 for each that is missing.
void readNumbers(std::string_view words, std::span<double> numbers);

} // namespace brushwalk
