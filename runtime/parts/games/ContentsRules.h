#pragma once

#include "runtime/parts/games/GameProfile.h"

#include <functional>

namespace brushwalk {

/// What one face says about its brush. When faces disagree, the first of the strongest wins.
struct FaceVote {
    enum Strength : std::uint8_t { Abstains, Weak, Strong };

    Contents contents = contents::solid;
    Strength strength = Strong;
    Surface surface = Surface::Normal;
};

/// What an entity's class and keys make of its brushes.
struct Filling {
    /// In the place of what their faces say.
    std::optional<Contents> contents;
    bool isPassable = false;
    bool isDetail = false;

    bool operator==(const Filling&) const = default;
};

/// What the game's own files say of a texture. Either may be absent.
struct TextureFacts {
    /// Contents, flags and value, for a face that has none.
    std::vector<double> numbers;
    std::optional<FaceVote> shader;
};

/// Tells what a game's compiler would make of brushes. It is for one thread.
class ContentsRules {
public:
    using Lookup = std::function<TextureFacts(const std::string& texture)>;

    explicit ContentsRules(const GameProfile& game, Lookup lookup = {}) : m_game(&game), m_lookup(std::move(lookup)) {}

    const GameProfile& game() const { return *m_game; }
    Filling fillingOf(const Entity& entity) const;
    /// `numbers` follow the face's alignment.
    FaceVote voteOf(const std::string& texture, std::span<const double> numbers = {}) const;
    /// Going by the faces' materials and numbers.
    Contents contentsOf(std::span<const Face> faces, const Filling& filling) const;

private:
    const std::pair<TextureFacts, FaceVote>& factsOf(const std::string& texture) const;

    const GameProfile* m_game;
    Lookup m_lookup;
    /// Each has a vote: its shader's, or else that of its name.
    mutable std::map<std::string, std::pair<TextureFacts, FaceVote>, std::less<>> m_known;
};

bool isTriggerTexture(std::string_view texture);
/// The contents bits of all of its faces, in a game that goes by those.
std::uint32_t contentsBitsOf(const Brush& brush, const GameProfile& game);

/// What a material's name makes of a face, by the tool textures of all of the games together.
Surface surfaceInAnyGame(const std::string& material);

} // namespace brushwalk
