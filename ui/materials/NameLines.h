#pragma once

#include <QFontMetrics>
#include <QStringList>

namespace brushwalk {

/// The whole name in lines of at most this many pixels, broken between its words where that takes no more lines.
QStringList nameLines(const QString& name, const QFontMetrics& metrics, int width);

} // namespace brushwalk
