#pragma once

#include "ui/views/FlatBackdrop.h"
#include "ui/views/ViewInput.h"

#include <QWidget>

namespace brushwalk {

/// A 2D view down one axis.
class FlatView : public QWidget {
    Q_OBJECT

public:
    FlatView(Workspace& workspace, int axis, QString title);

    Viewpoint viewpoint() const;
    /// False while a large map is still being painted.
    bool isComplete() const { return m_isComplete; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void frame(const Bounds& bounds);
    void repaintMap();
    void repaintRegion(const Bounds& region);

    Workspace& m_workspace;
    int m_axis;
    QString m_title;
    ViewInput m_input;
    Vec3 m_center{0};
    /// Pixels to a unit.
    double m_scale = 0.25;
    /// What the view keeps fitted to its size, until the user takes over.
    std::optional<Bounds> m_framed;
    QPointF m_lastMouse;
    FlatBackdrop m_backdrop{m_workspace};
    bool m_isComplete = false;
};

} // namespace brushwalk
