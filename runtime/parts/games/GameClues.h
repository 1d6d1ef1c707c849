#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// Whether the map was read from a `.map`, or is marked to be written as one.
bool isImport(const Map& map);

/// What a file shows of the game that it is for.
struct GameClues {
    GameClues() = default;
    /// Of a saved import.
    explicit GameClues(const Map& map);

    /// As its first line names it; empty for none.
    std::string title;
    /// It begins with a `Version` line.
    bool hasVersion = false;
    /// It has patches or texture matrices.
    bool hasCurves = false;

    /// `numbers` follow the face's alignment.
    void noteFace(std::string_view texture, std::size_t numbers);
    void noteClass(std::string_view className);
    void noteGenerator(std::string_view generator);

    GameChoice guess() const;

private:
    std::size_t m_mostNumbers = 0;
    bool m_hasShaders = false;
    bool m_hasFolders = false;
    bool m_showsHalfLife = false;
};

} // namespace brushwalk
