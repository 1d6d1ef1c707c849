#include "editor/formats/Conversion.h"

#include "editor/formats/AssetAccess.h"
#include "editor/formats/Backups.h"
#include "editor/formats/Files.h"
#include "editor/formats/mesh/Gltf.h"
#include "editor/formats/mesh/Obj.h"
#include "editor/formats/quake/QuakeExport.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"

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

std::optional<FileKind> kindNamedBy(const fs::path& path)
{
    for (const auto& [extension, kind] : {std::pair(".bwmap", FileKind::Map),
                                          {".map", FileKind::QuakeMap},
                                          {".glb", FileKind::Glb},
                                          {".obj", FileKind::Obj}}) {
        if (hasExtension(path, extension)) {
            return kind;
        }
    }
    return std::nullopt;
}

bool isMap(FileKind kind)
{
    return kind == FileKind::Map || kind == FileKind::QuakeMap;
}

FileSet filesOf(const Map& map, const fs::path& path, FileKind kind, Losses& losses, const Progress& progress)
{
    if (kind == FileKind::Map) {
        Result<std::string> text = textToSave(map, path, progress);
        if (!text) {
            throw ReadFailure(0, text.error().what);
        }
        return oneFile(path, std::move(*text));
    }
    if (kind == FileKind::QuakeMap) {
        FileSet file = oneFile(path, writeQuakeMap(map, folderOf(path), losses, progress));
        noteWadsLeftBehind(map, folderOf(path), losses);
        return file;
    }
    const bool isObj = kind == FileKind::Obj;
    noteMeshLosses(map, isObj, losses);
    const MeshScene scene = sceneOf(map, path.stem().string(), losses, progress.stage(0, 0.4));
    const Progress rest = progress.stage(0.4, 1);
    return isObj ? writeObj(scene, path, rest) : oneFile(path, writeGlb(scene, rest));
}

} // namespace

Result<void> Conversion::write(const Progress& progress) const
{
    if (kind == FileKind::Obj) {
        const Result<void> writable = checkWritable(path, kind);
        return writable ? files.commit(progress) : writable;
    }
    if (!progress(0)) {
        return unwritable(path, "the writing was cancelled");
    }
    const std::string& bytes = files.written.begin()->second;
    return isMap(kind) ? replaceMap(path, kind, bytes) : writeOutput(path, kind, bytes);
}

Result<Conversion> convertMap(const Map& map, const fs::path& path, const Progress& progress,
                              std::span<const fs::path> allowedFolders)
{
    const std::optional<FileKind> kind = kindNamedBy(path);
    if (!kind) {
        return unwritable(path, "the name must end in .bwmap, .map, .glb or .obj");
    }
    if (const Result<void> replaceable = checkReplaceable(path, *kind); !replaceable) {
        return std::unexpected(replaceable.error());
    }
    if (!isMap(*kind)) {
        const auto isOutput = [&](const fs::path& file) { return isSameFile(file, path); };
        if (isOutput(avatarPathOf(map)) || std::ranges::any_of(map.entities(), [&](const auto& entry) {
                return isOutput(modelPathOf(map, *entry.second));
            })) {
            return unwritable(path, "it is one of the map's own models");
        }
        if (const Result<void> packable = checkPackable(assetFilesOf(map, false), map.folder, allowedFolders);
            !packable) {
            return std::unexpected(Problem{path.string(), 0, packable.error().what});
        }
    }
    return readingFile(path.string(), [&] {
        Losses losses;
        FileSet files = filesOf(map, path, *kind, losses, progress);
        return Conversion{path, *kind, std::move(files), losses.sentences()};
    });
}

} // namespace brushwalk
