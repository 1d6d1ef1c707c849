#include "editor/formats/RuntimeExport.h"

#include "editor/formats/AssetAccess.h"
#include "editor/formats/ExportLedger.h"
#include "editor/formats/mesh/Gltf.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/assets/Sound.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/MapFile.h"
#include "runtime/storage/Output.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

Map onlyWhatPlays(Map map)
{
    MapChange removal;
    for (const auto& [id, entity] : map.entities()) {
        if (entity->omitted) {
            removal.remove(map, id);
        }
    }
    map.apply(removal);
    map.routes.clear();
    // A look that could not be read may name folders of this machine.
    map.unknownKeys.erase("look");
    return map;
}

std::string numbered(const std::string& name, int number)
{
    return number == 1 ? name : name + "-" + std::to_string(number);
}

/// Two files of a texture folder that have the same key would give the same material.
std::string materialKeyOf(const fs::path& file)
{
    return lowerCase(QByteArray::fromPercentEncoding(file.stem().string().c_str()).toStdString());
}

class FolderExport {
public:
    FolderExport(const Map& source, const fs::path& folder)
        : m_source(source), m_map(onlyWhatPlays(source)), m_library(source), m_ledger(folder, ".brushwalk-export"),
          m_files{folder}
    {
    }

    std::vector<Problem> warnings;

