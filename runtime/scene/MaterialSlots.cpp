#include "runtime/scene/MaterialSlots.h"

#include "runtime/base/Text.h"

#include <QDeadlineTimer>

#include <cstring>

namespace brushwalk {
namespace {

constexpr int commonSide = 256;
/// A software renderer clears all of a new page on the window's thread, and this many layers take 45 MB.
constexpr int mostLayers = 128;
constexpr int fewestLayers = 16;
/// For the materials that the next edits bring.
constexpr int spareLayers = 8;
constexpr int largestPageSide = 2048;
constexpr int mostDecodingMilliseconds = 40;

bool isCommon(const QSize& size)
{
    return std::max(size.width(), size.height()) <= commonSide;
}

QSize pageSizeFor(const QSize& size)
{
    return isCommon(size) ? QSize(commonSide, commonSide) : size.boundedTo({largestPageSide, largestPageSide});
}

/// A strip that was stretched to a square would be blurred along its length, by the mipmaps that its width calls for.
QSize repeatsOf(const QSize& size)
{
    const auto times = [&](int side, int other) {
        return isCommon(size) ? static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(other / side, 1)))) : 1;
    };
    return {times(size.width(), size.height()), times(size.height(), size.width())};
}

} // namespace

bool MaterialSlots::setLibrary(const MaterialLibrary& library)
{
    const std::scoped_lock lock(m_mutex);
    m_library = library;
    const QDeadlineTimer patience(mostDecodingMilliseconds);
    std::vector<std::string> forgotten;
    bool outdates = false;
    for (auto& [name, named] : m_byName) {
        const qint64 key = library.keyOf(name);
        if (std::exchange(named.imageKey, key) == key) {
            continue;
        }
        // Whoever builds the meshes again decodes the rest.
        if (patience.hasExpired() && !library.isRead(name)) {
            vacate(named.slot);
            forgotten.push_back(name);
            continue;
        }
        const ImageInfo info = library.infoOf(name);
        const Slot before = named.slot;
        if (pageSizeFor(info.size) == m_pages[before.page].size) {
            named.slot = fill(before, {.material = name}, info);
        } else {
            vacate(before);
            named.slot = place({.material = name}, info);
        }
        outdates |= named.slot != before;
    }
    for (const std::string& name : forgotten) {
        m_byName.erase(name);
    }
    return outdates || !forgotten.empty();
}

MaterialLibrary MaterialSlots::library() const
{
    const std::scoped_lock lock(m_mutex);
    return m_library;
}

void MaterialSlots::clear()
{
    const std::scoped_lock lock(m_mutex);
    m_byName.clear();
    m_byImage.clear();
    m_pages.clear();
    m_commonPage.reset();
    m_vacant.clear();
    ++m_revision;
}

bool MaterialSlots::expect(std::span<const std::string> materials)
{
    const std::scoped_lock lock(m_mutex);
    m_expected = static_cast<int>(std::ranges::count_if(
        materials, [this](const std::string& name) { return !m_byName.contains(lowerCase(name)); }));
    return std::ranges::all_of(materials, [this](const std::string& name) { return m_library.isRead(name); });
}

MaterialSlots::Slot MaterialSlots::slotOf(const std::string& material)
{
    const std::string name = lowerCase(material);
    std::unique_lock lock(m_mutex);
    // The library may be replaced meanwhile.
    while (!m_byName.contains(name) && !m_library.isRead(name)) {
        const MaterialLibrary library = m_library;
        lock.unlock();
        library.infoOf(name);
        lock.lock();
    }
    const auto [held, isNew] = m_byName.try_emplace(name);
    if (isNew) {
        held->second = {place({.material = material}, m_library.infoOf(name)), m_library.keyOf(name)};
        m_expected = std::max(m_expected - 1, 0);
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
        const QImage& shown = image.isNull() ? white : image;
        held->second = place({.image = shown}, ImageInfo::of(shown));
    }
    return held->second;
}

MaterialSlots::Slot MaterialSlots::place(Layer layer, const ImageInfo& info)
{
    Slot slot{static_cast<int>(m_pages.size())};
    if (!isCommon(info.size)) {
        m_pages.push_back({pageSizeFor(info.size), 1});
    } else if (!m_vacant.empty()) {
        slot = m_vacant.back();
        m_vacant.pop_back();
        return fill(slot, std::move(layer), info);
    } else if (m_commonPage && std::ssize(m_pages[*m_commonPage].layers) < m_pages[*m_commonPage].capacity) {
        slot.page = *m_commonPage;
    } else {
        // Growing with what is there keeps the pages few, and with them the draw calls.
        const int wanted = std::max(m_expected + spareLayers, static_cast<int>(m_byName.size() + m_byImage.size()) / 2);
        m_pages.push_back({pageSizeFor(info.size), std::clamp(wanted, fewestLayers, mostLayers)});
        m_commonPage = slot.page;
    }
    slot.layer = static_cast<int>(m_pages[slot.page].layers.size());
    m_pages[slot.page].layers.emplace_back();
    return fill(slot, std::move(layer), info);
}

MaterialSlots::Slot MaterialSlots::fill(const Slot& slot, Layer layer, const ImageInfo& info)
{
    layer.revision = ++m_revision;
    m_pages[slot.page].layers[slot.layer] = std::move(layer);
    const QSize repeats = repeatsOf(info.size);
    return {slot.page,
            slot.layer,
            {info.size.width(), info.size.height()},
            {repeats.width(), repeats.height()},
            info.hasHoles};
}

void MaterialSlots::vacate(const Slot& slot)
{
    if (isCommon(m_pages[slot.page].size)) {
        m_vacant.push_back(slot);
    } else {
        m_pages[slot.page] = {};
        ++m_revision;
    }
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
    if (image.size() == pageSize) {
        return image.convertToFormat(QImage::Format_RGBA8888);
    }
    const QSize repeats = repeatsOf(image.size());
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
