#pragma once

#include "editor/document/Pieces.h"

namespace brushwalk {

/// The moves, turns and copies made since the selection last changed in any other way, for Repeat.
class CommandRun {
public:
    explicit CommandRun(Document& document) : m_document(document) {}

    /// Call it after the command has become an undo step. `before` was the selection that it started from.
    void note(const Selection& before, const Affine& affine, bool copies);
    /// Drops what has been undone.
    void followHistory();
    void clear() { m_commands.clear(); }

    bool empty() const { return m_commands.empty(); }
    /// As one undo step. If any part is refused, none is done.
    Result<void> repeat();

private:
    struct Command {
        Affine affine;
        bool copies = false;
        int step = 0;
    };

    Document& m_document;
    std::vector<Command> m_commands;
    /// What the latest command left selected; empty once the run has been repeated.
    Selection m_after;
};

} // namespace brushwalk
