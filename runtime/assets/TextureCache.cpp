#include "runtime/assets/TextureCache.h"

#include "runtime/base/Text.h"

#include <map>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

template <typename Value>
Value valueOrThrow(Result<Value> result)
{
    if (!result) {
        throw ReadFailure(0, result.error().what);
    }
    return std::move(*result);
}

TextureFile contentsOf(const fs::path& path, const fs::path& palette)
{
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
        throw ReadFailure(0, "cannot be found");
    }
    if (isImageFile(path)) {
        return {.textures = {{path.stem().string(), [path] { return valueOrThrow(loadImage(path)); }}}};
    }
    std::string bytes = valueOrThrow(readFile(path));
    return equalIgnoringCase(path.extension().native(), ".txl")
               ? readTxl(std::move(bytes))
               : readWad(std::move(bytes), palette.empty() ? "" : readFile(palette).value_or(""));
}

std::shared_ptr<const CachedTextureFile> load(const fs::path& path, const fs::path& palette)
{
    auto cached = std::make_shared<CachedTextureFile>();
    Result<TextureFile> file = readingFile(path.string(), [&] { return contentsOf(path, palette); });
    if (!file) {
        cached->warnings.push_back({path.string(), 0, file.error().what + "; its textures are missing"});
        return cached;
    }
    for (std::string& warning : file->warnings) {
        cached->warnings.push_back({path.string(), 0, std::move(warning)});
    }
    for (TextureFile::Texture& texture : file->textures) {
        cached->textures.push_back(std::make_unique<CachedTexture>(std::move(texture), path.string()));
    }
    return cached;
}

} // namespace

QImage CachedTexture::image() const
{
    const std::scoped_lock lock(m_mutex);
    if (!m_decoded) {
        m_decoded = readingFile(m_file, m_texture.decode);
    }
    return m_decoded->value_or(QImage());
}

std::optional<Problem> CachedTexture::fault() const
{
    const std::scoped_lock lock(m_mutex);
    if (!m_decoded || m_decoded->has_value()) {
        return std::nullopt;
    }
    return Problem{m_file, 0, "the texture " + inQuotes(name()) + " " + m_decoded->error().what + ", and is skipped"};
}

std::string stampOf(const fs::path& path)
{
    std::error_code ignored;
    return path.string() + '\0' + std::to_string(fs::last_write_time(path, ignored).time_since_epoch().count()) + ' ' +
           std::to_string(fs::file_size(path, ignored));
}

std::shared_ptr<const CachedTextureFile> textureFileAt(const fs::path& path, const fs::path& palette)
{
    static std::mutex mutex;
    static std::map<fs::path, std::pair<std::string, std::weak_ptr<const CachedTextureFile>>> known;
    const std::string stamp = stampOf(path) + (palette.empty() ? "" : stampOf(palette));
    const std::scoped_lock lock(mutex);
    auto& [heldStamp, held] = known[path];
    std::shared_ptr<const CachedTextureFile> file = heldStamp == stamp ? held.lock() : nullptr;
    if (!file) {
        file = load(path, palette);
        heldStamp = stamp;
        held = file;
    }
    return file;
}

} // namespace brushwalk
