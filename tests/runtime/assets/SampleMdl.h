#pragma once

#include "tests/runtime/assets/SampleFiles.h"

#include <bit>

namespace brushwalk::test {

/// One triangle that faces the model's front, 2 units wide and 4 high, in a skin of colour 0.
inline QByteArray sampleMdl(bool inGroups = false)
{
    QByteArray bytes = "IDPO" + field(6);
    for (const float number : {1.0F, 1.0F, 2.0F, 5.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F}) {
        bytes += field(std::bit_cast<std::uint32_t>(number));
    }
    for (const int number : {1, 2, 2, 3, 1, 1, 0, 0, 0}) {
        bytes += field(number);
    }
    bytes += (inGroups ? field(1) + field(1) + field(0) : field(0)) + QByteArray(4 + 3 * 12, 0);
    bytes += field(1) + field(0) + field(1) + field(2);
    bytes += (inGroups ? field(1) + field(1) + QByteArray(12, 0) : field(0)) + QByteArray(24, 0);
    return bytes + field(0) + field(0x020000) + field(0x000200);
}

} // namespace brushwalk::test
