#include "editor/formats/quake/QuakeDialect.h"

#include "editor/formats/quake/QuakeLexer.h"
#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/parts/games/GameClues.h"

namespace brushwalk {
namespace {

using Faces = QuakeDialect::Faces;

constexpr std::string_view mapKey = "quake";
constexpr std::array<std::string_view, 5> facesNames{"standard", "valve", "brushDef", "brushDef3", "mixed"};
constexpr int mostNumbers = 6;
constexpr int newestVersion = 99;

template <typename Test>
bool anyFace(const Map& map, const Test& test)
{
    return std::ranges::any_of(
        map.brushes(), [&](const auto& entry) { return std::ranges::any_of(entry.second->shape.faces(), test); });
}

Faces facesOf(std::span<const QuakeEntity> entities)
{
    std::set<Faces> found;
    for (const QuakeEntity& entity : entities) {
        for (const QuakeBrush& brush : entity.brushes) {
            for (const QuakeFace& face : brush.faces) {
                if (face.style == QuakeFace::Style::Matrix) {
                    found.insert(brush.hasEquations ? Faces::BrushDef3 : Faces::BrushDef);
                } else {
                    found.insert(face.style == QuakeFace::Style::Valve ? Faces::Valve : Faces::Standard);
                }
            }
        }
    }
    if (found.empty()) {
        return !entities.empty() && entities.front().value("mapversion") == "220" ? Faces::Valve : Faces::Standard;
    }
    return *found.begin() < Faces::BrushDef && *found.rbegin() >= Faces::BrushDef ? Faces::Mixed : *found.rbegin();
}

QuakeDialect readDialect(const JsonValue& object)
{
    QuakeDialect dialect{static_cast<Faces>(object.require("faces").choice("style", facesNames))};
    if (const auto game = object.find("game")) {
        dialect.game = game->string().substr(0, game->string().find_first_of("\r\n"));
    }
    if (const auto numbers = object.find("numbers")) {
        dialect.numbers = numbers->integer(0, mostNumbers);
    }
    if (const auto version = object.find("version")) {
        dialect.version = static_cast<int>(version->integer(0, newestVersion));
    }
    if (const auto singleBytes = object.find("singleBytes")) {
        dialect.singleBytes = singleBytes->boolean();
    }
    return dialect;
}

/// From a line such as "// Game: Quake", among the comments that open the file.
std::string titleIn(std::string_view text)
{
    const auto after = [](std::string_view line, std::string_view blanks) {
        return line.substr(std::min(line.find_first_not_of(blanks), line.size()));
    };
    for (text = after(text, " \t\r\n"); text.starts_with("//"); text = after(text, " \t\r\n")) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        constexpr std::string_view label = "game:";
        if (const std::string_view words = after(line, "/ \t");
            equalIgnoringCase(words.substr(0, label.size()), label)) {
            const std::string_view title = after(words.substr(label.size()), " \t");
            return std::string(title.substr(0, title.find_last_not_of(" \t") + 1));
        }
    }
    return {};
}

QuakeDialect dialectOfFaces(const Map& map)
{
    const Entity* const world = map.worldspawn();
    if (world != nullptr && anyFace(map, [](const Face& face) { return face.alignment && face.alignment->inImages; })) {
        return {.faces = Faces::BrushDef, .numbers = 3};
    }
    return {world == nullptr || world->properties.text("mapversion") == "220" ? Faces::Valve : Faces::Standard};
}

} // namespace

QuakeDialect QuakeDialect::of(std::string_view text, std::span<const QuakeEntity> entities)
{
    QuakeDialect dialect{facesOf(entities)};
    dialect.game = titleIn(text);
    if (QuakeLexer lexer(text); lexer.acceptWord("Version") && lexer.nextIsNumber()) {
        dialect.version = static_cast<int>(std::clamp<double>(lexer.number(), 0, newestVersion));
    }
    std::optional<std::size_t> fewest;
    for (const QuakeEntity& entity : entities) {
        for (const QuakeBrush& brush : entity.brushes) {
            for (const QuakeFace& face : brush.faces) {
                fewest = std::min(fewest.value_or(mostNumbers), face.extra.size());
            }
        }
    }
    dialect.numbers = fewest.value_or(dialect.version == 2 ? 3 : 0);
    dialect.faces = !fewest && dialect.version > 0 ? Faces::BrushDef3 : dialect.faces;
    return dialect;
}

const GameProfile& exportGameOf(const Map& map)
{
    return isImport(map) || !map.game().name.empty()
               ? gameOf(map)
               : *gameNamed(map.patches().size() == map.terrainTileCount() ? "quake" : "quake3");
}

QuakeDialect QuakeDialect::of(const Map& map)
{
    const GameProfile& game = exportGameOf(map);
    const std::string* const json = map.unknownKeys.json(mapKey);
    QuakeDialect dialect = readingFile({}, [&] {
                               return readDialect(JsonDocument(json != nullptr ? *json : "{}").root());
                           }).value_or(dialectOfFaces(map));
    if (isImport(map) && GameClues(map).guess().name == game.name) {
        return dialect;
    }
    const bool isDoom3 = game.contentsIn == ContentsIn::Doom3Names;
    const bool hasShaders = game.contentsIn == ContentsIn::Quake3Names;
    dialect.game = game.title;
    dialect.version = isDoom3 ? 2 : 0;
    dialect.numbers = game.contentsIn == ContentsIn::QuakeNames ? 0 : 3;
    if (isDoom3 || dialect.faces == Faces::BrushDef3 || (dialect.faces >= Faces::BrushDef && !hasShaders)) {
        dialect.faces = isDoom3 ? Faces::BrushDef3 : Faces::Valve;
    }
    return dialect;
}

void QuakeDialect::keepIn(Map& map) const
{
    JsonObject object;
    object.add("faces", facesNames.at(static_cast<std::size_t>(faces)));
    if (!game.empty()) {
        object.add("game", game);
    }
    if (numbers > 0) {
        object.add("numbers", numbers);
    }
    if (version > 0) {
        object.add("version", version);
    }
    if (singleBytes) {
        object.add("singleBytes", true);
    }
    map.unknownKeys.setJson(mapKey, object.text());
}

ContentsIn QuakeDialect::languageFor(const GameProfile& profile) const
{
    return profile.contentsIn == ContentsIn::QuakeNames && numbers >= 3 ? ContentsIn::Quake2Bits : profile.contentsIn;
}

} // namespace brushwalk
