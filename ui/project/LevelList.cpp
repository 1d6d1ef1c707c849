#include "ui/project/LevelList.h"

#include "runtime/base/Text.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Theme.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace brushwalk {
namespace {

constexpr int levelFileRole = Qt::UserRole;
constexpr int levelInkRole = Qt::UserRole + 1;

/// Shows a row's first line as its heading, and wraps the others beneath it in the row's ink.
class LevelDelegate : public QStyledItemDelegate {
public:
    explicit LevelDelegate(QListWidget* list) : QStyledItemDelegate(list), m_list(*list) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const QString text = index.data().toString();
        const QPalette& palette = m_list.palette();
        const QColor ink = palette.color(static_cast<QPalette::ColorRole>(index.data(levelInkRole).toInt()));
        const int line = option.fontMetrics.height();
        const QRect room = option.rect.adjusted(line + margin, margin, -margin, 0);
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->setPen(QPen(palette.color(QPalette::Highlight), 2));
            painter->drawRect(option.rect.adjusted(1, 1, -1, -1));
        }
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(ink);
        painter->drawEllipse(QPointF(room.left() - line * 0.55, room.top() + line * 0.55), line * 0.24, line * 0.24);
        painter->setPen(ink);
        painter->drawText(room.adjusted(0, line, 0, 0), Qt::TextWordWrap, text.section('\n', 1));
        painter->setPen(palette.color(QPalette::Text));
        painter->setFont(index.data(Qt::FontRole).value<QFont>());
        painter->drawText(room, 0,
                          painter->fontMetrics().elidedText(text.section('\n', 0, 0), Qt::ElideMiddle, room.width()));
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const int line = option.fontMetrics.height();
        const int width = m_list.viewport()->width();
        const QRect words = option.fontMetrics.boundingRect(0, 0, width - line - 2 * margin, 0, Qt::TextWordWrap,
                                                            index.data().toString().section('\n', 1));
        return {width, line + words.height() + 2 * margin};
    }

private:
    static constexpr int margin = 5;
    const QListWidget& m_list;
};

bool hasLinkFault(const LevelRunner& runner, const LevelRunner::Row& row)
{
    return std::ranges::count(runner.faults(), row.level.file, &LinkFault::file) > 0;
}

bool isFaultyLevel(const LevelRunner& runner, const LevelRunner::Row& row)
{
    return !row.level.exits || hasLinkFault(runner, row) || (row.verdict && row.verdict->hasFault());
}

QString asSentence(const std::string& text)
{
    const QString words = QString::fromStdString(text).simplified();
    return words.left(1).toUpper() + words.mid(1);
}

} // namespace

LevelList::LevelList(const LevelRunner& runner, const MapFiles& files) : m_runner(runner), m_files(files)
{
    setObjectName("levelList");
    setItemDelegate(new LevelDelegate(this));
    setResizeMode(QListView::Adjust);
    setWordWrap(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&runner, &LevelRunner::changed, this, &LevelList::display);
    connect(&files, &MapFiles::statusChanged, this, [this] {
        const std::vector<LevelRunner::Row>& rows = m_runner.rows();
        const auto open = std::ranges::find_if(rows, [this](const auto& row) { return m_files.holds(row.level.file); });
        if (const std::pair now(open - rows.begin(), m_files.hasUnsavedWork()); std::exchange(m_open, now) != now) {
            display();
        }
    });
    display();
}

std::filesystem::path LevelList::chosenLevel() const
{
    return currentItem() != nullptr ? toPath(currentItem()->data(levelFileRole).toString()) : std::filesystem::path();
}

void LevelList::display()
{
    const std::filesystem::path chosen = m_wanted.empty() ? chosenLevel() : m_wanted;
    const int scrolled = verticalScrollBar()->value();
    clear();
    for (const LinkFault& fault : m_runner.faults()) {
        if (fault.kind == LinkFault::Kind::NoStart) {
            addRow({tr("No first level"), asSentence(fault.message)}, faultRole, {});
        }
    }
    for (const LevelRunner::Row& row : m_runner.rows()) {
        addLevel(row);
        if (row.level.file == chosen) {
            setCurrentRow(count() - 1);
            m_wanted.clear();
        }
    }
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void LevelList::addRow(const QStringList& lines, QPalette::ColorRole role, const std::filesystem::path& file)
{
    auto* row = new QListWidgetItem(lines.join('\n'), this);
    row->setData(levelFileRole, toQString(file));
    row->setData(levelInkRole, static_cast<int>(role));
    row->setToolTip(plainToolTip(row->text()));
    QFont letters = font();
    letters.setBold(m_files.holds(file));
    row->setFont(letters);
}

void LevelList::addLevel(const LevelRunner::Row& row)
{
    const Level& level = row.level;
    QStringList lines{QString::fromStdString(level.name).simplified()};
    if (!level.exits) {
        lines.append(noticesOf(std::array{level.exits.error()}));
    } else if (!row.verdict) {
        lines.append(tr("Surveying…"));
    } else {
        lines.first() += row.hasBroken() ? tr("  ·  broke") : "";
        lines.append(QString::fromStdString(row.verdict->headline));
        lines.append(tr("Routes: %1").arg(QString::fromStdString(row.verdict->routeTally())));
        if (const std::size_t problems = row.verdict->problems.size(); problems > 0) {
            lines.append(problems == 1 ? asSentence(row.verdict->problems.front()) : tr("%1 problems").arg(problems));
        }
    }
    for (const LinkFault& fault : m_runner.faults()) {
        if (fault.file == level.file) {
            lines.append(asSentence(fault.message));
        }
    }
    QPalette::ColorRole role = row.verdict && row.verdict->isProvedFine() ? successRole : QPalette::PlaceholderText;
    role = isFaultyLevel(m_runner, row) ? faultRole : role;
    if (m_files.holds(level.file) && m_files.hasUnsavedWork()) {
        lines.append(tr("As last saved; Save judges it again"));
        role = QPalette::PlaceholderText;
    }
    addRow(lines, role, level.file);
}

std::pair<QString, QPalette::ColorRole> summaryOf(const LevelRunner& runner)
{
    const std::vector<LevelRunner::Row>& rows = runner.rows();
    const auto faulty = std::ranges::count_if(rows, [&](const auto& row) { return isFaultyLevel(runner, row); });
    const QString all = QString::fromStdString(counted(rows.size(), "level", "levels"));
    if (faulty > 0) {
        return {QObject::tr("Faults in %1 of %2").arg(faulty).arg(all), faultRole};
    }
    if (runner.isBusy()) {
        return {QObject::tr("Surveying the levels…"), QPalette::PlaceholderText};
    }
    if (runner.isProvedFine()) {
        return {QObject::tr("%1 proved, as saved").arg(all), successRole};
    }
    return runner.faults().empty() ? std::pair(QObject::tr("Not every level is proved"), QPalette::WindowText)
                                   : std::pair(QObject::tr("The game has no first level"), faultRole);
}

} // namespace brushwalk
