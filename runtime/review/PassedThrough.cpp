#include "runtime/map/PatchFlags.h"
#include "runtime/map/Text.h"
#include "runtime/review/Explanation.h"

namespace brushwalk {

Explanation explainIgnoring(const Map& map, const Candidate& ignored, const Filter& filter, const std::string& whose)
{
    const Brush* const brush = map.brush(ignored.brush);
    const Patch* const patch = map.patch(ignored.brush);
    if (patch != nullptr && (ignored.contents & filter.contents) == 0) {
        return {Cause::ContentsMask, "the patch of " + inQuotes(patch->material) + " is " +
                                         (ignored.contents == 0 ? "a tool texture without collision"
                                                                : contentsFlags().describe(ignored.contents) +
                                                                      ", which is not in " + whose + " contents mask")};
    }
    if (brush != nullptr && (brush->contents & filter.contents) == 0) {
        const std::vector<std::string> names = contentsFlags().namesOf(brush->contents);
        if (const Contents liquid = brush->contents & (contents::water | contents::lava); liquid != 0) {
            return {Cause::ContentsMask, "entered " + contentsFlags().describe(liquid) +
                                             "; a liquid blocks only when it is in " + whose + " contents mask"};
        }
        return {Cause::ContentsMask, names.empty() ? "the brush has no contents"
                                                   : joined(names, ", ") + (names.size() == 1 ? " is" : " are") +
                                                         " not in " + whose + " contents mask"};
    }
    const Collide own = brush != nullptr   ? map.collideOf(*brush)
                        : patch != nullptr ? PatchFlags(map, *patch).collide
                                           : collide::actors;
    if (own == 0) {
        return {Cause::CollideFlags, "the brush has no collide flags, so nothing hits it"};
    }
    if ((own & filter.collide) == 0) {
        return {Cause::CollideFlags, brushCollideFlags().describe(own) + " is not in " + whose + " collide flags"};
    }
    if (ignored.brush != noId) {
        return {Cause::CollideFlags, "noSubModels in " + whose + " collide flags skips every entity's brushes"};
    }
    return {Cause::UserFlags, "the actor's user flags " + maskText(actorUserFlags(*map.entity(ignored.entity))) +
                                  " share no bit with " + whose + " " + maskText(filter.userFlags)};
}

} // namespace brushwalk
