#pragma once

#include <cstdint>

namespace brushwalk {

class Session;

enum class RecoveryOutcome : std::uint8_t { NoneFound, Declined, Recovered };

/// Asks about each map that a crashed editor has left unsaved, the latest first. Each that is recovered gets a
/// session of its own, beginning with this one.
RecoveryOutcome offerRecovery(Session& session);

} // namespace brushwalk
