#include "runtime/map/Logic.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/KeyTable.h"

#include <algorithm>

namespace brushwalk {
namespace {

std::vector<JsonValue> elementsUpTo(const JsonValue& list, std::size_t most)
{
    std::vector<JsonValue> elements = list.elements();
    if (elements.size() > most) {
        list.fail('"' + std::string(list.key()) + "\" has more than " + std::to_string(most) + " entries");
    }
    return elements;
}

Connection readConnection(const JsonValue& object)
{
    constexpr std::array<std::string_view, 5> known{"on", "target", "do", "delay", "once"};
    object.allowOnlyOrNotes(known);
    Connection connection{.target = std::string(object.require("target").string())};
    for (const JsonValue& member : object.members()) {
        if (member.key() == "on") {
            connection.on = static_cast<Signal>(member.choice("event", signalNames));
        } else if (member.key() == "do") {
            connection.action = static_cast<Action>(member.choice("action", actionNames));
        } else if (member.key() == "delay") {
            connection.delay = member.number(0, keyTable::anHour);
        } else if (member.key() == "once") {
            connection.once = member.boolean();
        } else if (member.key() == "action" || member.key() == "event") {
            // Taken for a note, either would leave the connection doing something else than it says.
            member.fail(R"(a connection's event and action are called "on" and "do")");
        } else if (member.key() != "target") {
            connection.notes.emplace_back(member.key(), member.string());
        }
    }
    return connection;
}

} // namespace

std::vector<Connection> readConnections(const JsonValue& list)
{
    std::vector<Connection> connections;
    std::ranges::transform(elementsUpTo(list, mostConnections), std::back_inserter(connections), readConnection);
    return connections;
}

std::vector<Need> readNeeds(const JsonValue& list)
{
    std::vector<Need> needs;
    for (const JsonValue& element : elementsUpTo(list, mostNeeds)) {
        const std::string_view text = element.string();
        const bool absent = text.starts_with('!');
        needs.push_back({std::string(text.substr(absent ? 1 : 0)), absent});
    }
    return needs;
}

Renames readWiring(const JsonValue& object)
{
    Renames wiring;
    for (const JsonValue& member : object.members()) {
        if (!member.string().empty()) {
            wiring.emplace(member.key(), member.string());
        }
    }
    return wiring;
}

std::string wiringJson(const Renames& wiring)
{
    JsonObject object;
    for (const auto& [inner, outer] : wiring) {
        object.add(inner, outer);
    }
    return object.text();
}

std::string connectionsJson(std::span<const Connection> connections)
{
    return jsonArray(connections, [](const Connection& connection) {
        JsonObject object;
        object.add("on", nameOf(connection.on)).add("target", connection.target).add("do", nameOf(connection.action));
        if (connection.delay != 0) {
            object.add("delay", connection.delay);
        }
        if (connection.once) {
            object.add("once", true);
        }
        for (const auto& [key, text] : connection.notes) {
            object.add(key, text);
        }
        return object.text();
    });
}

std::string needsJson(std::span<const Need> needs)
{
    return jsonArray(needs, [](const Need& need) { return toJson((need.absent ? "!" : "") + need.name); });
}

} // namespace brushwalk
