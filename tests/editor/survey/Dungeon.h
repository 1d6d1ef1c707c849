#pragma once

#include "runtime/map/Map.h"
#include "tests/support/Random.h"

// Levels of rooms and gates whose truth is known from a model that shares nothing with the survey.
namespace brushwalk::test {

struct Dungeon {
    struct Room {
        int column = 0;
        int row = 0;
        bool isLow = false;
        bool hasLava = false;
        bool hasCheckpoint = false;
    };
    /// `from` is the side that has the trigger or the button, or the higher one.
    struct Passage {
        enum class Kind : std::uint8_t {
            Open,
            /// It needs the key of `token`, and stays open.
            Locked,
            /// As `Locked`, and it takes the key.
            Toll,
            /// The switch of `token` opens it for good.
            Switched,
            /// A trigger before it opens it for a moment, once.
            OneShot,
            /// It is open until a trigger behind it shuts it.
            Slamming,
            /// A button beside it opens it for a moment.
            Timed,
            /// As `Timed`, with a button on each side.
            TimedBothWays,
            Drop,
            Lift,
            /// A lift that the switch of `token` enables.
            SwitchedLift,
        };

        Kind kind = Kind::Open;
        int from = 0;
        int to = 0;
        int token = 0;
    };

    /// The first has the spawn.
    std::vector<Room> rooms;
    std::vector<Passage> passages;
    /// The room of each key and of each switch.
    std::vector<int> keys;
    std::vector<int> switches;
    int exit = 0;
    bool restartsOnDeath = false;
};

struct Truth {
    bool isFinishable = false;
    /// Only for a level that can be finished.
    bool hasDeadEnd = false;
    /// A bit for each key that a door needs, and that the level can be finished without.
    unsigned skippable = 0;

    bool operator==(const Truth&) const = default;
};

Dungeon randomDungeon(Random& random);
/// From a search of every state. Empty if it depends on how much a player gets done before a door closes.
std::optional<Truth> truthOf(const Dungeon& dungeon);
Map mapOf(const Dungeon& dungeon);

} // namespace brushwalk::test
