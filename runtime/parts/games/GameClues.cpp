#include "runtime/parts/games/GameClues.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/Text.h"
#include "runtime/parts/games/GameProfile.h"

#include <array>
#include <cctype>

namespace brushwalk {
namespace {

/// "Quake 3", "quake3" and "Quake III Arena" are one title.
std::string lettersOf(std::string_view title)
{
    std::string letters = lowerCase(title);
    std::erase_if(letters, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    for (const auto& [ending, plain] :
         {std::pair<std::string_view, std::string_view>("arena", ""), {"iii", "3"}, {"ii", "2"}, {"1", ""}}) {
        if (letters.ends_with(ending)) {
            letters.replace(letters.size() - ending.size(), ending.size(), plain);
        }
    }
    return letters;
}

} // namespace

bool isImport(const Map& map)
{
    return map.worldspawn() != nullptr ||
           (map.unknownKeys.contains("quake") && map.unknownKeys.json("quake")->contains("\"faces\""));
}

GameClues::GameClues(const Map& map) : hasCurves(map.patches().size() > map.terrainTileCount())
{
    if (const std::string* json = map.unknownKeys.json("quake")) {
        const auto read = [&] {
            const JsonDocument dialect(*json);
            const std::optional<JsonValue> game = dialect.root().find("game");
            return std::pair(std::string(game ? game->string() : ""), dialect.root().find("version").has_value());
        };
        // The author's own key of this name gives no clue.
        std::tie(title, hasVersion) = readingFile({}, read).value_or(std::pair(std::string(), false));
    }
    for (const auto& [id, brush] : map.brushes()) {
        for (const Face& face : title.empty() ? std::span(brush->shape.faces()) : std::span<const Face>()) {
            noteFace(face.material, face.quakeNumbers.size());
            hasCurves = hasCurves || (face.alignment && face.alignment->inImages);
        }
    }
    for (const auto& [id, entity] : map.entities()) {
        noteClass(entity->className);
        noteGenerator(entity->properties.text("_generator").value_or(""));
    }
}

void GameClues::noteFace(std::string_view texture, std::size_t numbers)
{
    const auto startsWith = [&](std::string_view start) {
        return equalIgnoringCase(texture.substr(0, start.size()), start);
    };
    m_mostNumbers = std::max(m_mostNumbers, numbers);
    m_hasShaders = m_hasShaders || startsWith("common/") || startsWith("textures/");
    m_hasFolders = m_hasFolders || texture.contains('/');
    m_showsHalfLife = m_showsHalfLife ||
                      std::ranges::any_of(std::array{"aaatrigger", "!water", "!slime", "!lava", "!cur_"}, startsWith);
}

void GameClues::noteClass(std::string_view className)
{
    m_showsHalfLife = m_showsHalfLife || className == "multi_manager" || className == "multisource" ||
                      className == "trigger_auto" || className == "info_landmark";
}

void GameClues::noteGenerator(std::string_view generator)
{
    m_showsHalfLife = m_showsHalfLife || generator.contains("vpHalfLife");
}

GameChoice GameClues::guess() const
{
    if (!title.empty()) {
        const auto named = std::ranges::find(gameProfiles(), lettersOf(title),
                                             [](const GameProfile& game) { return lettersOf(game.title); });
        return {std::string(named != gameProfiles().end() ? named->name : genericGame().name)};
    }
    if (hasVersion) {
        return {"doom3", true};
    }
    if (hasCurves || m_hasShaders) {
        return {"quake3", true};
    }
    if (m_mostNumbers > 0) {
        return {m_mostNumbers >= 3 ? "quake2" : "hexen2", true};
    }
    // A WAD has no folders.
    return {m_hasFolders ? "generic" : (m_showsHalfLife ? "halflife" : "quake"), true};
}

} // namespace brushwalk
