#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace brushwalk {

/// Calls `work(index)` for every index below `count`, on the machine's cores, and returns when all are done.
template <typename Work>
void inParallel(std::size_t count, const Work& work)
{
    std::atomic<std::size_t> next = 0;
    const auto takeTurns = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            work(index);
        }
    };
    std::vector<std::future<void>> others;
    static const std::size_t cores = std::thread::hardware_concurrency();
    while (others.size() + 1 < std::min(count, cores)) {
        others.push_back(std::async(std::launch::async, takeTurns));
    }
    takeTurns();
    std::ranges::for_each(others, &std::future<void>::get);
}

} // namespace brushwalk
