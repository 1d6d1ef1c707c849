#pragma once

#include "runtime/map/Player.h"
#include "runtime/play/KeyboardLayout.h"

#include <QString>

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace brushwalk {

/// A key, a mouse button or a gamepad button.
struct Control {
    enum class Device : std::uint8_t { Key, Mouse, Pad };

    Device device = Device::Key;
    /// A key's position, a Qt::MouseButton, or an index into `padButtonNames`.
    int code = 0;

    /// As the settings file has it: "W", "Space", "Mouse Left" or "Pad A".
    QString name() const;
    /// As the user knows it: on AZERTY, the key named "W" is "Z".
    QString label(const KeyboardLayout& layout) const;
    /// Ignores case.
    static std::optional<Control> named(const QString& name);

    auto operator<=>(const Control&) const = default;
};

/// In SDL's order, and then the two triggers.
inline constexpr std::array<std::string_view, 17> padButtonNames{"A",
                                                                 "B",
                                                                 "X",
                                                                 "Y",
                                                                 "Back",
                                                                 "Guide",
                                                                 "Start",
                                                                 "LeftStick",
                                                                 "RightStick",
                                                                 "LeftShoulder",
                                                                 "RightShoulder",
                                                                 "Up",
                                                                 "Down",
                                                                 "Left",
                                                                 "Right",
                                                                 "LeftTrigger",
                                                                 "RightTrigger"};

enum class Command : std::uint8_t {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Crouch,
    FlyForward,
    FlyBack,
    TurnLeft,
    TurnRight,
    PitchUp,
    PitchDown,
    RollLeft,
    RollRight,
    Run,
    Use,
    Reset,
    SwapCamera,
    TopCamera,
    NoClip,
};

struct CommandInfo {
    enum class Group : std::uint8_t { Walking, Flying, Always };

    Command command;
    /// In the settings file.
    std::string_view name;
    std::string_view label;
    Group group;
    std::vector<const char*> defaults;
};

/// In the order of Command.
std::span<const CommandInfo> commands();

/// False for what a player's build leaves out: no-clip, the restart that asks no question, and a top camera that the
/// game does not start with.
bool isForPlayers(Command command, const Player& player);

/// The controls that give each command.
class Bindings {
public:
    /// The defaults.
    Bindings();

    const std::vector<Control>& of(Command command) const { return m_controls.at(static_cast<std::size_t>(command)); }
    /// Takes these controls from every other command that can be given at the same time.
    void set(Command command, std::vector<Control> controls);
    bool uses(const Control& control) const;
    /// The label of its first control, for a hint.
    QString hintFor(Command command, const KeyboardLayout& layout = {}) const;

    bool operator==(const Bindings&) const = default;

private:
    std::vector<std::vector<Control>> m_controls;
};

} // namespace brushwalk
