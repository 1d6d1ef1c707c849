#include "editor/formats/quake/QuakeSyntax.h"

#include "editor/formats/quake/QuakeLexer.h"
#include "runtime/base/Limits.h"

#include <algorithm>

namespace brushwalk {
namespace {

enum class BrushStyle : std::uint8_t { Plain, BrushDef, BrushDef3 };

Vec3 readThree(QuakeLexer& lexer)
{
    // The elements of a braced list are evaluated in order.
    return Vec3{lexer.number(), lexer.number(), lexer.number()};
}

std::vector<double> readAnyNumbers(QuakeLexer& lexer)
{
    std::vector<double> numbers;
    while (lexer.nextIsNumber()) {
        numbers.push_back(lexer.number());
    }
    return numbers;
}

/// Doom 3 gives the plane's equation in place of points.
PlanePoints readPlaneEquation(QuakeLexer& lexer)
{
    lexer.expect('(', "before a plane");
    const Vec3 normal = readThree(lexer);
    const double offset = lexer.number();
    lexer.expect(')', "after a plane's four numbers");
    const double length = glm::length(normal);
    if (length < tolerance::sameNormal || length > worldLimit || std::abs(offset) > worldLimit * worldLimit) {
        return {};
    }
    PlanePoints points = Plane{normal / length, -offset / length}.points();
    std::swap(points[1], points[2]);
    return points;
}

/// Reads a face, and does without what is broken in it.
class FaceReader {
public:
    FaceReader(QuakeLexer& lexer, std::vector<Problem>& warnings)
        : m_lexer(lexer), m_warnings(warnings), m_line(lexer.line())
    {
    }

    QuakeFace read(BrushStyle style) &&
    {
        m_face.points =
            style == BrushStyle::BrushDef3 ? readPlaneEquation(m_lexer) : PlanePoints{point(), point(), point()};
        if (std::exchange(m_isBroken, false)) {
            m_face.points = {};
            warn("a face's plane has a value that is no number, so the face is left out");
        }
        if (style != BrushStyle::Plain) {
            m_face.style = QuakeFace::Style::Matrix;
            m_lexer.expect('(', "before a texture matrix");
            m_face.u = point();
            m_face.v = point();
            m_lexer.expect(')', "after a texture matrix");
        }
        if (style == BrushStyle::Plain && m_lexer.nextIsAlignment()) {
            warn("a face names no texture");
        } else {
            m_face.texture = m_lexer.name();
        }
        if (style == BrushStyle::Plain) {
            readAlignment();
        }
        if (m_isBroken) {
            warn("a face's alignment has a value that is no number, which is reset");
        }
        m_lexer.takeComment();
        m_face.extra = readAnyNumbers(m_lexer);
        if (const std::string_view comment = m_lexer.takeComment().substr(0, 5);
            m_face.style == QuakeFace::Style::Standard && (comment == "//TX1" || comment == "//TX2")) {
            m_face.style = comment.back() == '1' ? QuakeFace::Style::Quark1 : QuakeFace::Style::Quark2;
        }
        return std::move(m_face);
    }

private:
    void warn(const char* what) { m_warnings.push_back({.line = m_line, .what = what}); }

    double number(double fallback = 0)
    {
        const std::optional<double> value = m_lexer.numberOrBroken();
        m_isBroken = m_isBroken || !value;
        return value.value_or(fallback);
    }

    Vec3 point()
    {
        m_lexer.expect('(', "before three numbers");
        const Vec3 three{number(), number(), number()};
        m_lexer.expect(')', "after three numbers");
        return three;
    }

    void readValveAxis(Vec3& axis, double& offset)
    {
        m_lexer.expect('[', "before a texture axis");
        axis = Vec3{number(), number(), number()};
        offset = number();
        m_lexer.expect(']', "after a texture axis");
    }

    void readAlignment()
    {
        if (m_lexer.nextIs('[')) {
            m_face.style = QuakeFace::Style::Valve;
            readValveAxis(m_face.u, m_face.offset.x);
            readValveAxis(m_face.v, m_face.offset.y);
        } else {
            m_face.offset = Vec2{number(), number()};
        }
        m_face.rotation = number();
        m_face.scale = Vec2{number(1), number(1)};
    }

