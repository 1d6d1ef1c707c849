#pragma once

#include "ui/walktest/PlayMode.h"

#include <QWidget>

namespace brushwalk {

/// Speed and height over a play, with its impacts. Dragging scrubs, and the wheel zooms.
class TimelinePlot : public QWidget {
public:
    explicit TimelinePlot(PlayMode& play);

    double xOf(std::int64_t tick) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// The ticks that the width stands for.
    struct Span {
        double first = 0;
        double count = 1;

        bool operator==(const Span&) const = default;
    };

    Span span() const;
    std::int64_t tickAt(double x) const;
    void paintCurve(QPainter& painter, const QColor& color, double (*value)(const Timeline::Sample&)) const;
    void paintMarks(QPainter& painter) const;
    void paintSeconds(QPainter& painter) const;

    PlayMode& m_play;
    /// Empty for the whole play.
    std::optional<Span> m_zoom;
    /// All but the cursor, so that scrubbing costs the same in a play of any length.
    QPixmap m_backdrop;
    std::int64_t m_paintedLength = -1;
    Span m_paintedSpan;
};

} // namespace brushwalk
