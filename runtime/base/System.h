#pragma once

// What differs between POSIX systems and Windows, for programs that run in a terminal.

namespace brushwalk {

/// Past a limit on file size a write then fails and can be cleaned up, where POSIX would end the program.
void surviveFileSizeLimit();

bool isStandardErrorATerminal();

} // namespace brushwalk
