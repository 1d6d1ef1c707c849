#pragma once

#include "ui/walktest/PlayMode.h"

#include <QAbstractTableModel>

namespace brushwalk {

/// The timeline's logic, a row for each entry. Rows after the present tick are dimmed.
class LogicModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Tick, Step, ColumnCount };

    LogicModel(PlayMode& play, QObject* parent);

    const LogicEntry& at(int row) const { return m_play.timeline()->logic().at(row); }
    /// The last row that had begun by the present tick; invalid for none.
    QModelIndex latestByNow() const;

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    int entryCount() const;

    PlayMode& m_play;
    int m_rows = 0;
};

} // namespace brushwalk
