#pragma once

#include "runtime/map/Color.h"

#include <span>
#include <string_view>

namespace brushwalk {

struct BuiltInMaterial {
    std::string_view name;
    Color tint;
};

/// The materials for blocking out, which need no file.
std::span<const BuiltInMaterial> builtInMaterials();

/// True for the built-in materials and for no material at all.
bool isBuiltInMaterial(std::string_view name);

/// The colour of a material's grid: chosen for a built-in one, and otherwise derived from the name, ignoring case.
Color materialTint(std::string_view name);

} // namespace brushwalk
