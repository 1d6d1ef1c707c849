#pragma once

#include "runtime/assets/MaterialLibrary.h"

#include <mutex>

namespace brushwalk {

/// Gives each image that is drawn a layer of a page, so that faces of many materials share one draw call. Small images
/// are stretched or repeated to fill the layers of a common page; a large one is a page of its own. Threads may share
/// it.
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
    struct Page {
        QSize size;
        /// The original images; `fitted` gives what is uploaded.
        std::vector<QImage> layers;
    };

    /// True if some slot has changed, so that meshes must be built again.
    bool setLibrary(const MaterialLibrary& library);
    void clear();

    /// A missing material gets its placeholder, and none at all a white grid.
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
        /// The cache key of the library's image; 0 while it is missing.
        qint64 imageKey = 0;
    };

    Slot place(const QImage& image);

    mutable std::mutex m_mutex;
    MaterialLibrary m_library;
    std::unordered_map<std::string, Named> m_byName;
    std::unordered_map<qint64, Slot> m_byImage;
    std::vector<Page> m_pages;
    std::optional<int> m_commonPage;
    int m_revision = 0;
};

} // namespace brushwalk
