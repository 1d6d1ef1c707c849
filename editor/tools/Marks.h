#pragma once

#include "editor/document/Document.h"
#include "runtime/scene/Overlay.h"
#include "runtime/sim/State.h"

// How the editor shows the selection, spawns and sizes.

namespace brushwalk {

inline constexpr Color selectionColor{255, 150, 40};
/// More selected brushes than this get no marks of their own. The views draw them in `selectionColor` instead.
inline constexpr std::size_t mostOutlinedBrushes = 400;
/// Beside a bright mark, so that one of the two stands out from any texture in any light.
inline constexpr Color casingColor{12, 12, 16};
inline constexpr Color handleColor{255, 236, 90};
inline constexpr Color misfitColor{250, 60, 60};
inline constexpr Color chosenHandleColor{255, 84, 84};

Overlay selectionMarks(const Document& document);

/// Each spawn as the player's box with an arrow, red where the player does not fit. One around `eye` is left out.
Overlay spawnMarks(const Document& document, const std::optional<Vec3>& eye = std::nullopt);
void addSpawnMark(Overlay& overlay, const Document& document, const Placement& placement);
/// What a click would place.
void addPlacingMark(Overlay& overlay, const Document& document, const std::string& className,
                    const Placement& placement);
bool playerFitsAt(const Document& document, const Vec3& feet);

/// Null unless the selection is one spawn and nothing else.
const Entity* onlySelectedSpawn(const Document& document);
/// The ring that turns a spawn when it is dragged.
Polygon turnRing(const Player& player, const Entity& spawn);

/// A faint outline of what a click would select.
Overlay hoverMarks(const Document& document, Id id);
/// Faces coloured by whether the player can stand on them.
Overlay walkabilityMarks(const Document& document);

/// A box's three lengths.
Overlay dimensionMarks(const Bounds& box);
/// A box's lengths, and lines that carry on its edges, to align it by.
Overlay guideMarks(const Bounds& box);
/// "64 × 16 × 128", along X, Y and Z.
QString sizeText(const Bounds& box);

/// A refusal as a status.
QString refusedText(const Problem& problem);
bool isRefusedText(const QString& status);

} // namespace brushwalk
