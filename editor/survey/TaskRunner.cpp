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
        const Task& task = tasks[index];
        std::optional<Expansion> result =
            cached[index] ? m_cache->recall(*cached[index], task, graph.rules()) : std::move(results[index]);
        const bool isRecalled = cached[index] && result;
        if (cached[index] && !result) {
            result = task.perform(bot(), briefing, true);
        }
        // A pool that has been stopped leaves tasks out.
        if (!result) {
            return;
        }
        if (m_cache == nullptr) {
            take(index, *result);
            continue;
        }
        // Only an errand may come to something else the second time, since it goes by the graph.
        const bool isSame = isRecalled || (cached[index] && task.kind != Task::Kind::Errand);
        const std::int64_t serial = isSame ? cached[index]->serial : m_cache->newSerial();
        m_cache->beginEntering(task, serial);
        for (Arrival& arrival : result->arrivals) {
            arrival.isEarly = m_cache->awaitedBy(arrival, task, bot().level(), graph) != nullptr;
        }
        take(index, *result);
        if (std::ranges::any_of(result->arrivals, &Arrival::isEarly)) {
            m_held.push_back({task, std::move(*result), serial, isRecalled});
        } else if (!isRecalled) {
            m_cache->store(task, *result, bot().level(), graph, fromStart);
        }
    }
}

std::vector<Task> TaskRunner::release(bool givesUp, Graph& graph, bool fromStart,
                                      const std::function<void(int from, Arrival&)>& enter)
{
    std::vector<Task> again;
    std::erase_if(m_held, [&](Result& held) {
        m_cache->beginEntering(held.task, held.serial);
        for (Arrival& arrival : held.expansion.arrivals) {
            CachedNode* const awaited =
                arrival.isEarly ? m_cache->awaitedBy(arrival, held.task, bot().level(), graph) : nullptr;
            if (awaited != nullptr && givesUp) {
                TaskCache::stopAwaiting(*awaited);
            }
            // What is recalled has no state of its own.
            if (awaited != nullptr && givesUp && held.isRecalled) {
                again.push_back(std::move(held.task));
                return true;
            }
            if ((awaited == nullptr || givesUp) && std::exchange(arrival.isEarly, false)) {
                enter(held.task.departure.node, arrival);
            }
        }
        const bool isEntered = std::ranges::none_of(held.expansion.arrivals, &Arrival::isEarly);
        if (isEntered && !held.isRecalled) {
            m_cache->store(held.task, held.expansion, bot().level(), graph, fromStart);
        }
        return isEntered;
    });
    return again;
}

} // namespace brushwalk::surveying
