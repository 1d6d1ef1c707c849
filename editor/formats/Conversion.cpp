#include "editor/formats/Conversion.h"

#include "editor/formats/Files.h"
#include "editor/formats/Gltf.h"
#include "editor/formats/Obj.h"
#include "editor/formats/QuakeExport.h"
#include "runtime/map/MapFileProgress.h"
#include "runtime/map/Paths.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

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
}

FileSet oneFile(const fs::path& path, std::string bytes)
{
    FileSet files{path.parent_path()};
    files.written[path.filename()] = std::move(bytes);
    return files;
}

FileSet filesOf(const Map& map, const fs::path& path, Losses& losses, const Progress& progress)
{
    if (isNativeMap(path)) {
        Result<std::string> text = mapTextFor(map, path, progress);
        if (!text) {
            throw ReadFailure(0, text.error().what);
        }
        return oneFile(path, std::move(*text));
    }
    if (hasExtension(path, ".map")) {
        return oneFile(path, writeQuakeMap(map, folderOf(path), losses, progress));
    }
    const bool isObj = hasExtension(path, ".obj");
    if (!isObj && !hasExtension(path, ".glb")) {
        throw ReadFailure(0, "cannot be written: the name must end in .bwmap, .map, .glb or .obj");
    }
    noteMeshLosses(map, isObj, losses);
    const MeshScene scene = sceneOf(map, path.stem().string(), losses, progress.stage(0, 0.4));
    const Progress rest = progress.stage(0.4, 1);
    return isObj ? writeObj(scene, path, rest) : oneFile(path, writeGlb(scene, rest));
}

} // namespace

Result<void> Conversion::write(const Progress& progress) const
{
    const auto& [name, bytes] = *files.written.begin();
    if (files.written.size() == 1) {
        return progress(0) ? writeAtomically(files.folder / name, bytes)
                           : unwritable(files.folder / name, "the writing was cancelled");
    }
    std::error_code ignored;
    return fs::is_directory(files.folder, ignored) ? files.commit(progress)
                                                   : unwritable(files.folder, "there is no such folder");
}

Result<Conversion> convertMap(const Map& map, const fs::path& path, const Progress& progress)
{
    return readingFile(path.string(), [&] {
        Losses losses;
        FileSet files = filesOf(map, path, losses, progress);
        return Conversion{std::move(files), losses.sentences()};
    });
}

} // namespace brushwalk
