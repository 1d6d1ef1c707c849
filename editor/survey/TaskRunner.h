#pragma once

#include "editor/survey/live/TaskCache.h"
#include "runtime/base/ThreadPool.h"

namespace brushwalk::surveying {

/// Gets tasks done: by a bot for each thread of a pool or, where it can, from a cache.
class TaskRunner {
public:
    /// Enters into the graph what came of the task of this index.
    using Taker = std::function<void(std::size_t, Expansion&)>;

    /// The cache may be null.
    TaskRunner(const SurveyWorld& level, ThreadPool& pool, TaskCache* cache);

    /// It is free between runs.
    Bot& bot() { return *m_bots.front(); }
    std::int64_t ticks() const;
    void leaveCache() { m_cache = nullptr; }
    /// Hands the results over in the order of the tasks, on this thread.
    void run(std::span<const Task> tasks, const Briefing& briefing, Graph& graph, bool fromStart, const Taker& take);
    /// Has the arrivals entered that were early, and no longer are; with `givesUp`, all of them. Returns the tasks that
    /// have to be run again for that.
    std::vector<Task> release(bool givesUp, Graph& graph, bool fromStart,
                              const std::function<void(int from, Arrival&)>& enter);
    bool holdsAny() const { return !m_held.empty(); }

private:
    /// A task, and what came of it.
    struct Result {
        Task task;
        Expansion expansion;
        std::int64_t serial = 0;
        bool isRecalled = false;
    };

    ThreadPool& m_pool;
    TaskCache* m_cache;
    std::vector<std::unique_ptr<Bot>> m_bots;
    /// Those with an arrival that is early.
    std::vector<Result> m_held;
};

} // namespace brushwalk::surveying
