#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// The files whose content shows in play: images, texture libraries, and models with all that those draw on. Symbolic
/// links are followed, so each path is where the bytes really are.
std::set<std::filesystem::path> assetFilesOf(const Map& map, bool withAvatar);

/// A map finds some files only by their lying near its own, such as its `textures` folder. This names them in full in
/// the look and the actors of `values`, which belong to the map, so that they hold when it moves to another folder.
void pinAssets(MapChange& values, const Map& map);

/// The map's own look and actors, pinned in that way.
MapChange pinnedAssetsOf(const Map& map);

/// Has the map look in the folder for the images and the models that it does not find elsewhere.
void addAssetFolder(Map& map, const std::filesystem::path& folder);

} // namespace brushwalk
