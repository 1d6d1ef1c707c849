#pragma once

#include "runtime/assets/Model.h"
#include "runtime/map/SourceCache.h"

namespace brushwalk {

/// From a model's own axes, in which it faces +Z, to those of an actor, which faces -Z.
inline Quaternion modelToActor()
{
    return turnAbout(worldUp, 180);
}

/// The actor with the model's box or, if its `fit` says so, with a sphere for each mesh.
Entity fittedTo(Entity actor, const Model& model);

/// Fits each actor that has a model, but neither a box nor spheres of its own.
void fitBareActors(Map& map);

/// Lets instances and props be expanded with their models.
const ModelReader* modelReader();

} // namespace brushwalk
