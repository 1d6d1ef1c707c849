#pragma once

// What differs between POSIX systems and Windows.

namespace brushwalk {

/// Past a limit on file size a write then fails and can be cleaned up, where POSIX would end the program.
void surviveFileSizeLimit();

bool isStandardErrorATerminal();

/// On Linux the calling thread, and those that it starts, give way to all others from now on.
void lowerThreadPriority();

} // namespace brushwalk
