#include "ui/walktest/ImpactModel.h"

#include "editor/tools/ShownAxes.h"
#include "editor/tools/WalkMarks.h"
#include "runtime/collision/TraceText.h"
#include "runtime/map/Text.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Theme.h"

#include <utility>

namespace brushwalk {
namespace {

/// Only this many of the latest rows are looked at for contact that goes on.
constexpr int mostOpenRows = 64;

std::string cellOf(const Encounter& encounter, int column)
{
    const Trace& trace = encounter.first.trace;
    switch (column) {
    case ImpactModel::Tick:
        return encounter.ticks();
    case ImpactModel::Hit:
        return trace.brush != noId ? std::to_string(trace.brush) : "e" + std::to_string(trace.entity);
    case ImpactModel::Why:
        return encounter.why.text;
    case ImpactModel::Reaction:
        return std::string(encounter.outcome());
    case ImpactModel::Face:
        return trace.brush != noId ? nameOfFace(trace) : "";
    case ImpactModel::Content:
        return contentsFlags().describe(trace.contents);
    default:
        return readable(trace.ratio);
    }
}

/// Of the encounters that had begun by the tick, the one that went on longest.
std::optional<int> latestBy(const std::deque<Encounter>& encounters, std::int64_t tick)
{
    const auto after =
        std::ranges::upper_bound(encounters, tick, {}, [](const Encounter& each) { return each.first.tick; });
    const auto begun = static_cast<int>(after - encounters.begin());
    std::optional<int> latest;
    const auto rank = [&](int row) {
        return std::pair(std::min(encounters[row].lastTick, tick), !encounters[row].isPassage());
    };
    for (int row = std::max(0, begun - mostOpenRows); row < begun; ++row) {
        latest = !latest || rank(row) >= rank(*latest) ? row : *latest;
    }
    return latest;
}

} // namespace

ImpactModel::ImpactModel(Workspace& workspace, PlayMode& play) : m_workspace(workspace), m_play(play)
{
    connect(&play, &PlayMode::timelineAboutToReset, this, &ImpactModel::beginResetModel);
    connect(&play, &PlayMode::timelineReset, this, [this] {
        m_rows = m_play.timeline() != nullptr ? static_cast<int>(m_play.timeline()->encounters().size()) : 0;
        m_chosen.reset();
        m_sweeps.clear();
        endResetModel();
        mark();
    });
    connect(&play, &PlayMode::tickChanged, this, &ImpactModel::followTick);
    connect(&workspace.document, &Document::changed, this, &ImpactModel::mark);
    connect(&workspace, &Workspace::playingChanged, this, &ImpactModel::mark);
}

int ImpactModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_rows;
}

int ImpactModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ImpactModel::data(const QModelIndex& index, int role) const
{
    const Encounter& encounter = at(index.row());
    const Trace& trace = encounter.first.trace;
    if (role == Qt::ToolTipRole) {
        return plainToolTip(shownAxes().restated(nameOfHit(trace) + ": " + encounter.why.text));
    }
    if (role == Qt::ForegroundRole && (index.column() == Reaction || index.column() == Tick)) {
        return readableInk(toQColor(colorOf(encounter)));
    }
    if (role == sortRole && index.column() == Tick) {
        return index.row();
    }
    if (role == sortRole && (index.column() == Hit || index.column() == Ratio)) {
        return index.column() == Hit ? static_cast<double>(trace.object()) : trace.ratio;
    }
    return role == Qt::DisplayRole || role == sortRole ? shownAxes().restated(cellOf(encounter, index.column()))
                                                       : QVariant();
}

QVariant ImpactModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole) {
        return QStringList{tr("Tick"), tr("Brush"), tr("Why"), tr("Response"), tr("Face"), tr("Contents"), tr("Ratio")}
            .at(section);
    }
    if (role == Qt::ToolTipRole && (section == Ratio || section == Hit)) {
        return section == Hit ? tr("The id of the brush, or of the entity if it starts with e")
                              : tr("The fraction of the move that was made before the impact");
    }
    return {};
}

void ImpactModel::followTick()
{
    const std::deque<Encounter>& encounters = m_play.timeline()->encounters();
    if (m_rows > 0) {
        emit dataChanged(index(std::max(0, m_rows - mostOpenRows), Tick), index(m_rows - 1, Tick), {Qt::DisplayRole});
    }
    if (const auto rows = static_cast<int>(encounters.size()); rows > m_rows) {
        beginInsertRows({}, m_rows, rows - 1);
        m_rows = rows;
        endInsertRows();
    }
    const std::optional<int> latest = latestBy(encounters, m_play.timeline()->tick());
    const bool keepsChoice =
        m_chosen && !m_workspace.isPlaying() && at(*m_chosen).first.tick == m_play.timeline()->tick();
    if (!keepsChoice && (std::exchange(m_chosen, latest) != latest || !m_sweeps.empty())) {
        m_sweeps.clear();
        mark();
    }
}

void ImpactModel::choose(int row)
{
    if (m_workspace.isPlaying()) {
        m_play.pause();
    }
    m_chosen = row;
    m_sweeps = m_play.timeline()->sweepsOf(at(row).first.tick);
    mark();
    Document& document = m_workspace.document;
    const Id id = at(row).first.trace.object();
    const Map& map = document.map();
    if (map.brush(id) == nullptr && map.patch(id) == nullptr && map.entity(id) == nullptr) {
        emit m_workspace.message(tr("What this impact hit has been deleted since"));
    } else if (document.isEditable(id) && (map.patch(id) == nullptr || map.boundsOf(id))) {
        document.select({id});
    }
}

void ImpactModel::mark()
{
    Overlay overlay = sweepMarks(m_workspace.isPlaying() ? std::span<const SweepRecord>() : m_sweeps);
    if (m_play.timeline() != nullptr) {
        overlay.append(
            encounterMarks(m_play.timeline()->encounters(), m_chosen, !m_workspace.isPlaying() && !m_sweeps.empty()));
    }
    m_workspace.setOverlay("impacts", std::move(overlay));
    emit chosenChanged();
}

} // namespace brushwalk
