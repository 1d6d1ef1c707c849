#include "runtime/map/RepeatedKeys.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"

namespace brushwalk {
namespace {

constexpr std::string_view earlierValuesKey = "earlierValues";

} // namespace

EarlierValues earlierValuesOf(const Entity& entity)
{
    const std::string* const json = entity.unknownKeys.json(earlierValuesKey);
    if (json == nullptr) {
        return {};
    }
    const auto read = [&] {
        const JsonDocument document(*json);
        EarlierValues values;
        for (const JsonValue& key : document.root().members()) {
            for (const JsonValue& value : key.elements()) {
                values[std::string(key.key())].emplace_back(value.string());
            }
        }
        return values;
    };
    return readingFile({}, read).value_or(EarlierValues());
}

void setEarlierValues(Entity& entity, const EarlierValues& values)
{
    JsonObject object;
    bool any = false;
    for (const auto& [key, earlier] : values) {
        if (!earlier.empty()) {
            object.addRaw(key, jsonArray(earlier));
            any = true;
        }
    }
    if (any) {
        entity.unknownKeys.setJson(earlierValuesKey, object.text());
    } else {
        entity.unknownKeys.erase(earlierValuesKey);
    }
}

void dropEarlierValues(Entity& entity, std::string_view key)
{
    if (EarlierValues values = earlierValuesOf(entity); values.erase(std::string(key)) > 0) {
        setEarlierValues(entity, values);
    }
}

EarlierValues earlierValuesIn(std::span<const std::pair<std::string, std::string>> keys)
{
    EarlierValues values;
    std::map<std::string_view, std::string_view> latest;
    for (const auto& [key, value] : keys) {
        if (const auto [entry, isNew] = latest.try_emplace(key, value); !isNew) {
            values[key].emplace_back(entry->second);
            entry->second = value;
        }
    }
    return values;
}

} // namespace brushwalk
