#pragma once

#include "runtime/scene/BrushLook.h"

#include <QColor>
#include <QIcon>
#include <QPalette>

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

/// The palette's roles for text that reports a fault or a success. A widget that uses them follows the theme.
inline constexpr QPalette::ColorRole faultRole = QPalette::BrightText;
inline constexpr QPalette::ColorRole successRole = QPalette::LinkVisited;

/// The colour, made as much darker or lighter as text needs to be read on a panel of the present theme.
QColor readableInk(const QColor& color);

/// One of the project's own icons, by its file's base name.
QIcon icon(const QString& name);

/// A small square that shows a kind of brush as the views do.
QIcon swatch(const BrushLook& look);
/// A dot in an entity class's colour.
QIcon swatch(Color color);

} // namespace brushwalk
