#pragma once

#include "runtime/assets/Shaders.h"
#include "runtime/parts/games/GameChange.h"

namespace brushwalk {

/// What a Quake 3 shader makes of a face, and of the brush that it is on.
struct ShaderMeaning {
    Contents contents = contents::solid;
    Surface surface = Surface::Normal;

    bool operator==(const ShaderMeaning&) const = default;
};

/// What the files of a map's game say about its textures. Nothing is read until it is asked for, and then only once, so
/// an importer may ask for every face. Names are as faces have them. It is for one thread.
class GameTextures {
public:
    /// A `.wal`'s contents, flags and value: the order in which a face has them.
    using WalNumbers = std::array<std::uint32_t, 3>;

    /// The game's folder is the home of a map in `mapFolder`. With an empty path, nothing is found.
    explicit GameTextures(const std::filesystem::path& mapFolder);

    /// Empty when there is no such `.wal`, or it is damaged.
    std::optional<WalNumbers> walNumbers(const std::string& texture);
    /// Empty when no script has such a shader.
    std::optional<ShaderMeaning> shader(const std::string& texture);

    /// The damaged files that it has met so far.
    const std::vector<Problem>& warnings() const { return m_warnings; }

private:
    const GameFiles& game();
    std::optional<WalNumbers> readWalNumbers(const std::string& name);

    std::filesystem::path m_home;
    std::optional<GameFiles> m_game;
    std::optional<ShaderScripts> m_scripts;
    std::map<std::string, std::optional<WalNumbers>> m_wals;
    std::vector<Problem> m_warnings;
};

/// Answers from the files of the game whose map is in the folder. Damaged ones are added to `warnings`, if that is
/// given.
TextureFinder texturesBeside(const std::filesystem::path& mapFolder, std::vector<Problem>* warnings = nullptr);

} // namespace brushwalk
