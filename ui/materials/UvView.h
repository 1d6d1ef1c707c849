#pragma once

#include "editor/tools/UvDrag.h"
#include "ui/workspace/Workspace.h"

#include <QWidget>

namespace brushwalk {

/// The UV editor: one face's outline over its image, to be slid, scaled and turned there.
class UvView : public QWidget {
    Q_OBJECT

public:
    explicit UvView(Workspace& workspace);

    /// The face must have a material.
    void display(const FaceRef& face);
    /// Snaps to so many equal parts of the image each way or, for 0, to its trims.
    void setParts(int parts);

    QPointF pixelOf(const Vec2& texel) const;
    /// The knob that turns the outline.
    QPointF knob() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// Empty once the face is no longer the selected one.
    std::optional<UvOutline> outline() const;
    Vec2 texelAt(const QPointF& pixel) const;
    QPointF handleAt(const UvOutline& shown, const glm::ivec2& side) const;
    UvDrag::Grip gripAt(const QPointF& pixel) const;
    void loadImage();
    void frame();
    void paintGuides(QPainter& painter) const;

    Workspace& m_workspace;
    std::optional<FaceRef> m_face;
    /// The material that the image and the guides are of.
    std::optional<std::string> m_material;
    QImage m_image;
    UvGuides m_guides;
    int m_parts = 0;
    /// The texel in the middle of the view, and the pixels to a texel.
    Vec2 m_center{0};
    double m_zoom = 1;
    /// Where the left button went down, until it comes up or the drag is cancelled.
    std::optional<QPointF> m_pressed;
    std::optional<UvDrag> m_drag;
    QPointF m_mouse;
};

} // namespace brushwalk
