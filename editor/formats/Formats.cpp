#include "editor/formats/Formats.h"

#include "editor/formats/GameTextures.h"
#include "editor/formats/MapReaders.h"
#include "editor/formats/MapWriters.h"
#include "runtime/assets/ActorModels.h"
#include "runtime/base/Limits.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/Project.h"

namespace brushwalk {
namespace {

template <typename Function>
std::string extensionsWith(Function MapFormat::* function)
{
    std::vector<std::string> all;
    for (const MapFormat& format : mapFormats()) {
        if (format.*function != nullptr) {
            all.insert(all.end(), format.extensions.begin(), format.extensions.end());
        }
    }
    return joined(std::span(all).first(all.size() - 1), ", ") + " or " + all.back();
}

/// An import whose file does not say which game it is for is of its project's game.
void settleImportsGame(Map& map)
{
    if (const GameProfile* game = map.project() && map.game().isAssumed ? gameNamed(map.project()->game) : nullptr) {
        map.apply(changeOfGame(map, *game, texturesBeside(map.folder)));
    }
}

} // namespace

std::span<const MapFormat> mapFormats()
{
    static const std::vector<MapFormat> formats{
        {"Native", "Brushwalk maps", {".bwmap"}, openNativeMap, nativeMapFiles, {}, FileKind::Map},
        {"QuakeMap", "Quake-family maps", {".map"}, openQuakeMap, quakeMapFiles, "&Quake Map", FileKind::QuakeMap},
        {"Genesis", "Genesis3D levels", {".3dt"}, openGenesisLevel},
        {"FloorPlan", "Floor plans", {".csv", ".txt", ".png"}, openFloorPlan},
        {"Gltf", "glTF binaries", {".glb"}, nullptr, glbFiles, "&glTF Binary", FileKind::Glb},
        {"Obj", "Wavefront OBJ files", {".obj"}, nullptr, objFiles, "Wavefront &OBJ", FileKind::Obj},
    };
    return formats;
}

const MapFormat* formatOf(const std::filesystem::path& path)
{
    const std::span<const MapFormat> formats = mapFormats();
    const auto found = std::ranges::find_if(formats, [&](const MapFormat& format) {
        return std::ranges::any_of(format.extensions, [&](std::string_view each) { return hasExtension(path, each); });
    });
    return found != formats.end() ? &*found : nullptr;
}

bool isNativeMap(const std::filesystem::path& path)
{
    return formatOf(path) == &mapFormats().front();
}

bool isFloorPlan(const std::filesystem::path& path)
{
    const MapFormat* const format = formatOf(path);
    return format != nullptr && format->read == openFloorPlan;
}

std::string readableExtensions()
{
    return extensionsWith(&MapFormat::read);
}

std::string writableExtensions()
{
    return extensionsWith(&MapFormat::write);
}

Result<std::filesystem::path> mapFileOf(const std::filesystem::path& path)
{
    if (std::error_code ignored; !isProject(path)) {
        return std::filesystem::is_directory(path, ignored) ? path / exportedMapName : path;
    }
    const Result<Project> project = loadProject(path);
    if (project && project->start.empty()) {
        return std::unexpected(Problem{project->file().string(), 0, "names no first level as its \"start\""});
    }
    return project ? Result<std::filesystem::path>(project->start) : std::unexpected(project.error());
}

Result<LoadedMap> openMap(const std::filesystem::path& given, const PlanOptions& options, const Progress& progress)
{
    return withinMemory(given.string(), [&]() -> Result<LoadedMap> {
        const Result<std::filesystem::path> file = mapFileOf(given);
        if (!file) {
            return std::unexpected(file.error());
        }
        const std::filesystem::path& path = *file;
        if (const MapFormat* format = formatOf(path); format != nullptr && format->read != nullptr) {
            Result<LoadedMap> loaded = format->read(path, options, progress);
            if (loaded) {
                joinProject(*loaded, path);
            }
            if (loaded && !isNativeMap(path)) {
                settleImportsGame(loaded->map);
            }
            if (loaded) {
                joinSources(*loaded, path, modelReader());
            }
            return loaded;
        }
        // That a file is missing says more than that its name is wrong.
        if (const Result<std::string> bytes = readFile(path); !bytes) {
            return std::unexpected(bytes.error());
        }
        return std::unexpected(
            Problem{path.string(), 0, "is not a format that Brushwalk reads; use " + readableExtensions()});
    });
}

} // namespace brushwalk
