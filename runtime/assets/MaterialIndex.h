#pragma once

#include "runtime/assets/MaterialLibrary.h"
#include "runtime/assets/TextureCache.h"

namespace brushwalk {

/// Where the image of each of a map's materials is: what a MaterialLibrary answers from.
struct MaterialIndex {
    struct Place {
        MaterialLibrary::Entry entry;
        /// It belongs to one of `files`, or is built in.
        const CachedTexture* texture = nullptr;
        std::vector<std::filesystem::path> files;
        /// False for a name that is found, but not listed.
        bool isOffered = true;
    };

    const Place* find(std::string_view name) const;

    std::vector<MaterialLibrary::Entry> entries;
    /// By name in lower case.
    std::unordered_map<std::string, Place> places;
    std::vector<std::shared_ptr<const CachedTextureFile>> files;
    std::vector<std::filesystem::path> dependencies;
    std::vector<Problem> warnings;
};

MaterialIndex indexMaterials(const Map& map);

/// Where a map's palettes and shader scripts are looked for: the archives among its sources, then the folders that hold
/// those and its `textures` folders, and then its home.
GameFiles gameFilesOf(const Map& map);

} // namespace brushwalk
