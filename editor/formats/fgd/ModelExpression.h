#pragma once

#include "editor/formats/fgd/Definitions.h"

namespace brushwalk {

struct ModelChoice {
    /// As the game names it, from its own folder.
    std::string path;
    double scale = 1;

    bool operator==(const ModelChoice&) const = default;
};

/// What the class's `model()` comes to for an entity with these keys; an absent key has the class's default. Empty for
/// no model, and for an expression that is not understood.
std::optional<ModelChoice> chooseModel(const DefinedClass& defined, const KeyValues& keys);

/// The file that a game's path means: below the map's folder or an FGD file's, or below the folder above either. Empty
/// when it is in none of them.
std::filesystem::path findGameModel(const Map& map, const std::string& path);

} // namespace brushwalk
