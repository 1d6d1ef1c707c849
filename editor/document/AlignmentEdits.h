#pragma once

#include "editor/document/Document.h"
#include "runtime/map/Aligning.h"

namespace brushwalk {

/// A material's size in texels.
using ImageSizes = std::function<Vec2(const std::string& material)>;

/// The limits of the units to a texel, and of the repeats across a face.
inline constexpr double leastImageScale = 0.001;
inline constexpr double mostImageScale = 1000;

/// The numbers that a designer sees of an alignment: texels, units to a texel, and degrees.
enum class AlignmentNumber : std::uint8_t { OffsetU, OffsetV, ScaleU, ScaleV, Turn };

/// In the order of `AlignmentNumber`.
std::array<double, 5> alignmentNumbers(const Face& face, const ImageSizes& sizes);

enum class Stride : std::uint8_t { Fine, Usual, Coarse };

/// Aligns the images on the selected faces, or on every face of the selected brushes. Each edit is one undo step. It
/// passes over faces that have no material, and is refused when there are no others.
class Aligner {
public:
    Aligner(Document& document, ImageSizes sizes) : m_document(document), m_sizes(std::move(sizes)) {}

    /// The other numbers stay as they are.
    Result<void> set(AlignmentNumber which, double number);
    /// `way` is a step to the right or up the screen. The stride is a texel, one grid step or two.
    Result<void> slide(const Orientation& look, const Vec2& way, Stride stride, double grid);
    /// By 1, 15 or 90 degrees about the middle of the faces.
    Result<void> turn(bool clockwise, Stride stride);
    Result<void> flip(int axis);
    Result<void> reset();
    // With `asOne`, the faces count as one surface.
    Result<void> fit(const Vec2& repeats, bool asOne);
    Result<void> justify(Justify side, bool asOne);

private:
    struct Subject {
        /// In texels.
        Alignment alignment;
        Vec3 normal;
        std::span<const Vec3> corners;
        Vec2 imageSize;
    };

    Result<FaceSelection> faces();
    Result<void> realign(const QString& name, const std::function<Alignment(const Subject&)>& align,
                         bool asOne = false);

    Document& m_document;
    ImageSizes m_sizes;
};

} // namespace brushwalk
