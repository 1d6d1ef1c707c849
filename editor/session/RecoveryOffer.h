#pragma once

#include <cstdint>

namespace brushwalk {

class Session;

enum class RecoveryOutcome : std::uint8_t { NoneFound, Declined, Recovered };

/// Asks about each map that a crashed editor has left unsaved, the latest first, until one is recovered.
RecoveryOutcome offerRecovery(Session& session);

} // namespace brushwalk
