#pragma once

#include "editor/tools/Viewpoint.h"
#include "ui/views/DepthFade.h"
#include "ui/workspace/Workspace.h"

#include <QImage>

namespace brushwalk {

/// The grid and the map of a 2D view, which change far less often than what is drawn over them. A large map is painted
/// a slice at a time, and the picture before stands in for it meanwhile.
class FlatBackdrop {
public:
    explicit FlatBackdrop(const Workspace& workspace) : m_workspace(workspace) {}

    /// Drops the old picture, so that it no longer stands in for the new one.
    void forget();
    void outdate() { m_isOutdated = true; }
    void outdate(const QRect& area) { m_stale |= area; }

    const DepthFade& fade() const { return m_fade; }
    void setFade(const DepthFade& fade);

    /// Paints for a few milliseconds at most. False while there is more to do.
    bool advance(const Viewpoint& view, double devicePixelRatio);
    /// Draws the picture, moved and scaled if it was painted for another view.
    void show(QPaintDevice* device, const Viewpoint& view) const;

private:
    struct Picture {
        QImage image;
        Viewpoint view;
        std::vector<ObjectIndex::Entry> unpainted;
    };

    bool isFor(const Viewpoint& view, double devicePixelRatio) const;
    /// False, and does nothing, if that is too much work for one go.
    bool repaintStaleArea();
    void begin(const Viewpoint& view, double devicePixelRatio);
    void paintGround(Picture& picture, const QRect& area) const;

    const Workspace& m_workspace;
    DepthFade m_fade;
    Picture m_shown;
    std::optional<Picture> m_next;
    bool m_isOutdated = true;
    QRect m_stale;
};

} // namespace brushwalk
