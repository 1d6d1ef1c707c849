#pragma once

#include "editor/document/Document.h"
#include "runtime/review/Timeline.h"
#include "runtime/scene/Overlay.h"

// How the editor shows a walk-test.

namespace brushwalk {

inline constexpr Color pathColor{90, 210, 255};
inline constexpr Color formerPathColor{214, 140, 255};
inline constexpr Color passColor{90, 220, 130};
inline constexpr Color failColor{255, 72, 96};

Color colorOf(const Encounter& encounter);

/// However long the path, it has a bounded number of lines: detail gives way. Leaps are left out.
Overlay pathMarks(const std::deque<Timeline::Sample>& samples, const Overlay::Stroke& stroke);

/// The latest impacts, and the chosen encounter. `stressed` shows that one through walls, with the player's box.
Overlay encounterMarks(const std::deque<Encounter>& encounters, std::optional<std::size_t> chosen, bool stressed);
void addSiteMark(Overlay& overlay, const ImpactSite& site, double size, const Overlay::Stroke& stroke);

/// The query's box or sphere at a point of its move; nothing for a ray.
void addSweptShape(Overlay& overlay, const Sweep& query, const Vec3& at, const Overlay::Stroke& stroke);
/// A ghost of the shape where each sweep ended, red if it hit, and an arrow along it.
Overlay sweepMarks(std::span<const SweepRecord> sweeps);

void addExpectation(Overlay& overlay, const Walk::Expectation& expectation, bool chosen);

/// What blocks the player is shaded, and what only looks as if it did is crossed out.
Overlay collisionMarks(const Document& document);

} // namespace brushwalk
