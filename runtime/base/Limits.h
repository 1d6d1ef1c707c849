#pragma once

#include "runtime/base/Problem.h"

#include <cstddef>
#include <new>
#include <string>

// What a file may hold, so that a damaged one is refused before it takes all the time or memory. docs/formats.md lists
// these with the limits of single readers.

namespace brushwalk {

inline constexpr std::size_t maxFileBytes = std::size_t{1} << 30;
/// Brushes, patches and entities together.
inline constexpr std::size_t maxObjectsPerMap = 1'000'000;
inline constexpr std::size_t maxKeysPerObject = 10'000;
inline constexpr std::size_t maxJsonValues = 100'000'000;
inline constexpr std::size_t maxJsonNesting = 128;

/// Throws ReadFailure past the limit.
inline void checkObjectCount(std::size_t count, int line)
{
    if (count > maxObjectsPerMap) {
        throw ReadFailure(line, "a map can have at most " + std::to_string(maxObjectsPerMap) +
                                    " brushes, patches and entities");
    }
}

/// Throws ReadFailure past the limit.
inline void checkKeyCount(std::size_t count, int line)
{
    if (count > maxKeysPerObject) {
        throw ReadFailure(line, "an object can have at most " + std::to_string(maxKeysPerObject) + " keys");
    }
}

/// The Result that `read` returns. A file within the limits can still be too much for this machine.
template <typename Read>
auto withinMemory(const std::string& file, const Read& read) -> decltype(read())
{
    try {
        return read();
    } catch (const std::bad_alloc&) {
        return std::unexpected(Problem{file, 0, "cannot be read: there is not enough memory"});
    }
}

} // namespace brushwalk
