#pragma once

#include "runtime/base/JsonWriter.h"
#include "runtime/collision/Query.h"

namespace brushwalk {

/// The answer as `brushwalk-cli trace` prints it.
JsonObject traceJson(const Trace& trace);

/// For people: "brush 7", "patch 7 of entity 3" or "actor 5".
std::string nameOfHit(const Trace& trace);
/// For people: the face's number, "edge", "curved" for a patch, or "body" for an actor.
std::string nameOfFace(const Trace& trace);

} // namespace brushwalk
