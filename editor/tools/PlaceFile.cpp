#include "editor/tools/PlaceFile.h"

#include "editor/document/InstanceEdits.h"
#include "editor/document/ModelEdits.h"
#include "editor/formats/AssetAccess.h"
#include "editor/tools/PlaceEntity.h"
#include "runtime/base/Paths.h"

namespace brushwalk {

void placeFileAt(ToolBox& tools, const Pointer& pointer, const std::filesystem::path& file, std::string_view collision)
{
    Document& document = tools.bench().document;
    const auto place = [&](const Bounds& box) {
        Vec3 offset = offsetToSetDown(tools.bench(), pointer, box);
        // A view from above shows no height, and a prefab's own says nothing of where it is wanted.
        if (pointer.view.flatAxis == 1) {
            offset.y = placementAt(tools.bench(), pointer, "spawn").position.y + document.map().player().box().min.y -
                       box.min.y;
        }
        return offset;
    };
    const std::filesystem::path whole = wholePathOf(file);
    const Result<void> placed =
        hasExtension(file, ".bwmap") ? addInstance(document, whole, place) : addProp(document, whole, collision, place);
    if (placed) {
        allowAssets(document.map().folder, std::array{whole});
    }
    tools.report(placed);
}

} // namespace brushwalk
