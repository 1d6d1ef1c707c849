#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace brushwalk {

/// Threads that share out numbered tasks. The caller is one of them; the others start when there is first work for
/// them.
class ThreadPool {
public:
    /// `worker` is below `size`, and no two tasks that run at once have the same.
    using Task = std::function<void(std::size_t index, int worker)>;

    /// A size of 0 is a thread for each core. Once `stop` is requested, tasks that have not begun are left out.
    explicit ThreadPool(int size = 0, std::stop_token stop = {});

    int size() const { return m_size; }
    /// Returns when all are done, and throws what a task threw.
    void run(std::size_t count, const Task& task);

    /// Each task gives a list; these are joined in the order of the tasks.
    template <typename Make>
    auto gather(std::size_t count, const Make& make)
    {
        using List = decltype(make(std::size_t{0}));
        std::vector<List> lists(count);
        run(count, [&](std::size_t index, int) { lists[index] = make(index); });
        List all;
        for (List& list : lists) {
            all.insert(all.end(), std::make_move_iterator(list.begin()), std::make_move_iterator(list.end()));
        }
        return all;
    }

private:
    void serve(const std::stop_token& dismissed, int worker);
    void work(int worker);

    int m_size;
    std::stop_token m_stop;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    /// Null between runs.
    const Task* m_task = nullptr;
    std::size_t m_count = 0;
    std::atomic<std::size_t> m_next = 0;
    int m_busy = 0;
    std::exception_ptr m_failure;
    /// Last, so that they end before the rest does.
    std::vector<std::jthread> m_threads;
};

} // namespace brushwalk
