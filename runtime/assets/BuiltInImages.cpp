#include "runtime/assets/BuiltInImages.h"

#include "runtime/base/Text.h"
#include "runtime/geometry/Vector.h"
#include "runtime/map/Materials.h"

#include <QPainter>

#include <cmath>
#include <numbers>

#include <map>

namespace brushwalk {
namespace {

/// From -1 to 1, and the same for the same cell.
double randomAt(int x, int y, int seed)
{
    auto bits = static_cast<std::uint32_t>(x) * 374761393U + static_cast<std::uint32_t>(y) * 668265263U +
                static_cast<std::uint32_t>(seed) * 2246822519U;
    bits = (bits ^ bits >> 13) * 1274126177U;
    return ((bits ^ bits >> 16) & 0xFFFF) / 32767.5 - 1;
}

/// Smooth from -1 to 1, in cells that divide the image, so that it tiles.
double noiseAt(int x, int y, int width, int height)
{
    const auto corner = [&](int right, int down) {
        return randomAt((x / width + right) % (builtInSide / width), (y / height + down) % (builtInSide / height),
                        width * 131 + height);
    };
    const double across = glm::smoothstep(0.0, 1.0, static_cast<double>(x % width) / width);
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), across), glm::mix(corner(0, 1), corner(1, 1), across),
                    glm::smoothstep(0.0, 1.0, static_cast<double>(y % height) / height));
}

double grainAt(int x, int y)
{
    return 0.45 * noiseAt(x, y, 32, 32) + 0.3 * noiseAt(x, y, 8, 8) + 0.25 * noiseAt(x, y, 2, 2) +
           0.2 * randomAt(x, y, 0);
}

/// Blocks with sunken joints and a lit upper edge. `stagger` shifts every other course.
double blocksAt(int x, int y, int width, int height, int stagger, double variety)
{
    const int shifted = (x + (y / height % 2) * stagger) % builtInSide;
    const int across = shifted % width;
    const int down = y % height;
    if (across == 0 || down == 0) {
        return 0.66;
    }
    const double bevel = down == 1 || across == 1 ? 0.08 : (down == height - 1 || across == width - 1 ? -0.12 : 0);
    return 1 + bevel + variety * randomAt(shifted / width, y / height, width);
}

/// Lines 32 units apart, to measure by.
double gridAt(int x, int y)
{
    const bool isMajor = x == 0 || y == 0;
    return (isMajor ? 0.76 : (x % 32 == 0 || y % 32 == 0 ? 0.88 : 1)) - ((x / 64 + y / 64) % 2 == 0 ? 0 : 0.03);
}

double ripplesAt(int x, int y)
{
    return std::pow(1 - std::abs(0.7 * noiseAt(x, y, 32, 32) + 0.4 * noiseAt(x, y, 16, 16)), 4);
}

double rivetsAt(int x, int y)
{
    const double away = glm::length(glm::abs(Vec2{x % 64, y % 64} - 32.0) - 26.0);
    return away < 1.6 ? 0.25 : (away < 2.6 ? -0.2 : 0);
}

/// A factor for the tint; negative in a hole.
using Shading = double (*)(int x, int y);

Shading shadingOf(const std::string& name)
{
    static const std::map<std::string, Shading> shadings{
        {"floor", [](int x, int y) { return gridAt(x, y) + 0.025 * grainAt(x, y); }},
        {"wall", [](int x, int y) { return gridAt(x, y) + 0.02 * grainAt(x, y); }},
        {"trim", [](int x, int y) { return blocksAt(x, y, 128, 32, 0, 0.02) + 0.04 * grainAt(x, y); }},
        {"stone", [](int x, int y) { return blocksAt(x, y, 64, 32, 32, 0.07) + 0.09 * grainAt(x, y); }},
        {"brick", [](int x, int y) { return blocksAt(x, y, 32, 16, 16, 0.11) + 0.07 * grainAt(x, y); }},
        {"tiles", [](int x, int y) { return blocksAt(x, y, 32, 32, 0, 0.04) - (x / 32 + y / 32) % 2 * 0.16; }},
        {"wood",
         [](int x, int y) {
             return blocksAt(x, y, 128, 16, 48, 0.08) + 0.08 * noiseAt(x, y, 32, 1) + 0.04 * noiseAt(x, y, 8, 2);
         }},
        {"grass", [](int x, int y) { return 1 + 0.08 * grainAt(x, y) + 0.1 * noiseAt(x, y, 1, 2); }},
        {"sand", [](int x, int y) { return 1 + 0.05 * grainAt(x, y) + 0.04 * randomAt(x, y, 1); }},
        {"plaster", [](int x, int y) { return 1 + 0.04 * grainAt(x, y); }},
        {"metal",
         [](int x, int y) { return blocksAt(x, y, 64, 64, 0, 0.04) + rivetsAt(x, y) + 0.04 * noiseAt(x, y, 1, 32); }},
        {"grate", [](int x, int y) { return x % 16 > 3 && y % 16 > 3 ? -1 : 1.1 - 0.1 * std::min(x % 16, y % 16); }},
        {"glass", [](int x, int y) { return (x + y) % 128 < 10 || (x + y + 110) % 128 < 4 ? 1.2 : 1; }},
        {"water", [](int x, int y) { return 0.9 + 0.55 * ripplesAt(x, y); }},
        {"lava", [](int x, int y) { return 0.55 + 1.1 * ripplesAt(x, y) + 0.1 * grainAt(x, y); }},
    };
    const auto found = shadings.find(name);
    return found != shadings.end() ? found->second : gridAt;
}

} // namespace

QImage builtInImage(std::string_view name)
{
    const Color tint = !name.empty() && isBuiltInMaterial(name) ? materialTint(name) : Color{255, 255, 255};
    const Shading shading = shadingOf(lowerCase(name));
    QImage image(builtInSide, builtInSide, QImage::Format_RGBA8888);
    for (int y = 0; y < builtInSide; ++y) {
        for (int x = 0; x < builtInSide; ++x) {
            const double factor = shading(x, y);
            const glm::ivec3 color = glm::min(Vec3{tint.red, tint.green, tint.blue} * std::abs(factor), 255.0);
            image.setPixel(x, y, qRgba(color.x, color.y, color.z, factor < 0 ? 0 : 255));
        }
    }
    return image;
}

QImage placeholderImage(std::string_view name)
{
    const Color tint = materialTint(name);
    const QColor light(tint.red, tint.green, tint.blue);
    QImage image(builtInSide, builtInSide, QImage::Format_RGB32);
    image.fill(light);
    QPainter painter(&image);
    for (int square = 0; square < 16; ++square) {
        if ((square / 4 + square) % 2 == 0) {
            painter.fillRect(square % 4 * 32, square / 4 * 32, 32, 32, light.darker(112));
        }
    }
    QFont font;
    font.setPixelSize(13);
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(light.darker(260));
    painter.drawText(image.rect().adjusted(4, 4, -4, -4), Qt::AlignCenter | Qt::TextWrapAnywhere,
                     "missing\n" + QString::fromUtf8(name).right(48));
    painter.end();
    return image.convertToFormat(QImage::Format_RGBA8888);
}

} // namespace brushwalk
