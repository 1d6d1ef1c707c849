#pragma once

#include "ui/workspace/Workspace.h"

#include <QRectF>

namespace brushwalk {

/// The handles and labels of every overlay that this view shows.
std::vector<Overlay::Tag> tagsIn(const Workspace& workspace, const Viewpoint& view);

struct PlacedTag {
    const Overlay::Tag* tag = nullptr;
    /// Pixels.
    QRectF plate;
};

/// Handles stay where they are. Each label, the lengths first, takes the nearest place that is clear of the gizmo and
/// of the others, or is left out if there is none nearby.
std::vector<PlacedTag> layOutTags(std::span<const Overlay::Tag> tags, const Viewpoint& view, const Overlay& gizmo,
                                  const std::function<QSizeF(const std::string&)>& plateSizeOf);

} // namespace brushwalk
