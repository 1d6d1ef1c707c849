#include "editor/formats/quake/QuakeContents.h"

#include "editor/formats/quake/QuakeLexer.h"
#include "runtime/base/Text.h"

#include <algorithm>
#include <map>

namespace brushwalk {
namespace {

namespace bits {
constexpr std::uint32_t solid = 0x1;
constexpr std::uint32_t window = 0x2;
constexpr std::uint32_t aux = 0x4;
constexpr std::uint32_t lava = 0x8;
constexpr std::uint32_t slime = 0x10;
constexpr std::uint32_t water = 0x20;
constexpr std::uint32_t mist = 0x40;
constexpr std::uint32_t areaPortal = 0x8000;
constexpr std::uint32_t playerClip = 0x10000;
constexpr std::uint32_t monsterClip = 0x20000;
constexpr std::uint32_t origin = 0x1000000;
constexpr std::uint32_t detail = 0x8000000;
constexpr std::uint32_t translucent = 0x10000000;
constexpr std::uint32_t ladder = 0x20000000;
constexpr std::uint32_t quake3Translucent = 0x20000000;
constexpr std::uint32_t quake3Trigger = 0x40000000;
} // namespace bits

/// Quake 2's surface flags.
namespace flags {
constexpr std::uint32_t sky = 0x4;
constexpr std::uint32_t warp = 0x8;
constexpr std::uint32_t twoThirdsOpaque = 0x20;
constexpr std::uint32_t seeThrough = 0x30;
constexpr std::uint32_t noDraw = 0x80;
constexpr std::uint32_t hint = 0x100;
constexpr std::uint32_t skip = 0x200;
} // namespace flags

constexpr Contents nothing = 0;
constexpr Contents liquid = contents::empty | contents::translucent | contents::wavy;
constexpr Contents glass = contents::window | contents::translucent;

/// What one face says about its brush. When faces disagree, the first of the strongest wins.
struct Vote {
    enum Strength : std::uint8_t { Abstains, Weak, Strong };

