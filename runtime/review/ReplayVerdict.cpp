#include "runtime/review/ReplayVerdict.h"

#include "runtime/base/Report.h"

namespace brushwalk {

bool usesNoClip(const Walk& walk)
{
    return std::ranges::any_of(walk.inputs,
                               [](const Walk::Stretch& each) { return each.input.noClip && each.ticks > 0; });
}

int reportReplay(const Walk& walk, const Replay& replay)
{
    if (replay.notice()) {
        reportWarnings(std::array{*replay.notice()});
    }
    const std::vector<Problem> failures = replay.failures();
    if (failures.empty() && !walk.expectations.empty() && (usesNoClip(walk) || walk.length() == 0)) {
        std::cerr << "Nothing was proved: the walk " << (usesNoClip(walk) ? "uses no-clip" : "has no ticks") << '\n';
        return exitUnproved;
    }
    return reportFindings(failures);
}

} // namespace brushwalk
