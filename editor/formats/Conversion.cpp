#include "editor/formats/Conversion.h"

#include "editor/formats/AssetAccess.h"
#include "editor/formats/Backups.h"
#include "editor/formats/LevelPacker.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/base/Paths.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

Result<void> checkMeshOutput(const Map& map, const fs::path& path, std::span<const fs::path> allowedFolders)
{
    const auto isOutput = [&](const fs::path& file) { return isSameFile(file, path); };
    if (isOutput(avatarPathOf(map)) || std::ranges::any_of(map.entities(), [&](const auto& entry) {
            return isOutput(modelPathOf(map, *entry.second));
        })) {
        return unwritable(path, "it is one of the map's own models");
    }
    const Result<void> packable = checkPackable(assetFilesOf(map, false), map.folder, allowedFolders);
    return packable ? packable : std::unexpected(Problem{path.string(), 0, packable.error().what});
}

Result<Written> outcomeOf(const Result<void>& written, const Result<void>& backup = {})
{
    if (!written) {
        return std::unexpected(written.error());
    }
    return Written{backup ? std::nullopt : std::optional(backup.error())};
}

} // namespace

Result<Written> Conversion::write(const Progress& progress) const
{
    if (format->kind == FileKind::Obj) {
        const Result<void> writable = checkWritable(path, format->kind);
        return outcomeOf(writable ? files.commit(progress) : writable);
    }
    if (!progress(0)) {
        return unwritable(path, "the writing was cancelled");
    }
    const std::string& bytes = files.written.begin()->second;
    if (format->isMesh()) {
        return outcomeOf(writeOutput(path, format->kind, bytes));
    }
    if (overwrite == Overwrite::IfSafe) {
        return outcomeOf(replaceMap(path, format->kind, bytes));
    }
    const Result<void> backup = backUp(path, bytes);
    return outcomeOf(writeAtomically(path, bytes), backup);
}

Result<Conversion> convertMap(const Map& map, const fs::path& path, const Progress& progress,
                              std::span<const fs::path> allowedFolders, Overwrite overwrite)
{
    const MapFormat* const format = formatOf(path);
    if (format == nullptr || format->write == nullptr) {
        return unwritable(path, "the name must end in " + writableExtensions());
    }
    Result<void> allowed = overwrite == Overwrite::IfSafe ? checkReplaceable(path, format->kind) : Result<void>();
    if (allowed && format->isMesh()) {
        allowed = checkMeshOutput(map, path, allowedFolders);
    }
    if (allowed && format->kind == FileKind::QuakeMap) {
        allowed = checkPackable(placedFilesOf(map), map.folder, allowedFolders);
        allowed = allowed ? allowed : std::unexpected(Problem{path.string(), 0, allowed.error().what});
    }
    if (!allowed) {
        return std::unexpected(allowed.error());
    }
    return readingFile(path.string(), [&] {
        Losses losses;
        FileSet files = isNativeMap(path) ? format->write(map, path, losses, progress)
                                          : format->write(flattenedForExport(map), path, losses, progress);
        return Conversion{path, format, overwrite, std::move(files), losses.sentences()};
    });
}

Result<Written> saveMap(const Map& map, const fs::path& path, const Progress& progress, Overwrite overwrite)
{
    if (!isNativeMap(path)) {
        return unwritable(path, "a map is saved under a name that ends in .bwmap; export it for other formats");
    }
    const Result<Conversion> conversion = convertMap(map, path, progress, {}, overwrite);
    Result<Written> written =
        conversion ? conversion->write(progress.stage(1, 1)) : std::unexpected(conversion.error());
    if (written && !map.folder.empty() && map.folder != folderOf(path)) {
        carryAllowedAssets(map, folderOf(path));
    }
    return written;
}

} // namespace brushwalk
