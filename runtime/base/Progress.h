#pragma once

#include "runtime/base/Problem.h"

#include <concepts>
#include <functional>

namespace brushwalk {

/// Long work calls it with the fraction done, from 0 to 1, and stops once it returns false. It is cheap to call.
class Progress {
public:
    /// For work that nobody watches.
    Progress() = default;
    template <std::predicate<double> Report>
        requires(!std::same_as<Report, Progress>)
    Progress(Report report) : m_report(std::move(report))
    {
    }

    bool operator()(double share) const { return !m_report || m_report(share); }

    /// For a reader: throws a ReadFailure once cancelled.
    void pass(double share) const
    {
        if (!(*this)(share)) {
            throw ReadFailure(0, "the reading was cancelled");
        }
    }

    /// The progress of one stage, whose 0 to 1 maps to `from` to `to` of the whole work.
    Progress stage(double from, double to) const
    {
        return [whole = *this, from, to](double share) { return whole(from + (to - from) * share); };
    }

private:
    std::function<bool(double)> m_report;
};

/// `done` out of `all` as a fraction for a `Progress`. `all` may be 0.
inline double shareOf(std::size_t done, std::size_t all)
{
    return all == 0 ? 1 : static_cast<double>(done) / static_cast<double>(all);
}

} // namespace brushwalk
