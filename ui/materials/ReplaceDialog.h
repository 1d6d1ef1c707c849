#pragma once

#include "ui/workspace/Workspace.h"

class QWidget;

namespace brushwalk {

/// Asks which material is to take the place of which, and where. Without `from` it offers the selection's.
void askToReplaceMaterial(Workspace& workspace, QWidget* parent, const std::optional<std::string>& from = std::nullopt);

} // namespace brushwalk
