#pragma once

#include "runtime/base/Problem.h"
#include "runtime/map/Color.h"
#include "runtime/map/Id.h"

#include <filesystem>
#include <vector>

namespace brushwalk {

/// A level's finished light, as an export keeps it beside the map.
struct LightBake {
    /// What one sheet gains from a layer.
    struct Gain {
        /// Its place in the order of all sheets.
        std::uint32_t sheet = 0;
        std::vector<Color> luxels;

        bool operator==(const Gain&) const = default;
    };
    /// The light, bounces included, of lamps that are switched together.
    struct Layer {
        /// One of those lamps.
        Id light = noId;
        std::vector<Gain> gains;

        bool operator==(const Layer&) const = default;
    };

    /// A hash of all that the light was made from.
    std::uint64_t stamp = 0;
    /// Of every sheet in turn, with the lamps of the layers off.
    std::vector<Color> luxels;
    std::vector<Layer> layers;

    bool operator==(const LightBake&) const = default;
};

inline constexpr std::string_view bakeExtension = ".bwlight";

inline std::filesystem::path bakeFileOf(std::filesystem::path mapFile)
{
    return mapFile.replace_extension(bakeExtension);
}

std::string writeBake(const LightBake& bake);
/// It allocates no more than twelve times the size of the bytes.
Result<LightBake> parseBake(std::string_view bytes, const std::string& file);

} // namespace brushwalk
