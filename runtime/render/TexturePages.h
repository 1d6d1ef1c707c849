#pragma once

#include "runtime/render/Textures.h"
#include "runtime/scene/MaterialSlots.h"

#include <QThreadPool>

#include <deque>
#include <future>

namespace Qt3DRender {
class QParameter;
} // namespace Qt3DRender

namespace brushwalk {

/// Streams the pages of `MaterialSlots` into array textures. Another thread decodes the images and makes their mipmaps,
/// a little ahead of the frames that upload them. A page is grey until it has been filled once.
class TexturePages {
public:
    explicit TexturePages(Qt3DCore::QNode* parent);
    ~TexturePages();

    /// Takes note of the layers that are new or changed.
    void follow(const MaterialSlots& places);
    /// Hands a frame's share of the decoded layers to Qt3D. Call it before each frame.
    void upload();
    bool isComplete() const { return m_waiting.empty() && m_decoding.empty(); }
    void clear();
    /// The uniform `images` for a page that has been followed.
    Qt3DRender::QParameter* parameterOf(int page) const { return m_pages.at(page).parameter; }

private:
    struct Page {
        Qt3DRender::QParameter* parameter = nullptr;
        /// Null until its first layer is uploaded.
        Qt3DRender::QAbstractTexture* texture = nullptr;
        QSize size;
        int capacity = 0;
        /// Of its layers, as they were last asked for.
        std::vector<int> revisions;
        int unfinishedUploads = 0;

        /// Of one layer with its mipmaps.
        qint64 layerBytes() const { return qint64{16} * size.width() * size.height() / 3; }
    };
    struct Upload {
        int page = 0;
        int layer = 0;
        MaterialSlots::Layer source;
        std::future<Mipmaps> mipmaps;
    };

    void decodeAhead();
    /// Gives the memory of large textures back to the system, once Qt3D has freed them.
    void trimHeapSoon() const;

    Qt3DCore::QNode* m_parent;
    Qt3DRender::QAbstractTexture* m_grey;
    std::optional<MaterialLibrary> m_library;
    std::vector<Page> m_pages;
    int m_revision = 0;
    std::deque<Upload> m_waiting;
    std::deque<Upload> m_decoding;
    QThreadPool m_decoder;
};

} // namespace brushwalk
