#pragma once

#include "runtime/render/BrushLook.h"

#include <QColor>
#include <QIcon>

namespace brushwalk {

/// Call once, after making the application object.
void applyTheme();
bool isThemeLight();
/// It is remembered. The views stay dark.
void setThemeLight(bool light);

inline QColor toQColor(Color color)
{
    return {color.red, color.green, color.blue, color.alpha};
}

/// One of the project's own icons, by its file's base name.
QIcon icon(const QString& name);

/// A small square that shows a kind of brush as the views do.
QIcon swatch(const BrushLook& look);
/// A dot in an entity class's colour.
QIcon swatch(Color color);

} // namespace brushwalk
