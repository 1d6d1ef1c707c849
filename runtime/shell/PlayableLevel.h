#pragma once

#include "runtime/assets/LiveMaterials.h"
#include "runtime/render/SceneView.h"
#include "runtime/sim/Simulation.h"

// How the runtime opens a level, alone or as part of a game. Warnings go to standard error.

namespace brushwalk {

/// Refuses a map with a fault.
Result<Map> loadForPlay(const std::filesystem::path& path);
/// The spawn or, with a warning, somewhere to stand. `file` is for that warning.
Placement startOfPlay(const Map& map, const std::string& file);
/// The view has the whole level in its first frame, and nothing that shows only while editing. `file` is the map's, or
/// an exported folder; the light that is baked beside the map is used.
void showForPlay(SceneView& view, LiveMaterials& materials, const Map& map, const std::string& file);

/// Tells when a level is finished: at any exit or, if it has none, once every goal has been touched in one run.
class LevelFinish {
public:
    /// Call it after each tick. Returns the goal that finishes the level on this one, if any does.
    const Entity* observe(const Simulation& simulation);

private:
    std::set<Id> m_touched;
};

} // namespace brushwalk
