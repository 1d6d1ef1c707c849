#pragma once

#include "editor/formats/genesis/GenesisSyntax.h"
#include "runtime/map/Brush.h"

#include <map>

namespace brushwalk::genesis {

/// Finds the planes of a level's faces. The file's corners are floats that have drifted with every edit, so faces that
/// were built flush would leave slivers when carved, and lips to trip on. Here they come to share one plane exactly.
class PlaneFinder {
public:
    /// For corners that run clockwise. Empty when they lie on one line.
    std::optional<PlanePoints> planeOf(Polygon corners);

private:
    /// The slanted planes so far, by a number that is much the same for planes that are nearly parallel.
    std::multimap<double, std::pair<Plane, PlanePoints>> m_slanted;
};

Face faceOf(const StoredFace& stored, const PlanePoints& plane);
Contents contentsOf(const StoredBrush& leaf);

/// Hides the rim of a sheet, and gives its back the look of its front, which is the first face.
void showAsSheet(std::vector<Face>& faces);

} // namespace brushwalk::genesis
