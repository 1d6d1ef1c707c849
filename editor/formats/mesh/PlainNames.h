#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace brushwalk {

/// Gives out names of letters, digits, `_` and `-` that differ in more than letter case.
class PlainNames {
public:
    /// Godot takes the ending of a node's, a mesh's or a material's name for an order to change it, so a name with such
    /// an ending gets one more word.
    enum class Of : std::uint8_t { Files, Nodes, Meshes, Materials };

    explicit PlainNames(Of kind = Of::Files) : m_kind(kind) {}

    std::string unusedLike(std::string_view wanted);

private:
    Of m_kind;
    std::map<std::string, int> m_taken;
};

} // namespace brushwalk
