#pragma once

#include "tests/support/Programs.h"

#include <QTemporaryDir>

#include <filesystem>

namespace brushwalk::test {

/// A copy of a corridor with two instances of a locked gate, and a prop. The first needs the level's red key, and the
/// second needs the first to have opened.
struct InstanceSample {
    static constexpr std::int64_t first = 8;
    static constexpr std::int64_t second = 9;
    static constexpr std::int64_t ramp = 11;

    InstanceSample()
    {
        std::filesystem::copy(projectFile("tests/samples/version2.instances").toStdString(), pathOf(""),
                              std::filesystem::copy_options::recursive);
    }

    std::filesystem::path pathOf(const QString& name) const { return folder.filePath(name).toStdString(); }
    void replaceIn(const QString& file, const QByteArray& from, const QByteArray& to) const
    {
        QByteArray bytes = readFile(file);
        if (!bytes.contains(from)) {
            throw std::runtime_error(file.toStdString() + " lacks " + from.toStdString());
        }
        writeFile(file, bytes.replace(from, to));
    }

    QTemporaryDir folder;
    QString level = folder.filePath("level.bwmap");
    QString gate = folder.filePath("prefabs/gate.bwmap");
    QString wedge = folder.filePath("models/wedge.obj");
};

} // namespace brushwalk::test
