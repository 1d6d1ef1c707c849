#pragma once

namespace brushwalk {

inline constexpr int ticksPerSecond = 60;
inline constexpr double secondsPerTick = 1.0 / ticksPerSecond;

} // namespace brushwalk
