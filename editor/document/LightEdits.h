#pragma once

#include "editor/document/Document.h"

namespace brushwalk {

/// The selected lights of our own.
std::vector<Id> selectedLights(const Document& document);
/// Makes them spot lights that point down or, if all are spot lights already, has them shine all round.
void toggleSpotLights(Document& document);
/// Has the selected brushes shaded smoothly or, if all are already, flat.
void toggleSmoothShading(Document& document);

} // namespace brushwalk
