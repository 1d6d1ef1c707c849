#include "runtime/assets/AssetFiles.h"

#include "runtime/assets/MaterialLibrary.h"
#include "runtime/assets/Model.h"
#include "runtime/assets/Palettes.h"
#include "runtime/assets/Sound.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/AssetPath.h"
#include "runtime/map/Project.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

bool isPresent(const fs::path& path)
{
    std::error_code ignored;
    return fs::exists(path, ignored);
}

std::shared_ptr<const Entity> withFile(Entity entity, const fs::path& file)
{
    entity.properties.setJson(entity.definition().fileKey(), toJson(file.string()));
    return std::make_shared<const Entity>(std::move(entity));
}

void pinLook(Look& look, const Map& map)
{
    Map probe;
    probe.folder = map.folder;
    MapChange values{.look = look};
    if (const Entity* world = map.worldspawn()) {
        values.put(*world);
    }
    probe.apply(values);

    std::vector<fs::path> sources = textureSourcesOf(probe);
    std::erase_if(sources, [&](const fs::path& source) {
        // Every map of a project finds the project's own folder.
        const bool isShared = map.project() && source == map.project()->folder / "textures";
        return (isShared || !isPresent(source)) && std::ranges::count(look.textures, source) == 0;
    });
    const auto needsOurPalette = [&](const fs::path& source) {
        return (hasExtension(source, ".wad") || isArchive(source)) && paletteFor(source, Map()).empty() &&
               !paletteFor(source, probe).empty();
    };
    if (const auto wad = std::ranges::find_if(sources, needsOurPalette);
        wad != sources.end() && std::ranges::count(sources, paletteFor(*wad, probe)) == 0) {
        sources.push_back(paletteFor(*wad, probe));
    }
    look.textures = std::move(sources);
    look.avatar = assetPathIn(map, look.avatar);
    look.music = assetPathIn(map, look.music);
}

} // namespace

std::set<fs::path> placedFilesOf(const Map& map)
{
    std::set<fs::path> files;
    for (const auto& [id, entity] : map.entities()) {
        if (!entity->expansion || map.derivedOf(id).empty() || map.isOmitted(*entity)) {
            continue;
        }
        for (const std::string& file : entity->expansion->files) {
            std::error_code error;
            if (const fs::path real = fs::canonical(file, error); !error) {
                files.insert(real);
            }
        }
    }
    return files;
}

std::set<fs::path> assetFilesOf(const Map& map, bool withAvatar)
{
    std::set<fs::path> files = placedFilesOf(map);
    const auto add = [&](const fs::path& file) {
        std::error_code error;
        if (const fs::path real = fs::canonical(file, error); !error) {
            files.insert(real);
        }
    };
    const MaterialLibrary library(map);
    for (const std::string& name : materialsInUse(map)) {
        std::ranges::for_each(library.filesOf(name), add);
    }
    std::set<fs::path> models{withAvatar ? avatarPathOf(map) : fs::path()};
    for (const auto& [id, entity] : map.entities()) {
        models.insert(map.isOmitted(*entity) ? fs::path() : modelPathOf(map, *entity));
    }
    for (const fs::path& path : models) {
        if (const Result<Model> model = loadModel(path)) {
            add(path);
            std::ranges::for_each(model->files, add);
        }
    }
    for (const fs::path& path : withAvatar ? soundPathsOf(map) : std::set<fs::path>()) {
        if (readSoundFile(path)) {
            add(path);
        }
    }
    return files;
}

void pinAssets(MapChange& values, const Map& map)
{
    if (values.look) {
        pinLook(*values.look, map);
    }
    for (auto& [id, entity] : values.entities) {
        if (const fs::path file = entity ? assetPathIn(map, entity->file()) : fs::path(); !file.empty()) {
            entity = withFile(*entity, file);
        }
    }
}

MapChange pinnedAssetsOf(const Map& map)
{
    MapChange values{.look = map.look()};
    std::ranges::copy_if(map.entities(), std::inserter(values.entities, values.entities.end()),
                         [](const auto& entry) { return !entry.second->definition().fileKey().empty(); });
    pinAssets(values, map);
    return values;
}

void addAssetFolder(Map& map, const fs::path& folder)
{
    const auto found = [&](const fs::path& path) {
        const std::optional<fs::path> there = isPresent(path) ? std::nullopt : findFile(path.filename(), folder);
        return there && isWithin(folder, *there) ? *there : path;
    };
    MapChange change = pinnedAssetsOf(map);
    std::vector<fs::path>& sources = change.look->textures;
    std::ranges::transform(sources, sources.begin(), found);
    for (const fs::path& missing : textureSourcesOf(map)) {
        if (found(missing) != missing && std::ranges::count(sources, found(missing)) == 0) {
            sources.push_back(found(missing));
        }
    }
    if (std::ranges::count(sources, folder) == 0) {
        sources.push_back(folder);
    }
    change.look->avatar = found(change.look->avatar);
    change.look->music = found(change.look->music);
    for (auto& [id, entity] : change.entities) {
        if (const fs::path file = entity->file(); !file.empty()) {
            entity = withFile(*entity, found(file));
        }
    }
    map.apply(change);
}

} // namespace brushwalk
