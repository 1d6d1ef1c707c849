#include "editor/formats/GameTextures.h"

#include "runtime/assets/Home.h"
#include "runtime/assets/Wal.h"

#include <algorithm>

namespace brushwalk {
namespace {

bool hasAnyParm(const Shader& shader, std::initializer_list<std::string_view> words)
{
    return std::ranges::any_of(words, [&](std::string_view word) { return shader.surfaceParms.contains(word); });
}

/// As in Quake 3's compiler, a brush is solid unless one of these words says otherwise.
Contents kindOfShader(const Shader& shader)
{
    constexpr Contents wet = contents::empty | contents::translucent | contents::wavy;
    const bool isDrawn = !hasAnyParm(shader, {"nodraw"});
    if (hasAnyParm(shader, {"playerclip"})) {
        // Foliage and grates that stop players but not shots are drawn.
        return isDrawn ? contents::clip | contents::empty : contents::clip;
    }
    if (hasAnyParm(shader, {"lava"})) {
        return wet | contents::lava;
    }
    if (hasAnyParm(shader, {"water", "slime"})) {
        return wet | contents::water;
    }
    if (hasAnyParm(shader, {"areaportal"})) {
        return contents::area;
    }
    if (hasAnyParm(shader, {"origin"})) {
        return 0;
    }
    if (!hasAnyParm(shader, {"nonsolid", "fog", "monsterclip", "botclip", "nodrop", "donotenter", "clusterportal"})) {
        return contents::solid;
    }
    if (hasAnyParm(shader, {"hint", "clusterportal"})) {
        return contents::hint;
    }
    return isDrawn ? contents::empty : 0;
}

ShaderMeaning meaningOfShader(const Shader& shader)
{
    ShaderMeaning meaning{kindOfShader(shader)};
    const bool isTool = meaning.contents != 0 && (meaning.contents & contents::drawn) == 0;
    if (hasAnyParm(shader, {"sky"})) {
        meaning.surface = Surface::Sky;
    } else if (hasAnyParm(shader, {"nodraw"})) {
        meaning.surface = isTool ? Surface::Normal : Surface::Hidden;
    } else if (hasAnyParm(shader, {"trans", "fog"}) && (meaning.contents & contents::drawn) != 0) {
        meaning.contents |= contents::translucent;
    }
    meaning.contents |= hasAnyParm(shader, {"detail"}) ? contents::detail : 0;
    meaning.contents |= hasAnyParm(shader, {"ladder"}) ? contents::ladder : 0;
    return meaning;
}

} // namespace

GameTextures::GameTextures(const std::filesystem::path& mapFolder) : m_home(homeOf(mapFolder)) {}

const GameFiles& GameTextures::game()
{
    if (!m_game) {
        m_game = GameFiles::in(m_home);
        m_warnings = m_game->warnings();
    }
    return *m_game;
}

std::optional<GameTextures::WalNumbers> GameTextures::readWalNumbers(const std::string& name)
{
    const std::optional<GameFile> file = game().find("textures/" + name + ".wal");
    if (!file) {
        return std::nullopt;
    }
    const Result<std::string> bytes = file->read();
    const Result<WalHeader> header =
        bytes ? readingFile(file->path().string(), [&] { return WalHeader(*bytes); }) : std::unexpected(bytes.error());
    if (!header) {
        m_warnings.push_back({header.error().file, 0, header.error().what + "; its contents and flags are not used"});
        return std::nullopt;
    }
    return WalNumbers{header->contents, header->flags, header->value};
}

std::optional<GameTextures::WalNumbers> GameTextures::walNumbers(const std::string& texture)
{
    const auto [entry, isNew] = m_wals.try_emplace(gameNameOf(texture));
    if (isNew) {
        entry->second = readWalNumbers(entry->first);
    }
    return entry->second;
}

std::optional<ShaderMeaning> GameTextures::shader(const std::string& texture)
{
    if (!m_scripts) {
        m_scripts.emplace(game());
        m_warnings.insert(m_warnings.end(), m_scripts->warnings.begin(), m_scripts->warnings.end());
    }
    const Shader* const found = m_scripts->find(texture);
    return found != nullptr ? std::optional(meaningOfShader(*found)) : std::nullopt;
}

TextureFinder texturesBeside(const std::filesystem::path& mapFolder, std::vector<Problem>* warnings)
{
    return [files = std::make_shared<GameTextures>(mapFolder), warnings](const GameProfile& game) {
        return [files, warnings, language = game.contentsIn](const std::string& texture) {
            TextureFacts facts;
            const auto known = std::ssize(files->warnings());
            if (const auto numbers = language == ContentsIn::Quake2Bits ? files->walNumbers(texture) : std::nullopt) {
                facts.numbers.assign(numbers->begin(), numbers->end());
            } else if (const auto shader =
                           language == ContentsIn::Quake3Names ? files->shader(texture) : std::nullopt) {
                // Caulk and its like stand on the hidden sides of any brush.
                const bool isFiller = shader->surface == Surface::Hidden &&
                                      (shader->contents == contents::solid || shader->contents == 0);
                facts.shader = {shader->contents,
                                isFiller ? (shader->contents == 0 ? FaceVote::Weak : FaceVote::Abstains)
                                         : FaceVote::Strong,
                                shader->surface};
            }
            if (warnings != nullptr) {
                warnings->insert(warnings->end(), files->warnings().begin() + known, files->warnings().end());
            }
            return facts;
        };
    };
}

} // namespace brushwalk
