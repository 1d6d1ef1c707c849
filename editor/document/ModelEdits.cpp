#include "editor/document/ModelEdits.h"

#include "runtime/assets/ActorModels.h"
#include "runtime/base/JsonWriter.h"

namespace brushwalk {
namespace {

/// A model that is smaller than this was made in metres, as glTF asks.
constexpr double largestInMetres = 16;
constexpr double metresOfAWalker = 1.75;
constexpr double usualUnitsPerMetre = 100;

double scaleFor(const Model& model, const Player& player)
{
    if (largestComponent(model.bounds().size()) >= largestInMetres) {
        return 1;
    }
    return player.body == BodyKind::Walker
               ? std::clamp(std::round(player.box().size().y / metresOfAWalker), 1.0, 1000.0)
               : usualUnitsPerMetre;
}

} // namespace

Result<void> setModelProperty(Document& document, Id actor, const std::string& key,
                              const std::optional<std::string>& json)
{
    document.interruptGesture();
    const Map& map = document.map();
    const Entity* const original = map.entity(actor);
    if (original == nullptr) {
        return refusal("the entity no longer exists");
    }
    Result<Entity> changed = json ? withProperty(*original, key, *json) : withoutProperty(*original, key);
    if (!changed) {
        return std::unexpected(changed.error());
    }
    if (const std::filesystem::path path = modelPathOf(map, *changed); !path.empty()) {
        const Result<Model> model = loadModel(path);
        if (!model) {
            return refusal(path.filename().string() + " " + model.error().what);
        }
        if (!Bounds::world().contains(model->bounds())) {
            return refusal(path.filename().string() + " is larger than the world");
        }
        changed = changed->role() == Role::Actor ? fittedTo(*changed, *model) : *changed;
        if (key == "model") {
            changed->properties.setJson("scale", toJson(scaleFor(*model, map.player())));
        }
    }
    MapChange change;
    change.put(std::move(*changed));
    document.edit(Document::tr("Change Model"), change);
    return {};
}

} // namespace brushwalk
