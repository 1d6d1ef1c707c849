#pragma once

#include "runtime/assets/GameFiles.h"
#include "runtime/assets/TextureFile.h"

#include <mutex>

namespace brushwalk {

/// A texture that is decoded once, by whichever thread first asks.
class CachedTexture {
public:
    CachedTexture(TextureFile::Texture texture, std::string file)
        : m_texture(std::move(texture)), m_file(std::move(file))
    {
    }

    const std::string& name() const { return m_texture.name; }
    bool isVariant() const { return m_texture.isVariant; }
    /// Null when it is damaged.
    QImage image() const;
    /// Empty until it has been found to be damaged.
    std::optional<Problem> fault() const;

private:
    TextureFile::Texture m_texture;
    std::string m_file;
    mutable std::mutex m_mutex;
    mutable std::optional<Result<QImage>> m_decoded;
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
