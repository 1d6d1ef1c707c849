#include "editor/survey/live/SurveyCache.h"

namespace brushwalk::surveying {

void SurveyCache::follow(std::shared_ptr<const SurveyWorld> edited, ThreadPool& pool)
{
    std::optional<WorldChange> change = level ? changeBetween(*level, *edited) : std::nullopt;
    LatchExamples kept(edited->latches, Activity::atStart(edited->entityGraph()));
    if (change) {
        // A part is a barrier at both ends of its way, and may have become one by its wiring.
        std::vector<Bounds> reshaped = change->shapes;
        for (const Id id : change->parts) {
            for (const Part* part : {level->entityGraph().partOf(id), edited->entityGraph().partOf(id)}) {
                if (part != nullptr) {
                    reshaped.push_back(part->range);
                }
            }
        }
        features = Features(*edited, pool, &*features, BoxIndex(std::move(reshaped)));
        tasks.follow(*edited, *change, features->changes, rules);
        proofs.follow(*change);
        paint.forget(*edited, change->objects, BoxIndex(change->shapes));
        kept.adopt(*examples, change->latches);
    } else {
        *this = {.features = Features(*edited, pool)};
    }
    examples.emplace(std::move(kept));
    level = std::move(edited);
}

} // namespace brushwalk::surveying
