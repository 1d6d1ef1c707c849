#pragma once

#include "editor/session/CompileRunner.h"

#include <QPlainTextEdit>

namespace brushwalk {

/// What the steps of the last compile have printed. It follows the end, unless the user has scrolled away from it.
class CompileLog : public QPlainTextEdit {
public:
    /// Earlier lines are dropped.
    static constexpr int mostLines = 20'000;

    explicit CompileLog(const CompileRunner& runner);

    QSize sizeHint() const override { return {0, 9 * fontMetrics().height()}; }
    QSize minimumSizeHint() const override { return {0, 2 * fontMetrics().height()}; }

protected:
    bool event(QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    /// The last block holds the unfinished line, and is empty without one.
    void replaceLastLine(const QString& text, const QTextCharFormat& format);
    QTextCharFormat formatOf(CompileRunner::Tone tone) const;
};

} // namespace brushwalk
