#pragma once

#include "editor/document/Document.h"
#include "runtime/map/Affine.h"

namespace brushwalk {

/// Objects to put into a map, and the selection that goes with them.
struct Pieces {
    MapChange objects;
    Selection selection;
};

/// These objects as they are now with all that they hold, and each entity whose brushes are all among them.
Pieces piecesOf(const Map& map, const Selection& selection);
Pieces selectedPieces(const Document& document);

/// Copies under new ids, not yet in the map. Holders that are not among the pieces stay the holders.
Pieces copiesOf(Document& document, const Pieces& originals);
Pieces duplicatedPieces(Document& document);

/// The bounds of the brushes and of the entities' positions.
Bounds boundsOf(const MapChange& objects);

/// Refused when anything would leave the world or lose its volume, and when it is cancelled.
Result<MapChange> transformed(const MapChange& objects, const Affine& affine, const Progress& progress = {});
Result<MapChange> movedBy(const MapChange& objects, const Vec3& offset);

/// "Brush 7 `what`", for a refusal.
std::unexpected<Problem> refusalOf(Id brush, const Problem& what);

} // namespace brushwalk
