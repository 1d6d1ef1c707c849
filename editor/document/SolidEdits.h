#pragma once

#include "editor/document/Pieces.h"

namespace brushwalk {

/// Hands out the same identities again after `rewind`, so that a drag does not use up ids with every move.
class IdentityPool {
public:
    explicit IdentityPool(Document& document) : m_document(document) {}

    Identity next();
    void rewind() { m_used = 0; }

private:
    Document& m_document;
    std::vector<Identity> m_identities;
    std::size_t m_used = 0;
};

/// Gives nothing for a shape that is to be left alone.
using Reshape = std::function<std::optional<Result<BrushShape>>(const BrushShape&)>;
Result<MapChange> reshaped(std::span<const Brush> brushes, const Reshape& reshape);
/// Copies of the selected brushes that have a solid.
std::vector<Brush> selectedSolids(const Document& document);

enum class ClipKeep : std::uint8_t { Back, Both, Front };

// Each of these is one undo step, and acts on the selected brushes.

Result<void> clipSelection(Document& document, const PlanePoints& plane, ClipKeep keep);
/// CSG subtraction: carves the selected brushes out of every other editable brush that is not a volume, and removes
/// them.
Result<void> subtractSelection(Document& document);
Result<void> hollowSelection(Document& document, double thickness);
/// With faces selected, adds their convex hull as a new brush.
Result<void> mergeSelection(Document& document);
Result<void> intersectSelection(Document& document);
/// Snaps every vertex and every point entity to the grid.
Result<void> snapSelection(Document& document, double step);
/// Adds and selects a brush.
Result<void> addBrush(Document& document, const QString& name, const Result<BrushShape>& shape);

} // namespace brushwalk