    /// Throws ReadFailure.
    FileSet plan(const Progress& progress)
    {
        keepWhatTheSourceNeeds();
        MapChange change{.look = m_map.look()};
        change.look->definitions.clear();
        change.look->textures = addTextures(progress);
        change.look->avatar = addModel(avatarPathOf(m_map));
        change.look->music = addSound(musicPathOf(m_map));
        for (const auto& [id, original] : m_map.entities()) {
            Entity entity = *original;
            if (const fs::path model = modelPathOf(m_map, entity); !model.empty()) {
                progress.pass(1);
                entity.properties.setJson("model", toJson(addModel(model).generic_string()));
            } else if (const fs::path sound = soundPathOf(m_map, entity); !sound.empty()) {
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
        const std::string text = writeMap(m_map, {});
        const std::optional<std::string> displaced = placeMap(text);
        m_ledger.settle(m_files, m_kept);
        if (displaced) {
            setAside(*displaced);
        }
        return std::move(m_files);
    }

private:
    /// The map may use files of an earlier export in this very folder, even for what it leaves out of play.
    void keepWhatTheSourceNeeds()
    {
        std::set<fs::path> named{avatarPathOf(m_source), musicPathOf(m_source)};
        for (const auto& [id, entity] : m_source.entities()) {
            named.insert(foundOrAsNamed(entity->file(), m_source.folder));
        }
        std::set<std::string> materials;
        for (const auto& [id, brush] : m_source.brushes()) {
            for (const Face& face : brush->shape.faces()) {
                materials.insert(lowerCase(face.material));
            }
        }
        for (const auto& [id, patch] : m_source.patches()) {
            materials.insert(lowerCase(patch->material));
        }
        for (const std::string& name : m_source.look().sky) {
            materials.insert(lowerCase(name));
        }
        for (const fs::path& own : m_ledger.ownFiles()) {
            const fs::path whole = m_files.folder / own;
            const MaterialLibrary::Entry* const entry =
                materials.contains(materialKeyOf(own)) ? m_library.find(materialKeyOf(own)) : nullptr;
            if ((entry != nullptr && isSameFile(entry->source, whole.parent_path())) ||
                std::ranges::any_of(named, [&](const fs::path& file) { return isSameFile(file, whole); })) {
                m_kept.insert(own);
            }
        }
    }

    /// Whether the images can go into this folder without replacing, or being hidden by, any of the user's.
    bool hasRoomFor(const fs::path& name, const std::map<fs::path, std::string>& images) const
    {
        if (!staysInside(m_files.folder, name / "image")) {
            return false;
        }
        std::map<std::string, const std::string*> wanted;
        for (const auto& [file, bytes] : images) {
            wanted[materialKeyOf(file)] = &bytes;
        }
        std::error_code error;
        const fs::path place = m_files.folder / name;
        for (fs::recursive_directory_iterator entry(place, error); !error && entry != fs::end(entry);
             entry.increment(error)) {
            const fs::path within = entry->path().lexically_relative(place);
            const std::string above =
                within.has_parent_path() ? lowerCase(within.parent_path().generic_string()) + "/" : "";
            const auto found = wanted.find(above + materialKeyOf(within));
            if (found != wanted.end() && m_ledger.isUsers(name / within) &&
                !isAlreadyThere(name / within, *found->second)) {
                return false;
            }
        }
        return true;
    }

    bool isAlreadyThere(const fs::path& path, const std::string& bytes) const
    {
        std::error_code ignored;
        return fs::is_regular_file(fs::symlink_status(m_files.folder / path, ignored)) &&
               readFile(m_files.folder / path).value_or("") == bytes;
    }

    /// An existing file of the user's with exactly these bytes is used as it is, and is not listed as the export's.
    void put(const fs::path& path, std::string bytes)
    {
        if (!m_ledger.isUsers(path)) {
            m_files.written[path] = std::move(bytes);
        }
    }

    std::vector<fs::path> addTextures(const Progress& progress)
    {
        const std::vector<std::string> names = materialsInUse(m_map);
        std::map<fs::path, std::string> images;
        std::size_t done = 0;
        for (const std::string& name : names) {
            progress.pass(shareOf(done++, names.size()));
            if (m_library.has(name) && !m_library.find(name)->source.empty()) {
                images[fileNameForMaterial(name) += ".png"] = encodePng(m_library.image(name));
            }
        }
        if (images.empty()) {
            return {};
        }
        int number = 1;
        while (!hasRoomFor(numbered("textures", number), images)) {
            failIfEndless(++number);
        }
        const fs::path place = numbered("textures", number);
        for (auto& [file, bytes] : images) {
            put(place / file, std::move(bytes));
        }
        return {place};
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

    /// Returns the file's path in the export; empty for no file, and for one that cannot be read.
    fs::path addFile(const fs::path& source, const std::string& folder, const std::string& extension,
                     const std::function<Result<std::string>()>& read)
    {
        const auto [entry, isNew] = m_packed.try_emplace({folder, source});
        if (!isNew || source.empty()) {
            return entry->second;
        }
        const auto isSource = [&](const fs::path& own) { return isSameFile(source, m_files.folder / own); };
        if (const auto own = std::ranges::find_if(m_kept, isSource); own != m_kept.end()) {
            return entry->second = *own;
        }
        Result<std::string> bytes = read();
        if (!bytes) {
            warnings.push_back({bytes.error().file, 0, bytes.error().what + "; it is left out of the export"});
            return {};
        }
        const std::string name = m_names[folder].unusedLike(source.stem().string());
        for (int number = 1;; failIfEndless(++number)) {
            const bool hasFolder = staysInside(m_files.folder, fs::path(folder) / "file");
            const fs::path path = hasFolder ? fs::path(folder) / (numbered(name, number) + extension)
                                            : fs::path(numbered(folder, number + 1)) / (name + extension);
            if (staysInside(m_files.folder, path) && !m_kept.contains(path) && !m_files.written.contains(path) &&
                (!m_ledger.isUsers(path) || isAlreadyThere(path, *bytes))) {
                put(path, std::move(*bytes));
                return entry->second = path;
            }
        }
    }

    /// Returns the bytes of a map of the user's that this one takes the place of.
    std::optional<std::string> placeMap(const std::string& text)
    {
        if (!m_ledger.isUsers(exportedMapName) || isAlreadyThere(exportedMapName, text)) {
            put(exportedMapName, text);
            return std::nullopt;
        }
        const Result<std::string> present = readFile(m_files.folder / exportedMapName);
        if (!present || isSameFile(m_source.folder, m_files.folder)) {
            throw ReadFailure(0,
                              "cannot be written: its " + std::string(exportedMapName) +
                                  " is not an export, or has been changed since; rename it or choose another folder");
        }
        m_files.written[exportedMapName] = text;
        return *present;
    }

    void setAside(const std::string& bytes)
    {
        int number = 1;
        const auto path = [&] { return numbered("map-replaced", number) + ".bwmap"; };
        while (m_ledger.isUsers(path())) {
            failIfEndless(++number);
        }
        m_files.written[path()] = bytes;
        warnings.push_back({(m_files.folder / exportedMapName).string(), 0,
                            "was not an unchanged export, so it is kept as " + path()});
    }

    /// Bounds the search for a free name: in a folder that cannot be read, every name looks taken.
    static void failIfEndless(int tries)
    {
        constexpr int mostTries = 1000;
        if (tries > mostTries) {
            throw ReadFailure(0, "cannot be written: no free file name was found in it");
        }
    }

    const Map& m_source;
    Map m_map;
    MaterialLibrary m_library;
    ExportLedger m_ledger;
    FileSet m_files;
    std::set<fs::path> m_kept;
    /// By the export's folder for that kind of file, and by source.
    std::map<std::pair<std::string, fs::path>, fs::path> m_packed;
    std::map<std::string, PlainNames> m_names;
};

} // namespace

Result<void> exportMap(const Map& map, const fs::path& folder, const Progress& progress, std::vector<Problem>* warnings,
                       std::span<const fs::path> allowedFolders)
{
    if (const Result<void> packable = checkPackable(assetFilesOf(map, true), map.folder, allowedFolders); !packable) {
        return std::unexpected(Problem{folder.string(), 0, packable.error().what});
    }
    constexpr double planning = 0.7;
    FolderExport work(map, folder);
    const Result<FileSet> files = readingFile(folder.string(), [&] { return work.plan(progress.stage(0, planning)); });
    Result<void> written = files ? files->commit(progress.stage(planning, 1)) : std::unexpected(files.error());
    if (written && warnings != nullptr) {
        warnings->insert(warnings->end(), work.warnings.begin(), work.warnings.end());
    }
    return written;
}

} // namespace brushwalk
