#pragma once

#include "runtime/assets/Model.h"

namespace brushwalk {

/// The model from above its front corner, filling a transparent square. It needs no window, so any thread may call it.
QImage pictureOf(const Model& model, int pixels);
/// The brushes and patches that are seen in play, in the colours of their kinds, and a box for each other entity.
Model modelOf(const Map& map);

} // namespace brushwalk
