#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// The files whose content shows in play: images, texture libraries, prefabs, and models with the files that they refer
/// to. Symbolic links are resolved. `withAvatar` adds what only our own runtime uses: the avatar, the sounds and the
/// music.
std::set<std::filesystem::path> assetFilesOf(const Map& map, bool withAvatar);

/// The files whose objects or collision any export takes in: prefabs, and the models of props. Links are resolved.
std::set<std::filesystem::path> placedFilesOf(const Map& map);

/// A map finds some files only because they lie near it, such as its `textures` folder. This writes their full paths
/// into the look and the actors of `values`, so that they are still found when the map moves to another folder.
void pinAssets(MapChange& values, const Map& map);

/// The map's own look and actors, after `pinAssets`.
MapChange pinnedAssetsOf(const Map& map);

/// Has the map look in the folder for the images, models and sounds that it does not find elsewhere.
void addAssetFolder(Map& map, const std::filesystem::path& folder);

} // namespace brushwalk
