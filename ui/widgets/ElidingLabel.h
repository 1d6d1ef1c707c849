#pragma once

#include <QLabel>
#include <QPainter>

namespace brushwalk {

/// One line of plain text, which takes the width that is left and ends in an ellipsis where that is too little.
class ElidingLabel : public QLabel {
public:
    ElidingLabel()
    {
        setTextFormat(Qt::PlainText);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const QRect room = contentsRect();
        QPainter(this).drawText(room, Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, room.width()));
    }
};

} // namespace brushwalk
