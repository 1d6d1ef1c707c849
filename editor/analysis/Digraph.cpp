#include "editor/analysis/Digraph.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace brushwalk {

Digraph::Digraph(std::size_t vertexCount, std::span<const Arc> arcs) : m_first(vertexCount + 1), m_ends(arcs.size())
{
    for (const auto& [from, to] : arcs) {
        ++m_first[from];
    }
    std::partial_sum(m_first.begin(), m_first.end(), m_first.begin());
    for (const auto& [from, to] : std::views::reverse(arcs)) {
        m_ends[--m_first[from]] = to;
    }
}

std::vector<bool> Digraph::spread(std::vector<bool> marked) const
{
    std::vector<int> open;
    for (int vertex = 0; vertex < size(); ++vertex) {
        if (marked[vertex]) {
            open.push_back(vertex);
        }
    }
    for (std::size_t index = 0; index < open.size(); ++index) {
        for (const int next : successorsOf(open[index])) {
            if (!marked[next]) {
                marked[next] = true;
                open.push_back(next);
            }
        }
    }
    return marked;
}

// Tarjan's method, with a stack of its own, since paths are as long as levels are large.
std::vector<int> Digraph::components() const
{
    constexpr int unknown = -1;
    std::vector<int> component(size(), unknown);
    std::vector<int> order(size(), unknown);
    std::vector<int> lowest(size());
    std::vector<int> waiting;
    std::vector<std::pair<int, std::size_t>> path;
    int visited = 0;
    int found = 0;
    const auto visit = [&](int vertex) {
        order[vertex] = lowest[vertex] = visited++;
        waiting.push_back(vertex);
        path.emplace_back(vertex, 0);
    };
    for (int root = 0; root < size(); ++root) {
        if (order[root] == unknown) {
            visit(root);
        }
        while (!path.empty()) {
            const int vertex = path.back().first;
            if (const std::size_t arc = path.back().second++; arc < successorsOf(vertex).size()) {
                const int next = successorsOf(vertex)[arc];
                if (order[next] == unknown) {
                    visit(next);
                } else if (component[next] == unknown) {
                    lowest[vertex] = std::min(lowest[vertex], order[next]);
                }
                continue;
            }
            path.pop_back();
            if (lowest[vertex] != order[vertex]) {
                lowest[path.back().first] = std::min(lowest[path.back().first], lowest[vertex]);
                continue;
            }
            for (; component[vertex] == unknown; waiting.pop_back()) {
                component[waiting.back()] = found;
            }
            ++found;
        }
    }
    return component;
}

} // namespace brushwalk
