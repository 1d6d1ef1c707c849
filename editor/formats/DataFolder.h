#pragma once

#include <QFile>
#include <QStandardPaths>

#include <filesystem>

namespace brushwalk {

/// Where the editor keeps what belongs to the user and to no map's folder. It need not exist yet.
inline std::filesystem::path dataFolder()
{
    const QString shared = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    return QFile::encodeName(shared + "/brushwalk").toStdString();
}

} // namespace brushwalk
