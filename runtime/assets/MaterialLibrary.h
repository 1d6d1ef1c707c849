#pragma once

#include "runtime/assets/ImageInfo.h"
#include "runtime/base/Problem.h"
#include "runtime/map/Map.h"

#include <QImage>

namespace brushwalk {

struct MaterialIndex;

/// The materials that a map can use: those of its sources, then the built-in ones. Names match in any letter case.
/// Making one reads only the lists of names. An image is decoded each time that it is asked for, and only its
/// `ImageInfo` is kept. Copies share all of that, and threads may share a library.
class MaterialLibrary {
public:
    struct Entry {
        std::string name;
        /// The folder, WAD, TXL or archive; empty for a built-in material.
        std::filesystem::path source;
    };

    /// Only the built-in materials.
    MaterialLibrary();
    explicit MaterialLibrary(const Map& map);

    /// By source, then by name.
    const std::vector<Entry>& entries() const;
    /// Null for a name that no source lists.
    const Entry* find(std::string_view name) const;
    /// The files that its image is made from: its own or its archive, and any palette. None for a built-in or a missing
    /// material.
    std::vector<std::filesystem::path> filesOf(std::string_view name) const;
    /// Whether its image can be read. True for no material at all.
    bool has(std::string_view name) const;
    /// In `QImage::Format_RGBA8888`, with holes where the alpha is 0. Null for a missing material, and for none.
    QImage image(std::string_view name) const;
    /// As `image`, with a labelled placeholder for a missing material. It needs a QGuiApplication.
    QImage picture(std::string_view name) const;
    /// In texels. A missing material is as large as its placeholder.
    Vec2 sizeOf(std::string_view name) const;
    /// Of its `picture`.
    ImageInfo infoOf(std::string_view name) const;
    /// Whether `has`, `sizeOf` and `infoOf` answer without decoding anything.
    bool isRead(std::string_view name) const;
    /// The same in two libraries only if the image is. 0 for a name that no source lists.
    qint64 keyOf(std::string_view name) const;

    /// The sources that are missing or damaged, and the images so far found to be.
    std::vector<Problem> warnings() const;
    /// The files and folders whose change would outdate the library.
    std::vector<std::filesystem::path> dependencies() const;

private:
    std::shared_ptr<const MaterialIndex> m_index;
};

/// What a map's materials are read from: its look's sources, the WADs that its worldspawn names, the archives of its
/// home, and a folder `textures` beside it. One that cannot be found is listed as it was named.
std::vector<std::filesystem::path> textureSourcesOf(const Map& map);

/// The materials that show in play, in the sky too, each once and sorted without regard to case.
std::vector<std::string> materialsInUse(const Map& map);

/// A relative path, with no extension, under which a folder source gives this material. Whatever the name, it stays
/// inside the folder: all but letters, digits and a few marks is written as `%` and two hexadecimal digits.
std::filesystem::path fileNameForMaterial(std::string_view name);

} // namespace brushwalk
