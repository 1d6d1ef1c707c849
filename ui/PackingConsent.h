#pragma once

#include "runtime/map/Map.h"

class QWidget;

namespace brushwalk {

/// If an export of the map would pack files from outside its home, lists them and asks. A yes is remembered.
bool mayPackAssets(QWidget* window, const Map& map, bool withAvatar);

} // namespace brushwalk
