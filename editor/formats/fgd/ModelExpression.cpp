#include "editor/formats/fgd/ModelExpression.h"

#include "editor/formats/quake/QuakeLexer.h"
#include "runtime/base/Text.h"

#include "runtime/assets/GameFiles.h"
#include <cctype>
#include <cmath>

namespace brushwalk {
namespace {

/// Keys are text, so every value is. A model is its path, with the scale beside it.
struct ModelValue {
    /// Empty for null, for an absent key, and for a case that does not apply.
    std::string text;
    double scale = 1;

    std::optional<double> number() const { return parseNumber(text); }
    bool isTrue() const { return !text.empty() && number() != 0.0; }
    std::uint32_t bits() const { return DefinedKey::Option{text}.bit(); }
};

ModelValue truthOf(bool isTrue)
{
    return {isTrue ? "1" : "0"};
}

/// Evaluates as it reads. It throws ReadFailure.
class ModelEvaluator {
public:
    ModelEvaluator(const DefinedClass& defined, const KeyValues& keys)
        : m_defined(defined), m_keys(keys), m_rest(defined.model)
    {
    }

    /// What follows the first expression, such as the skin and frame of older files, is left unread.
    ModelValue caseOf()
    {
        ModelValue value = alternatives();
        if (accept("->")) {
            const ModelValue result = nested(&ModelEvaluator::caseOf);
            value = value.isTrue() ? result : ModelValue();
        }
        return value;
    }

private:
    bool accept(std::string_view symbol)
    {
        m_rest = {std::ranges::find_if_not(m_rest, isBlank), m_rest.end()};
        const bool found = m_rest.starts_with(symbol);
        m_rest.remove_prefix(found ? symbol.size() : 0);
        return found;
    }

    void expect(std::string_view symbol)
    {
        if (!accept(symbol)) {
            throw ReadFailure(0, "expected " + inQuotes(symbol));
        }
    }

    ModelValue nested(ModelValue (ModelEvaluator::*read)())
    {
        constexpr int deepest = 64;
        if (++m_depth > deepest) {
            throw ReadFailure(0, "the expression is nested too deeply");
        }
        ModelValue value = (this->*read)();
        --m_depth;
        return value;
    }

    ModelValue alternatives()
    {
        ModelValue value = conjunction();
        while (accept("||")) {
            value = truthOf(conjunction().isTrue() || value.isTrue());
        }
        return value;
    }

    ModelValue conjunction()
    {
        ModelValue value = comparison();
        while (accept("&&")) {
            value = truthOf(comparison().isTrue() && value.isTrue());
        }
        return value;
    }

    ModelValue comparison()
    {
        ModelValue left = sum();
        for (const std::string_view symbol : {"==", "!=", "<=", ">=", "<", ">"}) {
            if (accept(symbol)) {
                const ModelValue right = sum();
                // Games read an absent number as 0.
                const std::optional<double> a = left.text.empty() && right.number() ? 0.0 : left.number();
                const std::optional<double> b = right.number();
                const std::partial_ordering order = a && b ? *a <=> *b : left.text <=> right.text;
                if (std::is_eq(order)) {
                    return truthOf(symbol != "!=" && symbol.ends_with('='));
                }
                return truthOf(symbol == "!=" || symbol.starts_with(std::is_lt(order) ? '<' : '>'));
            }
        }
        return left;
    }

    ModelValue sum()
    {
        ModelValue value = primary();
        while (true) {
            if (accept("+")) {
                value.text += primary().text;
            } else if (!m_rest.starts_with("&&") && accept("&")) {
                value = {std::to_string(primary().bits() & value.bits())};
            } else {
                return value;
            }
        }
    }

    ModelValue primary()
    {
        if (accept("!")) {
            return truthOf(!nested(&ModelEvaluator::primary).isTrue());
        }
        if (accept("(")) {
            ModelValue value = nested(&ModelEvaluator::caseOf);
            expect(")");
            return value;
        }
        if (accept("[")) {
            return firstUpTo("]");
        }
        if (accept("{{")) {
            return firstUpTo("}}");
        }
        if (accept("{")) {
            return members();
        }
        if (accept("\"")) {
            return {quotedUpTo("\"")};
        }
        return accept("'") ? ModelValue{quotedUpTo("'")} : valueOf(word());
    }

    /// The first of a list's values that is not null.
    ModelValue firstUpTo(std::string_view end)
    {
        ModelValue first;
        while (!accept(end)) {
            const ModelValue value = nested(&ModelEvaluator::caseOf);
            first = first.text.empty() ? value : first;
            accept(",");
        }
        return first;
    }

    ModelValue members()
    {
        ModelValue model;
        while (!accept("}")) {
            const std::string name = accept("\"") ? quotedUpTo("\"") : word();
            expect(":");
            const ModelValue value = nested(&ModelEvaluator::caseOf);
            if (name == "path") {
                model.text = value.text;
            } else if (name == "scale") {
                model.scale = value.number().value_or(1);
            }
            accept(",");
        }
        return model;
    }

    std::string quotedUpTo(std::string_view quote)
    {
        std::string text(m_rest.substr(0, m_rest.find(quote)));
        m_rest.remove_prefix(text.size());
        expect(quote);
        return text;
    }

    std::string word()
    {
        const auto isOfWord = [](unsigned char letter) {
            return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
        };
        const std::string_view sign = accept("-") ? "-" : "";
        const std::string_view letters(m_rest.begin(), std::ranges::find_if_not(m_rest, isOfWord));
        if (letters.empty()) {
            throw ReadFailure(0, "expected a value");
        }
        m_rest.remove_prefix(letters.size());
        return std::string(sign).append(letters);
    }

    ModelValue valueOf(const std::string& name) const
    {
        if (parseNumber(name)) {
            return {name};
        }
        if (name == "true" || name == "false") {
            return truthOf(name == "true");
        }
        const DefinedKey* const key = m_defined.key(name);
        return {m_keys.text(name).value_or(key != nullptr ? key->fallback : "")};
    }

    const DefinedClass& m_defined;
    const KeyValues& m_keys;
    std::string_view m_rest;
    int m_depth = 0;
};

} // namespace

std::optional<ModelChoice> chooseModel(const DefinedClass& defined, const KeyValues& keys)
{
    constexpr double greatestScale = 4096;
    if (defined.model.empty()) {
        return std::nullopt;
    }
    const Result<ModelValue> value = readingFile({}, [&] { return ModelEvaluator(defined, keys).caseOf(); });
    if (!value || value->text.empty()) {
        return std::nullopt;
    }
    // TrenchBroom's files put a colon before a path inside the game's archives.
    return ModelChoice{value->text.substr(value->text.starts_with(':') ? 1 : 0),
                       value->scale > 0 && value->scale <= greatestScale ? value->scale : 1};
}

std::filesystem::path findGameModel(const Map& map, const std::string& path)
{
    std::string below = path;
    std::ranges::replace(below, '\\', '/');
    std::vector<std::filesystem::path> folders{map.folder};
    std::ranges::transform(map.definitionFiles(), std::back_inserter(folders),
                           [](const std::filesystem::path& file) { return file.parent_path(); });
    for (const std::filesystem::path& folder : folders) {
        for (const std::filesystem::path& root : {folder, folder.parent_path()}) {
            if (std::error_code ignored; !root.empty() && std::filesystem::is_regular_file(root / below, ignored)) {
                return root / below;
            }
            if (const std::optional<GameFile> packed = root.empty() ? std::nullopt : GameFiles::in(root).find(below)) {
                return packed->path();
            }
        }
    }
    return {};
}

} // namespace brushwalk
