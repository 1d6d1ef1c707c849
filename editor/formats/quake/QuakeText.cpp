#include "editor/formats/quake/QuakeText.h"

#include "editor/formats/quake/QuakeValues.h"
#include "runtime/base/Text.h"
#include <algorithm>
#include <map>

namespace brushwalk {
namespace {

/// A backslash can end only the last quotation of a line.
std::string quotation(std::string_view text, bool endsLine)
{
    std::string written = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\n') {
            written += letter == '"' ? "\\\"" : "\\n";
        } else if (letter != '\r') {
            written += letter;
        }
    }
    if (!endsLine && written.ends_with('\\')) {
        written.back() = '/';
    }
    return written + '"';
}

std::string textureName(const std::string& name, bool doom3)
{
    if (name.empty()) {
        return doom3 ? "\"_default\"" : "__TB_empty";
    }
    const bool needsQuotes = doom3 || name.starts_with("//") || name.starts_with(';') || name.starts_with('"') ||
                             std::ranges::any_of(name, [](unsigned char letter) { return letter <= ' '; });
    return needsQuotes ? quotation(name, true) : name;
}

std::string inBrackets(const std::string& text)
{
    return "( " + text + " )";
}

std::string planeText(const QuakeFace& face, bool asEquation)
{
    if (asEquation) {
        const Plane plane = planeOf(face).value_or(Plane{Vec3{0}, 0});
        return inBrackets(numbersText(rounded(plane.normal)) + " " + numbersText(std::array{rounded(-plane.distance)}));
    }
    return inBrackets(numbersText(face.points[0])) + " " + inBrackets(numbersText(face.points[1])) + " " +
           inBrackets(numbersText(face.points[2]));
}

std::string faceText(const QuakeFace& face, bool asEquation)
{
    std::string text = planeText(face, asEquation) + " ";
    if (face.style == QuakeFace::Style::Matrix) {
        text += inBrackets(inBrackets(numbersText(face.u)) + " " + inBrackets(numbersText(face.v))) + " ";
    }
    text += textureName(face.texture, asEquation);
    std::vector<double> numbers;
    if (face.style == QuakeFace::Style::Valve) {
        text += " [ " + numbersText(std::array{face.u.x, face.u.y, face.u.z, face.offset.x}) + " ] [ " +
                numbersText(std::array{face.v.x, face.v.y, face.v.z, face.offset.y}) + " ]";
        numbers = {face.rotation, face.scale.x, face.scale.y};
    } else if (face.style != QuakeFace::Style::Matrix) {
        numbers = {face.offset.x, face.offset.y, face.rotation, face.scale.x, face.scale.y};
    }
    numbers.insert(numbers.end(), face.extra.begin(), face.extra.end());
    return text + (numbers.empty() ? "" : " ") + numbersText(numbers) + "\n";
}

std::string brushText(const QuakeBrush& brush)
{
    std::string faces;
    for (const QuakeFace& face : brush.faces) {
        faces += faceText(face, brush.hasEquations);
    }
    if (brush.faces.empty() || brush.faces.front().style != QuakeFace::Style::Matrix) {
        return faces;
    }
    return (brush.hasEquations ? "brushDef3\n{\n" : "brushDef\n{\n") + faces + "}\n";
}

std::string patchText(const Patch& patch, bool doom3)
{
    constexpr std::size_t numbersWithSubdivisions = 5;
    std::vector<double> size{static_cast<double>(patch.rows.size()),
                             static_cast<double>(patch.rows.empty() ? 0 : patch.rows.front().size())};
    size.insert(size.end(), patch.quakeNumbers.begin(), patch.quakeNumbers.end());
    size.resize(std::max<std::size_t>(size.size(), 5));
    std::string text = patch.quakeNumbers.size() >= numbersWithSubdivisions ? "patchDef3\n{\n" : "patchDef2\n{\n";
    text += textureName(patch.material, doom3) + "\n" + inBrackets(numbersText(size)) + "\n(\n";
    for (const std::vector<Patch::ControlPoint>& row : patch.rows) {
        text += "(";
        for (const auto& [position, uv] : row) {
            text += " " + inBrackets(numbersText(std::array{position.x, position.y, position.z, uv.x, uv.y}));
        }
        text += " )\n";
    }
    return text + ")\n}\n";
}

} // namespace

std::string quakeTextOf(const QuakeEntity& entity, std::size_t number, bool doom3)
{
    std::string text = "// entity " + std::to_string(number) + "\n{\n";
    for (const auto& [key, value] : entity.keys) {
        text += quotation(key, false) + " " + quotation(value, true) + "\n";
    }
    int count = 0;
    const auto add = [&](const std::string& body) {
        text += (doom3 ? "// primitive " : "// brush ") + std::to_string(count++) + "\n{\n" + body + "}\n";
    };
    for (const QuakeBrush& brush : entity.brushes) {
        add(brushText(brush));
    }
    for (const Patch& patch : entity.patches) {
        add(patchText(patch, doom3));
    }
    return text + "}\n";
}

bool fitsQuakeText(std::string_view text)
{
    return text.find_first_of("\r\n") == std::string_view::npos;
}

std::string inSingleBytes(std::string_view text)
{
    std::map<std::string, char, std::less<>> bytes;
    for (int code = 0x80; code <= 0xFF; ++code) {
        bytes[decodeText(std::string(1, static_cast<char>(code)))] = static_cast<char>(code);
    }
    std::string encoded;
    encoded.reserve(text.size());
    while (!text.empty()) {
        const unsigned char lead = text.front();
        const auto found = lead < 0xC0 ? bytes.end() : bytes.find(text.substr(0, lead < 0xE0 ? 2 : 3));
        encoded += found == bytes.end() ? text.front() : found->second;
        text.remove_prefix(found == bytes.end() ? 1 : found->first.size());
    }
    return encoded;
}

} // namespace brushwalk
