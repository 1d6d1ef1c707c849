#include "runtime/lighting/ChunkAssets.h"

#include "runtime/assets/ActorModels.h"

namespace brushwalk {

Bounds StandingModel::bounds() const
{
    const Bounds own = model->bounds();
    return stance.apply(Bounds{own.min * scale, own.max * scale});
}

std::optional<StandingModel> modelOf(const Map& map, const Entity& entity, ChunkAssets& assets)
{
    std::shared_ptr<const Model> model = assets.models.modelAt(modelPathOf(map, entity));
    if (!model) {
        return std::nullopt;
    }
    return StandingModel{std::move(model),
                         {.offset = entity.origin(), .turn = turnAbout(worldUp, entity.yaw) * modelToActor()},
                         Properties(entity).number("scale")};
}

} // namespace brushwalk
