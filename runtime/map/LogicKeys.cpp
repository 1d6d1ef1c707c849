#include "runtime/map/KeyTable.h"

#include <algorithm>

namespace brushwalk {

using keyTable::Type;

namespace {

std::vector<PropertyKey> allLogic(std::vector<PropertyKey> keys)
{
    std::ranges::transform(keys, keys.begin(), keyTable::logic);
    return keys;
}

} // namespace

std::vector<PropertyKey> keyTable::switchable(std::vector<PropertyKey> keys)
{
    keys.push_back(logic({"enabled", "Enabled", Type::Switch, "true",
                          "Without this it starts switched off, and does nothing until a connection enables it."}));
    return keys;
}

std::vector<PropertyKey> keyTable::lockable(std::vector<PropertyKey> keys)
{
    keys.push_back(logic({"needs", "Needs", Type::Needs, "[]",
                          "It is locked until the player holds these items and these flags are on. An item that is "
                          "listed twice must be held twice."}));
    keys.push_back(logic(onlyFor({"needs"}, {"spends", "Spends", Type::Switch, "false",
                                             "It takes the items that it needs, each time that it acts."})));
    keys.push_back(logic(onlyFor({"needs"}, {"lockedMessage", "When locked", Type::Text, R"("")",
                                             "Shown while it is locked, in place of what it needs."})));
    return switchable(std::move(keys));
}

const PropertyKey& connectionsKey()
{
    static const PropertyKey key = keyTable::logic({"connections", "Connections", Type::Connections, "[]"});
    return key;
}

std::span<const PropertyKey> checkpointKeys()
{
    using namespace keyTable;
    static const std::vector<PropertyKey> keys = switchable(allLogic({
        target("What it fires when it becomes the checkpoint."),
        delay(),
        message("Shown when it becomes the checkpoint."),
    }));
    return keys;
}

std::span<const PropertyKey> counterKeys()
{
    using namespace keyTable;
    static const std::vector<PropertyKey> keys = switchable(allLogic({
        {"count", "Count", Type::Count, "2", "How often it must be fired.", "", 1, 10000},
        target("What it fires, once, when it is full."),
        delay(),
        message("Shown to the player when it is full."),
    }));
    return keys;
}

std::span<const PropertyKey> flagKeys()
{
    static const std::vector<PropertyKey> keys =
        allLogic({{"on", "Starts on", Type::Switch, "false", "It is on when play begins."}});
    return keys;
}

std::span<const PropertyKey> itemKeys()
{
    using namespace keyTable;
    static const std::vector<PropertyKey> keys = switchable(allLogic({
        {"item", "Item", Type::Text, R"("")",
         "Its name in the inventory, if that is not the entity's name. Items of one name are counted together."},
        lookOnly(choice("shape", "Shape", {"key", "gem", "coin"}, "What it looks like without a model.")),
        lookOnly(
            {"color", "Colour", Type::Color, "[250, 196, 48]", "The colour of its shape, and of its mark in the HUD."}),
        lookOnly({"model", "Model", Type::File, R"("")", "The glTF, GLB or OBJ model that is rendered for it."}),
        number("scale", "Scale", "1", "×", 0.001, 1000, "Multiplies its shape or its model, but not its reach."),
        {"required", "Required", Type::Switch, "false", "A way to finish the level without it fails the survey."},
        target("What it fires when it is picked up."),
        delay(),
        message("Shown to the player who picks it up."),
    }));
    return keys;
}

std::span<const PropertyKey> killKeys()
{
    static const std::vector<PropertyKey> keys = keyTable::switchable({});
    return keys;
}

std::span<const PropertyKey> relayKeys()
{
    using namespace keyTable;
    static const std::vector<PropertyKey> keys = lockable(allLogic({
        target("What it fires when it is fired."),
        delay(),
        {"once", "Once", Type::Switch, "false", "It passes on only the first firing."},
        message("Shown to the player when it fires."),
    }));
    return keys;
}

} // namespace brushwalk
