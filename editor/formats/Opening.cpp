#include "editor/formats/Opening.h"

#include "editor/formats/QuakeImport.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/map/Paths.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// The look takes over the sources that were found, so that the map keeps them wherever it is saved.
void adoptSourcesBeside(Map& map, const fs::path& file)
{
    map.folder = folderOf(file);
    Look look = map.look();
    look.textures = textureSourcesOf(map);
    std::error_code ignored;
    std::erase_if(look.textures, [&](const fs::path& source) { return !fs::exists(source, ignored); });
    map.apply({.look = look});
}

} // namespace

bool hasExtension(const fs::path& path, std::string_view extension)
{
    return equalIgnoringCase(path.extension().string(), extension);
}

bool isNativeMap(const fs::path& path)
{
    return hasExtension(path, ".bwmap");
}

Result<LoadedMap> openMap(const fs::path& path)
{
    std::error_code ignored;
    if (isNativeMap(path) || fs::is_directory(path, ignored)) {
        return loadMap(path);
    }
    const Result<std::string> text = readTextFile(path);
    if (!text) {
        return std::unexpected(text.error());
    }
    if (!hasExtension(path, ".map")) {
        return std::unexpected(Problem{path.string(), 0, "is not a format that Brushwalk reads; use .bwmap or .map"});
    }
    Result<LoadedMap> loaded = importQuakeMap(*text, path.string());
    if (loaded) {
        adoptSourcesBeside(loaded->map, path);
    }
    return loaded;
}

} // namespace brushwalk
