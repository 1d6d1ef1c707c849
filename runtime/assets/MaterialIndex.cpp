#include "runtime/assets/MaterialIndex.h"

#include "runtime/assets/BuiltInImages.h"
#include "runtime/assets/Home.h"
#include "runtime/assets/Palettes.h"
#include "runtime/assets/Shaders.h"
#include "runtime/assets/Wal.h"
#include "runtime/base/Paths.h"
#include "runtime/map/Materials.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// Bounds the scan, so that a source that names a home folder by mistake does not stall opening the map.
constexpr int mostFolderEntries = 50000;
constexpr int deepestFolder = 6;
constexpr std::string_view texturesRoot = "textures/";

const std::vector<std::unique_ptr<CachedTexture>>& builtInTextures()
{
    static const auto textures = [] {
        std::vector<std::unique_ptr<CachedTexture>> all;
        for (const BuiltInMaterial& material : builtInMaterials()) {
            all.push_back(std::make_unique<CachedTexture>(
                TextureFile::Texture{std::string(material.name), [&material] { return builtInImage(material.name); }},
                ""));
        }
        return all;
    }();
    return textures;
}

bool isPartOfAGame(const fs::path& source)
{
    return isArchive(source) || equalIgnoringCase(source.filename().string(), "textures");
}

GameFiles gameFilesAmong(const std::vector<fs::path>& sources, const fs::path& mapFolder)
{
    std::vector<fs::path> places;
    std::ranges::copy_if(sources, std::back_inserter(places), isArchive);
    const auto add = [&](const fs::path& folder) {
        if (std::ranges::find(places, folder) == places.end()) {
            places.push_back(folder);
        }
    };
    for (const fs::path& source : sources) {
        if (isPartOfAGame(source)) {
            add(source.parent_path());
        }
    }
    add(homeOf(mapFolder));
    return GameFiles(places);
}

class MaterialIndexer {
public:
    explicit MaterialIndexer(const Map& map)
        : m_map(map), m_sources(textureSourcesOf(map)), m_game(gameFilesAmong(m_sources, map.folder))
    {
    }

    MaterialIndex run()
    {
        m_index.warnings = m_game.warnings();
        for (const fs::path& source : m_sources) {
            if (std::error_code ignored; fs::is_directory(source, ignored)) {
                addFolder(source);
            } else if (isArchive(source)) {
                addArchive(source);
            } else if (!hasExtension(source, ".lmp")) {
                addLibrary({source});
            }
        }
        addShaders();
        for (const std::unique_ptr<CachedTexture>& texture : builtInTextures()) {
            add({{texture->name()}, texture.get()});
        }
        listEntries();
        return std::move(m_index);
    }

private:
    using Place = MaterialIndex::Place;

    void add(const Place& place) { m_index.places.try_emplace(lowerCase(place.entry.name), place); }

    void dependOn(const fs::path& path)
    {
        if (!path.empty() && m_dependencies.insert(path).second) {
            m_index.dependencies.push_back(path);
        }
    }

    const Palette& colormap(const GameFile& wal)
    {
        if (!m_colormap) {
            m_colormap = walPalette(m_game);
            if (m_colormap->triples.empty()) {
                m_index.warnings.push_back(m_colormap->fault.value_or(
                    Problem{wal.path().string(), 0,
                            "is shown in grey, as is every .wal, since the game's folder has no " +
                                std::string(colormapName)}));
            }
        }
        return *m_colormap;
    }

    /// One place for each texture of the file, under the name that the file gives it.
    std::vector<Place> placesIn(const GameFile& file, const fs::path& source)
    {
        Palette palette;
        if (hasExtension(file.path(), ".wal")) {
            palette = colormap(file);
        } else if (hasExtension(file.path(), ".wad")) {
            palette = wadPalette(file.holder, m_map, m_game);
            if (palette.fault) {
                m_index.warnings.push_back(*palette.fault);
            }
        }
        std::vector<fs::path> holders{file.holder};
        if (!palette.holder.empty() && palette.holder != file.holder) {
            holders.push_back(palette.holder);
        }
        dependOn(file.holder);
        dependOn(palette.holder);
        const CachedTextureFile& read = *m_index.files.emplace_back(textureFileAt(file, palette.triples));
        std::vector<Place> places;
        places.reserve(read.textures.size());
        for (const std::unique_ptr<CachedTexture>& texture : read.textures) {
            places.push_back({{texture->name(), source}, texture.get(), holders, !texture->isVariant()});
        }
        return places;
    }

    void addLibrary(const GameFile& file)
    {
        for (const Place& place : placesIn(file, file.holder)) {
            add(place);
        }
    }

    /// The keys are the images' paths within the source's folder of textures.
    void addImages(const std::map<fs::path, GameFile>& images, const fs::path& source)
    {
        // Quake 2 aligns a face by the size of its .wal, whatever larger image stands in for that.
        for (const bool wals : {true, false}) {
            for (const auto& [within, file] : images) {
                if (hasExtension(within, ".wal") != wals) {
                    continue;
                }
                const std::string written = fs::path(within).replace_extension().generic_string();
                for (Place& place : placesIn(file, source)) {
                    place.entry.name = QByteArray::fromPercentEncoding(written.c_str()).toStdString();
                    add(place);
                    add({{written, source}, place.texture, place.files, false});
                }
            }
        }
    }

