#include "editor/formats/fgd/FgdSyntax.h"

#include "editor/formats/quake/QuakeLexer.h"
#include "editor/formats/quake/QuakeSyntax.h"
#include "runtime/base/Text.h"

#include <QRegularExpression>

#include <tuple>
#include <utility>

namespace brushwalk {
namespace {

struct Token {
    enum class Type : std::uint8_t { End, Symbol, Word, Quoted };

    Type type = Type::End;
    std::string text;
    int line = 1;
};

bool isFgdSymbol(char letter)
{
    return std::string_view("@()[]{}=:,+").contains(letter);
}

/// The text starts after the opening quote. A backslash escapes a quote, unless that is the last on its line.
std::string takeQuoted(std::string_view& text, int line)
{
    std::string content;
    for (; !text.starts_with('"'); text.remove_prefix(1)) {
        if (text.empty()) {
            throw ReadFailure(line, "a quotation mark is not closed");
        }
        if (text.starts_with("\\\"")) {
            const std::size_t next = text.find_first_of("\"\n", 2);
            text.remove_prefix(next != std::string_view::npos && text[next] == '"' ? 1 : 0);
        }
        content += text.front();
    }
    text.remove_prefix(1);
    return content;
}

/// The last token marks the end of the file.
std::vector<Token> tokensOf(std::string_view text, int firstLine)
{
    std::vector<Token> tokens;
    for (int line = firstLine; !text.empty();) {
        std::size_t length = 1;
        if (text.starts_with("//")) {
            length = std::min(text.find_first_of("\r\n"), text.size());
        } else if (isBlank(text.front())) {
            line += text.front() == '\n' ? 1 : 0;
        } else if (text.front() == '"') {
            text.remove_prefix(std::exchange(length, 0));
            tokens.push_back({Token::Type::Quoted, takeQuoted(text, line), line});
            line += static_cast<int>(std::ranges::count(tokens.back().text, '\n'));
        } else if (isFgdSymbol(text.front())) {
            tokens.push_back({Token::Type::Symbol, {text.front()}, line});
        } else {
            while (length < text.size() && !isBlank(text[length]) && !isFgdSymbol(text[length]) &&
                   text[length] != '"' && !text.substr(length).starts_with("//")) {
                ++length;
            }
            tokens.push_back({Token::Type::Word, std::string(text.substr(0, length)), line});
        }
        text.remove_prefix(length);
    }
    tokens.push_back({.line = tokens.empty() ? firstLine : tokens.back().line});
    return tokens;
}

DefinedKey::Type typeNamed(const std::string& name)
{
    using enum DefinedKey::Type;
    constexpr std::array<std::pair<std::string_view, DefinedKey::Type>, 5> types{{{"integer", Integer},
                                                                                  {"float", Real},
                                                                                  {"choices", Choices},
                                                                                  {"flags", Flags},
                                                                                  {"target_destination", Target}}};
    for (const auto& [known, type] : types) {
        if (equalIgnoringCase(name, known)) {
            return type;
        }
    }
    return Text;
}

/// Empty unless they are all numbers within the world.
std::vector<double> numbersAmong(const std::vector<std::string>& words)
{
    std::vector<double> numbers;
    for (const std::string& word : words) {
        const std::optional<double> number = parseNumber(word);
        if (!number || std::abs(*number) > worldLimit) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

void applyHeader(FgdClass& stated, const std::string& name, const std::vector<std::string>& words)
{
    const std::vector<double> numbers = numbersAmong(words);
    const auto vectorAt = [&](std::size_t first) {
        return Vec3{numbers[first], numbers[first + 1], numbers[first + 2]};
    };
    if (name == "base") {
        stated.bases.insert(stated.bases.end(), words.begin(), words.end());
    } else if (name == "size" && numbers.size() == 6) {
        stated.own.box = Bounds::between(fromQuakeAxes(vectorAt(0)), fromQuakeAxes(vectorAt(3)));
    } else if (name == "size" && numbers.size() == 3) {
        stated.own.box = Bounds::between(fromQuakeAxes(vectorAt(0) / -2.0), fromQuakeAxes(vectorAt(0) / 2.0));
    } else if (name == "color" && numbers.size() == 3) {
        const double scale = largestComponent(vectorAt(0)) <= 1 ? 255 : 1;
        const glm::u8vec3 parts(glm::clamp(vectorAt(0) * scale, 0.0, 255.0));
        stated.own.color = Color{parts.x, parts.y, parts.z};
    }
}

class FgdParser {
public:
    FgdParser(std::string_view text, int firstLine) : m_tokens(tokensOf(text, firstLine)) {}

    std::vector<FgdStatement> run()
    {
        std::vector<FgdStatement> statements;
        while (next().type != Token::Type::End) {
            const int line = next().line;
            expect('@', "to begin a class");
            const std::string kind = lowerCase(word("the kind of class"));
            if (kind == "include") {
                statements.push_back({line, FgdInclude{value("a file's name")}});
            } else if (kind.ends_with("class")) {
                statements.push_back({line, readClass(kind)});
            } else {
                while (next().type != Token::Type::End && !nextIs('@')) {
                    ++m_index;
                }
            }
        }
        return statements;
    }

private:
    const Token& next(std::size_t ahead = 0) const { return m_tokens[std::min(m_index + ahead, m_tokens.size() - 1)]; }

    bool nextIs(char symbol, std::size_t ahead = 0) const
    {
        return next(ahead).type == Token::Type::Symbol && next(ahead).text.front() == symbol;
    }

    bool accept(char symbol)
    {
        const bool found = nextIs(symbol);
        m_index += found ? 1 : 0;
        return found;
    }

    [[noreturn]] void failExpecting(const std::string& wanted) const
    {
        const std::string found = next().type == Token::Type::End ? "the end of the file" : inQuotes(next().text);
        throw ReadFailure(next().line, "expected " + wanted + ", found " + found);
    }

    void expect(char symbol, const std::string& purpose)
    {
        if (!accept(symbol)) {
            failExpecting(inQuotes({&symbol, 1}) + " " + purpose);
        }
    }

    std::string word(const std::string& wanted)
    {
        if (next().type != Token::Type::Word) {
            failExpecting(wanted);
        }
        return m_tokens[m_index++].text;
    }

    /// A word, or quoted texts with plus signs between them.
    std::string value(const std::string& wanted)
    {
        if (next().type != Token::Type::Quoted) {
            return word(wanted);
        }
        std::string text = m_tokens[m_index++].text;
        while (accept('+') && next().type == Token::Type::Quoted) {
            text += m_tokens[m_index++].text;
        }
        return text;
    }

    /// The values that each follow a colon. Any of them may be left out.
    std::array<std::string, 3> fields()
    {
        std::array<std::string, 3> found;
        for (std::size_t index = 0; accept(':'); ++index) {
            const bool startsKey = nextIs('(', 1);
            if (next().type == Token::Type::Quoted || (next().type == Token::Type::Word && !startsKey)) {
                const std::string text = value({});
                found.at(std::min(index, found.size() - 1)) += text;
            }
        }
        return found;
    }

    /// The words up to the bracket that closes the one just read, at any depth.
    std::vector<std::string> wordsInBrackets()
    {
        std::vector<std::string> words;
        for (int depth = 1; depth > 0; ++m_index) {
            if (next().type == Token::Type::End) {
                failExpecting("a closing bracket");
            } else if (next().type != Token::Type::Symbol) {
                words.push_back(next().text);
            }
            depth += nextIs('(') || nextIs('{') ? 1 : (nextIs(')') || nextIs('}') ? -1 : 0);
        }
        return words;
    }

    /// These tokens as text again, without comments.
    std::string sourceOf(std::size_t first, std::size_t end) const
    {
        std::string text;
        for (std::size_t index = first; index < end; ++index) {
            const Token& token = m_tokens[index];
            const std::string_view quote = token.type == Token::Type::Quoted ? "\"" : "";
            const bool followsWord = token.type == Token::Type::Word && m_tokens[index - 1].type == token.type;
            text.append(followsWord ? " " : "").append(quote).append(token.text).append(quote);
        }
        return text;
    }

    std::vector<DefinedKey::Option> readOptions(bool areFlags)
    {
        std::vector<DefinedKey::Option> options;
        expect('[', "before the choices");
        while (!accept(']')) {
            const std::string given = value(R"(a choice or the "]" that ends them)");
            const auto [label, second, third] = fields();
            options.push_back(
                {given, label, areFlags ? third : second, areFlags && parseNumber(second).value_or(0) != 0});
        }
        return options;
    }

    /// Empty for the Source engine's inputs and outputs, which are not keys.
    std::optional<DefinedKey> readKey()
    {
        DefinedKey key{word(R"(a key or the "]" that ends the class)")};
        const bool isWire = next().type == Token::Type::Word && (key.name == "input" || key.name == "output");
        m_index += isWire ? 1 : 0;
        expect('(', "before the type of " + inQuotes(key.name));
        key.type = typeNamed(joined(wordsInBrackets(), " "));
        while (equalIgnoringCase(next().text, "readonly") || equalIgnoringCase(next().text, "report")) {
            ++m_index;
        }
        std::tie(key.label, key.fallback, key.help) = std::tuple_cat(fields());
        if (accept('=')) {
            key.options = readOptions(key.type == DefinedKey::Type::Flags);
        }
        return isWire ? std::nullopt : std::optional(key);
    }

    FgdClass readClass(const std::string& kind)
    {
        using enum DefinedClass::Kind;
        FgdClass stated{{.kind = kind == "baseclass" ? Base : (kind == "solidclass" ? Brushes : Point)}};
        while (!accept('=')) {
            const std::string header = lowerCase(word(R"("=" and the name of the class)"));
            const std::size_t bracket = m_index;
            applyHeader(stated, header, accept('(') ? wordsInBrackets() : std::vector<std::string>());
            if (m_index > bracket && (header == "model" || header == "studio" || header == "studioprop")) {
                // Empty brackets mean the entity's own key.
                stated.own.model = m_index > bracket + 2 ? sourceOf(bracket + 1, m_index - 1) : "model";
            }
        }
        stated.own.name = word("the name of the class");
        stated.own.description = fields().front();
        expect('[', "before the keys of " + inQuotes(stated.own.name));
        while (!accept(']')) {
            if (std::optional<DefinedKey> key = readKey()) {
                stated.own.keys.push_back(std::move(*key));
            }
        }
        return stated;
    }

    std::vector<Token> m_tokens;
    std::size_t m_index = 0;
};

} // namespace

std::vector<FgdStatement> parseFgd(std::string_view text, std::vector<Problem>& skipped)
{
    const Result<std::vector<FgdStatement>> whole = readingFile({}, [&] { return FgdParser(text, 1).run(); });
    if (whole) {
        return *whole;
    }
    // A mark that is not closed would swallow the classes after it, so each is now read from its own lines.
    static const QRegularExpression start(R"(^[ \t]*@)", QRegularExpression::MultilineOption);
    std::vector<FgdStatement> statements;
    const QStringList pieces = QString::fromUtf8(text).split(start);
    for (int line = 1; const QString& piece : pieces) {
        const std::string own = (&piece == &pieces.front() ? "" : "@") + piece.toStdString();
        if (const auto read = readingFile({}, [&] { return FgdParser(own, line).run(); })) {
            statements.insert(statements.end(), read->begin(), read->end());
        } else {
            skipped.push_back({.line = read.error().line, .what = read.error().what + "; this class is left out"});
        }
        line += static_cast<int>(piece.count('\n'));
    }
    if (std::ranges::none_of(statements,
                             [](const FgdStatement& each) { return std::holds_alternative<FgdClass>(each.content); })) {
        throw ReadFailure(whole.error().line, whole.error().what);
    }
    return statements;
}

} // namespace brushwalk
