#pragma once

#include "runtime/review/ImpactSite.h"
#include "runtime/sim/Body.h"
#include "runtime/sim/ImpactLog.h"
#include "ui/Workspace.h"

#include <QAbstractTableModel>

namespace brushwalk {

/// The impacts of the latest play: as a table, and as marks in the views.
class ImpactModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Tick, Hit, Face, Content, Ratio, Reaction, ColumnCount };

    explicit ImpactModel(Workspace& workspace);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    /// `body` is the player as it was on that tick.
    void add(const Impact& impact, const Body& body);
    void clear();
    /// Marks this impact out from the others, and selects what it hit.
    void choose(int row);
    const ImpactSite& siteAt(int row) const { return m_sites.at(row); }

private:
    void forgetFaces(const Touched& touched);
    void mark();

    Workspace& m_workspace;
    ImpactLog m_log;
    /// One for each entry of the log.
    std::vector<ImpactSite> m_sites;
    std::optional<int> m_chosen;
};

} // namespace brushwalk
