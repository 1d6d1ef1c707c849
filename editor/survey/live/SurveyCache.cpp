#include "editor/survey/live/SurveyCache.h"

namespace brushwalk::surveying {

void SurveyCache::follow(std::shared_ptr<const SurveyWorld> edited, ThreadPool& pool)
{
    std::optional<WorldChange> change = level ? changeBetween(*level, *edited) : std::nullopt;
    LatchExamples kept(edited->latches, Activity::atStart(edited->entityGraph()));
    if (change) {
        const BoxIndex shapes(change->shapes);
        features = Features(*edited, pool, &*features, shapes);
        tasks.follow(*edited, *change, features->changes, rules);
        proofs.follow(*change);
        paint.forget(*edited, change->objects, shapes);
        kept.adopt(*examples, change->latches);
        if (edited->latches.size() != level->latches.size()) {
            sets.reset();
        }
    } else {
        *this = {.features = Features(*edited, pool)};
    }
    examples.emplace(std::move(kept));
    level = std::move(edited);
}

} // namespace brushwalk::surveying
