#pragma once

class QWidget;
class QWindow;

namespace brushwalk {

/// A widget that holds the 3D view's window, and passes the keyboard on to it.
QWidget* makeViewContainer(QWindow* view);

} // namespace brushwalk
