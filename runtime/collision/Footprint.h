#pragma once

#include "runtime/collision/Query.h"

#include <utility>
#include <vector>

namespace brushwalk {

/// While it exists, it gathers the space on which the answers to this thread's queries depended. They stay the same
/// after any edit that keeps out of that space.
class Footprint {
public:
    /// Queries that lie together share a box up to this wide.
    explicit Footprint(double widest) : m_widest(widest), m_outer(std::exchange(current, this)) {}
    Footprint(const Footprint&) = delete;
    Footprint& operator=(const Footprint&) = delete;
    ~Footprint() { current = m_outer; }

    const std::vector<Bounds>& boxes() const { return m_boxes; }

    /// For a query that got as far as `end`.
    static void note(const Sweep& query, const Vec3& end)
    {
        if (current != nullptr) {
            current->add(query, end);
        }
    }

private:
    void add(const Sweep& query, const Vec3& end);

    static inline thread_local Footprint* current = nullptr;

    double m_widest;
    Footprint* m_outer;
    std::vector<Bounds> m_boxes;
};

} // namespace brushwalk
