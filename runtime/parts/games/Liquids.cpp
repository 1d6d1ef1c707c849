#include "runtime/parts/games/Liquids.h"

#include "runtime/base/Text.h"
#include "runtime/parts/games/ContentsRules.h"
#include "runtime/parts/games/FaceNumbers.h"
#include "runtime/parts/games/StockKeys.h"

namespace brushwalk {
namespace {

bool isSlime(const Map& map, const GameProfile& game, const Brush& brush)
{
    constexpr int slimeSkin = -4;
    if (const Entity* const owner = map.entity(brush.owner)) {
        if (const StockKeys keys(game, *owner); keys.has(Trait::Skinned) && keys.number("skin") != 0) {
            return keys.number("skin") == slimeSkin;
        }
    }
    const auto isNamedSo = [](const Face& face) { return lowerCase(face.material).contains("slime"); };
    const std::uint32_t bits = contentsBitsOf(brush, game);
    return bits != 0 ? (bits & faceBits::slime) != 0 : std::ranges::any_of(brush.shape.faces(), isNamedSo);
}

} // namespace

Liquids::Liquids(const Map& map, const GameProfile& rules) : game(&rules)
{
    // Such a game has no currents either.
    if (rules.slimeDamage == 0) {
        return;
    }
    for (const auto& [id, brush] : map.brushes()) {
        if ((brush->contents & contents::water) == 0 || map.isOmitted(*brush)) {
            continue;
        }
        if (isSlime(map, rules, *brush)) {
            slime.push_back(id);
        }
        if (const Vec3 direction = currentOf(*brush, rules).value_or(Vec3{0}); direction != Vec3{0}) {
            currents.push_back({id, direction});
        }
    }
}

Vec3 currentOf(std::uint32_t bits)
{
    const auto has = [&](int index) { return (bits & (faceBits::firstCurrent << index)) != 0 ? 1.0 : 0.0; };
    return {has(0) - has(2), 0, has(3) - has(1)};
}

std::optional<Vec3> currentOf(const Brush& brush, const GameProfile& game)
{
    if (const std::uint32_t bits = contentsBitsOf(brush, game) & faceBits::currents; bits != 0) {
        return currentOf(bits);
    }
    for (const auto& [start, direction] : game.currentNames) {
        for (const Face& face : brush.shape.faces()) {
            if (equalIgnoringCase(std::string_view(face.material).substr(0, start.size()), start)) {
                return horizontal(direction);
            }
        }
    }
    return std::nullopt;
}

} // namespace brushwalk
