#include "editor/document/LightEdits.h"

#include "editor/document/EntityFields.h"
#include "editor/formats/quake/QuakeLights.h"
#include "runtime/map/Lights.h"

namespace brushwalk {

std::vector<Id> selectedLights(const Document& document)
{
    std::vector<Id> lights;
    for (const Id id : document.selection()) {
        const Entity* const entity = document.map().entity(id);
        if (entity != nullptr && entity->definition().name == "light" && !isImportedLight(document.map(), *entity)) {
            lights.push_back(id);
        }
    }
    return lights;
}

void toggleSpotLights(Document& document)
{
    const std::vector<Id> lights = selectedLights(document);
    const bool areSpots = std::ranges::all_of(lights, [&](Id id) { return isSpotLight(*document.map().entity(id)); });
    editEntities(document, areSpots ? Document::tr("Make Point Light") : Document::tr("Make Spot Light"), lights,
                 [&](Entity& light) {
                     if (areSpots) {
                         light.properties.erase("cone");
                         light.properties.erase("pitch");
                     } else if (!isSpotLight(light)) {
                         light.properties.setJson("cone", "60");
                         light.properties.setJson("pitch", "-90");
                     }
                 });
}

void toggleSmoothShading(Document& document)
{
    document.interruptGesture();
    const std::vector<const Brush*> brushes = brushesIn(document.map(), document.selection());
    const bool smooth = !std::ranges::all_of(brushes, [](const Brush* brush) { return hasSmoothShading(*brush); });
    MapChange change;
    for (const Brush* original : brushes) {
        Brush brush = *original;
        setSmoothShading(brush, smooth);
        change.put(std::move(brush));
    }
    document.edit(smooth ? Document::tr("Shade Smoothly") : Document::tr("Shade Flat"), change);
}

} // namespace brushwalk
