#pragma once

#include <QImage>

#include <string_view>

namespace brushwalk {

/// Texels along each side of a built-in material, and of a placeholder.
inline constexpr int builtInSide = 128;

/// The image of one of `builtInMaterials`. For any other name, a white grid that a tint can colour.
QImage builtInImage(std::string_view name);

/// What a missing material is drawn with. It needs a QGuiApplication, for its label.
QImage placeholderImage(std::string_view name);

} // namespace brushwalk
