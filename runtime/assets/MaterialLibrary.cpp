#include "runtime/assets/MaterialLibrary.h"

#include "runtime/assets/BuiltInImages.h"
#include "runtime/assets/TextureCache.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/Materials.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// Bounds the scan, so that a source that names a home folder by mistake does not stall opening the map.
constexpr int mostFolderEntries = 50000;
constexpr int deepestFolder = 6;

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

bool isPalette(const fs::path& source)
{
    return equalIgnoringCase(source.extension().native(), ".lmp");
}

} // namespace

fs::path paletteFor(const fs::path& wad, const Map& map)
{
    std::error_code ignored;
    for (const fs::path& source : map.look().textures) {
        if (isPalette(source) && fs::is_regular_file(source, ignored)) {
            return source;
        }
    }
    for (const fs::path& folder : {wad.parent_path(), map.folder}) {
        for (const fs::path& place : {folder, folder.parent_path()}) {
            if (std::optional<fs::path> found = place.empty() ? std::nullopt : findFile("gfx/palette.lmp", place)) {
                return fs::is_regular_file(*found, ignored) ? *found : fs::path();
            }
        }
    }
    return {};
}

struct MaterialLibrary::Shelves {
    struct Place {
        Entry entry;
        const CachedTexture* texture = nullptr;
        std::vector<fs::path> files;
    };

    void add(const std::string& name, const fs::path& source, const CachedTexture& texture,
             std::vector<fs::path> from = {})
    {
        if (places.try_emplace(lowerCase(name), Place{{name, source}, &texture, std::move(from)}).second &&
            !texture.isVariant()) {
            entries.push_back({name, source});
        }
    }

    void addFile(const fs::path& path, const fs::path& palette)
    {
        files.push_back(textureFileAt(path, palette));
        dependencies.push_back(path);
    }

    void addFolder(const fs::path& folder)
    {
        std::vector<fs::path> images;
        std::error_code error;
        int seen = 0;
        dependencies.push_back(folder);
        fs::recursive_directory_iterator entry(
            folder, fs::directory_options::skip_permission_denied | fs::directory_options::follow_directory_symlink,
            error);
        for (; !error && entry != fs::end(entry) && ++seen <= mostFolderEntries; entry.increment(error)) {
            std::error_code ignored;
            if (entry.depth() >= deepestFolder || entry->path().filename().native().starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (entry->is_directory(ignored)) {
                dependencies.push_back(entry->path());
            } else if (isImageFile(entry->path())) {
                images.push_back(entry->path());
            }
        }
        if (error || seen > mostFolderEntries) {
            warnings.push_back(
                {folder.string(), 0,
                 "was read only in part: " +
                     (error ? error.message() : "it has over " + std::to_string(mostFolderEntries) + " files")});
        }
        std::ranges::sort(images);
        for (const fs::path& image : images) {
            addFile(image, {});
            const std::string written = image.lexically_relative(folder).replace_extension().generic_string();
            for (const std::unique_ptr<CachedTexture>& texture : files.back()->textures) {
                add(QByteArray::fromPercentEncoding(written.c_str()).toStdString(), folder, *texture, {image});
                places.try_emplace(lowerCase(written), Place{{written, folder}, texture.get(), {image}});
            }
        }
    }

    void addSource(const fs::path& source, const Map& map)
    {
        const auto first = static_cast<std::ptrdiff_t>(entries.size());
        if (std::error_code ignored; fs::is_directory(source, ignored)) {
            addFolder(source);
        } else if (!isPalette(source)) {
            const bool isWad = equalIgnoringCase(source.extension().native(), ".wad");
            const fs::path palette = isWad ? paletteFor(source, map) : fs::path();
            addFile(source, palette);
            if (!palette.empty()) {
                dependencies.push_back(palette);
            }
            for (const std::unique_ptr<CachedTexture>& texture : files.back()->textures) {
                add(texture->name(), source, *texture,
                    palette.empty() ? std::vector{source} : std::vector{source, palette});
            }
        }
        std::ranges::sort(entries.begin() + first, entries.end(), {},
                          [](const Entry& each) { return lowerCase(each.name); });
    }

    const Place* find(std::string_view name) const
    {
        std::string key = lowerCase(name);
        auto found = places.find(key);
        // Doom 3 names the folder that Quake 3 leaves out, and a file's name has "#" for Quake's "*".
        if (found == places.end() && key.starts_with("textures/")) {
            found = places.find(key.substr(key.find('/') + 1));
        } else if (found == places.end() && key.starts_with('*')) {
            found = places.find(key.replace(0, 1, "#"));
        }
        return found == places.end() ? nullptr : &found->second;
    }

    std::vector<Entry> entries;
    std::unordered_map<std::string, Place> places;
    std::vector<std::shared_ptr<const CachedTextureFile>> files;
    std::vector<fs::path> dependencies;
    std::vector<Problem> warnings;
};

MaterialLibrary::MaterialLibrary() : MaterialLibrary(Map()) {}

MaterialLibrary::MaterialLibrary(const Map& map) : m_shelves(std::make_shared<Shelves>())
{
    for (const fs::path& source : textureSourcesOf(map)) {
        m_shelves->addSource(source, map);
    }
    for (const std::unique_ptr<CachedTexture>& texture : builtInTextures()) {
        m_shelves->add(texture->name(), {}, *texture);
    }
}

const std::vector<MaterialLibrary::Entry>& MaterialLibrary::entries() const
{
    return m_shelves->entries;
}

const MaterialLibrary::Entry* MaterialLibrary::find(std::string_view name) const
{
    const Shelves::Place* const place = m_shelves->find(name);
    return place != nullptr ? &place->entry : nullptr;
}

std::vector<fs::path> MaterialLibrary::filesOf(std::string_view name) const
{
    const Shelves::Place* const place = m_shelves->find(name);
    return place != nullptr ? place->files : std::vector<fs::path>();
}

bool MaterialLibrary::has(std::string_view name) const
{
    return name.empty() || !image(name).isNull();
}

QImage MaterialLibrary::image(std::string_view name) const
{
    const Shelves::Place* const place = m_shelves->find(name);
    return place != nullptr ? place->texture->image() : QImage();
}

QImage MaterialLibrary::picture(std::string_view name) const
{
    const QImage found = name.empty() ? builtInImage(name) : image(name);
    return found.isNull() ? placeholderImage(name) : found;
}

Vec2 MaterialLibrary::sizeOf(std::string_view name) const
{
    const QImage found = image(name);
    return found.isNull() ? Vec2{builtInSide} : Vec2{found.width(), found.height()};
}

std::vector<Problem> MaterialLibrary::warnings() const
{
    std::vector<Problem> all = m_shelves->warnings;
    for (const std::shared_ptr<const CachedTextureFile>& file : m_shelves->files) {
        all.insert(all.end(), file->warnings.begin(), file->warnings.end());
        for (const std::unique_ptr<CachedTexture>& texture : file->textures) {
            if (const std::optional<Problem> fault = texture->isVariant() ? std::nullopt : texture->fault()) {
                all.push_back(*fault);
            }
        }
    }
    return all;
}

std::vector<fs::path> MaterialLibrary::dependencies() const
{
    return m_shelves->dependencies;
}

} // namespace brushwalk
