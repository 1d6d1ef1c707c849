#pragma once

#include "ui/workspace/Workspace.h"

class QWidget;

namespace brushwalk {

/// An amber line above the views for as long as a section or a filter hides anything. It sets the section.
QWidget* makeFilterBar(Workspace& workspace);

} // namespace brushwalk
