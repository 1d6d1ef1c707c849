#include "editor/formats/MapWriters.h"

#include "editor/formats/mesh/Gltf.h"
#include "editor/formats/mesh/Obj.h"
#include "editor/formats/mesh/ScenePhysics.h"
#include "editor/formats/quake/QuakeExport.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/assets/Sound.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/MapFileProgress.h"
#include "runtime/map/Project.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// Of the time that writing a mesh takes, the share for making its triangles.
constexpr double meshingShare = 0.4;

void noteMeshLosses(const Map& map, bool isObj, Losses& losses)
{
    if (!map.brushes().empty()) {
        losses.note(
            std::string("Brushes become triangles, which Brushwalk cannot open again; their flags are kept as ") +
            (isObj ? "comments" : "extras"));
    }
    for (const Entity* entity : inFileOrder(map.entities())) {
        if (map.isOmitted(*entity) || entity->role() == Role::WorldPart) {
            continue;
        }
        if (isObj) {
            losses.note("OBJ has no entities or lights, so these are kept only as comments", *entity);
        } else if (entity->definition().behaviour != Behaviour::None) {
            losses.note("What these do in play is kept only as extras, for the game to act on", *entity);
        }
    }
    if (!map.routes.empty()) {
        losses.note("Routes are left out");
    }
    if (const Look& look = map.look(); look.sun || look.ambient || !look.sky.empty() || !look.avatar.empty()) {
        losses.note("The sun, the ambient light, the choice of sky and the avatar are left out");
    }
    if (map.look().fog || map.look().skyLight || !map.look().glow.empty()) {
        losses.note("The fog, the sky light and the glow of materials are left out");
    }
    if (!soundPathsOf(map).empty()) {
        losses.note("The files of the sounds and the music are left out");
    }
}

FileSet oneFile(const fs::path& path, std::string bytes)
{
    FileSet files{path.parent_path()};
    files.written[path.filename()] = std::move(bytes);
    return files;
}

/// A `wad` key stays as its author wrote it, and so may lead nowhere from another folder.
void noteWadsLeftBehind(const Map& map, const fs::path& folder, Losses& losses)
{
    if (map.worldspawn() == nullptr || folder == map.folder) {
        return;
    }
    Map probe;
    MapChange world;
    world.put(*map.worldspawn());
    probe.apply(world);
    const auto foundFrom = [&](const fs::path& place) {
        probe.folder = place;
        std::set<std::string> names;
        for (const fs::path& source : textureSourcesOf(probe)) {
            if (std::error_code ignored; fs::is_regular_file(source, ignored)) {
                names.insert(source.filename().string());
            }
        }
        return names;
    };
    const std::set<std::string> stillFound = foundFrom(folder);
    for (const std::string& name : foundFrom(map.folder)) {
        if (!stillFound.contains(name)) {
            losses.note("These WADs will not be found from the new folder; copy them there", inQuotes(name));
        }
    }
}

Map movedTo(Map map, const fs::path& folder)
{
    map.apply(changeOfLeavingProject(map, folder));
    map.apply(pinnedAssetsOf(map));
    return map;
}

} // namespace

FileSet nativeMapFiles(const Map& map, const fs::path& path, Losses& /*losses*/, const Progress& progress)
{
    Result<std::string> text = map.folder.empty() || map.folder == folderOf(path)
                                   ? mapTextFor(map, path, progress)
                                   : mapTextFor(movedTo(map, folderOf(path)), path, progress);
    if (!text) {
        throw ReadFailure(0, text.error().what);
    }
    return oneFile(path, std::move(*text));
}

FileSet quakeMapFiles(const Map& map, const fs::path& path, Losses& losses, const Progress& progress)
{
    FileSet file = oneFile(path, writeQuakeMap(map, folderOf(path), losses, progress));
    noteWadsLeftBehind(map, folderOf(path), losses);
    return file;
}

FileSet glbFiles(const Map& map, const fs::path& path, Losses& losses, const Progress& progress)
{
    noteMeshLosses(map, false, losses);
    constexpr double withPhysics = meshingShare + 0.1;
    MeshScene scene = sceneOf(map, path.stem().string(), losses, progress.stage(0, meshingShare));
    addPhysics(scene, map, progress.stage(meshingShare, withPhysics));
    return oneFile(path, writeGlb(scene, progress.stage(withPhysics, 1)));
}

FileSet objFiles(const Map& map, const fs::path& path, Losses& losses, const Progress& progress)
{
    noteMeshLosses(map, true, losses);
    const MeshScene scene = sceneOf(map, path.stem().string(), losses, progress.stage(0, meshingShare));
    return writeObj(scene, path, progress.stage(meshingShare, 1));
}

} // namespace brushwalk
