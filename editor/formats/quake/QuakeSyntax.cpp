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

Vec3 readPoint(QuakeLexer& lexer)
{
    lexer.expect('(', "before three numbers");
    const Vec3 point = readThree(lexer);
    lexer.expect(')', "after three numbers");
    return point;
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

void readValveAxis(QuakeLexer& lexer, Vec3& axis, double& offset)
{
    lexer.expect('[', "before a texture axis");
    axis = readThree(lexer);
    offset = lexer.number();
    lexer.expect(']', "after a texture axis");
}

QuakeFace readFace(QuakeLexer& lexer, BrushStyle style)
{
    QuakeFace face;
    face.points = style == BrushStyle::BrushDef3 ? readPlaneEquation(lexer)
                                                 : PlanePoints{readPoint(lexer), readPoint(lexer), readPoint(lexer)};
    if (style != BrushStyle::Plain) {
        face.style = QuakeFace::Style::Matrix;
        lexer.expect('(', "before a texture matrix");
        face.u = readPoint(lexer);
        face.v = readPoint(lexer);
        lexer.expect(')', "after a texture matrix");
    }
    face.texture = lexer.name();
    if (style == BrushStyle::Plain) {
        if (lexer.nextIs('[')) {
            face.style = QuakeFace::Style::Valve;
            readValveAxis(lexer, face.u, face.offset.x);
            readValveAxis(lexer, face.v, face.offset.y);
        } else {
            face.offset = Vec2{lexer.number(), lexer.number()};
        }
        face.rotation = lexer.number();
        face.scale = Vec2{lexer.number(), lexer.number()};
    }
    lexer.takeComment();
    face.extra = readAnyNumbers(lexer);
    if (const std::string_view comment = lexer.takeComment().substr(0, 5);
        face.style == QuakeFace::Style::Standard && (comment == "//TX1" || comment == "//TX2")) {
        face.style = comment.back() == '1' ? QuakeFace::Style::Quark1 : QuakeFace::Style::Quark2;
    }
    return face;
}

std::vector<QuakeFace> readFacesToBrace(QuakeLexer& lexer, BrushStyle style)
{
    std::vector<QuakeFace> faces;
    while (!lexer.accept('}')) {
        if (!lexer.nextIs('(')) {
            lexer.failExpecting("a face or the '}' that ends the brush");
        }
        faces.push_back(readFace(lexer, style));
    }
    return faces;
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
    entity.brushes.push_back({line, readFacesToBrace(lexer, style), style == BrushStyle::BrushDef3});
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
