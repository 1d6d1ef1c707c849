#include "runtime/assets/ActorModels.h"

#include "runtime/base/JsonWriter.h"

namespace brushwalk {
namespace {

/// Steps per model unit. Rounding to these keeps float noise out of the file.
constexpr double steps = 1000;
constexpr double leastRadius = 0.01;

Vec3 turned(const Vec3& point)
{
    return glm::round(modelToActor() * point * steps) / steps + 0.0;
}

Result<ModelReader::Points> pointsOfModel(const std::filesystem::path& file)
{
    const Result<Model> model = loadModel(file);
    if (!model) {
        return std::unexpected(model.error());
    }
    ModelReader::Points points{.files = model->files};
    for (const Model::Part& part : model->parts) {
        for (const Model::Vertex& vertex : part.vertices) {
            // As `modelToActor`, with no rounding.
            points.vertices.emplace_back(-vertex.position.x, vertex.position.y, -vertex.position.z);
        }
    }
    return points;
}

} // namespace

const ModelReader* modelReader()
{
    static constexpr ModelReader reader{pointsOfModel, fitBareActors};
    return &reader;
}

Entity fittedTo(Entity actor, const Model& model)
{
    Bounds box = Bounds::between(turned(model.bounds().min), turned(model.bounds().max));
    // A flat model still needs a box that has an inside.
    box.max = glm::max(box.max, box.min + 1 / steps);
    actor.properties.setJson("mins", toJson(box.min));
    actor.properties.setJson("maxs", toJson(box.max));
    actor.properties.erase("spheres");
    if (Properties(actor).text("fit") == "spheres") {
        actor.properties.setJson(
            "spheres", jsonArray(model.spheres(), [](const Sphere& sphere) {
                const double radius = std::max(std::ceil(sphere.radius * steps) / steps, leastRadius);
                return JsonObject().add("center", turned(sphere.center)).add("radius", radius).text();
            }));
    }
    return actor;
}

void fitBareActors(Map& map)
{
    std::map<std::filesystem::path, Result<Model>> models;
    MapChange fitted;
    for (const auto& [id, entity] : map.entities()) {
        const KeyValues& given = entity->properties;
        if (entity->role() != Role::Actor || !given.contains("model") || given.contains("mins") ||
            given.contains("maxs") || given.contains("spheres")) {
            continue;
        }
        const std::filesystem::path path = modelPathOf(map, *entity);
        const auto [held, isNew] = models.try_emplace(path);
        if (isNew) {
            held->second = loadModel(path);
        }
        if (held->second) {
            fitted.put(fittedTo(*entity, *held->second));
        }
    }
    map.apply(fitted);
}

} // namespace brushwalk
