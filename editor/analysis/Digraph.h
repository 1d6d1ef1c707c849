#pragma once

#include <span>
#include <utility>
#include <vector>

namespace brushwalk {

/// A directed graph, whose vertices are numbered from 0.
class Digraph {
public:
    /// From a vertex to a vertex.
    using Arc = std::pair<int, int>;

    Digraph(std::size_t vertexCount, std::span<const Arc> arcs);

    int size() const { return static_cast<int>(m_first.size()) - 1; }
    /// In the order of their arcs.
    std::span<const int> successorsOf(int vertex) const
    {
        return {m_ends.begin() + m_first[vertex], m_ends.begin() + m_first[vertex + 1]};
    }

    /// The strongly connected component of each vertex. An arc never leads to a component of a higher number.
    std::vector<int> components() const;
    /// Marks all that the marked vertices lead to.
    std::vector<bool> spread(std::vector<bool> marked) const;

private:
    /// Where the ends of each vertex's arcs begin, and where the last one's end.
    std::vector<int> m_first;
    std::vector<int> m_ends;
};

} // namespace brushwalk
