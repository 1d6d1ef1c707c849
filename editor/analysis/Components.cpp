#include "editor/analysis/Components.h"

#include <algorithm>

namespace brushwalk {

// Tarjan's method, with a stack of its own, since paths are as long as levels are large.
std::vector<int> componentsOf(const std::vector<std::vector<int>>& successors)
{
    constexpr int unknown = -1;
    std::vector<int> component(successors.size(), unknown);
    std::vector<int> order(successors.size(), unknown);
    std::vector<int> lowest(successors.size());
    std::vector<int> waiting;
    std::vector<std::pair<int, std::size_t>> path;
    int visited = 0;
    int found = 0;
    const auto visit = [&](int vertex) {
        order[vertex] = lowest[vertex] = visited++;
        waiting.push_back(vertex);
        path.emplace_back(vertex, 0);
    };
    for (int root = 0; root < std::ssize(successors); ++root) {
        if (order[root] == unknown) {
            visit(root);
        }
        while (!path.empty()) {
            const int vertex = path.back().first;
            if (const std::size_t arc = path.back().second++; arc < successors[vertex].size()) {
                const int next = successors[vertex][arc];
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
