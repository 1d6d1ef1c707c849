#pragma once

#include "runtime/base/KeyValues.h"
#include "runtime/map/Color.h"

#include <filesystem>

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

/// How a level is rendered and sounds, and which asset files it uses. Nothing here affects the simulation.
struct Look {
    /// Folders of images, WADs and TXLs. Of two materials with one name, the earlier source gives it.
    std::vector<std::filesystem::path> textures;
    /// FGD files.
    std::vector<std::filesystem::path> definitions;
    std::optional<Color> ambient;
    std::optional<Sun> sun;
    /// Materials. One is two cloud layers side by side, as Quake has them. Six are a box: the sides towards -X, +X, +Y,
    /// -Y, -Z and +Z, each upright seen from inside, the top and bottom joining the side towards -Z; an empty name
    /// leaves its side out. With none, the material of the map's sky faces is taken.
    std::vector<std::string> sky;
    /// A model for the player's body; empty for the built-in figure.
    std::filesystem::path avatar;
    /// A WAV or Ogg file that loops while the level is played.
    std::filesystem::path music;
    KeyValues unknownKeys;

    /// Throws ReadFailure. Paths in the file start at `folder`.
    static Look read(const JsonValue& object, const std::filesystem::path& folder);
    std::string toJson(const std::filesystem::path& folder) const;

    bool operator==(const Look&) const = default;
};

/// Reads `[red, green, blue]`, each from 0 to 255. Throws ReadFailure.
Color readColor(const JsonValue& value);
std::string toJson(Color color);

} // namespace brushwalk
