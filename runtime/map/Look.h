#pragma once

#include "runtime/base/KeyValues.h"
#include "runtime/base/Problem.h"
#include "runtime/map/Color.h"

#include <filesystem>
#include <map>

namespace brushwalk {

class JsonValue;

struct Sun {
    /// The direction towards the sun, in degrees.
    double yaw = -150;
    double pitch = 52;
    /// Black is no sun.
    Color color{168, 158, 136};

    bool operator==(const Sun&) const = default;
};

/// It thickens evenly from nothing at `start` until it hides all at `end`, both in units from the eye.
struct Fog {
    static constexpr double furthest = 1e6;

    Color color{176, 190, 204};
    double start = 256;
    double end = 4096;

    bool operator==(const Fog&) const = default;
};

/// How a level is rendered and sounds, and which asset files it uses. Nothing here affects the simulation.
struct Look {
    static constexpr int mostBounces = 32;
    static constexpr int bouncesOfNewMaps = 2;
    static constexpr double strongestGlow = 100;

    /// Folders of images, WADs and TXLs. Of two materials with one name, the earlier source gives it.
    std::vector<std::filesystem::path> textures;
    /// FGD files.
    std::vector<std::filesystem::path> definitions;
    std::optional<Color> ambient;
    std::optional<Sun> sun;
    /// Without any number, not even 0, the map has the classic lighting of the first releases.
    std::optional<int> bounces;
    /// The light of the open sky. Without it, that follows the sun's.
    std::optional<Color> skyLight;
    /// How strongly materials glow, by their names in lower case.
    std::map<std::string, double> glow;
    std::optional<Fog> fog;
    /// Materials. One is two cloud layers side by side, as Quake has them. Six are a box: the sides towards -X, +X, +Y,
    /// -Y, -Z and +Z, each upright seen from inside, the top and bottom joining the side towards -Z; an empty name
    /// leaves its side out. With none, the material of the map's sky faces is taken.
    std::vector<std::string> sky;
    /// A model for the player's body; empty for the built-in figure.
    std::filesystem::path avatar;
    /// A WAV or Ogg file that loops while the level is played.
    std::filesystem::path music;
    KeyValues unknownKeys;

    /// Throws ReadFailure. Paths in the file start at `folder`. A key of map version 3 that cannot be read may be an
    /// author's own, so it is kept as an unknown one, and `warnings` says why.
    static Look read(const JsonValue& object, const std::filesystem::path& folder,
                     std::vector<Problem>* warnings = nullptr);
    bool needsVersion3() const { return bounces || skyLight || !glow.empty() || fog; }
    std::string toJson(const std::filesystem::path& folder) const;

    bool operator==(const Look&) const = default;
};

/// Reads `[red, green, blue]`, each from 0 to 255. Throws ReadFailure.
Color readColor(const JsonValue& value);
std::string toJson(Color color);

} // namespace brushwalk
