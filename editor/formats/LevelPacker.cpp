#include "editor/formats/LevelPacker.h"

#include "editor/formats/mesh/Gltf.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/assets/Sound.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/lighting/LevelLight.h"
#include "runtime/map/Instances.h"

#include <QCryptographicHash>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

Map onlyWhatPlays(Map map)
{
    MapChange change{.player = map.playerSettings(), .game = map.game(), .project = nullptr};
    for (const auto& [id, entity] : map.entities()) {
        if (entity->omitted) {
            change.remove(map, id);
        }
    }
    map.apply(change);
    map.routes.clear();
    // A look that could not be read may name folders of this machine.
    map.unknownKeys.erase("look");
    return map;
}

class LevelPacker {
public:
    LevelPacker(const Map& source, AssetPlacer& placer, const fs::path& toExport, std::vector<Problem>& warnings)
        : m_source(source), m_map(onlyWhatPlays(flattenedForExport(source))), m_library(source), m_placer(placer),
          m_toExport(toExport), m_warnings(warnings)
    {
    }

    Map run(const Progress& progress) &&
    {
        MapChange change{.look = m_map.look()};
        change.look->definitions.clear();
        change.look->textures = addTextures(progress);
        change.look->avatar = addModel(avatarPathOf(m_source));
        change.look->music = addSound(musicPathOf(m_source));
        for (const auto& [id, original] : m_map.entities()) {
            Entity entity = *original;
            if (const fs::path model = modelPathOf(m_source, entity); !model.empty()) {
                progress.pass(1);
                entity.properties.setJson("model", toJson(addModel(model).generic_string()));
            } else if (const fs::path sound = soundPathOf(m_source, entity); !sound.empty()) {
                progress.pass(1);
                // One that is left out keeps a name, or the entity would play a built-in sound in its place.
                const fs::path packed = addSound(sound);
                entity.properties.setJson("file",
                                          toJson((packed.empty() ? sound.filename() : packed).generic_string()));
            } else if (entity.definition().name == "worldspawn") {
                entity.properties = withoutFolders(entity);
            }
            change.put(std::move(entity));
        }
        m_map.apply(change);
        return std::move(m_map);
    }

private:
    fs::path fromMap(const fs::path& place) const { return (m_toExport / place).lexically_normal(); }

    std::vector<fs::path> addTextures(const Progress& progress)
    {
        const std::vector<std::string> names = materialsInUse(m_map);
        MaterialImages images;
        bool hasAny = false;
        for (const std::string& name : names) {
            progress.pass(shareOf(images.size(), names.size()));
            const bool hasFile = m_library.has(name) && !m_library.find(name)->source.empty();
            images[lowerCase(name)] = {fileNameForMaterial(name) += ".png",
                                       hasFile ? encodePng(m_library.image(name)) : ""};
            hasAny = hasAny || hasFile;
        }
        return hasAny ? std::vector{fromMap(m_placer.placeImages(images))} : std::vector<fs::path>();
    }

    /// Returns the asset's path from the map; empty for no asset, and for one that `read` refuses.
    template <typename Read>
    fs::path addFile(const fs::path& source, const std::string& kind, const std::string& extension, const Read& read)
    {
        const auto [entry, isNew] = m_placed.try_emplace({kind, source});
        if (!isNew || source.empty()) {
            return entry->second;
        }
        if (const std::optional<fs::path> own = m_placer.placeOf(source)) {
            return entry->second = fromMap(*own);
        }
        Result<std::string> bytes = read();
        if (!bytes) {
            m_warnings.push_back({bytes.error().file, 0, bytes.error().what + "; it is left out of the export"});
            return {};
        }
        const fs::path name = m_names[kind].unusedLike(source.stem().string()) + extension;
        return entry->second = fromMap(m_placer.placeFile(kind, name, std::move(*bytes)));
    }

    fs::path addModel(const fs::path& source)
    {
        return addFile(source, "models", ".glb", [&]() -> Result<std::string> {
            const Result<Model> model = loadModel(source);
            return model ? Result<std::string>(writeGlb(sceneOf(*model))) : std::unexpected(model.error());
        });
    }

    fs::path addSound(const fs::path& source)
    {
        return addFile(source, "sounds", hasExtension(source, ".wav") ? ".wav" : ".ogg",
                       [&] { return readSoundFile(source); });
    }

    /// Files are found through it, since `m_map` has left the project.
    const Map& m_source;
    Map m_map;
    MaterialLibrary m_library;
    AssetPlacer& m_placer;
    const fs::path& m_toExport;
    std::vector<Problem>& m_warnings;
    /// By kind and source.
    std::map<std::pair<std::string, fs::path>, fs::path> m_placed;
    std::map<std::string, PlainNames> m_names;
};

} // namespace

Map flattenedForExport(const Map& map)
{
    Result<Map> flat = flattened(map);
    if (!flat) {
        throw ReadFailure(0, "cannot be written: " + flat.error().what);
    }
    return std::move(*flat);
}

Map packLevel(const Map& source, AssetPlacer& placer, const fs::path& toExport, std::vector<Problem>& warnings,
              const Progress& progress)
{
    return LevelPacker(source, placer, toExport, warnings).run(progress);
}

void addBakedLight(const Map& source, const fs::path& mapFile, FileSet& files, const Progress& progress)
{
    if (!isLit(source)) {
        return;
    }
    if (const std::optional<LightBake> bake =
            bakeLight(onlyWhatPlays(flattenedForExport(source)), MaterialLibrary(source), progress)) {
        files.written[bakeFileOf(mapFile)] = writeBake(*bake);
    }
}

bool isBakedLight(const fs::path& file)
{
    return hasExtension(file, bakeExtension);
}

std::string numberedName(const std::string& name, int number)
{
    return number == 1 ? name : name + "-" + std::to_string(number);
}

std::string buildNameOf(const FileSet& files)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const auto& [path, bytes] : files.written) {
        hash.addData(QByteArrayView(path.generic_string() + '\n' + std::to_string(bytes.size()) + '\n'));
        hash.addData(QByteArrayView(bytes));
    }
    return hash.result().toHex().left(8).toStdString();
}

} // namespace brushwalk
