#include "runtime/play/Gamepads.h"

#include <SDL.h>

#include <algorithm>

namespace brushwalk {
namespace {

/// Starting SDL's joysticks can take a tenth of a second, so it is done once, when a game first asks.
class Gamepads {
public:
    Gamepads()
    {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        // SDL has no window here, so it cannot know of the focus.
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        m_started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    }
    ~Gamepads()
    {
        if (m_started) {
            SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
        }
    }
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;

    const std::vector<SDL_GameController*>& attached()
    {
        if (!m_started) {
            return m_open;
        }
        SDL_GameControllerUpdate();
        SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
        std::erase_if(m_open, [](SDL_GameController* pad) {
            const bool gone = SDL_GameControllerGetAttached(pad) == SDL_FALSE;
            if (gone) {
                SDL_GameControllerClose(pad);
            }
            return gone;
        });
        for (int index = 0; index < SDL_NumJoysticks(); ++index) {
            const bool isNew = SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(index)) == nullptr;
            if (SDL_GameController* pad =
                    isNew && SDL_IsGameController(index) == SDL_TRUE ? SDL_GameControllerOpen(index) : nullptr) {
                m_open.push_back(pad);
            }
        }
        return m_open;
    }

private:
    bool m_started = false;
    std::vector<SDL_GameController*> m_open;
};

double axisOf(SDL_GameController* pad, SDL_GameControllerAxis axis)
{
    return SDL_GameControllerGetAxis(pad, axis) / static_cast<double>(SDL_JOYSTICK_AXIS_MAX);
}

/// The deflection starts from 0 at the edge of the dead zone. Of two pads, the one that is pushed further counts.
void addStick(Vec2& stick, const Vec2& raw, double deadZone)
{
    const double length = glm::length(raw);
    if (const double push = (std::min(length, 1.0) - deadZone) / (1 - deadZone); push > glm::length(stick)) {
        stick = raw * (push / length) + 0.0;
    }
}

} // namespace

PadState readGamepads(double deadZone)
{
    static Gamepads gamepads;
    constexpr std::size_t firstTrigger = padButtonNames.size() - 2;
    PadState state;
    for (SDL_GameController* pad : gamepads.attached()) {
        addStick(state.leftStick, {axisOf(pad, SDL_CONTROLLER_AXIS_LEFTX), -axisOf(pad, SDL_CONTROLLER_AXIS_LEFTY)},
                 deadZone);
        addStick(state.rightStick, {axisOf(pad, SDL_CONTROLLER_AXIS_RIGHTX), -axisOf(pad, SDL_CONTROLLER_AXIS_RIGHTY)},
                 deadZone);
        for (std::size_t button = 0; button < padButtonNames.size(); ++button) {
            const SDL_GameControllerAxis trigger =
                button == firstTrigger ? SDL_CONTROLLER_AXIS_TRIGGERLEFT : SDL_CONTROLLER_AXIS_TRIGGERRIGHT;
            if (button < firstTrigger
                    ? SDL_GameControllerGetButton(pad, static_cast<SDL_GameControllerButton>(button)) != 0
                    : axisOf(pad, trigger) > 0.5) {
                state.buttons.set(button);
            }
        }
    }
    return state;
}

} // namespace brushwalk
