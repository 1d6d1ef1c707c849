#include "runtime/base/ThreadPool.h"

#include <algorithm>
#include <utility>

namespace brushwalk {

ThreadPool::ThreadPool(int size, std::stop_token stop) : m_stop(std::move(stop))
{
    static const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    m_size = size > 0 ? size : cores;
}

void ThreadPool::run(std::size_t count, const Task& task)
{
    while (m_threads.size() + 1 < std::min<std::size_t>(count, m_size)) {
        const int worker = static_cast<int>(m_threads.size()) + 1;
        m_threads.emplace_back([this, worker](const std::stop_token& dismissed) { serve(dismissed, worker); });
    }
    std::unique_lock lock(m_mutex);
    m_task = &task;
    m_count = count;
    m_next = 0;
    lock.unlock();
    m_changed.notify_all();
    work(0);
    lock.lock();
    m_changed.wait(lock, [&] { return m_busy == 0; });
    m_task = nullptr;
    if (m_failure) {
        std::rethrow_exception(std::exchange(m_failure, nullptr));
    }
}

void ThreadPool::serve(const std::stop_token& dismissed, int worker)
{
    std::unique_lock lock(m_mutex);
    while (m_changed.wait(lock, dismissed, [&] { return m_task != nullptr && m_next < m_count; })) {
        ++m_busy;
        lock.unlock();
        work(worker);
        lock.lock();
        --m_busy;
        m_changed.notify_all();
    }
}

void ThreadPool::work(int worker)
{
    try {
        for (std::size_t index = m_next++; index < m_count && !m_stop.stop_requested(); index = m_next++) {
            (*m_task)(index, worker);
        }
    } catch (...) {
        const std::scoped_lock lock(m_mutex);
        m_failure = std::current_exception();
    }
    m_next = m_count;
}

} // namespace brushwalk
