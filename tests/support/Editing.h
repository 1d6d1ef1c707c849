#pragma once

#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"

namespace brushwalk::test {

inline Result<void> moveSelection(Document& document, const Vec3& offset)
{
    return transformSelection(document, "Move", Affine::moving(offset));
}

inline Result<void> addSpawn(Document& document, const Vec3& feet, double yaw)
{
    return addEntity(document, "spawn", feet, yaw);
}

} // namespace brushwalk::test
