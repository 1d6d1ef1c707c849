#include "runtime/parts/games/ContentsRules.h"

#include "runtime/base/Text.h"
#include "runtime/parts/games/FaceNumbers.h"
#include "runtime/parts/games/StockKeys.h"

#include <array>

namespace brushwalk {
namespace {

constexpr Contents liquid = contents::empty | contents::translucent | contents::wavy;
constexpr Contents glass = contents::window | contents::translucent;
constexpr FaceVote hiddenFace{contents::solid, FaceVote::Abstains, Surface::Hidden};
constexpr FaceVote hintFace{contents::hint, FaceVote::Weak};

bool matchesTool(std::string_view pattern, std::string_view text)
{
    const std::size_t gap = pattern.find('%');
    if (gap == std::string_view::npos || !text.starts_with(pattern.substr(0, gap))) {
        return pattern == text;
    }
    for (std::size_t rest = gap; rest <= text.size(); ++rest) {
        if (matchesTool(pattern.substr(gap + 1), text.substr(rest))) {
            return true;
        }
    }
    return false;
}

FaceVote voteByName(std::string_view texture, const GameProfile& game)
{
    // No game has longer names, and matching takes more than linear time.
    constexpr std::size_t longest = 256;
    const std::string path = lowerCase(texture.substr(0, longest));
    const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
    const auto tool = std::ranges::find_if(
        game.tools, [&](const auto& each) { return matchesTool(each.first, each.first.contains('/') ? path : name); });
    if (tool == game.tools.end()) {
        return {};
    }
    switch (tool->second) {
    case ToolTexture::Nothing:
        return {0};
    case ToolTexture::Clip:
        return {contents::clip};
    case ToolTexture::Hint:
        return path.ends_with("portal") ? FaceVote{contents::hint} : hintFace;
    case ToolTexture::AreaPortal:
        return {contents::area};
    case ToolTexture::NoDraw:
        return {0, FaceVote::Weak, Surface::Hidden};
    case ToolTexture::Hidden:
        return hiddenFace;
    case ToolTexture::Liquid:
        return {liquid | (name.contains("lava") ? contents::lava : contents::water), FaceVote::Strong,
                name.ends_with("skip") || name.ends_with("caulk") ? Surface::Hidden : Surface::Normal};
    case ToolTexture::Fog:
        return {contents::empty | contents::translucent};
    case ToolTexture::Sky:
        return {.surface = Surface::Sky};
    }
    return {};
}

std::optional<Contents> kindByBits(std::uint32_t set, bool hasShaders)
{
    const std::uint32_t inert = faceBits::monsterClip | faceBits::origin | (hasShaders ? faceBits::quake3Trigger : 0);
    const std::array<std::pair<std::uint32_t, Contents>, 8> kinds{
        {{faceBits::solid, contents::solid},
         {faceBits::window, glass},
         {faceBits::playerClip, contents::clip},
         {faceBits::lava, liquid | contents::lava},
         {faceBits::water | faceBits::slime, liquid | contents::water},
         {faceBits::mist | faceBits::aux, contents::empty},
         {faceBits::areaPortal, contents::area},
         {inert, 0}}};
    const auto* const found = std::ranges::find_if(kinds, [&](const auto& kind) { return (set & kind.first) != 0; });
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

Contents modifiersIn(std::uint32_t set, bool hasShaders)
{
    return ((set & faceBits::detail) != 0 ? contents::detail : 0) |
           ((set & (hasShaders ? faceBits::quake3Translucent : faceBits::translucent)) != 0 ? contents::translucent
                                                                                            : 0) |
           (!hasShaders && (set & faceBits::ladder) != 0 ? contents::ladder : 0);
}

std::span<const double> numbersFor(std::span<const double> own, const TextureFacts& facts)
{
    return bitsIn(own, 0) == 0 && bitsIn(own, 1) == 0 ? std::span(facts.numbers) : own;
}

} // namespace

bool isTriggerTexture(std::string_view texture)
{
    const std::string_view name = texture.substr(texture.rfind('/') + 1);
    return equalIgnoringCase(name, "trigger") || equalIgnoringCase(name, "aaatrigger");
}

std::uint32_t contentsBitsOf(const Brush& brush, const GameProfile& game)
{
    std::uint32_t bits = 0;
    for (const Face& face : brush.shape.faces()) {
        bits |= bitsIn(face.quakeNumbers, 0);
    }
    return game.contentsIn == ContentsIn::Quake2Bits ? bits : 0;
}

const std::pair<TextureFacts, FaceVote>& ContentsRules::factsOf(const std::string& texture) const
{
    const auto [entry, isNew] = m_known.try_emplace(texture);
    if (auto& [facts, vote] = entry->second; isNew) {
        facts = m_lookup ? m_lookup(texture) : TextureFacts();
        vote = facts.shader.value_or(facts.numbers.empty() ? voteByName(texture, *m_game) : FaceVote());
    }
    return entry->second;
}

Filling ContentsRules::fillingOf(const Entity& entity) const
{
    constexpr int water = -3;
    constexpr int lava = -5;
    const StockKeys keys(*m_game, entity);
    Filling filling{.isPassable = keys.has(Trait::Passable) || keys.number("zhlt_noclip") != 0,
                    .isDetail = entity.className.starts_with("func_detail")};
    if (keys.has(Trait::Void) || keys.has(Trait::Ladder)) {
        filling.contents = keys.has(Trait::Ladder) ? contents::ladder : 0;
    } else if (const double skin = keys.has(Trait::Skinned) ? keys.number("skin") : 0; skin != 0) {
        filling.isPassable = true;
        if (skin <= water && skin >= lava) {
            filling.contents = liquid | (skin == lava ? contents::lava : contents::water);
        }
    }
    return filling;
}

FaceVote ContentsRules::voteOf(const std::string& texture, std::span<const double> numbers) const
{
    const auto& [facts, named] = factsOf(texture);
    FaceVote vote = named;
    if (facts.shader) {
        return vote;
    }
    const bool hasShaders = m_game->contentsIn >= ContentsIn::Quake3Names;
    numbers = numbersFor(numbers, facts);
    const std::uint32_t flags = hasShaders ? 0 : bitsIn(numbers, 1);
    if ((flags & (faceFlags::hint | faceFlags::skip)) != 0) {
        return hintFace;
    }
    if ((flags & faceFlags::sky) != 0) {
        vote.surface = Surface::Sky;
    } else if ((flags & faceFlags::noDraw) != 0) {
        vote.surface = Surface::Hidden;
    }
    if (const std::optional<Contents> kind = kindByBits(bitsIn(numbers, 0), hasShaders)) {
        vote.contents = *kind;
        vote.strength = FaceVote::Strong;
    }
    if ((flags & faceFlags::seeThrough) != 0) {
        // As Quake 2's compiler has it, a see-through solid is a window.
        vote.contents = vote.contents == contents::solid ? glass : vote.contents | contents::translucent;
    }
    return vote;
}

Contents ContentsRules::contentsOf(std::span<const Face> faces, const Filling& filling) const
{
    if (filling.contents) {
        return *filling.contents;
    }
    FaceVote winner = hiddenFace;
    Contents modifiers = filling.isDetail ? contents::detail : 0;
    for (const Face& face : faces) {
        if (const FaceVote vote = voteOf(face.material, face.quakeNumbers); vote.strength > winner.strength) {
            winner = vote;
        }
        modifiers |= modifiersIn(bitsIn(numbersFor(face.quakeNumbers, factsOf(face.material).first), 0),
                                 m_game->contentsIn >= ContentsIn::Quake3Names);
    }
    const Contents found = winner.contents | modifiers;
    return filling.isPassable ? (found & ~contents::blocking) | ((found & contents::drawn) != 0 ? contents::empty : 0)
                              : found;
}

Surface surfaceInAnyGame(const std::string& material)
{
    // Quake 3's tool textures include those of the earlier games.
    return ContentsRules(*gameNamed("quake3")).voteOf(material).surface;
}

} // namespace brushwalk
