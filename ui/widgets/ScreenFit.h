#pragma once

#include <QString>

class QObject;
class QWidget;

namespace brushwalk {

/// Whether the widget's screen is too low for one dock above another, as 1920x1080 is at a scale of 2.
bool isOnSmallScreen(const QWidget& widget);

/// The key in EditorSettings for a part of the layout. A small screen has its own, so that a day on a laptop does not
/// spoil the layout for the desk.
QString layoutSetting(const QWidget& widget, const QString& name);

/// While `owner` lives, each window that opens too large for its screen is shrunk, and moved into sight.
void keepWindowsOnScreen(QObject& owner);

} // namespace brushwalk
