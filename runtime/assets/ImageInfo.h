#pragma once

#include <QImage>

namespace brushwalk {

/// All that a mesh needs to know of an image, and all that is kept of one once it has been decoded.
struct ImageInfo {
    QSize size;
    bool hasHoles = false;

    /// The image is in `QImage::Format_RGBA8888`.
    static ImageInfo of(const QImage& image)
    {
        const uchar* const bytes = image.constBits();
        for (qsizetype alpha = 3, end = image.sizeInBytes(); alpha < end; alpha += 4) {
            if (bytes[alpha] < 128) {
                return {image.size(), true};
            }
        }
        return {image.size(), false};
    }
};

} // namespace brushwalk