    Contents contents = contents::solid;
    Strength strength = Strong;
    Surface surface = Surface::Normal;
};

constexpr Vote hiddenFace{contents::solid, Vote::Abstains, Surface::Hidden};
constexpr Vote hintFace{contents::hint, Vote::Weak};

std::uint32_t extraBits(const QuakeFace& face, std::size_t index)
{
    const bool present = face.extra.size() >= 3 && std::abs(face.extra[index]) < 0x1p32;
    return present ? static_cast<std::uint32_t>(static_cast<std::int64_t>(face.extra[index])) : 0;
}

bool isAnyOf(std::string_view name, std::initializer_list<std::string_view> names)
{
    return std::ranges::find(names, name) != names.end();
}

Vote liquidNamed(std::string_view name)
{
    const Contents kind = name.contains("lava") ? contents::lava : contents::water;
    const bool hidden = name.ends_with("skip") || name.ends_with("caulk");
    return {liquid | kind, Vote::Strong, hidden ? Surface::Hidden : Surface::Normal};
}

std::optional<Vote> voteOfQuake3Tool(std::string_view name)
{
    if (isAnyOf(name, {"botclip", "monsterclip", "monster_clip", "nodrop", "donotenter", "lightgrid"})) {
        return Vote{nothing};
    }
    if (name.starts_with("trig") || name == "aassolid" || name == "aasobstacle" || name.starts_with("shadow")) {
        return Vote{nothing};
    }
    if (name.ends_with("portal")) {
        return Vote{name == "areaportal" ? contents::area : contents::hint};
    }
    if (name.contains("clip")) {
        return Vote{contents::clip};
    }
    if (name.starts_with("nodraw")) {
        return Vote{nothing, Vote::Weak, Surface::Hidden};
    }
    if (isAnyOf(name, {"watercaulk", "slimecaulk", "lavacaulk"})) {
        return liquidNamed(name);
    }
    return name.starts_with("caulk") ? std::optional(hiddenFace) : std::nullopt;
}

Vote voteByName(std::string_view texture, QuakeGame game)
{
    const std::string lower = lowerCase(texture);
    const std::string_view path = lower;
    const std::string_view name = path.substr(path.rfind('/') + 1);
    if (game == QuakeGame::Quake3) {
        if (const std::optional<Vote> tool =
                path.contains("common/") || path.contains("editor/") ? voteOfQuake3Tool(name) : std::nullopt) {
            return *tool;
        }
        if (path.contains("liquids/") || name.ends_with("water")) {
            return liquidNamed(name);
        }
    }
    if (name.starts_with('*') || name.starts_with('!')) {
        return liquidNamed(name);
    }
    if (name.starts_with("sky") || path.contains("skies/")) {
        return {.surface = Surface::Sky};
    }
    if (isAnyOf(name, {"skip", "null", "bevel"})) {
        return hiddenFace;
    }
    if (isAnyOf(name, {"hint", "hintskip"})) {
        return hintFace;
    }
    if (name == "clip") {
        return {contents::clip};
    }
    return name == "origin" ? Vote{nothing} : Vote{};
}

std::optional<Contents> kindByBits(std::uint32_t set, QuakeGame game)
{
    const std::uint32_t inert =
        bits::monsterClip | bits::origin | (game == QuakeGame::Quake3 ? bits::quake3Trigger : 0);
    const std::array<std::pair<std::uint32_t, Contents>, 8> kinds{
        {{bits::solid, contents::solid},
         {bits::window, glass},
         {bits::playerClip, contents::clip},
         {bits::lava, liquid | contents::lava},
         {bits::water | bits::slime, liquid | contents::water},
         {bits::mist | bits::aux, contents::empty},
         {bits::areaPortal, contents::area},
         {inert, nothing}}};
    const auto* const found = std::ranges::find_if(kinds, [&](const auto& kind) { return (set & kind.first) != 0; });
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

Vote voteOf(const QuakeFace& face, QuakeGame game)
{
    Vote vote = voteByName(face.texture, game);
    const std::uint32_t surfaceFlags = game == QuakeGame::Quake3 ? 0 : extraBits(face, 1);
    if ((surfaceFlags & (flags::hint | flags::skip)) != 0) {
        return hintFace;
    }
    if ((surfaceFlags & flags::sky) != 0) {
        vote.surface = Surface::Sky;
    } else if ((surfaceFlags & flags::noDraw) != 0) {
        vote.surface = Surface::Hidden;
    }
    if (const std::optional<Contents> kind = kindByBits(extraBits(face, 0), game)) {
        vote.contents = *kind;
        vote.strength = Vote::Strong;
    }
    if ((surfaceFlags & flags::seeThrough) != 0) {
        // As Quake 2's compiler has it, a see-through solid is a window.
        vote.contents = vote.contents == contents::solid ? glass : vote.contents | contents::translucent;
    }
    return vote;
}

Contents modifiersOf(const QuakeFace& face, QuakeGame game)
{
    const std::uint32_t set = extraBits(face, 0);
    const bool quake3 = game == QuakeGame::Quake3;
    return ((set & bits::detail) != 0 ? contents::detail : 0) |
           ((set & (quake3 ? bits::quake3Translucent : bits::translucent)) != 0 ? contents::translucent : 0) |
           (!quake3 && (set & bits::ladder) != 0 ? contents::ladder : 0);
}

bool showsQuake3(const QuakeFace& face)
{
    return face.style == QuakeFace::Style::Matrix || isQuake3Name(face.texture);
}

/// The one flag that says what a brush is, as against those that modify it.
Contents kindOf(Contents set)
{
    for (const Contents kind : {contents::window, contents::solid, contents::clip, contents::lava, contents::water,
                                contents::empty, contents::area, contents::hint}) {
        if ((set & kind) != 0) {
            return kind;
        }
    }
    return (set & contents::wavy) != 0 ? contents::empty : nothing;
}

void setBits(QuakeFace& face, std::size_t index, std::uint32_t mask, std::uint32_t wanted)
{
    const std::uint32_t before = extraBits(face, index);
    if (const std::uint32_t after = (before & ~mask) | wanted; after != before) {
        face.extra.resize(std::max<std::size_t>(face.extra.size(), 3));
        face.extra[index] = static_cast<std::int32_t>(after);
    }
}

std::string withoutLiquidMark(const std::string& name)
{
    return name.substr(std::min(name.find_first_not_of("*!"), name.size()));
}

/// The texture that makes a brush of this kind; empty where any ordinary one will do.
std::string textureFor(Contents kind, const std::string& present, ContentsIn language)
{
    const bool byBits = language == ContentsIn::Quake2Bits;
    const std::string tools =
        language == ContentsIn::QuakeNames
            ? ""
            : (byBits ? "e1u1/" : (language == ContentsIn::Doom3Names ? "textures/common/" : "common/"));
    const bool shaders = tools.ends_with("common/");
    const std::string plain = withoutLiquidMark(present);
    switch (kind) {
    case contents::clip:
        return tools + (language == ContentsIn::Doom3Names ? "player_clip" : "clip");
    case contents::hint:
        return tools + "hint";
    case contents::area:
        return shaders ? tools + "areaportal" : tools + (byBits ? "trigger" : "hint");
    case nothing:
        return shaders ? tools + "nodraw" : (byBits ? tools + "clip" : "skip");
    case contents::water:
    case contents::lava: {
        const std::string word = kind == contents::lava ? "lava" : "water";
        if (language != ContentsIn::QuakeNames) {
            return shaders ? "liquids/" + word : "";
        }
        // The compiler goes by how the name starts.
        const bool says = kind == contents::lava ? lowerCase(plain).starts_with(word)
                                                 : !plain.empty() && !lowerCase(plain).contains("lava");
        return "*" + (says ? plain : word + "1");
    }
    default:
        return {};
    }
}

void restateKind(QuakeFace& face, Contents kind, ContentsIn language, QuakeGame game)
{
    const Vote named = voteByName(face.texture, game);
    if (kindOf(named.contents) != kind) {
        if (std::string tool = textureFor(kind, face.texture, language); !tool.empty()) {
            face.texture = std::move(tool);
        } else if (named.contents != contents::solid &&
                   (language != ContentsIn::Quake2Bits || (named.contents & contents::wavy) == 0)) {
            const std::string plain = withoutLiquidMark(face.texture);
            face.texture = voteByName(plain, game).contents == contents::solid ? plain : "";
        }
    }
    constexpr std::uint32_t kindBits = bits::solid | bits::window | bits::aux | bits::lava | bits::slime | bits::water |
                                       bits::mist | bits::areaPortal | bits::playerClip | bits::monsterClip |
                                       bits::origin;
    const std::map<Contents, std::uint32_t> bitOf{{contents::solid, bits::solid},
                                                  {contents::window, bits::window},
                                                  {contents::clip, bits::playerClip},
                                                  {contents::lava, bits::lava},
                                                  {contents::water, bits::water},
                                                  {contents::empty, bits::mist},
                                                  {contents::hint, 0},
                                                  {contents::area, bits::areaPortal},
                                                  {nothing, bits::monsterClip}};
    const bool byBits = language == ContentsIn::Quake2Bits;
    setBits(face, 0, kindBits, byBits ? bitOf.at(kind) : 0);
    if (byBits) {
        setBits(face, 1, flags::hint | flags::skip, kind == contents::hint ? flags::hint : 0);
    }
}

void restateModifiers(QuakeFace& face, Contents wanted, ContentsIn language)
{
    const auto bitIf = [&](Contents flag, std::uint32_t bit) { return (wanted & flag) != 0 ? bit : 0; };
    if (language == ContentsIn::Quake2Bits) {
        setBits(face, 0, bits::detail | bits::ladder,
                bitIf(contents::detail, bits::detail) | bitIf(contents::ladder, bits::ladder));
        if ((wanted & contents::translucent) == 0) {
            setBits(face, 0, bits::translucent, 0);
            setBits(face, 1, flags::seeThrough, 0);
        } else if (kindOf(wanted) == contents::solid) {
            setBits(face, 0, 0, bits::translucent);
        } else if ((extraBits(face, 1) & flags::seeThrough) == 0) {
            setBits(face, 1, 0, flags::twoThirdsOpaque);
        }
        setBits(face, 1, flags::warp, bitIf(contents::wavy, flags::warp));
    } else if (language == ContentsIn::Quake3Names) {
        setBits(face, 0, bits::detail | bits::quake3Translucent,
                bitIf(contents::detail, bits::detail) | bitIf(contents::translucent, bits::quake3Translucent));
    }
}

void restateSurface(QuakeFace& face, Surface wanted, Contents kind, ContentsIn language, QuakeGame game)
{
    if (language == ContentsIn::Quake2Bits) {
        setBits(face, 1, flags::sky | flags::noDraw,
                wanted == Surface::Sky ? flags::sky : (wanted == Surface::Hidden ? flags::noDraw : 0));
        return;
    }
    const bool quake = language == ContentsIn::QuakeNames;
    const std::string root = language == ContentsIn::Doom3Names ? "textures/" : "";
    const std::string wet = kind == contents::lava ? "lava" : (kind == contents::water ? "water" : "");
    if (wanted == Surface::Hidden) {
        face.texture = quake ? (wet.empty() ? "" : "*" + wet) + "skip" : root + "common/" + wet + "caulk";
    } else if (wanted == Surface::Sky && wet.empty()) {
        face.texture = quake ? "sky1" : root + "skies/sky";
    } else if (voteByName(face.texture, game).surface != Surface::Normal) {
        face.texture = textureFor(kind, {}, language);
    }
}

} // namespace

void restate(QuakeBrush& brush, Contents wanted, std::span<const Surface> surfaces, std::string_view className,
             ContentsIn language)
{
    const QuakeGame game = gameOf(language);
    const Contents said = contentsOf(brush, className, game);
    const Contents kind = kindOf(wanted);
    for (std::size_t index = 0; index < brush.faces.size(); ++index) {
        QuakeFace& face = brush.faces[index];
        if (kindOf(said) != kind) {
            restateKind(face, kind, language, game);
        }
        if (said != wanted) {
            restateModifiers(face, wanted, language);
        }
        if ((wanted & contents::drawn) != 0 && surfaceOf(face, game) != surfaces[index]) {
            restateSurface(face, surfaces[index], kind, language, game);
        }
    }
}

bool isQuake3Name(std::string_view texture)
{
    const std::string name = lowerCase(texture);
    return name.starts_with("common/") || name.starts_with("textures/");
}

bool isAbsentFromGame(const Entity& entity, QuakeGame game, bool singlePlayer)
{
    constexpr int notOnNormalSkill = 512;
    constexpr int notInDeathmatch = 2048;
    const double set = parseNumber(entity.properties.text("spawnflags").value_or("")).value_or(0);
    return game == QuakeGame::QuakeOrQuake2 && std::abs(set) < 0x1p31 &&
           (static_cast<int>(set) & (singlePlayer ? notOnNormalSkill : notInDeathmatch)) != 0 &&
           entity.role() != Role::WorldPart && entity.role() != Role::Spawn;
}

QuakeGame gameOf(std::span<const QuakeEntity> entities)
{
    const bool quake3 = std::ranges::any_of(entities, [](const QuakeEntity& entity) {
        return !entity.patches.empty() || std::ranges::any_of(entity.brushes, [](const QuakeBrush& brush) {
            return std::ranges::any_of(brush.faces, showsQuake3);
        });
    });
    return quake3 ? QuakeGame::Quake3 : QuakeGame::QuakeOrQuake2;
}

Surface surfaceOf(const QuakeFace& face, QuakeGame game)
{
    return voteOf(face, game).surface;
}

Contents contentsOf(const QuakeBrush& brush, std::string_view className, QuakeGame game)
{
    Vote winner = hiddenFace;
    Contents modifiers = className.starts_with("func_detail") ? contents::detail : 0;
    for (const QuakeFace& face : brush.faces) {
        if (const Vote vote = voteOf(face, game); vote.strength > winner.strength) {
            winner = vote;
        }
        modifiers |= modifiersOf(face, game);
    }
    const Contents found = winner.contents | modifiers;
    if (isAnyOf(className, {"func_illusionary", "func_detail_illusionary", "func_illusionary_visblocker"})) {
        return (found & ~contents::blocking) | ((found & contents::drawn) != 0 ? contents::empty : 0);
    }
    return found;
}

} // namespace brushwalk
