#include "runtime/assets/ImageInfo.h"

#include <array>
#include <span>

namespace brushwalk {

ImageInfo ImageInfo::of(const QImage& image)
{
    const std::span texels(reinterpret_cast<const Color*>(image.constBits()), image.sizeInBytes() / sizeof(Color));
    std::array<std::uint64_t, 3> sums{};
    std::uint64_t count = 0;
    std::uint32_t holes = 0;
    for (const Color& texel : texels) {
        if (texel.alpha >= 128) {
            sums[0] += texel.red;
            sums[1] += texel.green;
            sums[2] += texel.blue;
            ++count;
        } else {
            holes = holes * 31 + static_cast<std::uint32_t>(count) + 1;
        }
    }
    const auto meanOf = [&](std::uint64_t sum) {
        return static_cast<std::uint8_t>(count == 0 ? 0 : (sum + count / 2) / count);
    };
    return {image.size(), count < texels.size(), {meanOf(sums[0]), meanOf(sums[1]), meanOf(sums[2])}, holes};
}

} // namespace brushwalk
