#include "runtime/parts/Event.h"

namespace brushwalk {
namespace {

struct EventTraits {
    std::string_view name;
    bool movesPlayer = false;
    bool isDeath = false;
};

EventTraits traitsOf(Event::Kind kind)
{
    using enum Event::Kind;
    switch (kind) {
    case Goal:
        return {.name = "goal"};
    case Message:
        return {.name = "message"};
    case Teleport:
        return {.name = "teleport", .movesPlayer = true};
    case Reset:
        return {.name = "reset", .movesPlayer = true};
    case FellOut:
        return {.name = "fellOut", .movesPlayer = true, .isDeath = true};
    case Deadly:
        return {.name = "deadly", .movesPlayer = true, .isDeath = true};
    case Killed:
        return {.name = "killed", .movesPlayer = true, .isDeath = true};
    case Crushed:
        return {.name = "crushed", .movesPlayer = true, .isDeath = true};
    case Item:
        return {.name = "item"};
    case Checkpoint:
        return {.name = "checkpoint"};
    case Locked:
        return {.name = "locked"};
    case MoverStart:
        return {.name = "moverStart"};
    case MoverStop:
        return {.name = "moverStop"};
    case Footstep:
        return {.name = "footstep"};
    case Landing:
        return {.name = "landing"};
    case Splash:
        return {.name = "splash"};
    }
    return {};
}

} // namespace

bool Event::movesPlayer() const
{
    return traitsOf(kind).movesPlayer;
}

bool Event::isDeath() const
{
    return traitsOf(kind).isDeath;
}

std::string_view nameOf(Event::Kind kind)
{
    return traitsOf(kind).name;
}

} // namespace brushwalk
