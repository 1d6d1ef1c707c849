#include "ui/workspace/FileDrop.h"

#include "editor/session/Wording.h"
#include "editor/tools/PlaceFile.h"
#include "runtime/base/Paths.h"

#include <QMimeData>

namespace brushwalk {

bool placeFromShelf(Workspace& workspace, const QMimeData& carried, const Pointer& pointer)
{
    if (!carried.hasFormat(fileMimeType)) {
        return false;
    }
    const std::filesystem::path file = carried.data(fileMimeType).toStdString();
    // Only our own maps can be instances.
    if (hasExtension(file, ".map")) {
        workspace.pasteText(carried.text(), toQString(file), pointer);
    } else {
        placeFileAt(workspace.tools, pointer, file, carried.data(collisionMimeType).toStdString());
    }
    return true;
}

} // namespace brushwalk
