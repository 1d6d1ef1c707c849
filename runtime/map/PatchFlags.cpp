#include "runtime/map/PatchFlags.h"

#include "runtime/base/Text.h"
#include "runtime/map/ImportRules.h"

namespace brushwalk {
namespace {

bool matches(std::string_view name, PatchRule::Match match, std::string_view word)
{
    switch (match) {
    case PatchRule::Match::Start:
        return name.starts_with(word);
    case PatchRule::Match::End:
        return name.ends_with(word);
    case PatchRule::Match::Anywhere:
        return name.contains(word);
    case PatchRule::Match::Whole:
        break;
    }
    return name == word;
}

std::pair<Contents, Surface> meaningOf(std::string_view material)
{
    const std::string lower = lowerCase(material);
    const std::string_view path = lower;
    const std::string_view name = path.substr(path.rfind('/') + 1);
    for (const PatchRule& rule : importRules().patches) {
        const bool isInFolder = !rule.folder || (rule.folder->empty() ? name == path : path.contains(*rule.folder));
        if (isInFolder &&
            std::ranges::any_of(rule.words, [&](std::string_view word) { return matches(name, rule.match, word); })) {
            return {rule.contents, rule.surface};
        }
    }
    return {contents::solid, Surface::Normal};
}

} // namespace

PatchFlags::PatchFlags(const Map& map, const Patch& patch)
{
    if (!patch.terrain) {
        std::tie(contents, surface) = meaningOf(patch.material);
    }
    const Entity* const owner = map.entity(patch.owner);
    if (owner == nullptr) {
        return;
    }
    omitted = map.isOmitted(*owner);
    if (const Role owners = owner->role(); owners != Role::WorldPart) {
        role = owners == Role::Volume ? Role::Volume : Role::Model;
        collide = collide::models;
    }
    if (lowerCase(owner->className).ends_with(importRules().passableEnding) && (contents & contents::blocking) != 0) {
        contents = surface == Surface::Hidden ? 0 : contents::empty;
    }
}

} // namespace brushwalk
