#include "editor/document/AlignmentEdits.h"

#include "editor/document/MaterialEdits.h"

namespace brushwalk {
namespace {

constexpr double mostOffset = 1e6;

Polygon cornersOf(const Map& map, const FaceRef& face)
{
    const ConvexSolid& solid = *map.brush(face.brush)->shape.solid();
    return solid.polygonOf(*solid.sideOfFace(face.face));
}

Polygon cornersOf(const Map& map, const FaceSelection& faces)
{
    Polygon corners;
    for (const FaceRef& face : faces) {
        std::ranges::copy(cornersOf(map, face), std::back_inserter(corners));
    }
    return corners;
}

bool isFactor(double number)
{
    return number >= leastImageScale && number <= mostImageScale;
}

} // namespace

std::array<double, 5> alignmentNumbers(const Face& face, const ImageSizes& sizes)
{
    const Alignment own = alignmentOf(face);
    // Asking for a size may decode the image.
    const Alignment texels = inTexels(own, own.inImages ? sizes(face.material) : Vec2{1});
    return {texels.offset.x, texels.offset.y, texels.scale.x, texels.scale.y, turnOf(texels, planeOf(face).normal)};
}

Result<FaceSelection> Aligner::faces()
{
    m_document.interruptGesture();
    const Map& map = m_document.map();
    FaceSelection faces = facesInHand(m_document);
    if (faces.empty()) {
        return refusal("Shift+click a face first");
    }
    std::erase_if(faces, [&](const FaceRef& face) {
        const ConvexSolid* const solid = map.brush(face.brush)->shape.solid();
        return faceAt(map, face).material.empty() || solid == nullptr || solid->sideOfFace(face.face) == nullptr;
    });
    if (faces.empty()) {
        return refusal("A face with no material shows the world's grid. Click a material first");
    }
    return faces;
}

Result<void> Aligner::realign(const QString& name, const std::function<Alignment(const Subject&)>& align, bool asOne)
{
    const Result<FaceSelection> chosen = faces();
    if (!chosen) {
        return std::unexpected(chosen.error());
    }
    const Map& map = m_document.map();
    Polygon corners = asOne ? cornersOf(map, *chosen) : Polygon();
    m_document.edit(name, withFacesAltered(map, *chosen, [&](const FaceRef& which, Face& face) {
                        if (!asOne) {
                            corners = cornersOf(map, which);
                        }
                        const Alignment own = alignmentOf(face);
                        const Vec2 size = m_sizes(face.material);
                        const Subject subject{inTexels(own, size), planeOf(face).normal, corners, size};
                        if (const Alignment texels = align(subject); texels != subject.alignment) {
                            face.alignment = inUnitsOf(own, texels, size);
                            dropDefaultAlignment(face);
                        }
                    }));
    return {};
}

Result<void> Aligner::set(AlignmentNumber which, double number)
{
    const int axis = static_cast<int>(which) % 2;
    if (which == AlignmentNumber::ScaleU || which == AlignmentNumber::ScaleV) {
        if (!isFactor(std::abs(number))) {
            return refusal("A scale is from 0.001 to 1000, or the negative of one to mirror the image");
        }
        return realign(Document::tr("Scale Texture"), [&](Subject face) {
            face.alignment.scale[axis] = number;
            return face.alignment;
        });
    }
    if (!std::isfinite(number) || std::abs(number) > mostOffset) {
        return refusal("An offset or a rotation can be a million at most");
    }
    if (which == AlignmentNumber::Turn) {
        return realign(Document::tr("Turn Texture"), [&](const Subject& face) {
            const double degrees = wrapDegrees(number - turnOf(face.alignment, face.normal));
            return degrees == 0 ? face.alignment : turned(face.alignment, face.normal, degrees);
        });
    }
    return realign(Document::tr("Slide Texture"), [&](Subject face) {
        face.alignment.offset[axis] = number;
        return face.alignment;
    });
}

Result<void> Aligner::slide(const Orientation& look, const Vec2& way, Stride stride, double grid)
{
    return realign(Document::tr("Slide Texture"), [&](Subject face) {
        const auto [axis, sense] = axesAsSeen(face.alignment, face.normal, look).at(way.x != 0 ? 0 : 1);
        const double texels = stride == Stride::Fine
                                  ? 1
                                  : texelsPerUnit(face.alignment, axis) * grid * (stride == Stride::Coarse ? 2 : 1);
        // A turned axis is of unit length only to ten decimals.
        const double step = std::round(texels * 1e6) / 1e6;
        face.alignment.offset[axis] = tidy(face.alignment.offset[axis] - (way.x + way.y) * sense * step);
        return face.alignment;
    });
}

Result<void> Aligner::turn(bool clockwise, Stride stride)
{
    const Result<FaceSelection> chosen = faces();
    if (!chosen) {
        return std::unexpected(chosen.error());
    }
    const Vec3 pivot = averageOf(cornersOf(m_document.map(), *chosen));
    const double degrees = std::array{1, 15, 90}.at(static_cast<std::size_t>(stride)) * (clockwise ? -1 : 1);
    return realign(Document::tr("Turn Texture"),
                   [&](const Subject& face) { return turned(face.alignment, face.normal, degrees, pivot); });
}

Result<void> Aligner::flip(int axis)
{
    return realign(Document::tr("Flip Texture"), [&](const Subject& face) { return flipped(face.alignment, axis); });
}

Result<void> Aligner::reset()
{
    const Result<FaceSelection> chosen = faces();
    if (!chosen) {
        return std::unexpected(chosen.error());
    }
    m_document.edit(Document::tr("Reset Texture"),
                    withFacesAltered(m_document.map(), *chosen, [&](const FaceRef&, Face& face) {
                        // A face whose alignment is in whole images keeps that unit, to match the rest of its brush.
                        const Alignment own = alignmentOf(face);
                        face.alignment.reset();
                        if (own.inImages) {
                            face.alignment = inUnitsOf(own, alignmentOf(face), m_sizes(face.material));
                        }
                    }));
    return {};
}

Result<void> Aligner::fit(const Vec2& repeats, bool asOne)
{
    if (!isFactor(repeats.x) || !isFactor(repeats.y)) {
        return refusal("An image repeats from 0.001 to 1000 times");
    }
    return realign(
        Document::tr("Fit Texture"),
        [&](const Subject& face) { return fitted(face.alignment, face.corners, face.imageSize, repeats); }, asOne);
}

Result<void> Aligner::justify(Justify side, bool asOne)
{
    return realign(
        Document::tr("Justify Texture"),
        [&](const Subject& face) { return justified(face.alignment, face.normal, face.corners, face.imageSize, side); },
        asOne);
}

} // namespace brushwalk
