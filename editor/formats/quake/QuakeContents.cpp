#include "editor/formats/quake/QuakeContents.h"

#include "runtime/base/Text.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/parts/games/FaceNumbers.h"
#include <algorithm>
#include <map>

namespace brushwalk {
namespace {

constexpr Contents nothing = 0;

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
    const std::uint32_t before = bitsIn(face.extra, index);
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
std::string textureFor(Contents kind, const std::string& present, ContentsIn language, const GameProfile& game)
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
        return game.liquidMark + (says ? plain : word + "1");
    }
    default:
        return {};
    }
}

void restateKind(QuakeFace& face, Contents kind, ContentsIn language, const ContentsRules& rules)
{
    const FaceVote named = rules.voteOf(face.texture);
    if (kindOf(named.contents) != kind) {
        if (std::string tool = textureFor(kind, face.texture, language, rules.game()); !tool.empty()) {
            face.texture = std::move(tool);
        } else if (named.contents != contents::solid &&
                   (language != ContentsIn::Quake2Bits || (named.contents & contents::wavy) == 0)) {
            const std::string plain = withoutLiquidMark(face.texture);
            face.texture = rules.voteOf(plain).contents == contents::solid ? plain : "";
        }
    }
    constexpr std::uint32_t kindBits = faceBits::solid | faceBits::window | faceBits::aux | faceBits::lava |
                                       faceBits::slime | faceBits::water | faceBits::mist | faceBits::areaPortal |
                                       faceBits::playerClip | faceBits::monsterClip | faceBits::origin;
    const std::map<Contents, std::uint32_t> bitOf{{contents::solid, faceBits::solid},
                                                  {contents::window, faceBits::window},
                                                  {contents::clip, faceBits::playerClip},
                                                  {contents::lava, faceBits::lava},
                                                  {contents::water, faceBits::water},
                                                  {contents::empty, faceBits::mist},
                                                  {contents::hint, 0},
                                                  {contents::area, faceBits::areaPortal},
                                                  {nothing, faceBits::monsterClip}};
    const bool byBits = language == ContentsIn::Quake2Bits;
    setBits(face, 0, kindBits, byBits ? bitOf.at(kind) : 0);
    if (byBits) {
        setBits(face, 1, faceFlags::hint | faceFlags::skip, kind == contents::hint ? faceFlags::hint : 0);
    }
}

void restateModifiers(QuakeFace& face, Contents wanted, ContentsIn language)
{
    const auto bitIf = [&](Contents flag, std::uint32_t bit) { return (wanted & flag) != 0 ? bit : 0; };
    if (language == ContentsIn::Quake2Bits) {
        setBits(face, 0, faceBits::detail | faceBits::ladder,
                bitIf(contents::detail, faceBits::detail) | bitIf(contents::ladder, faceBits::ladder));
        if ((wanted & contents::translucent) == 0) {
            setBits(face, 0, faceBits::translucent, 0);
            setBits(face, 1, faceFlags::seeThrough, 0);
        } else if (kindOf(wanted) == contents::solid) {
            setBits(face, 0, 0, faceBits::translucent);
        } else if ((bitsIn(face.extra, 1) & faceFlags::seeThrough) == 0) {
            setBits(face, 1, 0, faceFlags::twoThirdsOpaque);
        }
        setBits(face, 1, faceFlags::warp, bitIf(contents::wavy, faceFlags::warp));
    } else if (language == ContentsIn::Quake3Names) {
        setBits(face, 0, faceBits::detail | faceBits::quake3Translucent,
                bitIf(contents::detail, faceBits::detail) | bitIf(contents::translucent, faceBits::quake3Translucent));
    }
}

void restateSurface(QuakeFace& face, Surface wanted, Contents kind, ContentsIn language, const ContentsRules& rules)
{
    if (language == ContentsIn::Quake2Bits) {
        setBits(face, 1, faceFlags::sky | faceFlags::noDraw,
                wanted == Surface::Sky ? faceFlags::sky : (wanted == Surface::Hidden ? faceFlags::noDraw : 0));
        return;
    }
    const bool quake = language == ContentsIn::QuakeNames;
    const std::string root = language == ContentsIn::Doom3Names ? "textures/" : "";
    const std::string wet = kind == contents::lava ? "lava" : (kind == contents::water ? "water" : "");
    if (wanted == Surface::Hidden) {
        face.texture =
            quake ? (wet.empty() ? std::string(rules.game().hiddenTexture) : rules.game().liquidMark + wet + "skip")
                  : root + "common/" + wet + "caulk";
    } else if (wanted == Surface::Sky && wet.empty()) {
        face.texture = quake ? std::string(rules.game().skyTexture) : root + "skies/sky";
    } else if (rules.voteOf(face.texture).surface != Surface::Normal) {
        face.texture = textureFor(kind, {}, language, rules.game());
    }
}

} // namespace

void restate(QuakeBrush& brush, Contents wanted, std::span<const Surface> surfaces, const Filling& filling,
             ContentsIn language, const ContentsRules& rules)
{
    const Contents said = contentsOf(brush, filling, rules);
    const Contents kind = kindOf(wanted);
    for (std::size_t index = 0; index < brush.faces.size(); ++index) {
        QuakeFace& face = brush.faces[index];
        if (kindOf(said) != kind) {
            restateKind(face, kind, language, rules);
        }
        if (said != wanted) {
            restateModifiers(face, wanted, language);
        }
        if ((wanted & contents::drawn) != 0 && rules.voteOf(face.texture, face.extra).surface != surfaces[index]) {
            restateSurface(face, surfaces[index], kind, language, rules);
        }
    }
}

Filling fillingOf(const QuakeEntity& entity, const ContentsRules& rules)
{
    Entity read{{}, std::string(entity.value("classname"))};
    for (const auto& [key, value] : entity.keys) {
        read.properties.setJson(key, toJson(value));
    }
    return rules.fillingOf(read);
}

Contents contentsOf(const QuakeBrush& brush, const Filling& filling, const ContentsRules& rules)
{
    std::vector<Face> faces;
    faces.reserve(brush.faces.size());
    for (const QuakeFace& face : brush.faces) {
        faces.push_back({.material = face.texture, .quakeNumbers = face.extra});
    }
    return rules.contentsOf(faces, filling);
}

} // namespace brushwalk
