#include "runtime/map/PatchFlags.h"

#include "runtime/base/Text.h"

namespace brushwalk {
namespace {

using Words = std::initializer_list<std::string_view>;

bool startsWithAny(std::string_view name, Words words)
{
    return std::ranges::any_of(words, [&](std::string_view word) { return name.starts_with(word); });
}

bool containsAny(std::string_view name, Words words)
{
    return std::ranges::any_of(words, [&](std::string_view word) { return name.contains(word); });
}

std::pair<Contents, Surface> meaningOf(std::string_view material)
{
    const std::string lower = lowerCase(material);
    const std::string_view path = lower;
    const std::string_view name = path.substr(path.rfind('/') + 1);
    if (path.contains("common/") || name == path) {
        if (startsWithAny(name, {"botclip", "monsterclip", "monster_clip", "trigger", "nodr", "donotenter", "lightgrid",
                                 "hint", "skip", "origin", "watercaulk", "slimecaulk", "lavacaulk", "areaportal",
                                 "clusterportal", "antiportal", "visportal"})) {
            return {0, Surface::Hidden};
        }
        if (name.contains("clip") && (name != path || name == "clip")) {
            return {contents::clip, Surface::Hidden};
        }
        if (name.starts_with("caulk")) {
            return {contents::solid, Surface::Hidden};
        }
    }
    if (path.contains("liquids/") || name.ends_with("water") || startsWithAny(name, {"*", "!", "waterfall"})) {
        return {contents::empty | contents::translucent | contents::wavy, Surface::Normal};
    }
    // Elsewhere a beam is a girder, and a flame may be carved in a wall.
    if (name.contains("flare") || (path.contains("sfx/") && containsAny(name, {"flame", "beam", "fog", "glow"}))) {
        return {contents::empty | contents::translucent, Surface::Normal};
    }
    return {contents::solid, name.starts_with("sky") || path.contains("skies/") ? Surface::Sky : Surface::Normal};
}

} // namespace

PatchFlags::PatchFlags(const Map& map, const Patch& patch)
{
    std::tie(contents, surface) = meaningOf(patch.material);
    const Entity* const owner = map.entity(patch.owner);
    if (owner == nullptr) {
        return;
    }
    omitted = map.isOmitted(*owner);
    if (const Role owners = owner->role(); owners != Role::WorldPart) {
        role = owners == Role::Volume ? Role::Volume : Role::Model;
        collide = collide::models;
    }
    if (lowerCase(owner->className).ends_with("_illusionary") && (contents & contents::blocking) != 0) {
        contents = surface == Surface::Hidden ? 0 : contents::empty;
    }
}

} // namespace brushwalk
