#include "runtime/play/Bindings.h"

#include <QKeySequence>

namespace brushwalk {
namespace {

using Device = Control::Device;
using Group = CommandInfo::Group;

/// The controls that QKeySequence has no name for.
const std::vector<std::pair<Control, QString>>& namedControls()
{
    static const auto all = [] {
        std::vector<std::pair<Control, QString>> names{{{Device::Key, Qt::Key_Shift}, "Shift"},
                                                       {{Device::Key, Qt::Key_Control}, "Ctrl"},
                                                       {{Device::Key, Qt::Key_Alt}, "Alt"},
                                                       {{Device::Mouse, Qt::LeftButton}, "Mouse Left"},
                                                       {{Device::Mouse, Qt::RightButton}, "Mouse Right"},
                                                       {{Device::Mouse, Qt::MiddleButton}, "Mouse Middle"},
                                                       {{Device::Mouse, Qt::BackButton}, "Mouse Back"},
                                                       {{Device::Mouse, Qt::ForwardButton}, "Mouse Forward"}};
        int index = 0;
        for (const std::string_view name : padButtonNames) {
            names.emplace_back(Control{Device::Pad, index++}, "Pad " + QString::fromUtf8(name));
        }
        return names;
    }();
    return all;
}

} // namespace

QString Control::name() const
{
    for (const auto& [control, text] : namedControls()) {
        if (control == *this) {
            return text;
        }
    }
    return device == Device::Key ? QKeySequence(code).toString() : QString();
}

QString Control::label(const KeyboardLayout& layout) const
{
    return device == Device::Key ? Control{device, layout.labelAt(code)}.name() : name();
}

std::optional<Control> Control::named(const QString& name)
{
    for (const auto& [control, text] : namedControls()) {
        if (text.compare(name.trimmed(), Qt::CaseInsensitive) == 0) {
            return control;
        }
    }
    const QKeySequence keys = QKeySequence::fromString(name.trimmed());
    // Esc and Tab leave the game and free the mouse, whatever is bound.
    if (keys.count() != 1 || keys[0].keyboardModifiers() != Qt::NoModifier || keys[0].key() == Qt::Key_unknown ||
        keys[0].key() == Qt::Key_Escape || keys[0].key() == Qt::Key_Tab) {
        return std::nullopt;
    }
    return Control{Device::Key, keys[0].key()};
}

std::span<const CommandInfo> commands()
{
    using enum Command;
    static const std::vector<CommandInfo> all{
        {Forward, "forward", "Forward", Group::Walking, {"W", "Up"}},
        {Back, "back", "Back", Group::Walking, {"S", "Down"}},
        {Left, "left", "Left", Group::Walking, {"A", "Left"}},
        {Right, "right", "Right", Group::Walking, {"D", "Right"}},
        {Jump, "jump", "Jump, swim up", Group::Walking, {"Space", "Pad A"}},
        {Crouch, "crouch", "Crouch, dive", Group::Walking, {"C", "Pad B"}},
        {FlyForward, "flyForward", "Forward, thrust", Group::Flying, {"W", "Space", "Pad A"}},
        {FlyBack, "flyBack", "Back", Group::Flying, {"S", "Pad B"}},
        {TurnLeft, "turnLeft", "Turn left", Group::Flying, {"A"}},
        {TurnRight, "turnRight", "Turn right", Group::Flying, {"D"}},
        {PitchUp, "pitchUp", "Nose up", Group::Flying, {"Up"}},
        {PitchDown, "pitchDown", "Nose down", Group::Flying, {"Down"}},
        {RollLeft, "rollLeft", "Roll left", Group::Flying, {"Left"}},
        {RollRight, "rollRight", "Roll right", Group::Flying, {"Right"}},
        {Run, "run", "Run", Group::Always, {"Shift", "Ctrl", "Pad RightTrigger"}},
        {Use, "use", "Use", Group::Always, {"E", "Pad X"}},
        {Reset, "reset", "Restart", Group::Always, {"R", "Pad Back"}},
        {SwapCamera, "swapCamera", "First-person or follow camera", Group::Always, {"V", "Pad Y"}},
        {TopCamera, "topCamera", "Top camera", Group::Always, {"T", "Pad Up"}},
        {NoClip, "noClip", "No-clip", Group::Always, {"N", "Pad Down"}},
    };
    return all;
}

bool isForPlayers(Command command, const Player& player)
{
    return command == Command::TopCamera ? player.camera == CameraMode::Top
                                         : command != Command::NoClip && command != Command::Reset;
}

Bindings::Bindings()
{
    for (const CommandInfo& info : commands()) {
        std::ranges::transform(info.defaults, std::back_inserter(m_controls.emplace_back()),
                               [](const char* name) { return Control::named(name).value(); });
    }
}

void Bindings::set(Command command, std::vector<Control> controls)
{
    const Group group = commands()[static_cast<std::size_t>(command)].group;
    for (const CommandInfo& other : commands()) {
        if (group == other.group || group == Group::Always || other.group == Group::Always) {
            std::erase_if(m_controls.at(static_cast<std::size_t>(other.command)),
                          [&](const Control& held) { return std::ranges::count(controls, held) > 0; });
        }
    }
    m_controls.at(static_cast<std::size_t>(command)) = std::move(controls);
}

bool Bindings::uses(const Control& control) const
{
    return std::ranges::any_of(m_controls,
                               [&](const std::vector<Control>& each) { return std::ranges::count(each, control) > 0; });
}

QString Bindings::hintFor(Command command, const KeyboardLayout& layout) const
{
    return of(command).empty() ? "?" : of(command).front().label(layout);
}

} // namespace brushwalk
