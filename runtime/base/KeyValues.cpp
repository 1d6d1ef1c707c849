#include "runtime/base/KeyValues.h"

#include "runtime/base/JsonReader.h"

#include <algorithm>

namespace brushwalk {
namespace {

template <typename Read>
auto parsed(const std::string* json, const Read& read) -> std::optional<decltype(read(std::declval<JsonValue>()))>
{
    if (json == nullptr) {
        return std::nullopt;
    }
    auto value = readingFile({}, [&] { return read(JsonDocument(*json).root()); });
    return value ? std::optional(std::move(*value)) : std::nullopt;
}

} // namespace

const std::string* KeyValues::json(std::string_view key) const
{
    const auto found = std::ranges::find(m_entries, key, &Entry::key);
    return found == m_entries.end() ? nullptr : &found->json;
}

std::optional<std::string> KeyValues::text(std::string_view key) const
{
    // Imported maps have thousands of plain strings, which need no parser.
    const std::string* const stored = json(key);
    if (stored != nullptr && stored->starts_with('"') && !stored->contains('\\')) {
        return stored->substr(1, stored->size() - 2);
    }
    return parsed(stored, [](const JsonValue& value) { return std::string(value.string()); });
}

std::optional<double> KeyValues::number(std::string_view key) const
{
    const std::string* const stored = json(key);
    return parsed(stored != nullptr && stored->starts_with('"') ? nullptr : stored,
                  [](const JsonValue& value) { return value.number(); });
}

std::optional<Vec3> KeyValues::vec3(std::string_view key) const
{
    return parsed(json(key), [](const JsonValue& value) { return value.vec3(); });
}

void KeyValues::setJson(std::string_view key, std::string json)
{
    const auto found = std::ranges::find(m_entries, key, &Entry::key);
    if (found == m_entries.end()) {
        m_entries.push_back({std::string(key), std::move(json)});
    } else {
        found->json = std::move(json);
    }
}

void KeyValues::erase(std::string_view key)
{
    std::erase_if(m_entries, [&](const Entry& entry) { return entry.key == key; });
}

} // namespace brushwalk
