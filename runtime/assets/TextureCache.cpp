#include "runtime/assets/TextureCache.h"

#include "runtime/assets/Wal.h"
#include "runtime/base/Paths.h"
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

TextureFile contentsOf(const GameFile& file, const std::string& palette)
{
    if (std::error_code ignored; !fs::is_regular_file(file.holder, ignored)) {
        throw ReadFailure(0, "cannot be found");
    }
    if (isImageFile(file.path())) {
        const auto decode = [file, palette] {
            const std::string bytes = valueOrThrow(file.read());
            return hasExtension(file.path(), ".wal") ? decodeWal(bytes, palette)
                                                     : decodeImage(bytes, hasExtension(file.path(), ".tga"));
        };
        return {.textures = {{file.path().stem().string(), decode}}};
    }
    std::string bytes = valueOrThrow(file.read());
    return hasExtension(file.path(), ".txl") ? readTxl(std::move(bytes)) : readWad(std::move(bytes), palette);
}

std::shared_ptr<const CachedTextureFile> load(const GameFile& source, const std::string& palette)
{
    const fs::path path = source.path();
    auto cached = std::make_shared<CachedTextureFile>();
    Result<TextureFile> file = readingFile(path.string(), [&] { return contentsOf(source, palette); });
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

CachedTexture::CachedTexture(TextureFile::Texture texture, std::string file)
    : m_texture(std::move(texture)), m_file(std::move(file))
{
    static std::atomic<qint64> lastKey = 0;
    m_key = ++lastKey;
}

void CachedTexture::note(const Result<QImage>& decoded) const
{
    m_info = decoded ? Result<ImageInfo>(ImageInfo::of(*decoded)) : std::unexpected(decoded.error());
    m_isRead = true;
}

QImage CachedTexture::image() const
{
    Result<QImage> decoded = decode();
    std::call_once(m_reading, [&] { note(decoded); });
    return std::move(decoded).value_or(QImage());
}

std::optional<ImageInfo> CachedTexture::info() const
{
    std::call_once(m_reading, [this] { note(decode()); });
    return m_info ? std::optional(*m_info) : std::nullopt;
}

std::optional<Problem> CachedTexture::fault() const
{
    if (!m_isRead || m_info) {
        return std::nullopt;
    }
    return Problem{m_file, 0, "the texture " + inQuotes(name()) + " " + m_info.error().what + ", and is skipped"};
}

std::string stampOf(const fs::path& path)
{
    std::error_code ignored;
    return path.string() + '\0' + std::to_string(fs::last_write_time(path, ignored).time_since_epoch().count()) + ' ' +
           std::to_string(fs::file_size(path, ignored));
}

std::shared_ptr<const CachedTextureFile> textureFileAt(const GameFile& file, const std::string& palette)
{
    static std::mutex mutex;
    static std::map<fs::path, std::pair<std::string, std::weak_ptr<const CachedTextureFile>>> known;
    const std::string stamp = stampOf(file.holder) + ' ' + palette;
    const std::scoped_lock lock(mutex);
    auto& [heldStamp, held] = known[file.path()];
    std::shared_ptr<const CachedTextureFile> cached = heldStamp == stamp ? held.lock() : nullptr;
    if (!cached) {
        cached = load(file, palette);
        heldStamp = stamp;
        held = cached;
    }
    return cached;
}

} // namespace brushwalk
