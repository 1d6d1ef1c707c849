#pragma once

#include "runtime/map/Brush.h"
#include "runtime/map/Entity.h"

// The part of the games' profiles that a map needs before it is played: what imported names mean to collision, lighting
// and editing. The values are beside the profiles, in runtime/parts/games/ImportRules.cpp.

namespace brushwalk {

namespace classColors {

inline constexpr Color spawnColor{88, 214, 120};
inline constexpr Color modelColor{120, 170, 240};
inline constexpr Color volumeColor{240, 150, 60};
inline constexpr Color lightColor{250, 224, 120};
inline constexpr Color worldColor{170, 176, 188};
inline constexpr Color markerColor{168, 140, 216};

} // namespace classColors

/// An imported class keeps its name and its keys.
inline EntityClass importedClass(std::string_view name, Role role, Behaviour behaviour)
{
    using namespace classColors;
    return {name, role, role == Role::Model ? modelColor : (role == Role::Volume ? volumeColor : markerColor), 0,
            behaviour};
}

/// What a material's name makes of a patch.
struct PatchRule {
    enum class Match : std::uint8_t { Start, End, Anywhere, Whole };

    /// What the material's path contains; "" for a name without folders. Without it, any path will do.
    std::optional<std::string_view> folder;
    /// Where one of the words is, in the name after the folders.
    Match match = Match::Start;
    std::vector<std::string_view> words;
    Contents contents = contents::solid;
    Surface surface = Surface::Normal;
};

/// How the keys of imported lights are read. Of each list, the first key that has a number counts.
struct LightRules {
    using Keys = std::vector<std::string_view>;

    /// The value that shows a texture at full brightness.
    double fullValue = 0;
    double usualValue = 0;
    Keys value;
    Keys color;
    /// How much faster than usual it fades.
    Keys fade;
    /// If not 0, it chooses a formula with a long tail.
    Keys formula;
    /// Any of these makes a `light` an imported one.
    Keys marks;
    /// The full angle of a spot light, and its half, in degrees.
    Keys cone;
    Keys halfCone;
    double usualCone = 0;
    /// A spot light's radius at its target.
    Keys radiusAtTarget;
    /// It takes the place of the pitch among a spot light's angles.
    Keys pitch;
    /// A class that is a spot light even without a target or a `mangle`.
    std::string_view spotClass;
    /// The flags whose first bit has a light that can be switched start dark.
    Keys flags;
    /// On a brush's entity: if not 0, it is shaded smoothly.
    Keys smooth;
    // On the worldspawn.
    Keys ambient;
    Keys sun;
    Keys skyDome;
    Keys sunColor;
    Keys sunAngles;
};

/// In this game, a start of this class that has this key is only for a player who arrives from another level.
struct ArrivalRule {
    std::string_view game;
    std::string_view className;
    std::string_view key;
};

struct ImportRules {
    using Names = std::vector<std::string_view>;

    /// As `--game` and a map's `game` have them.
    Names games;
    std::vector<ArrivalRule> arrivals;
    /// The first match wins, here and for patches.
    std::vector<EntityClass> classes;
    std::vector<PatchRule> patches;
    /// How the names of classes end whose patches block nothing.
    std::string_view passableEnding;
    LightRules lights;
    /// How the names of classes start that do something to a player who enters them.
    std::string_view triggerStart;
    /// A class that is only a place to aim at.
    std::string_view placeClass;

    // By the name of a class or of a binding.

    /// It moves or throws along its `angle`.
    Names alongAngle;
    /// So does it, unless it has a `target`.
    Names alongAngleUnlessAimed;
    /// It goes by its yaw alone.
    Names alwaysLevel;
    /// It takes its angles from `mangle`.
    Names facedByMangle;

    /// Null for a game in which any start will do.
    const ArrivalRule* arrivalsIn(std::string_view game) const;
};

const ImportRules& importRules();

} // namespace brushwalk
