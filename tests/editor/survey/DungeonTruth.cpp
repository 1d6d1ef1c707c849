#include "tests/editor/survey/Dungeon.h"

namespace brushwalk::test {
namespace {

/// The sets have a bit for each key, switch or passage.
struct DungeonState {
    int room = 0;
    int checkpoint = 0;
    unsigned taken = 0;
    unsigned spent = 0;
    unsigned switched = 0;
    /// Opened for good, used up or slammed.
    unsigned changed = 0;
    /// Open for the moment.
    unsigned ajar = 0;

    auto operator<=>(const DungeonState&) const = default;
};

void addCrossings(const Dungeon& dungeon, int index, const DungeonState& now, bool isQuick,
                  std::vector<DungeonState>& next)
{
    using enum Dungeon::Passage::Kind;
    const auto& [kind, from, to, token] = dungeon.passages[index];
    const unsigned bit = 1U << index;
    const unsigned key = 1U << token;
    const auto add = [&](bool isPossible, const auto& change) {
        if (isPossible) {
            change(next.emplace_back(now));
        }
    };
    add((now.ajar & bit) != 0, [&](DungeonState& after) { after.ajar &= ~bit; });
    if (now.room != from && now.room != to) {
        return;
    }
    const bool isForward = now.room == from;
    const int beyond = isForward ? to : from;
    const bool hasChanged = (now.changed & bit) != 0;
    const bool isSwitched = (now.switched & key) != 0;
    const bool isLock = kind == Locked || kind == Toll;
    const bool isOpen = kind == Open || kind == Lift || (isLock && hasChanged) || (kind == Slamming && !hasChanged) ||
                        ((kind == Switched || kind == SwitchedLift) && isSwitched) ||
                        ((kind == Drop || kind == SwitchedLift) && isForward) || (now.ajar & bit) != 0;
    add(isOpen, [&](DungeonState& after) { after.room = beyond; });
    add(kind == Slamming && !isForward, [&](DungeonState& after) { after.changed |= bit; });
    add(isLock && !hasChanged && (now.taken & ~now.spent & key) != 0, [&](DungeonState& after) {
        after.changed |= bit;
        after.spent |= kind == Toll ? key : 0;
    });
    const bool opensBriefly =
        kind == TimedBothWays || (isForward && (kind == Timed || (kind == OneShot && !hasChanged)));
    for (const int room : {now.room, beyond}) {
        add(opensBriefly, [&](DungeonState& after) {
            after.room = room;
            after.changed |= kind == OneShot ? bit : 0;
            after.ajar |= isQuick ? bit : 0;
        });
    }
}

/// A quick player can do anything while a door is ajar, and a slow one can only go through it.
std::vector<DungeonState> successorsOf(const Dungeon& dungeon, const DungeonState& now, bool isQuick)
{
    std::vector<DungeonState> next;
    for (int token = 0; token < 2; ++token) {
        next.emplace_back(now).taken |= dungeon.keys[token] == now.room ? 1U << token : 0;
        next.emplace_back(now).switched |= dungeon.switches[token] == now.room ? 1U << token : 0;
    }
    if (dungeon.rooms[now.room].hasCheckpoint) {
        next.emplace_back(now).checkpoint = now.room;
    }
    if (dungeon.rooms[now.room].hasLava) {
        next.emplace_back(dungeon.restartsOnDeath ? DungeonState() : now).room = now.checkpoint;
    }
    for (int index = 0; index < std::ssize(dungeon.passages); ++index) {
        addCrossings(dungeon, index, now, isQuick, next);
    }
    return next;
}

Truth searchDungeon(const Dungeon& dungeon, bool isQuick)
{
    std::map<DungeonState, std::vector<DungeonState>> sources{{{}, {}}};
    std::vector<DungeonState> winning;
    Truth truth;
    for (std::vector<DungeonState> open(1); !open.empty();) {
        const DungeonState now = open.back();
        open.pop_back();
        if (now.room == dungeon.exit) {
            winning.push_back(now);
            truth.skippable |= ~now.taken;
        }
        for (const DungeonState& next : successorsOf(dungeon, now, isQuick)) {
            if (!sources.contains(next)) {
                open.push_back(next);
            }
            sources[next].push_back(now);
        }
    }
    truth.isFinishable = !winning.empty();
    while (!winning.empty()) {
        const auto entry = sources.extract(winning.back());
        winning.pop_back();
        if (entry) {
            winning.insert(winning.end(), entry.mapped().begin(), entry.mapped().end());
        }
    }
    truth.hasDeadEnd = truth.isFinishable && !sources.empty();
    unsigned needed = 0;
    for (const auto& [kind, from, to, token] : dungeon.passages) {
        needed |= kind == Dungeon::Passage::Kind::Locked || kind == Dungeon::Passage::Kind::Toll ? 1U << token : 0;
    }
    truth.skippable &= needed;
    return truth;
}

} // namespace

std::optional<Truth> truthOf(const Dungeon& dungeon)
{
    const Truth truth = searchDungeon(dungeon, false);
    return truth == searchDungeon(dungeon, true) ? std::optional(truth) : std::nullopt;
}

} // namespace brushwalk::test
