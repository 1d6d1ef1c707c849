#pragma once

#include "editor/survey/Survey.h"
#include "runtime/scene/Overlay.h"

// How the editor shows a survey.

namespace brushwalk {

inline constexpr Color gainedColor{255, 255, 255};
inline constexpr Color lostColor{255, 60, 200};

Color colorOf(Access access);
Color colorOfStage(int stage);
Color colorOf(const Finding& finding);

/// The floor that was gained or lost since the last survey is drawn over the rest.
Overlay floorMarks(const Survey& survey, const std::optional<FloorChange>& change);
/// The floor that is reached by this stage, in the colour of the stage that reaches it first.
Overlay stageMarks(const Survey& survey, int stage);
/// A pin at each finding. The chosen one has its label and its extent too.
Overlay findingMarks(const Survey& survey, std::optional<std::size_t> chosen);

/// Where the ray first meets floor that the survey reached, within the distance.
std::optional<Vec3> reachedFloorOn(const Survey& survey, const Ray& ray, double within);

} // namespace brushwalk
