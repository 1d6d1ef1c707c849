#include "editor/formats/quake/QuakeValues.h"

#include "editor/formats/quake/QuakeLexer.h"
#include "editor/formats/quake/QuakeSyntax.h"
#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"

namespace brushwalk {
namespace {

Vec3 originAbovePosition(Role role, const GameProfile& game)
{
    return worldUp * (role == Role::Spawn ? game.spawnHeight : 0);
}

/// Null for a key that is text in our files too. Quake has a `light` of its own, whose keys all are.
const PropertyKey* typedKey(const EntityClass& definition, std::string_view name)
{
    using enum PropertyKey::Type;
    const PropertyKey* const key = definition.name == "light" ? nullptr : definition.key(name);
    const bool isText =
        key == nullptr || key->type == Choice || key->type == Text || key->type == Target || key->type == File;
    return isText ? nullptr : key;
}

} // namespace

double rounded(double number)
{
    const double size = std::abs(number);
    const double scale = size < 1 ? 1e13 : (size < 100 ? 1e11 : 1e9);
    return size < 1e6 ? std::round(number * scale) / scale + 0.0 : number;
}

Vec3 rounded(const Vec3& vector)
{
    return {rounded(vector.x), rounded(vector.y), rounded(vector.z)};
}

std::string numbersText(std::span<const double> numbers)
{
    std::string text;
    for (const double number : numbers) {
        text += text.empty() ? "" : " ";
        text += toJson(std::isfinite(number) ? number : 0.0);
    }
    return text;
}

std::string numbersText(const Vec3& vector)
{
    return numbersText(std::array{vector.x, vector.y, vector.z});
}

std::optional<std::vector<double>> parseNumbers(std::string_view text, std::size_t count)
{
    QuakeLexer lexer(text);
    std::vector<double> numbers;
    while (lexer.nextIsNumber()) {
        numbers.push_back(lexer.number());
    }
    return lexer.atEnd() && numbers.size() == count ? std::optional(std::move(numbers)) : std::nullopt;
}

std::optional<Vec3> parseVector(std::string_view text)
{
    const std::optional<std::vector<double>> parts = parseNumbers(text, 3);
    return parts ? std::optional(Vec3{(*parts)[0], (*parts)[1], (*parts)[2]}) : std::nullopt;
}

std::string textOfProperty(const Entity& entity, const KeyValues::Entry& property)
{
    if (std::optional<std::string> text = entity.properties.text(property.key)) {
        return std::move(*text);
    }
    if (typedKey(entity.definition(), property.key) == nullptr) {
        if (const std::optional<Vec3> vector = entity.properties.vec3(property.key)) {
            return numbersText(*vector);
        }
        if (property.json == "true" || property.json == "false") {
            return property.json == "true" ? "1" : "0";
        }
    }
    // The games end a value at any quotation mark.
    std::string text = property.json;
    std::ranges::replace(text, '"', '\'');
    return text;
}

std::string jsonOfKey(const EntityClass& definition, std::string_view key, std::string_view value)
{
    const PropertyKey* const typed = typedKey(definition, key);
    if (typed == nullptr) {
        return toJson(value);
    }
    const std::optional<Vec3> vector = parseVector(value);
    std::string json = vector ? toJson(*vector) : std::string(value);
    std::ranges::replace(json, '\'', '"');
    const auto checked = [&] {
        const JsonDocument document(json);
        typed->check(document.root());
        return document.root().toText();
    };
    return readingFile({}, checked).value_or(toJson(value));
}

bool hasYaw(const Entity& entity)
{
    const EntityClass& definition = entity.definition();
    return definition.role == Role::Spawn || (definition.form == Form::Point && definition.name != "light");
}

std::string originText(const Entity& entity, const GameProfile& game)
{
    std::string written = entity.unknownKeys.text(asWritten::origin).value_or("");
    if (positionFrom(written, entity.role(), game) == entity.origin()) {
        return written;
    }
    const Vec3 origin = toQuakeAxes(entity.origin() + originAbovePosition(entity.role(), game));
    return numbersText(entity.role() == Role::Spawn ? rounded(origin) : origin);
}

std::string angleText(const Entity& entity)
{
    std::string written = entity.unknownKeys.text(asWritten::angle).value_or("");
    if (parseNumber(written) && yawFrom(written, {}) == entity.yaw) {
        return written;
    }
    // Quake reads -1 and -2 as up and down.
    return toJson(rounded(std::fmod(std::fmod(entity.yaw + 90, 360) + 360, 360)));
}

std::optional<Vec3> positionFrom(std::string_view origin, Role role, const GameProfile& game)
{
    const std::optional<Vec3> point = parseVector(origin);
    const Vec3 position = fromQuakeAxes(point.value_or(Vec3{0})) - originAbovePosition(role, game);
    return point && Bounds::world().contains(position) ? std::optional(position) : std::nullopt;
}

double yawFrom(std::string_view angle, std::string_view angles)
{
    return parseNumber(angle).value_or(parseVector(angles).value_or(Vec3{0}).y) - 90;
}

} // namespace brushwalk
