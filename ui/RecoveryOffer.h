#pragma once

#include <cstdint>

class QWidget;

namespace brushwalk {

class MapFiles;

enum class RecoveryOutcome : std::uint8_t { NoneFound, Declined, Recovered };

/// Asks about each map that a crashed editor has left unsaved, the latest first, until one is recovered.
RecoveryOutcome offerRecovery(QWidget* window, MapFiles& files);

} // namespace brushwalk
