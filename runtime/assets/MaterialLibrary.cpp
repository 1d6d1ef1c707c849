#include "runtime/assets/MaterialLibrary.h"

#include "runtime/assets/BuiltInImages.h"
#include "runtime/assets/MaterialIndex.h"

namespace brushwalk {

MaterialLibrary::MaterialLibrary() : MaterialLibrary(Map()) {}

MaterialLibrary::MaterialLibrary(const Map& map) : m_index(std::make_shared<const MaterialIndex>(indexMaterials(map)))
{
}

const std::vector<MaterialLibrary::Entry>& MaterialLibrary::entries() const
{
    return m_index->entries;
}

const MaterialLibrary::Entry* MaterialLibrary::find(std::string_view name) const
{
    const MaterialIndex::Place* const place = m_index->find(name);
    return place != nullptr ? &place->entry : nullptr;
}

std::vector<std::filesystem::path> MaterialLibrary::filesOf(std::string_view name) const
{
    const MaterialIndex::Place* const place = m_index->find(name);
    return place != nullptr ? place->files : std::vector<std::filesystem::path>();
}

bool MaterialLibrary::has(std::string_view name) const
{
    const MaterialIndex::Place* const place = m_index->find(name);
    return name.empty() || (place != nullptr && place->texture->info());
}

QImage MaterialLibrary::image(std::string_view name) const
{
    const MaterialIndex::Place* const place = m_index->find(name);
    return place != nullptr ? place->texture->image() : QImage();
}

QImage MaterialLibrary::picture(std::string_view name) const
{
    const QImage found = name.empty() ? builtInImage(name) : image(name);
    return found.isNull() ? placeholderImage(name) : found;
}

Vec2 MaterialLibrary::sizeOf(std::string_view name) const
{
    const QSize size = infoOf(name).size;
    return {size.width(), size.height()};
}

ImageInfo MaterialLibrary::infoOf(std::string_view name) const
{
    const MaterialIndex::Place* const place = m_index->find(name);
    return (place != nullptr ? place->texture->info() : std::nullopt).value_or(ImageInfo{{builtInSide, builtInSide}});
}

bool MaterialLibrary::isRead(std::string_view name) const
{
    const MaterialIndex::Place* const place = m_index->find(name);
    // A built-in image is made in no time.
    return place == nullptr || place->files.empty() || place->texture->isRead();
}

qint64 MaterialLibrary::keyOf(std::string_view name) const
{
    const MaterialIndex::Place* const place = m_index->find(name);
    return place != nullptr ? place->texture->key() : 0;
}

std::vector<Problem> MaterialLibrary::warnings() const
{
    std::vector<Problem> all = m_index->warnings;
    for (const std::shared_ptr<const CachedTextureFile>& file : m_index->files) {
        all.insert(all.end(), file->warnings.begin(), file->warnings.end());
        for (const std::unique_ptr<CachedTexture>& texture : file->textures) {
            if (const std::optional<Problem> fault = texture->isVariant() ? std::nullopt : texture->fault()) {
                all.push_back(*fault);
            }
        }
    }
    return all;
}

std::vector<std::filesystem::path> MaterialLibrary::dependencies() const
{
    return m_index->dependencies;
}

} // namespace brushwalk
