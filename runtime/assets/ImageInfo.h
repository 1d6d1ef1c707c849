#pragma once

#include "runtime/map/Color.h"

#include <QImage>

namespace brushwalk {

/// All that a mesh and the light need to know of an image, and all that is kept of one once it has been decoded.
struct ImageInfo {
    QSize size;
    bool hasHoles = false;
    /// Of the texels that are not holes.
    Color mean{128, 128, 128};
    /// It differs between two images whose holes do.
    std::uint32_t digestOfHoles = 0;

    /// The image is in `QImage::Format_RGBA8888`.
    static ImageInfo of(const QImage& image);
};

} // namespace brushwalk
