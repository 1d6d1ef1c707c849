#include "runtime/parts/Activations.h"

#include <deque>

namespace brushwalk {
namespace {

int timesFor(const Part& part, int firings, bool isDirect)
{
    const bool hasMarks = !part.track.marks().empty();
    const bool startsItself = part.firesAtStart || (part.timerStart && part.startsOn) || (hasMarks && !part.dormant);
    const int starts = firings + (startsItself ? 1 : 0);
    const bool repeats = starts > 0 && (part.timerStart || (hasMarks && part.track.loops()));
    const int tries = isDirect || repeats ? unlimited : std::min(starts, unlimited);
    if (part.kind == Part::Kind::Item || part.kind == Part::Kind::Monster) {
        return isDirect ? 1 : 0;
    }
    return part.wait == endless && !part.toggles && !part.isClosable ? (tries >= part.count ? 1 : 0) : tries;
}

} // namespace

int timesOf(const Output& output, int timesOfPart)
{
    return output.connection.once ? std::min(timesOfPart, 1) : timesOfPart;
}

std::vector<Activations> activationsOf(std::span<const Part> parts, const std::function<bool(const Part&)>& isDirect)
{
    std::vector<Activations> all(parts.size());
    std::vector<std::size_t> rises(parts.size());
    std::deque<int> open;
    for (int index = 0; index < std::ssize(parts); ++index) {
        open.push_back(index);
    }
    for (; !open.empty(); open.pop_front()) {
        const int index = open.front();
        const Part& part = parts[index];
        const bool direct = std::ranges::any_of(part.teammates, [&](int mate) { return isDirect(parts[mate]); });
        const int before = all[index].times;
        int times = timesFor(part, all[index].firings, direct);
        if (times <= before) {
            continue;
        }
        // Only a ring raises a part so often, and it would go on doing so.
        times = ++rises[index] > parts.size() ? unlimited : times;
        all[index].times = times;
        for (const Output& output : part.outputs) {
            const int more = timesOf(output, times) - timesOf(output, before);
            for (const auto& [action, target] : output.effects) {
                const bool activates = action == Action::Fire || action == Action::Open || action == Action::Set;
                for (const int mate :
                     activates&& more > 0 ? std::span(parts[target].teammates) : std::span<const int>()) {
                    all[mate].firings = std::min(all[mate].firings + more, unlimited);
                    open.push_back(mate);
                }
            }
        }
    }
    return all;
}

} // namespace brushwalk