    QuakeLexer& m_lexer;
    std::vector<Problem>& m_warnings;
    int m_line;
    QuakeFace m_face;
    bool m_isBroken = false;
};

QuakeBrush readFacesToBrace(QuakeLexer& lexer, int line, BrushStyle style)
{
    QuakeBrush brush{.line = line, .hasEquations = style == BrushStyle::BrushDef3};
    while (!lexer.accept('}')) {
        if (!lexer.nextIs('(')) {
            lexer.failExpecting("a face or the '}' that ends the brush");
        }
        brush.faces.push_back(FaceReader(lexer, brush.warnings).read(style));
    }
    return brush;
}

Patch readPatch(QuakeLexer& lexer)
{
    Patch patch;
    lexer.expect('{', "to begin the patch");
    patch.material = lexer.name();
    const int line = lexer.line();
    lexer.expect('(', "before the patch's size");
    const Vec2 size{lexer.number(), lexer.number()};
    patch.quakeNumbers = readAnyNumbers(lexer);
    lexer.expect(')', "after the patch's size");
    lexer.expect('(', "before the patch's rows");
    while (!lexer.accept(')')) {
        lexer.expect('(', "before a row of the patch");
        std::vector<Patch::ControlPoint>& row = patch.rows.emplace_back();
        while (!lexer.accept(')')) {
            lexer.expect('(', "before a point of the patch");
            row.push_back({readThree(lexer), Vec2{lexer.number(), lexer.number()}});
            lexer.expect(')', "after a patch point's five numbers");
        }
    }
    lexer.expect('}', "to end the patch");
    const auto isFullRow = [&](const auto& row) { return static_cast<double>(row.size()) == size.y; };
    if (static_cast<double>(patch.rows.size()) != size.x || !std::ranges::all_of(patch.rows, isFullRow)) {
        throw ReadFailure(line, "the patch does not have the number of points that its size states");
    }
    return patch;
}

/// Reads what follows a '{' inside an entity.
void readPrimitive(QuakeLexer& lexer, int line, QuakeEntity& entity)
{
    if (lexer.acceptWord("patchDef2") || lexer.acceptWord("patchDef3")) {
        entity.patches.push_back(readPatch(lexer));
        lexer.expect('}', "after the patch");
        return;
    }
    BrushStyle style = BrushStyle::Plain;
    if (lexer.acceptWord("brushDef")) {
        style = BrushStyle::BrushDef;
    } else if (lexer.acceptWord("brushDef3")) {
        style = BrushStyle::BrushDef3;
    }
    if (style != BrushStyle::Plain) {
        lexer.expect('{', "to begin the faces");
    }
    entity.brushes.push_back(readFacesToBrace(lexer, line, style));
    if (style != BrushStyle::Plain) {
        lexer.expect('}', "to end the brush");
    }
}

QuakeEntity readEntity(QuakeLexer& lexer, std::size_t& objectCount, const Progress& progress)
{
    QuakeEntity entity{.line = lexer.line()};
    lexer.expect('{', "to begin an entity");
    checkObjectCount(++objectCount, entity.line);
    while (!lexer.accept('}')) {
        progress.pass(lexer.shareRead());
        const int line = lexer.line();
        if (lexer.accept('{')) {
            checkObjectCount(++objectCount, line);
            readPrimitive(lexer, line, entity);
        } else if (lexer.nextIs('"')) {
            std::string key = lexer.quoted("a key");
            entity.keys.emplace_back(std::move(key), lexer.quoted("the key's value"));
            checkKeyCount(entity.keys.size(), entity.line);
        } else {
            lexer.failExpecting("a key, a brush or the '}' that ends the entity");
        }
    }
    return entity;
}

} // namespace

std::string_view QuakeEntity::value(std::string_view key) const
{
    const auto found = std::find_if(keys.rbegin(), keys.rend(), [&](const auto& entry) { return entry.first == key; });
    return found == keys.rend() ? std::string_view() : found->second;
}

bool QuakeEntity::has(std::string_view key) const
{
    return std::ranges::any_of(keys, [&](const auto& entry) { return entry.first == key; });
}

void QuakeEntity::set(std::string_view key, std::string text)
{
    const auto found = std::find_if(keys.rbegin(), keys.rend(), [&](const auto& entry) { return entry.first == key; });
    if (found == keys.rend()) {
        keys.emplace_back(key, std::move(text));
    } else {
        found->second = std::move(text);
    }
}

void QuakeEntity::erase(std::string_view key)
{
    std::erase_if(keys, [&](const auto& entry) { return entry.first == key; });
}

std::vector<QuakeEntity> parseQuakeEntities(std::string_view text, const Progress& progress)
{
    QuakeLexer lexer(text);
    if (lexer.acceptWord("Version")) {
        lexer.number();
    }
    std::vector<QuakeEntity> entities;
    std::size_t objectCount = 0;
    do {
        entities.push_back(readEntity(lexer, objectCount, progress));
    } while (!lexer.atEnd());
    return entities;
}

} // namespace brushwalk