    void addFolder(const fs::path& folder)
    {
        std::map<fs::path, GameFile> images;
        std::error_code error;
        int seen = 0;
        dependOn(folder);
        fs::recursive_directory_iterator entry(
            folder, fs::directory_options::skip_permission_denied | fs::directory_options::follow_directory_symlink,
            error);
        for (; !error && entry != fs::end(entry) && ++seen <= mostFolderEntries; entry.increment(error)) {
            std::error_code ignored;
            if (entry.depth() >= deepestFolder || entry->path().filename().string().starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (entry->is_directory(ignored)) {
                dependOn(entry->path());
            } else if (isImageFile(entry->path())) {
                images[entry->path().lexically_relative(folder)] = {entry->path()};
            }
        }
        if (error || seen > mostFolderEntries) {
            m_index.warnings.push_back(
                {folder.string(), 0,
                 "was read only in part: " +
                     (error ? error.message() : "it has over " + std::to_string(mostFolderEntries) + " files")});
        }
        addImages(images, folder);
    }

    void addArchive(const fs::path& path)
    {
        dependOn(path);
        const std::shared_ptr<const Archive> archive = Archive::at(path);
        std::map<fs::path, GameFile> images;
        std::vector<GameFile> wads;
        for (const auto& [name, spelt] : archive->files()) {
            if (fs::path(name).filename().string().starts_with('.')) {
                continue;
            }
            if (name.starts_with(texturesRoot) && isImageFile(name)) {
                images[spelt.substr(texturesRoot.size())] = {path, archive, spelt};
            } else if (name.ends_with(".wad") && name != "gfx.wad") {
                // Quake's gfx.wad is its menus, and gives a font the type of a texture.
                wads.push_back({path, archive, spelt});
            }
        }
        addImages(images, path);
        for (const GameFile& wad : wads) {
            addLibrary(wad);
        }
    }

    /// A script may give any extension, or none, for an image that the game has in another format.
    std::optional<Place> placeOfImage(const std::string& image)
    {
        const std::string bare = fs::path(image).replace_extension().string();
        if (bare.starts_with(texturesRoot)) {
            const Place* const place = m_index.find(bare);
            return place != nullptr ? std::optional(*place) : std::nullopt;
        }
        for (const char* extension : {".tga", ".jpg", ".png"}) {
            if (const std::optional<GameFile> file = bare.empty() ? std::nullopt : m_game.find(bare + extension)) {
                const auto holdsIt = [&](const fs::path& source) {
                    return file->archive ? source == file->holder
                                         : isPartOfAGame(source) && isWithin(source.parent_path(), file->holder);
                };
                const auto source = std::ranges::find_if(m_sources, holdsIt);
                const std::vector<Place> places = placesIn(*file, source != m_sources.end() ? *source : file->holder);
                return places.empty() ? std::nullopt : std::optional(places.front());
            }
        }
        return std::nullopt;
    }

    /// The compiler aligns a face by the size of its shader's editor image, so that wins over the game's image of the
    /// shader's own name.
    void addShaders()
    {
        const ShaderScripts scripts(m_game);
        m_index.warnings.insert(m_index.warnings.end(), scripts.warnings.begin(), scripts.warnings.end());
        for (const fs::path& holder : scripts.holders) {
            dependOn(holder);
        }
        // Held back, since one shader's image may have the name of another shader.
        std::vector<Place> pictures;
        for (const auto& [name, shader] : scripts.byName) {
            const Place* const own = m_index.find(name);
            if (!name.starts_with(texturesRoot) || (own != nullptr && !isPartOfAGame(own->entry.source))) {
                continue;
            }
            std::optional<Place> picture = placeOfImage(shader.editorImage);
            if (!picture && own == nullptr) {
                picture = placeOfImage(shader.stageImage);
            }
            if (picture) {
                picture->entry.name = name.substr(texturesRoot.size());
                picture->isOffered = true;
                pictures.push_back(*picture);
            }
        }
        for (const Place& picture : pictures) {
            m_index.places[picture.entry.name] = picture;
        }
    }

    void listEntries()
    {
        std::map<fs::path, std::map<std::string_view, const Place*>> bySource;
        for (const auto& [key, place] : m_index.places) {
            if (place.isOffered) {
                bySource[place.entry.source][key] = &place;
            }
        }
        const auto list = [&](const fs::path& source) {
            for (const auto& [key, place] : std::exchange(bySource[source], {})) {
                m_index.entries.push_back(place->entry);
            }
        };
        std::ranges::for_each(m_sources, list);
        // A shader's image may lie outside every source.
        for (const auto& [source, places] : bySource) {
            if (!source.empty()) {
                list(source);
            }
        }
        list({});
    }

    const Map& m_map;
    std::vector<fs::path> m_sources;
    GameFiles m_game;
    std::optional<Palette> m_colormap;
    std::set<fs::path> m_dependencies;
    MaterialIndex m_index;
};

} // namespace

const MaterialIndex::Place* MaterialIndex::find(std::string_view name) const
{
    std::string key = lowerCase(name);
    auto found = places.find(key);
    // Doom 3 names the folder that Quake 3 leaves out, and a file's name has "#" for Quake's "*".
    if (found == places.end() && key.starts_with(texturesRoot)) {
        found = places.find(key.substr(texturesRoot.size()));
    } else if (found == places.end() && key.starts_with('*')) {
        found = places.find(key.replace(0, 1, "#"));
    }
    return found == places.end() ? nullptr : &found->second;
}

MaterialIndex indexMaterials(const Map& map)
{
    return MaterialIndexer(map).run();
}

GameFiles gameFilesOf(const Map& map)
{
    return gameFilesAmong(textureSourcesOf(map), map.folder);
}

} // namespace brushwalk
