#pragma once

#include "editor/session/LevelRunner.h"
#include "editor/session/MapFiles.h"

#include <QListWidget>

namespace brushwalk {

/// A game's levels, each with its verdict, its routes and its faults. The open one is bold.
class LevelList : public QListWidget {
public:
    /// Both must outlive it.
    LevelList(const LevelRunner& runner, const MapFiles& files);

    /// Empty for none.
    std::filesystem::path chosenLevel() const;
    /// It need not be listed yet.
    void choose(const std::filesystem::path& level)
    {
        m_wanted = level;
        display();
    }

private:
    void display();
    void addRow(const QStringList& lines, QPalette::ColorRole role, const std::filesystem::path& file);
    void addLevel(const LevelRunner::Row& row);

    const LevelRunner& m_runner;
    const MapFiles& m_files;
    std::filesystem::path m_wanted;
    /// The open level as it was last shown: its row, and whether it is unsaved.
    std::pair<std::ptrdiff_t, bool> m_open{-1, false};
};

/// One sentence on the levels as a whole, and the palette's role for it.
std::pair<QString, QPalette::ColorRole> summaryOf(const LevelRunner& runner);

} // namespace brushwalk
