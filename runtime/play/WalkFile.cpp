#include "runtime/play/WalkFile.h"

#include "runtime/base/Text.h"
#include "runtime/sim/WalkNotes.h"
#include "runtime/storage/Output.h"

namespace brushwalk {
namespace {

/// With like inputs in a row joined, and those of no ticks left out.
std::vector<Walk::Stretch> inputsAsPlayed(const Walk& walk)
{
    std::vector<Walk::Stretch> inputs;
    for (const Walk::Stretch& stretch : walk.inputs) {
        if (!inputs.empty() && inputs.back().input == stretch.input) {
            inputs.back().ticks += stretch.ticks;
        } else if (stretch.ticks > 0) {
            inputs.push_back(stretch);
        }
    }
    return inputs;
}

} // namespace

Result<void> saveWalk(const Walk& walk, const std::filesystem::path& path)
{
    std::error_code ignored;
    const std::string present = std::filesystem::is_regular_file(path, ignored) ? readTextFile(path).value_or("") : "";
    const Result<Walk> before = parseWalk(present, {});
    if (!before || inputsAsPlayed(*before) != inputsAsPlayed(walk)) {
        return writeOutput(path, FileKind::Walk, writeWalk(walk));
    }
    Walk renewed = walk;
    renewed.inputs = before->inputs;
    return writeOutput(path, FileKind::Walk, rewriteWalk(present, renewed));
}

} // namespace brushwalk
