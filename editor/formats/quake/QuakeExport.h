#pragma once

#include "editor/formats/Losses.h"
#include "runtime/base/Progress.h"

namespace brushwalk {

/// A `.map` for a file in `folder`, in the dialect that the map came in or else in Valve 220. Throws ReadFailure when
/// cancelled.
std::string writeQuakeMap(const Map& map, const std::filesystem::path& folder, Losses& losses,
                          const Progress& progress = {});

/// Some objects of `source` as text that TrenchBroom can paste.
std::string writeQuakeClipping(const Map& objects, const Map& source);

} // namespace brushwalk
