#include "runtime/map/Flags.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"

#include <array>

namespace brushwalk {
namespace {

constexpr Flag userFlag(std::string_view name, int number)
{
    return {name, contents::user1 << (number - 1), "A custom flag, for your game to use."};
}

constexpr std::array contentsTable{
    Flag{"solid", contents::solid, "Visible, and blocks the player."},
    Flag{"window", contents::window, "See-through, and blocks the player."},
    Flag{"empty", contents::empty, "A volume that can be seen and entered."},
    Flag{"translucent", contents::translucent, "Drawn see-through."},
    Flag{"wavy", contents::wavy, "A visible surface, such as that of a liquid."},
    Flag{"detail", contents::detail, "Decoration rather than structure. It changes no collision."},
    Flag{"clip", contents::clip, "An invisible wall: blocks the player and is not rendered in play."},
    Flag{"hint", contents::hint, "Advice for level compilers: not rendered in play, and blocks nothing."},
    Flag{"area", contents::area, "Marks the border between two areas. It changes no collision."},
    Flag{"water", contents::water, "The player swims and floats in it."},
    Flag{"lava", contents::lava, "Returns the player to the start."},
    Flag{"ladder", contents::ladder, "The player climbs it: as a solid face, or as a volume in front of one."},
    userFlag("user1", 1),
    userFlag("user2", 2),
    userFlag("user3", 3),
    userFlag("user4", 4),
    userFlag("user5", 5),
    userFlag("user6", 6),
    userFlag("user7", 7),
    userFlag("user8", 8),
    userFlag("user9", 9),
    userFlag("user10", 10),
    userFlag("user11", 11),
    userFlag("user12", 12),
    userFlag("user13", 13),
    userFlag("user14", 14),
    userFlag("user15", 15),
    userFlag("user16", 16),
};

constexpr std::array collideTable{
    Flag{"meshes", collide::meshes,
         "The static world. A brush with this flag blocks a player who collides with meshes."},
    Flag{"models", collide::models,
         "Doors, platforms and the like. A brush with this flag blocks a player who collides with models."},
    Flag{"actors", collide::actors, "Actors. A brush with this flag blocks a player who collides with actors."},
    Flag{"noSubModels", collide::noSubModels, "Skips every entity's brushes."},
};

} // namespace

std::vector<std::string> FlagSet::namesOf(std::uint32_t bits) const
{
    std::vector<std::string> names;
    for (const Flag& flag : flags) {
        if ((bits & flag.bit) != 0) {
            names.emplace_back(flag.name);
        }
    }
    return names;
}

std::string FlagSet::describe(std::uint32_t bits) const
{
    return bits == 0 ? "none" : joined(namesOf(bits), ", ");
}

std::string FlagSet::toJson(std::uint32_t bits) const
{
    return jsonArray(namesOf(bits));
}

std::uint32_t FlagSet::read(const JsonValue& list) const
{
    std::vector<std::string_view> names;
    names.reserve(flags.size());
    for (const Flag& flag : flags) {
        names.push_back(flag.name);
    }
    std::uint32_t bits = 0;
    for (const JsonValue& name : list.elements()) {
        bits |= flags[name.choice(what, names)].bit;
    }
    return bits;
}

const FlagSet& contentsFlags()
{
    static constexpr FlagSet set{"contents flag", contentsTable};
    return set;
}

const FlagSet& brushCollideFlags()
{
    static constexpr FlagSet set{"collide flag", std::span(collideTable).first<3>()};
    return set;
}

const FlagSet& queryCollideFlags()
{
    static constexpr FlagSet set{"collide flag", collideTable};
    return set;
}

std::uint32_t readUserFlags(const JsonValue& value)
{
    return static_cast<std::uint32_t>(value.integer(std::numeric_limits<std::int32_t>::min(), allUserFlags));
}

} // namespace brushwalk
