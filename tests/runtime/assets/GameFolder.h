#pragma once

#include "runtime/map/Map.h"
#include "tests/runtime/assets/SampleFiles.h"
#include "tests/support/Programs.h"

#include <QTemporaryDir>

namespace brushwalk::test {

/// A game's folder, with `maps` in it, that lasts as long as this does.
class GameFolder {
public:
    explicit GameFolder(const Members& files = {})
    {
        std::filesystem::create_directories(path("maps"));
        for (const auto& [name, bytes] : files) {
            write(name, bytes);
        }
    }

    std::filesystem::path path(const QByteArray& name) const
    {
        return (std::filesystem::canonical(m_folder.path().toStdString()) / "game" / name.toStdString())
            .lexically_normal();
    }

    std::filesystem::path write(const QByteArray& name, const QByteArray& bytes) const
    {
        std::filesystem::create_directories(path(name).parent_path());
        return writeFile(QString::fromStdString(path(name)), bytes).toStdString();
    }

    Map emptyMap() const
    {
        Map map;
        map.folder = path("maps");
        return map;
    }

private:
    QTemporaryDir m_folder;
};

inline QByteArray linesOf(const std::vector<Problem>& problems)
{
    QByteArray lines;
    for (const Problem& problem : problems) {
        lines.append(problem.text().c_str()).append('\n');
    }
    return lines;
}

} // namespace brushwalk::test
