#include "editor/document/ModelEdits.h"

#include "editor/document/EntityEdits.h"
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

Result<Model> usableModel(const std::filesystem::path& path)
{
    Result<Model> model = loadModel(path);
    if (!model) {
        return refusal(path.filename().string() + " " + model.error().what);
    }
    if (!Bounds::world().contains(model->bounds())) {
        return refusal(path.filename().string() + " is larger than the world");
    }
    return model;
}

} // namespace

Result<void> setModelProperty(Document& document, std::span<const Id> entities, const std::string& key,
                              const std::optional<std::string>& json)
{
    document.interruptGesture();
    const Map& map = document.map();
    std::map<std::filesystem::path, Result<Model>> models;
    MapChange change;
    for (const Id id : entities) {
        const Entity* const original = map.entity(id);
        if (original == nullptr) {
            return refusal("the entity no longer exists");
        }
        Result<Entity> changed = json ? withProperty(*original, key, *json) : withoutProperty(*original, key);
        if (!changed) {
            return std::unexpected(changed.error());
        }
        if (const std::filesystem::path path = modelPathOf(map, *changed); !path.empty()) {
            const Result<Model>& model = models.contains(path) ? models[path] : models[path] = usableModel(path);
            if (!model) {
                return std::unexpected(model.error());
            }
            changed = changed->role() == Role::Actor ? fittedTo(*changed, *model) : *changed;
            if (key == "model") {
                changed->properties.setJson("scale", toJson(scaleFor(*model, map.player())));
            }
        }
        change.put(std::move(*changed));
    }
    document.edit(Document::tr("Change Model"), change);
    return {};
}

Result<void> addProp(Document& document, const std::filesystem::path& model, std::string_view collision,
                     const std::function<Vec3(const Bounds&)>& place)
{
    document.interruptGesture();
    if (Result<void> allowed = document.mayAdd(); !allowed) {
        return allowed;
    }
    const Result<Model> read = usableModel(model);
    if (!read) {
        return std::unexpected(read.error());
    }
    const Map& map = document.map();
    Entity prop{document.newIdentity(), "prop", unusedName(map, model.stem().string())};
    prop.parent = document.container();
    const double scale = scaleFor(*read, map.player());
    prop.properties.setJson("model", toJson(model.string()));
    if (collision != "none") {
        prop.properties.setJson("collision", toJson(collision));
    }
    if (scale != 1) {
        prop.properties.setJson("scale", toJson(scale));
    }
    const Bounds box =
        Pose{.turn = modelToActor()}.apply(Bounds{read->bounds().min * scale, read->bounds().max * scale});
    // A model's floats are not exact to more places than these.
    constexpr double steps = 1000;
    prop.position = glm::round(place(box) * steps) / steps + 0.0;
    if (!Bounds::world().contains(box.moved(*prop.position))) {
        return refusal("The prop would leave the world");
    }
    MapChange change;
    change.put(prop);
    document.edit(Document::tr("Add Prop"), change, Selection{prop.id});
    return {};
}

} // namespace brushwalk
