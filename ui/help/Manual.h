#pragma once

#include <QString>

class QWidget;

namespace brushwalk {

inline constexpr const char* tutorialPage = "docs/tutorial.md";

/// Opens or raises the window's one manual. Without a `page` it stays where the reader left it.
void showManual(QWidget* window, const QString& page = {});

} // namespace brushwalk
