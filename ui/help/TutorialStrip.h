#pragma once

class QWidget;

namespace brushwalk {

/// Shows the tutorial's text in a dock above the views, where it can be followed without changing windows.
void showTutorial(QWidget* window);

} // namespace brushwalk
