#include "ui/survey/ProgressionView.h"

#include "editor/tools/SurveyMarks.h"
#include "runtime/base/Text.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Theme.h"

#include <QApplication>
#include <QGraphicsPathItem>
#include <QWheelEvent>

namespace brushwalk {
namespace {

QPointF scenePoint(const Vec2& point)
{
    return {point.x, point.y};
}

QPainterPath outlineOf(const Diagram::Box& box)
{
    QPainterPath path;
    path.addRoundedRect({scenePoint(box.corner), scenePoint(box.corner + box.size)}, 5, 5);
    return path;
}

} // namespace

ProgressionView::ProgressionView(Workspace& workspace) : m_runner(workspace.session.survey)
{
    setObjectName("progressionView");
    setScene(m_scene);
    setFrameShape(NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    setDragMode(ScrollHandDrag);
    setFocusPolicy(Qt::NoFocus);
    setViewportUpdateMode(FullViewportUpdate);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(&m_runner, &SurveyRunner::resultChanged, this, &ProgressionView::display);
    connect(&m_runner, &SurveyRunner::statusChanged, viewport(), qOverload<>(&QWidget::update));
}

void ProgressionView::addLines(QGraphicsItem* holder, const Diagram::Box& box, const QColor& ink, bool isArea)
{
    QFont letters = font();
    letters.setPixelSize(11);
    for (double y = box.corner.y + (isArea ? 6 : 1); const std::string& line : box.lines) {
        letters.setBold(isArea && &line == box.lines.data());
        auto* text = new QGraphicsSimpleTextItem(
            QFontMetrics(letters).elidedText(QString::fromStdString(line), Qt::ElideRight,
                                             static_cast<int>(box.size.x) + (isArea ? -6 : 16)),
            holder);
        text->setFont(letters);
        text->setBrush(ink);
        text->setPos(box.corner.x + (box.size.x - text->boundingRect().width()) / 2, y);
        y += Diagram::lineHeight;
    }
}

void ProgressionView::display()
{
    m_scene->clear();
    m_targets.clear();
    const Progression progression = m_runner.survey() != nullptr ? m_runner.survey()->progression : Progression();
    const Diagram diagram = diagramOf(progression);
    const QColor fault = palette().color(faultRole);
    const auto aim = [this](QGraphicsItem* item, const Vec3& position, Id gate, const std::string& tip) {
        item->setData(0, static_cast<int>(m_targets.size()));
        item->setToolTip(plainToolTip(QString::fromStdString(tip)));
        item->setCursor(Qt::PointingHandCursor);
        m_targets.emplace_back(position, gate);
    };
    for (std::size_t index = 0; const auto& [curve, heads, label] : diagram.arrows) {
        const Progression::Passage& passage = progression.passages[index++];
        const QColor ink = passage.isSoftlock
                               ? fault
                               : palette().color(passage.gate != noId ? QPalette::Text : QPalette::PlaceholderText);
        const std::string tip = joined(passage.label, ", ") + (passage.isSoftlock ? ": it can lead to a softlock" : "");
        QPainterPath path(scenePoint(curve[0]));
        path.cubicTo(scenePoint(curve[1]), scenePoint(curve[2]), scenePoint(curve[3]));
        QPen pen(ink, passage.isSoftlock ? 2.2 : 1.4, passage.gate != noId ? Qt::SolidLine : Qt::DashLine);
        m_scene->addPath(path, pen);
        QPainterPathStroker reach;
        reach.setWidth(10);
        aim(m_scene->addPath(reach.createStroke(path), Qt::NoPen), passage.position, passage.gate, tip);
        for (const std::array<Vec2, 3>& head : heads) {
            m_scene->addPolygon(QPolygonF({scenePoint(head[0]), scenePoint(head[1]), scenePoint(head[2])}), Qt::NoPen,
                                ink);
        }
        QGraphicsItem* const plate = m_scene->addPath(outlineOf(label), Qt::NoPen, palette().base());
        plate->setZValue(1);
        aim(plate, passage.position, passage.gate, tip);
        addLines(plate, label, ink, false);
    }
    for (std::size_t index = 0; const Diagram::Box& box : diagram.boxes) {
        const Progression::Area& area = progression.areas[index++];
        QGraphicsItem* const item = m_scene->addPath(
            outlineOf(box), QPen(area.isDeadEnd ? fault : toQColor(colorOfStage(area.stage)), 2), palette().window());
        aim(item, area.position, noId,
            tr("Stage %1").arg(area.stage + 1).toStdString() +
                (area.holds.empty() ? "" : ": " + joined(area.holds, ", ")));
        addLines(item, box, area.isDeadEnd ? fault : palette().color(QPalette::Text), true);
    }
    m_scene->setSceneRect({{}, scenePoint(diagram.size + 1.0)});
    fitWidth();
    if (!diagram.boxes.empty() && diagram.size != std::exchange(m_size, diagram.size)) {
        centerOn(scenePoint(diagram.boxes.front().corner + diagram.boxes.front().size / 2.0));
    }
}

void ProgressionView::fitWidth()
{
    constexpr double leastLegible = 0.75;
    const double scale = m_zoom * std::clamp((viewport()->width() - 2) / std::max(m_scene->width(), 1.0), leastLegible,
                                             std::max(1.0, fontMetrics().height() / 15.0));
    setTransform(QTransform::fromScale(scale, scale));
}

void ProgressionView::drawForeground(QPainter* painter, const QRectF& /*exposed*/)
{
    painter->resetTransform();
    if (m_targets.empty()) {
        painter->setPen(palette().color(QPalette::PlaceholderText));
        painter->drawText(
            viewport()->rect().marginsRemoved({12, 12, 12, 12}), Qt::AlignCenter | Qt::TextWordWrap,
            tr("Press F10 to survey the level. Its areas, and the gates and drops between them, are drawn here."));
    } else if (m_runner.isOutdated()) {
        QColor veil = palette().color(QPalette::Base);
        veil.setAlpha(130);
        painter->fillRect(viewport()->rect(), veil);
    }
}

void ProgressionView::mousePressEvent(QMouseEvent* event)
{
    m_pressed = event->pos();
    QGraphicsView::mousePressEvent(event);
}

void ProgressionView::mouseReleaseEvent(QMouseEvent* event)
{
    QGraphicsView::mouseReleaseEvent(event);
    if ((event->pos() - m_pressed).manhattanLength() >= QApplication::startDragDistance()) {
        return;
    }
    for (const QGraphicsItem* item : items(event->pos())) {
        if (item->data(0).isValid()) {
            const auto [position, gate] = m_targets[item->data(0).toInt()];
            emit chosen(position, gate);
            return;
        }
    }
}

void ProgressionView::wheelEvent(QWheelEvent* event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        QGraphicsView::wheelEvent(event);
        return;
    }
    m_zoom = std::clamp(m_zoom * std::pow(1.2, event->angleDelta().y() / 120.0), 0.2, 3.0);
    fitWidth();
}

void ProgressionView::resizeEvent(QResizeEvent* event)
{
    QGraphicsView::resizeEvent(event);
    fitWidth();
}

void ProgressionView::changeEvent(QEvent* event)
{
    QGraphicsView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        display();
    }
}

} // namespace brushwalk
