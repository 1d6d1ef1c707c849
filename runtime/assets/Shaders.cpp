#include "runtime/assets/Shaders.h"

#include "runtime/base/Text.h"

#include <algorithm>

namespace brushwalk {
namespace {

constexpr std::size_t mostScriptMebibytes = 16;

/// As in the game, only blanks part words: `{fence` is a name, and `a//b` a path.
class ScriptLexer {
public:
    explicit ScriptLexer(std::string_view text) : m_rest(text) {}

    int line() const { return m_line; }

    /// Empty at the end of the text.
    std::optional<std::string> next()
    {
        skipBlanks();
        if (m_rest.empty()) {
            return std::nullopt;
        }
        if (m_rest.starts_with('"')) {
            take(1);
            const std::string_view quoted = take(m_rest.find_first_of("\"\r\n"));
            take(m_rest.starts_with('"') ? 1 : 0);
            return gameNameOf(quoted);
        }
        return gameNameOf(take(std::ranges::find_if(m_rest, isBlank) - m_rest.begin()));
    }

    /// The next word, if it is on this line and is no brace; otherwise empty.
    std::string argument()
    {
        ScriptLexer ahead = *this;
        std::string word = ahead.next().value_or("");
        if (ahead.m_line != m_line || word == "{" || word == "}") {
            return {};
        }
        *this = ahead;
        return word;
    }

private:
    std::string_view take(std::size_t count)
    {
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(taken.size());
        m_line += static_cast<int>(std::ranges::count(taken, '\n'));
        return taken;
    }

    void skipBlanks()
    {
        while (!m_rest.empty()) {
            if (m_rest.starts_with("//")) {
                take(m_rest.find('\n'));
            } else if (m_rest.starts_with("/*")) {
                take(m_rest.find("*/", 2));
                take(2);
            } else if (isBlank(m_rest.front())) {
                take(1);
            } else {
                return;
            }
        }
    }

    std::string_view m_rest;
    int m_line = 1;
};

void readStageWord(const std::string& word, ScriptLexer& lexer, Shader& shader)
{
    if (word == "animmap") {
        // Its frames a second come before its images.
        lexer.argument();
    } else if (word != "map" && word != "clampmap") {
        return;
    }
    if (const std::string image = lexer.argument(); shader.stageImage.empty() && !image.starts_with('$')) {
        shader.stageImage = image;
    }
}

Shader readShader(const std::string& name, ScriptLexer& lexer)
{
    const int line = lexer.line();
    if (name == "{" || name == "}") {
        throw ReadFailure(line, "has a " + name + " where a shader's name belongs");
    }
    if (lexer.next() != "{") {
        throw ReadFailure(line, "has no { after the shader " + inQuotes(name));
    }
    Shader shader{name};
    for (int depth = 1; depth > 0;) {
        const std::optional<std::string> word = lexer.next();
        if (!word) {
            throw ReadFailure(line, "has no } to end the shader " + inQuotes(name));
        }
        if (word == "{" || word == "}") {
            depth += word == "{" ? 1 : -1;
        } else if (depth > 1) {
            readStageWord(*word, lexer, shader);
        } else if (word == "surfaceparm") {
            shader.surfaceParms.insert(lexer.argument());
        } else if (word == "qer_editorimage") {
            shader.editorImage = lexer.argument();
        }
    }
    shader.surfaceParms.erase("");
    return shader;
}

std::string scriptText(const GameFile& file)
{
    const Result<std::string> bytes = file.read();
    if (!bytes) {
        throw ReadFailure(0, bytes.error().what);
    }
    if (bytes->size() > mostScriptMebibytes << 20) {
        throw ReadFailure(0, "is larger than " + std::to_string(mostScriptMebibytes) + " MiB");
    }
    return decodeText(*bytes);
}

} // namespace

void parseShaderScript(std::string_view text, std::vector<Shader>& shaders)
{
    ScriptLexer lexer(text);
    while (const std::optional<std::string> name = lexer.next()) {
        shaders.push_back(readShader(*name, lexer));
    }
}

ShaderScripts::ShaderScripts(const GameFiles& game)
{
    const auto read = [&](const GameFile& file, const auto& parse) {
        holders.insert(file.holder);
        if (const Result<void> done = readingFile(file.path().string(), [&] { parse(scriptText(file)); }); !done) {
            warnings.push_back(done.error());
            warnings.back().what += done.error().line > 0 ? "; the rest of the file is skipped" : "; it is skipped";
        }
    };
    const std::vector<std::string> present = game.namesIn("scripts", ".shader");
    if (present.empty()) {
        return;
    }
    const std::vector<GameFile> lists = game.findAll("scripts/shaderlist.txt");
    std::vector<std::string> scripts = lists.empty() ? present : std::vector<std::string>();
    // A list often names scripts that are not there, and some twice.
    std::set<std::string> unlisted(present.begin(), present.end());
    for (const GameFile& list : lists) {
        read(list, [&](std::string_view text) {
            ScriptLexer lexer(text);
            while (std::optional<std::string> script = lexer.next()) {
                if (unlisted.erase(script->insert(0, "scripts/").append(".shader")) > 0) {
                    scripts.push_back(*script);
                }
            }
        });
    }
    std::vector<Shader> shaders;
    for (const std::string& script : scripts) {
        if (const std::optional<GameFile> file = game.find(script)) {
            read(*file, [&](std::string_view text) { parseShaderScript(text, shaders); });
        }
    }
    for (const Shader& shader : shaders) {
        byName.try_emplace(shader.name, shader);
    }
}

const Shader* ShaderScripts::find(std::string_view texture) const
{
    const std::string name = gameNameOf(texture);
    auto found = byName.find("textures/" + name);
    if (found == byName.end() && name.starts_with("textures/")) {
        found = byName.find(name);
    }
    return found == byName.end() ? nullptr : &found->second;
}

} // namespace brushwalk
