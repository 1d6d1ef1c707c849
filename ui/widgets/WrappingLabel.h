#pragma once

#include <QLabel>

namespace brushwalk {

/// Plain, dim text for a form that hides rows. Given a label whose height depends on its width, Qt 6.4's form also
/// measures its hidden rows, and gives their height of 0 to the rows that have taken their places. This one states the
/// height that it needs instead.
class WrappingLabel : public QLabel {
public:
    explicit WrappingLabel(const QString& text = {}) : QLabel(text)
    {
        setTextFormat(Qt::PlainText);
        setWordWrap(true);
        setForegroundRole(QPalette::PlaceholderText);
    }

    bool hasHeightForWidth() const override { return false; }
    QSize sizeHint() const override { return minimumSizeHint(); }
    QSize minimumSizeHint() const override { return {0, heightForWidth(std::max(width(), 200))}; }

protected:
    void resizeEvent(QResizeEvent* event) override
    {
        QLabel::resizeEvent(event);
        updateGeometry();
    }
};

} // namespace brushwalk
