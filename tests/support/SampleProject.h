#pragma once

#include "tests/support/Programs.h"

#include <QDir>
#include <QTemporaryDir>

#include <filesystem>
#include <stdexcept>

namespace brushwalk::test {

/// A copy of the frozen sample project, in `game`. Its yard leads to a ledge that takes the project's jump height.
struct SampleProject {
    SampleProject()
    {
        std::filesystem::copy(projectFile("tests/samples/version1.project").toStdString(), folder.toStdString(),
                              std::filesystem::copy_options::recursive);
    }

    QString at(const QString& path) const { return QDir::cleanPath(folder + '/' + path); }
    std::filesystem::path pathOf(const QString& path) const { return at(path).toStdString(); }
    QString write(const QString& path, const QByteArray& bytes) const
    {
        QDir().mkpath(QFileInfo(at(path)).path());
        return writeFile(at(path), bytes);
    }
    /// Throws if the file lacks `before`.
    void replace(const QString& path, const QByteArray& before, const QByteArray& after) const
    {
        QByteArray text = readFile(at(path));
        if (!text.contains(before)) {
            throw std::runtime_error(path.toStdString() + " lacks " + before.toStdString());
        }
        write(path, text.replace(before, after));
    }

    const QTemporaryDir scratch;
    const QString folder = scratch.filePath("game");
};

} // namespace brushwalk::test
