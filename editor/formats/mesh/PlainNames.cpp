#include "editor/formats/mesh/PlainNames.h"

#include "runtime/base/Text.h"

#include <algorithm>
#include <array>

namespace brushwalk {
namespace {

/// Godot ignores the digits and underscores that end a name, so numbering one does not make it safe.
std::string lastWordOf(std::string_view name)
{
    name = name.substr(0, name.find_last_not_of("0123456789_") + 1);
    const std::size_t separator = name.find_last_of("-_");
    return separator == std::string_view::npos ? "" : lowerCase(name.substr(separator + 1));
}

bool isNodeImportHint(std::string_view word)
{
    constexpr std::array<std::string_view, 11> hints{"col",     "convcol", "colonly", "convcolonly", "occ",  "occonly",
                                                     "navmesh", "rigid",   "vehicle", "wheel",       "noimp"};
    return std::ranges::find(hints, word) != hints.end();
}

std::string_view guardFor(const std::string& name, PlainNames::Of kind)
{
    switch (kind) {
    case PlainNames::Of::Nodes:
        return isNodeImportHint(lastWordOf(name)) ? "_node" : "";
    case PlainNames::Of::Meshes:
        // Godot puts the scene's name and an underscore before a mesh's.
        return isNodeImportHint(lastWordOf("_" + name)) ? "_mesh" : "";
    case PlainNames::Of::Materials:
        return lastWordOf(name) == "alpha" || lastWordOf(name) == "vcol" ? "_mat" : "";
    default:
        return "";
    }
}

} // namespace

std::string PlainNames::unusedLike(std::string_view wanted)
{
    // Blender cuts names at 63 bytes.
    constexpr std::size_t longest = 54;
    const auto isPlain = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
    };
    wanted = {std::ranges::find_if(wanted, isPlain), wanted.end()};
    std::string base(wanted.empty() ? "unnamed" : wanted.substr(0, longest));
    std::ranges::replace_if(base, [&](char letter) { return !isPlain(letter) && letter != '-'; }, '_');
    base += guardFor(base, m_kind);
    std::string name = base;
    while (!m_taken.try_emplace(lowerCase(name), 1).second) {
        name = base + "_" + std::to_string(++m_taken[lowerCase(base)]);
    }
    return name;
}

} // namespace brushwalk
