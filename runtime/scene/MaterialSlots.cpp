#include "runtime/scene/MaterialSlots.h"

#include "runtime/base/Text.h"

#include <cstring>

namespace brushwalk {
namespace {

constexpr int commonSide = 256;
/// The least that OpenGL 3.3 promises, and all that a vertex's byte can name.
constexpr std::size_t mostLayers = 256;
constexpr int largestPageSide = 2048;

bool isCommon(const QImage& image)
{
    return std::max(image.width(), image.height()) <= commonSide;
}

/// A strip that was stretched to a square would be blurred along its length, by the mipmaps that its width calls for.
QSize repeatsOf(const QImage& image)
{
    const auto times = [&](int side, int other) {
        return isCommon(image) ? static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(other / side, 1)))) : 1;
    };
    return {times(image.width(), image.height()), times(image.height(), image.width())};
}

bool hasHoles(const QImage& image)
{
    for (qsizetype alpha = 3; alpha < image.sizeInBytes(); alpha += 4) {
        if (image.constBits()[alpha] < 128) {
            return true;
        }
    }
    return false;
}

MaterialSlots::Slot slotFor(const QImage& image, int page, int layer)
{
    const QSize repeats = repeatsOf(image);
    return {page, layer, {image.width(), image.height()}, {repeats.width(), repeats.height()}, hasHoles(image)};
}

} // namespace

bool MaterialSlots::setLibrary(const MaterialLibrary& library)
{
    const std::scoped_lock lock(m_mutex);
    m_library = library;
    bool outdates = false;
    for (auto& [name, named] : m_byName) {
        const qint64 key = library.image(name).cacheKey();
        if (std::exchange(named.imageKey, key) == key) {
            continue;
        }
        const QImage image = library.picture(name);
        QImage& held = m_pages[named.slot.page].layers[named.slot.layer];
        const Slot before = named.slot;
        if (image.size() == held.size() || (isCommon(image) && isCommon(held))) {
            held = image;
            named.slot = slotFor(image, before.page, before.layer);
            ++m_revision;
        } else {
            named.slot = place(image);
        }
        outdates |= named.slot != before;
    }
    return outdates;
}

void MaterialSlots::clear()
{
    const std::scoped_lock lock(m_mutex);
    m_byName.clear();
    m_byImage.clear();
    m_pages.clear();
    m_commonPage.reset();
    ++m_revision;
}

MaterialSlots::Slot MaterialSlots::slotOf(const std::string& material)
{
    const std::scoped_lock lock(m_mutex);
    const auto [held, isNew] = m_byName.try_emplace(lowerCase(material));
    if (isNew) {
        held->second = {place(m_library.picture(material)), m_library.image(material).cacheKey()};
    }
    return held->second.slot;
}

MaterialSlots::Slot MaterialSlots::slotOf(const QImage& image)
{
    const std::scoped_lock lock(m_mutex);
    const auto [held, isNew] = m_byImage.try_emplace(image.cacheKey());
    if (isNew) {
        QImage white(1, 1, QImage::Format_RGBA8888);
        white.fill(Qt::white);
        held->second = place(image.isNull() ? white : image);
    }
    return held->second;
}

MaterialSlots::Slot MaterialSlots::place(const QImage& image)
{
    auto page = static_cast<int>(m_pages.size());
    if (!isCommon(image)) {
        m_pages.push_back({image.size().boundedTo({largestPageSide, largestPageSide})});
    } else if (m_commonPage && m_pages[*m_commonPage].layers.size() < mostLayers) {
        page = *m_commonPage;
    } else {
        m_pages.push_back({{commonSide, commonSide}});
        m_commonPage = page;
    }
    m_pages[page].layers.push_back(image);
    ++m_revision;
    return slotFor(image, page, static_cast<int>(m_pages[page].layers.size()) - 1);
}

int MaterialSlots::revision() const
{
    const std::scoped_lock lock(m_mutex);
    return m_revision;
}

std::vector<MaterialSlots::Page> MaterialSlots::pages() const
{
    const std::scoped_lock lock(m_mutex);
    return m_pages;
}

QImage MaterialSlots::fitted(const QImage& image, const QSize& pageSize)
{
    const QSize repeats = repeatsOf(image);
    const QSize size(pageSize.width() / repeats.width(), pageSize.height() / repeats.height());
    const bool isWholeMultiple = size.width() % image.width() == 0 && size.height() % image.height() == 0;
    const QImage one =
        image.scaled(size, Qt::IgnoreAspectRatio, isWholeMultiple ? Qt::FastTransformation : Qt::SmoothTransformation)
            .convertToFormat(QImage::Format_RGBA8888);
    QImage layer(pageSize, QImage::Format_RGBA8888);
    for (int row = 0; row < pageSize.height(); ++row) {
        for (int copy = 0; copy < repeats.width(); ++copy) {
            std::memcpy(layer.scanLine(row) + copy * one.bytesPerLine(), one.constScanLine(row % size.height()),
                        one.bytesPerLine());
        }
    }
    return layer;
}

} // namespace brushwalk
