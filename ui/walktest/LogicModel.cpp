#include "ui/walktest/LogicModel.h"

#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Theme.h"

#include <QGuiApplication>

namespace brushwalk {

LogicModel::LogicModel(PlayMode& play, QObject* parent) : QAbstractTableModel(parent), m_play(play)
{
    connect(&play, &PlayMode::timelineAboutToReset, this, &LogicModel::beginResetModel);
    connect(&play, &PlayMode::timelineReset, this, [this] {
        m_rows = entryCount();
        endResetModel();
    });
    connect(&play, &PlayMode::tickChanged, this, [this] {
        if (entryCount() > m_rows) {
            beginInsertRows({}, m_rows, entryCount() - 1);
            m_rows = entryCount();
            endInsertRows();
        }
    });
}

int LogicModel::entryCount() const
{
    return m_play.timeline() != nullptr ? static_cast<int>(m_play.timeline()->logic().size()) : 0;
}

QModelIndex LogicModel::latestByNow() const
{
    if (m_rows == 0) {
        return {};
    }
    const std::deque<LogicEntry>& entries = m_play.timeline()->logic();
    const auto begun =
        std::ranges::upper_bound(entries, m_play.timeline()->tick(), {}, &LogicEntry::tick) - entries.begin();
    return index(static_cast<int>(begun) - 1, Tick);
}

QVariant LogicModel::data(const QModelIndex& index, int role) const
{
    const LogicEntry& entry = at(index.row());
    const QString step = QString::fromStdString(entry.source + " → " + entry.what);
    const QString result = QString::fromStdString(entry.result);
    if (role == Qt::DisplayRole) {
        // A row has two lines, and names may have line breaks of their own.
        return index.column() == Tick ? QString::fromStdString(entry.ticks()).replace('-', " to\n")
                                      : step.simplified() + "\n" + result.simplified();
    }
    if (role == Qt::ToolTipRole) {
        return plainToolTip(step + ": " + result);
    }
    if (role == Qt::ForegroundRole && entry.tick > m_play.timeline()->tick()) {
        return QGuiApplication::palette().brush(QPalette::PlaceholderText);
    }
    const bool isFailure = entry.isRefusal() && entry.step.reaction != Reaction::Unchanged;
    return role == Qt::ForegroundRole && isFailure ? QGuiApplication::palette().brush(faultRole) : QVariant();
}

QVariant LogicModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole
               ? (section == Tick ? tr("Tick") : tr("What happened"))
               : QVariant();
}

} // namespace brushwalk
