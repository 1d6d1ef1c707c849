#pragma once

#include "ui/walktest/PlayMode.h"

namespace brushwalk {

inline constexpr std::array playSpeeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0};

/// The strip under the views: buttons for the actions that steer time, beside the plot.
QWidget* makeTimelineBar(PlayMode& play, const QList<QAction*>& actions);

} // namespace brushwalk
