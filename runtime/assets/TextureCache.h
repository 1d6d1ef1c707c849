#pragma once

#include "runtime/assets/GameFiles.h"
#include "runtime/assets/ImageInfo.h"
#include "runtime/assets/TextureFile.h"

#include <atomic>
#include <mutex>

namespace brushwalk {

/// A texture whose pixels are decoded each time that they are asked for, and never kept. Threads may share it.
class CachedTexture {
public:
    CachedTexture(TextureFile::Texture texture, std::string file);

    const std::string& name() const { return m_texture.name; }
    bool isVariant() const { return m_texture.isVariant; }
    /// Above 0, and no other texture has had it.
    qint64 key() const { return m_key; }
    /// Null when it is damaged.
    QImage image() const;
    /// Empty when it is damaged. Unless `isRead`, it decodes the image.
    std::optional<ImageInfo> info() const;
    bool isRead() const { return m_isRead; }
    /// Empty until it has been found to be damaged.
    std::optional<Problem> fault() const;

private:
    Result<QImage> decode() const { return readingFile(m_file, m_texture.decode); }
    void note(const Result<QImage>& decoded) const;

    TextureFile::Texture m_texture;
    std::string m_file;
    qint64 m_key;
    mutable std::once_flag m_reading;
    /// Once it is set, `m_info` does not change.
    mutable std::atomic<bool> m_isRead = false;
    mutable Result<ImageInfo> m_info;
};

struct CachedTextureFile {
    std::vector<std::unique_ptr<CachedTexture>> textures;
    std::vector<Problem> warnings;
};

/// A WAD, a TXL or an image. While anybody holds the result, and the file and the palette stay the same, asking again
/// reads nothing. `palette` is RGB triples, or empty.
std::shared_ptr<const CachedTextureFile> textureFileAt(const GameFile& file, const std::string& palette);

/// A stamp that changes whenever the file is written, removed or replaced.
std::string stampOf(const std::filesystem::path& path);

} // namespace brushwalk
