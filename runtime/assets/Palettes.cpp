#include "runtime/assets/Palettes.h"

#include "runtime/assets/Home.h"
#include "runtime/assets/TextureFile.h"
#include "runtime/assets/Wal.h"
#include "runtime/base/Paths.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view lumpPaletteName = "gfx/palette.lmp";

template <typename Decode>
Palette readPalette(const std::optional<GameFile>& file, const Decode& decode)
{
    if (!file) {
        return {};
    }
    const Result<std::string> bytes = file->read();
    const Result<std::string> triples =
        bytes ? readingFile(file->path().string(), [&] { return decode(*bytes); }) : bytes;
    if (!triples) {
        return {{}, file->holder, Problem{triples.error().file, 0, triples.error().what + "; the palette is not used"}};
    }
    return {*triples, file->holder};
}

} // namespace

fs::path paletteFor(const fs::path& wad, const Map& map)
{
    std::error_code ignored;
    for (const fs::path& source : map.textureFolders()) {
        if (hasExtension(source, ".lmp") && fs::is_regular_file(source, ignored)) {
            return source;
        }
    }
    for (const fs::path& folder : {wad.parent_path(), map.folder}) {
        for (const fs::path& place : {folder, folder.parent_path()}) {
            if (std::optional<fs::path> found = place.empty() ? std::nullopt : findFile(lumpPaletteName, place)) {
                return fs::is_regular_file(*found, ignored) ? *found : fs::path();
            }
        }
    }
    return {};
}

Palette wadPalette(const fs::path& wad, const Map& map, const GameFiles& game)
{
    const fs::path loose = paletteFor(wad, map);
    const bool isTheGames =
        loose == homeOf(map.folder) / lumpPaletteName && std::ranges::count(map.textureFolders(), loose) == 0;
    return readPalette(loose.empty() || isTheGames ? game.find(lumpPaletteName) : GameFile{loose},
                       [](const std::string& bytes) { return bytes.substr(0, paletteSize); });
}

Palette walPalette(const GameFiles& game)
{
    return readPalette(game.find(colormapName), paletteOfPcx);
}

} // namespace brushwalk
