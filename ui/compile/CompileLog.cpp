#include "ui/compile/CompileLog.h"

#include "ui/widgets/Theme.h"

#include <QFontDatabase>
#include <QKeyEvent>
#include <QScrollBar>
#include <QTextBlock>

namespace brushwalk {

CompileLog::CompileLog(const CompileRunner& runner)
{
    setObjectName("compileLog");
    setReadOnly(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::ClickFocus);
    setMaximumBlockCount(mostLines);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setPlaceholderText(tr("Compile exports the .map and runs your compilers on it. What they print appears here."));
    connect(&runner, &CompileRunner::started, this, &QPlainTextEdit::clear);
    connect(&runner, &CompileRunner::printed, this, [this](const QStringList& lines, const QString& unfinished) {
        replaceLastLine((lines + QStringList(unfinished)).join('\n'), {});
    });
    connect(&runner, &CompileRunner::noted, this, [this](const QString& line, CompileRunner::Tone tone) {
        if (const QString unfinished = document()->lastBlock().text(); !unfinished.isEmpty()) {
            replaceLastLine(unfinished + '\n', {});
        }
        replaceLastLine(line + '\n', formatOf(tone));
    });
}

void CompileLog::replaceLastLine(const QString& text, const QTextCharFormat& format)
{
    QScrollBar* const bar = verticalScrollBar();
    const bool follows = bar->value() == bar->maximum();
    QTextCursor cursor(document()->lastBlock());
    cursor.movePosition(QTextCursor::End, QTextCursor::KeepAnchor);
    cursor.insertText(text, format);
    if (follows) {
        bar->setValue(bar->maximum());
    }
}

QTextCharFormat CompileLog::formatOf(CompileRunner::Tone tone) const
{
    constexpr std::array roles{QPalette::Link, QPalette::PlaceholderText, faultRole, successRole};
    QTextCharFormat format;
    format.setProperty(QTextFormat::UserProperty, static_cast<int>(tone));
    format.setForeground(palette().color(roles.at(static_cast<std::size_t>(tone))));
    format.setFontWeight(tone == CompileRunner::Tone::Remark ? QFont::Normal : QFont::Bold);
    return format;
}

bool CompileLog::event(QEvent* event)
{
    // Qt leaves these keys to the menus when the text is read-only, and those would act on the map.
    if (const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
        key != nullptr && (key->matches(QKeySequence::Copy) || key->matches(QKeySequence::SelectAll))) {
        event->accept();
        return true;
    }
    return QPlainTextEdit::event(event);
}

void CompileLog::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() != QEvent::PaletteChange) {
        return;
    }
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        if (const QVariant tone = cursor.charFormat().property(QTextFormat::UserProperty); tone.isValid()) {
            cursor.setCharFormat(formatOf(static_cast<CompileRunner::Tone>(tone.toInt())));
        }
    }
}

} // namespace brushwalk
