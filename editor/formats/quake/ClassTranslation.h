#pragma once

#include "editor/formats/quake/QuakeClasses.h"
#include "runtime/map/Lights.h"

namespace brushwalk {

/// Makes an entity of ours, written with its own keys so far, into the class of the game that behaves most like it.
void translate(const PartSource& source, const GameProfile& game, Losses& losses, QuakeStandIn& result);

/// What the translations of all classes share. It writes only classes, flags and switches that the profile has.
class ClassTranslation {
public:
    ClassTranslation(const PartSource& source, const GameProfile& game, Losses& losses, QuakeStandIn& result);

    void run();

private:
    /// `what` follows the game's title.
    void lose(const std::string& what);
    /// False if the game has no such class.
    bool become(Stock stock, std::optional<Trait> always = std::nullopt);
    void becomeNull();
    /// False if the class cannot have the trait.
    bool give(Trait trait);
    void setNumber(std::string_view key, double number);
    void setOrigin(const Vec3& point);
    void setPivot(const Vec3& point);
    /// Copies the keys that mean the same in the game, where they are set.
    void carry(std::initializer_list<std::string_view> names);
    void loseIfGiven(std::initializer_list<std::string_view> names);
    void setDirection(const Vec3& way);
    /// Adds a point entity, and returns its name.
    std::string addCompanion(std::string_view className, const Vec3& origin, const std::string& name);

    // Movers, in MoverTranslation.cpp.
    void setSlide(const Vec3& move, double speed);
    void setCrushing();
    void setTurning(double amount);
    void door();
    void setOpening();
    void button();
    void platform();
    void train(std::vector<Vec3> path);

    void spawn();
    void light();
    /// With the keys that the game's compiler reads.
    void aimLight(const PointLight& spot);
    void trigger();
    void counter();
    void relay();
    void teleporter();
    void destination();
    void push();
    void kill();
    void goal();

    const PartSource& m_source;
    const Entity& m_entity;
    Bounds m_drawn;
    Properties m_given;
    const GameProfile& m_game;
    Losses& m_losses;
    QuakeStandIn& m_result;
    QuakeEntity& m_keys;
    const StockClass* m_class = nullptr;
    int m_flags = 0;
};

} // namespace brushwalk
