#include "runtime/map/AnimatedKeys.h"

#include "runtime/map/KeyTable.h"

#include <algorithm>

namespace brushwalk {

std::span<const PropertyKey> animatedKeys()
{
    using keyTable::Type;
    const auto asPlatform = [](std::string_view name) {
        return *std::ranges::find(platformKeys(), name, &PropertyKey::name);
    };
    static const std::vector<PropertyKey> keys = keyTable::lockable({
        asPlatform("move"),
        asPlatform("path"),
        {"times", "Times", Type::Text, R"("")",
         "The seconds from the start at which it reaches each point, such as 2 2.5 6. A point without one takes 1."},
        {"turns", "Turns", Type::Text, R"("")", "The degrees that it has turned by at each point, such as 0 90 180."},
        {"turnAxis", "Turn axis", Type::Offset, "[0, 1, 0]", "The direction that it turns about."},
        {"pivot", "Pivot", Type::Offset, "[0, 0, 0]", "The point that it turns about, from its centre."},
        {.name = "runs",
         .label = "Runs",
         .type = Type::Choice,
         .help =
             "always and fired: it loops, and each firing starts or stops it. ridden and near: it goes to its end when "
             "the player stands on it or comes near, and then back.",
         .choices = {"always", "fired", "ridden", "near"}},
        {.name = "wait",
         .label = "Wait",
         .fallback = "1",
         .help = "How long it stays at its end once the player has gone.",
         .unit = "s",
         .highest = asPlatform("wait").highest,
         .condition = {"runs", {"ridden", "near"}}},
        asPlatform("blocked"),
    });
    return keys;
}

} // namespace brushwalk
