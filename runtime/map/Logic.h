#pragma once

#include "runtime/map/PropertyKey.h"

#include <map>
#include <string>

// The values of the properties `connections`, `needs` and `wiring`.

namespace brushwalk {

/// When a connection acts: its `on`.
enum class Signal : std::uint8_t { Activate, Opened, Closed, Leave };
/// What it does to its target: its `do`.
enum class Action : std::uint8_t { Fire, Open, Close, Enable, Disable, Remove, Set, Clear };

inline constexpr std::array<std::string_view, 4> signalNames{"activate", "opened", "closed", "leave"};
inline constexpr std::array<std::string_view, 8> actionNames{"fire",    "open",   "close", "enable",
                                                             "disable", "remove", "set",   "clear"};

inline std::string_view nameOf(Signal signal)
{
    return signalNames.at(static_cast<std::size_t>(signal));
}

inline std::string_view nameOf(Action action)
{
    return actionNames.at(static_cast<std::size_t>(action));
}

struct Connection {
    Signal on = Signal::Activate;
    std::string target;
    Action action = Action::Fire;
    /// Seconds.
    double delay = 0;
    bool once = false;
    /// The author's own keys, whose values are text.
    std::vector<std::pair<std::string, std::string>> notes;

    bool operator==(const Connection&) const = default;
};

/// An item that must be held or a flag that must be on; or, when `absent`, that must not.
struct Need {
    std::string name;
    bool absent = false;

    bool operator==(const Need&) const = default;
};

/// New names, by the old.
using Renames = std::map<std::string, std::string>;

inline constexpr std::size_t mostConnections = 256;
inline constexpr std::size_t mostNeeds = 256;

// These throw a ReadFailure that names what is invalid.
std::vector<Connection> readConnections(const JsonValue& list);
std::vector<Need> readNeeds(const JsonValue& list);
Renames readWiring(const JsonValue& object);

std::string connectionsJson(std::span<const Connection> connections);
std::string needsJson(std::span<const Need> needs);
std::string wiringJson(const Renames& wiring);

} // namespace brushwalk
