#include "runtime/render/TexturePages.h"

#include <QCoreApplication>
#include <QTimer>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QParameter>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace brushwalk {
namespace {

/// What one frame allocates and copies, unless a single layer or page takes more.
constexpr qint64 mostBytesInFrame = 16 << 20;
/// Decoding goes on until this much waits to be uploaded.
constexpr qint64 mostBytesAhead = 32 << 20;
/// Long enough for the small image that an edit has brought, so that its face is never drawn without it.
constexpr std::chrono::milliseconds longestWaitInFrame(4);

} // namespace

TexturePages::TexturePages(Qt3DCore::QNode* parent) : m_parent(parent), m_grey(makeArrayTexture({1, 1}, 1, parent))
{
    repaintLayer(*m_grey, 0, {QByteArray("\x90\x90\x90\xFF")});
    m_decoder.setMaxThreadCount(1);
}

TexturePages::~TexturePages()
{
    m_decoder.clear();
    trimHeapSoon();
}

void TexturePages::follow(const MaterialSlots& places)
{
    if (const int revision = places.revision(); std::exchange(m_revision, revision) == revision) {
        return;
    }
    std::vector<MaterialSlots::Page> pages = places.pages();
    m_library = places.library();
    m_pages.resize(pages.size());
    for (int index = 0; index < std::ssize(pages); ++index) {
        Page& page = m_pages[index];
        std::vector<MaterialSlots::Layer>& layers = pages[index].layers;
        if (page.parameter == nullptr) {
            page.parameter = new Qt3DRender::QParameter("images", m_grey, m_parent);
            page.size = pages[index].size;
        }
        page.capacity = pages[index].capacity;
        if (page.capacity == 0 && page.texture != nullptr) {
            page.parameter->setValue(QVariant::fromValue(m_grey));
            delete std::exchange(page.texture, nullptr);
        }
        page.revisions.resize(layers.size());
        for (int layer = 0; layer < std::ssize(layers); ++layer) {
            if (std::exchange(page.revisions[layer], layers[layer].revision) != layers[layer].revision) {
                m_waiting.push_back({index, layer, std::move(layers[layer])});
                ++page.unfinishedUploads;
            }
        }
    }
    decodeAhead();
}

void TexturePages::decodeAhead()
{
    qint64 ahead = 0;
    for (const Upload& next : m_decoding) {
        ahead += m_pages[next.page].layerBytes();
    }
    for (; !m_waiting.empty() && ahead < mostBytesAhead; m_waiting.pop_front()) {
        Upload& next = m_decoding.emplace_back(std::move(m_waiting.front()));
        const auto decode = std::make_shared<std::packaged_task<Mipmaps()>>([library = *m_library, source = next.source,
                                                                             size = m_pages[next.page].size] {
            return mipmapsOf(
                MaterialSlots::fitted(source.image.isNull() ? library.picture(source.material) : source.image, size));
        });
        next.mipmaps = decode->get_future();
        m_decoder.start([decode] { (*decode)(); });
        ahead += m_pages[next.page].layerBytes();
    }
}

void TexturePages::upload()
{
    const auto deadline = std::chrono::steady_clock::now() + longestWaitInFrame;
    for (qint64 bytes = 0; bytes < mostBytesInFrame && !m_decoding.empty() &&
                           m_decoding.front().mipmaps.wait_until(deadline) == std::future_status::ready;
         m_decoding.pop_front()) {
        Upload& next = m_decoding.front();
        Page& page = m_pages[next.page];
        if (page.capacity == 0) {
            continue;
        }
        if (page.texture == nullptr) {
            page.texture = makeArrayTexture(page.size, page.capacity, page.parameter);
            bytes += page.layerBytes() * page.capacity;
        }
        repaintLayer(*page.texture, next.layer, next.mipmaps.get());
        bytes += page.layerBytes();
        if (--page.unfinishedUploads == 0) {
            page.parameter->setValue(QVariant::fromValue(page.texture));
        }
    }
    decodeAhead();
}

void TexturePages::clear()
{
    trimHeapSoon();
    m_decoder.clear();
    m_waiting.clear();
    m_decoding.clear();
    m_library.reset();
    for (const Page& page : std::exchange(m_pages, {})) {
        delete page.parameter;
    }
}

void TexturePages::trimHeapSoon() const
{
#ifdef __GLIBC__
    qint64 bytes = 0;
    for (const Page& page : m_pages) {
        bytes += page.layerBytes() * page.capacity;
    }
    if (bytes > mostBytesAhead) {
        QTimer::singleShot(std::chrono::seconds(1), QCoreApplication::instance(),
                           [] { QThreadPool::globalInstance()->start([] { malloc_trim(0); }); });
    }
#endif
}

} // namespace brushwalk
