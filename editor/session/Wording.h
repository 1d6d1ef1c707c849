#pragma once

#include "runtime/base/Problem.h"

#include <QStringList>

#include <filesystem>
#include <span>

class QDateTime;

// Paths, times, formats and warnings as the user reads them.

namespace brushwalk {

struct MapFormat;

QString toQString(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& text);

/// "today at 14:05:09", or "on 3 May 2026 at 14:05:09".
QString describeTime(const QDateTime& time);

/// For a file dialog: "*.a *.b", and "Name (*.a *.b)".
QString wildcardsOf(const MapFormat& format);
QString fileFilterOf(const MapFormat& format);

/// Each names its file without the folder.
QStringList noticesOf(std::span<const Problem> warnings);

} // namespace brushwalk
