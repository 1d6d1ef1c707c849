#pragma once

#include <fstream>

#include <unistd.h>

namespace brushwalk::test {

/// Of this process. With a software renderer it includes the textures.
inline double residentBytes()
{
    double size = 0;
    double pages = 0;
    std::ifstream("/proc/self/statm") >> size >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

} // namespace brushwalk::test
