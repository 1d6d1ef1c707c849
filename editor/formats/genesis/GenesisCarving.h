#pragma once

#include "editor/formats/genesis/GenesisFaces.h"

namespace brushwalk::genesis {

/// A convex part of what the cuts have left of a leaf.
struct Piece {
    BrushShape shape;
    Contents contents = 0;
    int group = 0;
};

/// Builds the solids of a level from its top-level brushes, which must come in the order of the file.
class Carver {
public:
    /// Adds the brush to its model or, for a cut brush, subtracts it. It was saved in the pose `shown`.
    void add(const StoredBrush& brush, const Pose& shown);
    /// Of pieces that fill just the same space, the last stays, as it does in the compiled level.
    void dropDuplicates();

    /// By the id of their model, which is 0 for the static world.
    std::map<int, std::vector<Piece>> pieces;
    /// Their `file` is left empty.
    std::vector<Problem> warnings;

private:
    std::vector<Piece> matterOf(const StoredBrush& brush, const Pose& shown, bool isInCut);
    /// For a hollow that was saved without its inside.
    void subtractInside(std::vector<Piece>& matter, const StoredBrush& hollow, const Pose& shown);
    /// With an `inset`, the room inside a hollow whose walls are so thick.
    std::optional<BrushShape> shapeOf(const StoredBrush& leaf, const Pose& shown, double inset = 0);

    PlaneFinder m_planes;
};

} // namespace brushwalk::genesis
