#pragma once

#include "editor/formats/genesis/GenesisSyntax.h"
#include "runtime/map/Entity.h"

namespace brushwalk::genesis {

/// What takes the model from where its motion starts to where its brushes were saved.
Pose shownPoseOf(const StoredModel& model);

enum class Cue : std::uint8_t { PlayerIsNear, StoodOn, Always };

struct Mover {
    /// A `door` or a `platform` where one of those can move so, and otherwise `animated`.
    std::string className;
    KeyValues properties;
    /// The motion turns about several axes, of which only the chief one is kept.
    bool losesTurns = false;
};

/// `drawn` bounds the model's brushes at the start of its motion. Empty for a model that does not move.
std::optional<Mover> moverOf(const StoredModel& model, Cue cue, const Bounds& drawn);

} // namespace brushwalk::genesis
