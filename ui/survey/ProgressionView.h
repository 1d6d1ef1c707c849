#pragma once

#include "editor/survey/report/Diagram.h"
#include "ui/workspace/Workspace.h"

#include <QGraphicsView>

namespace brushwalk {

/// The latest survey's areas, and the gates and drops between them. A click goes to one.
class ProgressionView : public QGraphicsView {
    Q_OBJECT

public:
    explicit ProgressionView(Workspace& workspace);

signals:
    /// `gate` is `noId` for an area or a drop.
    void chosen(const brushwalk::Vec3& position, brushwalk::Id gate);

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

private:
    void display();
    void addLines(QGraphicsItem* holder, const Diagram::Box& box, const QColor& ink, bool isArea);
    void fitWidth();

    const SurveyRunner& m_runner;
    QGraphicsScene* m_scene = new QGraphicsScene(this);
    /// What a click leads to, by the number that an item holds.
    std::vector<std::pair<Vec3, Id>> m_targets;
    /// Of the diagram. The view stays where it is for as long as that does.
    Vec2 m_size{0};
    QPoint m_pressed;
    /// The user's zoom, over that which fits the width.
    double m_zoom = 1;
};

} // namespace brushwalk
