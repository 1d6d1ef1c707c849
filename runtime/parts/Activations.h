#pragma once

#include "runtime/parts/Part.h"

#include <functional>

namespace brushwalk {

inline constexpr int unlimited = 1'000'000;

/// Upper bounds on what can happen to a part in one play, from the wiring alone: wherever the parts are, and whatever
/// they need.
struct Activations {
    /// How often it can be fired or opened by other parts.
    int firings = 0;
    /// How often it can act.
    int times = 0;
};

/// For each part. `isDirect` says which the player, or something else outside the wiring, activates at will.
std::vector<Activations> activationsOf(std::span<const Part> parts, const std::function<bool(const Part&)>& isDirect);

/// How often the output can act, given that of its part.
int timesOf(const Output& output, int timesOfPart);

} // namespace brushwalk
