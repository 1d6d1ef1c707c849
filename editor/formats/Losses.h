#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// What a format cannot hold of a map: each kind of loss once, with the first few objects that suffer it.
class Losses {
public:
    /// `what` is a sentence without its full stop.
    void note(const std::string& what, const std::string& sufferer = {});
    void note(const std::string& what, const Entity& entity);
    void note(const std::string& what, const Brush& brush);

    /// In the order in which they were first noted.
    std::vector<std::string> sentences() const;

private:
    std::vector<std::string> m_kinds;
    std::map<std::string, std::vector<std::string>> m_sufferers;
    std::set<std::pair<std::string, std::string>> m_noted;
};

} // namespace brushwalk
