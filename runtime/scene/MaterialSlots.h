#pragma once

#include "runtime/assets/MaterialLibrary.h"

#include <mutex>

namespace brushwalk {

/// Gives each image that is drawn a layer of a page, so that faces of many materials share one draw call. Small images
/// are stretched or repeated to fill the layers of a common page; a large one is a page of its own. It holds no pixels
/// of materials. Threads may share it.
class MaterialSlots {
public:
    struct Slot {
        int page = 0;
        int layer = 0;
        /// The image's size in texels.
        Vec2 size{1};
        /// How often the image stands in its layer, each way.
        Vec2 repeats{1};
        bool hasHoles = false;

        bool operator==(const Slot&) const = default;
    };
    struct Layer {
        /// Above 0; it changes whenever the layer is to show another image.
        int revision = 0;
        std::string material;
        /// A model's, in place of a material.
        QImage image;
    };
    struct Page {
        QSize size;
        /// The layers that it has room for. It never grows, since a larger texture would need every image again. 0 for
        /// a page that is no longer used.
        int capacity = 0;
        std::vector<Layer> layers;
    };

    /// True if some slot has changed, so that meshes must be built again.
    bool setLibrary(const MaterialLibrary& library);
    MaterialLibrary library() const;
    void clear();
    /// Sizes the next pages for these materials. False if the slot of any needs its image to be decoded first.
    bool expect(std::span<const std::string> materials);

    /// A missing material gets its placeholder, and none at all a white grid. No other call waits while it decodes.
    Slot slotOf(const std::string& material);
    /// For a model's image; a null one gets plain white.
    Slot slotOf(const QImage& image);

    /// Rises whenever `pages` would give something else.
    int revision() const;
    std::vector<Page> pages() const;

    /// The image as its layer holds it.
    static QImage fitted(const QImage& image, const QSize& pageSize);

private:
    struct Named {
        Slot slot;
        /// The library's.
        qint64 imageKey = 0;
    };

    Slot place(Layer layer, const ImageInfo& info);
    /// Gives the slot's layer another image.
    Slot fill(const Slot& slot, Layer layer, const ImageInfo& info);
    void vacate(const Slot& slot);

    mutable std::mutex m_mutex;
    MaterialLibrary m_library;
    std::unordered_map<std::string, Named> m_byName;
    std::unordered_map<qint64, Slot> m_byImage;
    std::vector<Page> m_pages;
    std::optional<int> m_commonPage;
    /// Layers of common pages that no material has any longer.
    std::vector<Slot> m_vacant;
    /// How many more materials are likely to be asked for.
    int m_expected = 0;
    int m_revision = 0;
};

} // namespace brushwalk
