#include "ui/help/ManualView.h"

#include "ui/help/ManualPages.h"

#include <QAbstractTextDocumentLayout>
#include <QDir>
#include <QFileInfo>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

#include <algorithm>
#include <utility>
#include <vector>

namespace brushwalk {
namespace {

constexpr int pageMargin = 22;

/// The runs are gathered first, since a change of format splits and joins fragments.
std::vector<std::pair<QTextCursor, QTextCharFormat>> runsOf(QTextDocument* document)
{
    std::vector<std::pair<QTextCursor, QTextCharFormat>> runs;
    for (QTextBlock block = document->begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            const QTextFragment fragment = part.fragment();
            QTextCursor cursor(document);
            cursor.setPosition(fragment.position());
            cursor.setPosition(fragment.position() + fragment.length(), QTextCursor::KeepAnchor);
            runs.emplace_back(cursor, fragment.charFormat());
        }
    }
    return runs;
}

void setTable(QTextTable& table, const QPalette& palette)
{
    QTextTableFormat format = table.format();
    format.setCellPadding(5);
    format.setCellSpacing(0);
    format.setBorder(1);
    format.setBorderCollapse(true);
    format.setBorderBrush(palette.button());
    format.setTopMargin(4);
    format.setBottomMargin(12);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
    table.setFormat(format);
    for (int column = 0; column < table.columns(); ++column) {
        QTextTableCell cell = table.cellAt(0, column);
        QTextCharFormat title = cell.format();
        title.setBackground(palette.window());
        cell.setFormat(title);
    }
}

void setBlock(const QTextBlock& block, const QPalette& palette)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() > 0) {
        format.setTopMargin(format.headingLevel() == 1 ? 0 : 20);
        format.setBottomMargin(8);
    } else if (format.hasProperty(QTextFormat::BlockCodeFence)) {
        format.setBackground(palette.window());
        format.setNonBreakableLines(false);
        format.setTopMargin(0);
        format.setBottomMargin(block.next().blockFormat().hasProperty(QTextFormat::BlockCodeFence) ? 0 : 10);
    } else if (cursor.currentTable() == nullptr) {
        format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
        format.setBottomMargin(block.textList() != nullptr ? 4 : 9);
    }
    cursor.setBlockFormat(format);
}

} // namespace

ManualView::ManualView()
{
    setObjectName("manualView");
    setOpenLinks(false);
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    QFont reading = font();
    reading.setPointSizeF(1.12 * reading.pointSizeF());
    setFont(reading);
}

bool ManualView::display(const QString& page)
{
    if (!QFileInfo(":/" + page).isFile()) {
        return false;
    }
    m_page = page;
    setExtraSelections({});
    readManualPage(page, *document());
    setType();
    fitImages();
    moveCursor(QTextCursor::Start);
    verticalScrollBar()->setValue(0);
    return true;
}

void ManualView::goToSection(const QString& anchor)
{
    for (const ManualSection& section : sectionsOf(*document())) {
        if (section.anchor == anchor) {
            const QRectF heading =
                document()->documentLayout()->blockBoundingRect(document()->findBlock(section.start));
            scrollTo(static_cast<int>(heading.top()) - pageMargin / 2);
        }
    }
}

void ManualView::scrollTo(int pixels)
{
    // The scroll bar has its range only once the whole page is laid out.
    verticalScrollBar()->setMaximum(std::max(static_cast<int>(document()->size().height()) - viewport()->height(), 0));
    verticalScrollBar()->setValue(pixels);
}

void ManualView::highlight(const QString& words)
{
    QTextCharFormat marked;
    marked.setBackground(QColor(240, 170, 20, 110));
    QList<ExtraSelection> marks;
    for (const QString& word : words.split(' ', Qt::SkipEmptyParts)) {
        for (QTextCursor found = document()->find(word); !found.isNull(); found = document()->find(word, found)) {
            marks.append({found, marked});
        }
    }
    setExtraSelections(marks);
}

QString ManualView::pageOf(const QUrl& link) const
{
    return link.path().isEmpty() ? m_page : QDir::cleanPath(QFileInfo(m_page).path() + "/" + link.path());
}

void ManualView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        setType();
    }
}

void ManualView::resizeEvent(QResizeEvent* event)
{
    QTextBrowser::resizeEvent(event);
    fitImages();
}

QVariant ManualView::loadResource(int /*type*/, const QUrl& name)
{
    return QImage(":/" + pageOf(name));
}

void ManualView::setType()
{
    QTextCursor editing(document());
    editing.beginEditBlock();
    document()->setDocumentMargin(pageMargin);
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            setTable(*table, palette());
        }
    }
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        setBlock(block, palette());
    }
    for (auto& [run, format] : runsOf(document())) {
        if (format.isAnchor()) {
            format.setForeground(palette().link());
            run.setCharFormat(format);
        }
        if (format.fontFixedPitch()) {
            format.setFontFamilies({"monospace"});
            format.setBackground(palette().window());
            run.setCharFormat(format);
        }
    }
    editing.endEditBlock();
}

void ManualView::fitImages()
{
    const int room = std::max(viewport()->width() - 2 * pageMargin - 2, 64);
    for (auto& [run, format] : runsOf(document())) {
        if (!format.isImageFormat()) {
            continue;
        }
        QTextImageFormat shown = format.toImageFormat();
        const QImage whole(":/" + pageOf(shown.name()));
        const int width = std::min(whole.width(), room);
        if (width > 0 && width != static_cast<int>(shown.width())) {
            // Left to the painter, a screenshot's text would be scaled without smoothing.
            document()->addResource(
                QTextDocument::ImageResource, shown.name(),
                whole.scaledToWidth(static_cast<int>(width * devicePixelRatio()), Qt::SmoothTransformation));
            shown.setWidth(width);
            run.setCharFormat(shown);
        }
    }
}

} // namespace brushwalk
