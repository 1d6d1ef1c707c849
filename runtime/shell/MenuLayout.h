#pragma once

#include "runtime/shell/Menu.h"

#include <QImage>

namespace brushwalk {

/// Where a page's parts lie in a view, and how they look. The menu must outlive it.
class MenuLayout {
public:
    /// Scrolls as little from the row `firstRow` as it takes to show the selected one.
    MenuLayout(const Menu& menu, const QSize& view, int selected, int firstRow);

    int firstRow() const { return m_firstRow; }
    /// In the view's pixels. Empty for a row that is scrolled away.
    QRectF rowRect(int row) const;
    QRectF sliderRect(int row) const;
    /// -1 for none.
    int rowAt(const QPointF& point) const;

    /// `hints` name the keys, at the bottom left.
    QImage paint(const QString& hints, double devicePixelRatio) const;

private:
    QRectF unscaledRow(int row) const;
    void paintRow(QPainter& painter, int index) const;
    void paintScrollBar(QPainter& painter) const;

    const Menu& m_menu;
    QSize m_view;
    double m_scale;
    int m_selected;
    // Before scaling.
    int m_headingPixels = 0;
    QRectF m_heading;
    QRectF m_text;
    QRectF m_rows;
    QRectF m_warning;
    int m_firstRow = 0;
    int m_shownRows = 0;
};

} // namespace brushwalk
