#include "runtime/map/Materials.h"

#include "runtime/base/Text.h"
#include "runtime/geometry/Angles.h"

#include <algorithm>
#include <array>

namespace brushwalk {
namespace {

constexpr Color untinted{186, 189, 196};

constexpr std::array builtIn{
    BuiltInMaterial{"floor", {142, 148, 158}}, BuiltInMaterial{"wall", {214, 204, 186}},
    BuiltInMaterial{"trim", {96, 106, 124}},   BuiltInMaterial{"stone", {178, 180, 182}},
    BuiltInMaterial{"brick", {190, 116, 94}},  BuiltInMaterial{"wood", {196, 150, 96}},
    BuiltInMaterial{"grass", {122, 164, 104}}, BuiltInMaterial{"accent", {232, 164, 72}},
    BuiltInMaterial{"glass", {170, 214, 232}}, BuiltInMaterial{"plaster", {226, 218, 202}},
    BuiltInMaterial{"tiles", {196, 204, 208}}, BuiltInMaterial{"sand", {216, 194, 146}},
    BuiltInMaterial{"metal", {134, 142, 152}}, BuiltInMaterial{"grate", {112, 118, 128}},
    BuiltInMaterial{"water", {58, 128, 196}},  BuiltInMaterial{"lava", {232, 92, 28}},
};

const BuiltInMaterial* findBuiltIn(std::string_view name)
{
    const auto* const found = std::ranges::find_if(
        builtIn, [&](const BuiltInMaterial& material) { return equalIgnoringCase(material.name, name); });
    return found == builtIn.end() ? nullptr : found;
}

} // namespace

std::span<const BuiltInMaterial> builtInMaterials()
{
    return builtIn;
}

bool isBuiltInMaterial(std::string_view name)
{
    return name.empty() || findBuiltIn(name) != nullptr;
}

Color materialTint(std::string_view name)
{
    if (name.empty()) {
        return untinted;
    }
    if (const BuiltInMaterial* material = findBuiltIn(name)) {
        return material->tint;
    }
    std::uint32_t hash = 2166136261U;
    for (const char letter : lowerCase(name)) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
    }
    // Muted, so that the strong colours of windows, clips and selections stand out against any material.
    const double hue = hash % 360;
    const double grey = 128 + (hash >> 12) % 76;
    const double colourfulness = 10 + (hash >> 22) % 16;
    const auto channel = [&](double phase) {
        return static_cast<std::uint8_t>(grey + colourfulness * cosDegrees(hue - phase));
    };
    return {channel(0), channel(120), channel(240)};
}

} // namespace brushwalk
