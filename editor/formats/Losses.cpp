#include "editor/formats/Losses.h"

#include "runtime/base/Text.h"

namespace brushwalk {

void Losses::note(const std::string& what, const std::string& sufferer)
{
    const auto [entry, isNew] = m_sufferers.try_emplace(what);
    if (isNew) {
        m_kinds.push_back(what);
    }
    if (!sufferer.empty() && m_noted.emplace(what, sufferer).second) {
        entry->second.push_back(sufferer);
    }
}

void Losses::note(const std::string& what, const Entity& entity)
{
    note(what, entity.className + " " + (entity.name.empty() ? std::to_string(entity.id) : inQuotes(entity.name)));
}

void Losses::note(const std::string& what, const Brush& brush)
{
    note(what, "brush " + std::to_string(brush.id));
}

std::vector<std::string> Losses::sentences() const
{
    constexpr std::size_t mostNamed = 4;
    std::vector<std::string> all;
    for (const std::string& what : m_kinds) {
        const std::span<const std::string> sufferers = m_sufferers.at(what);
        const std::size_t named = std::min(sufferers.size(), mostNamed);
        std::string& sentence = all.emplace_back(what);
        sentence += named > 0 ? ": " + joined(sufferers.first(named), ", ") : "";
        sentence += sufferers.size() > named ? " and " + std::to_string(sufferers.size() - named) + " more" : "";
    }
    return all;
}

} // namespace brushwalk
