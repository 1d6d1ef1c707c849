#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>

namespace brushwalk::test {

inline constexpr int roundCount = 5;

/// The processor time of this thread, which other programs disturb less than they do the clock.
inline double threadSeconds()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

template <typename Work>
double threadSecondsOf(const Work& work)
{
    const double start = threadSeconds();
    work();
    return threadSeconds() - start;
}

/// For work that other threads share in.
template <typename Work>
double clockSecondsOf(const Work& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double medianOf(std::array<double, roundCount> rounds)
{
    std::ranges::sort(rounds);
    return rounds[roundCount / 2];
}

/// Seconds for each of the `count` things that `work` does: the median of the rounds.
template <typename Work>
double measure(std::size_t count, const Work& work)
{
    std::array<double, roundCount> rounds{};
    std::ranges::generate(rounds, [&] { return threadSecondsOf(work) / static_cast<double>(count); });
    return medianOf(rounds);
}

/// Seconds for each thing done.
struct Race {
    double ours = 0;
    double peer = 0;

    double ratio() const { return peer / ours; }
};

/// The two take turns, so that a change in the machine's load falls on both. Each returns the seconds that it took.
template <typename Ours, typename Peer>
Race raceSelfTimed(const Ours& ours, const Peer& peer)
{
    std::array<double, roundCount> own{};
    std::array<double, roundCount> other{};
    for (int round = 0; round < roundCount; ++round) {
        own.at(round) = ours();
        other.at(round) = peer();
    }
    return {medianOf(own), medianOf(other)};
}

/// Each does `count` things.
template <typename Ours, typename Peer>
Race race(std::size_t count, const Ours& ours, const Peer& peer)
{
    return raceSelfTimed([&] { return threadSecondsOf(ours) / static_cast<double>(count); },
                         [&] { return threadSecondsOf(peer) / static_cast<double>(count); });
}

} // namespace brushwalk::test
