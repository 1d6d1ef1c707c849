#include "editor/survey/TaskRunner.h"

namespace brushwalk::surveying {

TaskRunner::TaskRunner(const SurveyWorld& level, ThreadPool& pool, TaskCache* cache) : m_pool(pool), m_cache(cache)
{
    for (int worker = 0; worker < pool.size(); ++worker) {
        m_bots.push_back(std::make_unique<Bot>(level));
    }
}

std::int64_t TaskRunner::ticks() const
{
    std::int64_t sum = 0;
    for (const std::unique_ptr<Bot>& each : m_bots) {
        sum += each->ticks();
    }
    return sum;
}

void TaskRunner::run(std::span<const Task> tasks, const Briefing& briefing, Graph& graph, bool fromStart,
                     const Taker& take)
{
    std::vector<std::shared_ptr<const CachedTask>> cached(tasks.size());
    std::vector<std::size_t> due;
    if (m_cache != nullptr) {
        m_cache->beginWave(tasks);
    }
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        cached[index] = m_cache != nullptr ? m_cache->find(tasks[index], briefing, fromStart) : nullptr;
        if (!cached[index]) {
            due.push_back(index);
        }
    }
    std::vector<std::optional<Expansion>> results(tasks.size());
    m_pool.run(due.size(), [&](std::size_t index, int worker) {
        results[due[index]] = tasks[due[index]].perform(*m_bots[worker], briefing, m_cache != nullptr);
    });
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        if (std::optional<Expansion> recalled =
                cached[index] ? m_cache->recall(*cached[index], tasks[index], graph.rules()) : std::nullopt) {
            take(index, *recalled);
            continue;
        }
        std::optional<Expansion> result =
            cached[index] ? tasks[index].perform(bot(), briefing, true) : std::move(results[index]);
        // A pool that has been stopped leaves tasks out.
        if (!result) {
            return;
        }
        if (m_cache != nullptr) {
            m_cache->beginStoring();
        }
        take(index, *result);
        if (m_cache != nullptr) {
            m_cache->store(tasks[index], *result, bot().level(), graph, fromStart);
        }
    }
}

} // namespace brushwalk::surveying
