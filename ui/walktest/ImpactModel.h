#pragma once

#include "ui/walktest/PlayMode.h"

#include <QAbstractTableModel>

namespace brushwalk {

/// The encounters of the latest play: as a table, and as marks in the views.
class ImpactModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Tick, Hit, Why, Reaction, Face, Content, Ratio, ColumnCount };
    static constexpr int sortRole = Qt::UserRole;

    ImpactModel(Workspace& workspace, PlayMode& play);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    const Encounter& at(int row) const { return m_play.timeline()->encounters().at(row); }
    /// The one that the user chose or, until then, the latest up to the present tick.
    std::optional<int> chosen() const { return m_chosen; }
    /// The sweeps in the tick of the encounter that the user chose.
    const std::vector<SweepRecord>& sweeps() const { return m_sweeps; }
    /// Marks this encounter out from the others, draws the sweeps of its tick, and selects what it met.
    void choose(int row);

signals:
    void chosenChanged();

private:
    void followTick();
    void mark();

    Workspace& m_workspace;
    PlayMode& m_play;
    int m_rows = 0;
    std::optional<int> m_chosen;
    std::vector<SweepRecord> m_sweeps;
};

} // namespace brushwalk
