#include "ui/ImpactModel.h"

#include "runtime/collision/TraceText.h"
#include "runtime/map/Text.h"
#include "ui/Theme.h"

namespace brushwalk {
namespace {

/// Older impacts stay in the list, and are drawn again when chosen.
constexpr int mostMarks = 500;

Color colorOf(Response response)
{
    if (response == Response::Pushed || response == Response::Blocked) {
        return {255, 176, 64};
    }
    return response == Response::Slide || response == Response::Stop ? Color{255, 72, 96} : Color{64, 224, 208};
}

QString helpFor(Response response)
{
    switch (response) {
    case Response::Slide:
        return ImpactModel::tr("The player slid along it.");
    case Response::Stop:
        return ImpactModel::tr("The player stopped at it.");
    case Response::Step:
        return ImpactModel::tr("The player stepped up onto it.");
    case Response::Ramp:
        return ImpactModel::tr("The player walked on along its slope.");
    case Response::Land:
        return ImpactModel::tr("The player landed on it.");
    case Response::Pushed:
        return ImpactModel::tr("It moved, and pushed the player.");
    case Response::Blocked:
        return ImpactModel::tr("It could not push the player aside.");
    }
    return {};
}

Id objectOf(const Trace& trace)
{
    return trace.brush != noId ? trace.brush : trace.entity;
}

void addPointAndNormal(Overlay& overlay, const ImpactSite& site, const Overlay::Stroke& stroke)
{
    const double size = largestComponent(horizontal(site.box.size()));
    const Vec3 across = perpendicularTo(site.normal) * (size / 8);
    const Vec3 along = glm::cross(site.normal, across);
    const Polygon spot{site.point + across, site.point + along, site.point - across, site.point - along};
    overlay.fills.push_back({spot, stroke.color.withAlpha(250)});
    overlay.addOutline(spot, {{255, 255, 255}, 1.5F, stroke.onTop});
    overlay.addArrow(site.point, site.point + site.normal * (1.25 * size), stroke);
}

} // namespace

ImpactModel::ImpactModel(Workspace& workspace) : m_workspace(workspace)
{
    connect(&workspace.document, &Document::replaced, this, &ImpactModel::clear);
    connect(&workspace.document, &Document::changed, this, &ImpactModel::forgetFaces);
    connect(&workspace, &Workspace::playingChanged, this, &ImpactModel::mark);
}

int ImpactModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_sites.size());
}

int ImpactModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ImpactModel::data(const QModelIndex& index, int role) const
{
    const ImpactLog::Entry& entry = m_log.entries().at(index.row());
    const Trace& trace = entry.first.trace;
    if (role == Qt::ToolTipRole) {
        const std::string where = nameOfHit(trace) + " at " + readable(siteAt(index.row()).point) + ", normal " +
                                  readable(trace.plane.normal);
        return tr("Hit %1.\n%2").arg(QString::fromStdString(where), helpFor(entry.first.response));
    }
    if (role == Qt::ForegroundRole && index.column() == Reaction) {
        return toQColor(colorOf(entry.first.response)).lighter(isThemeLight() ? 55 : 120);
    }
    if (role != Qt::DisplayRole) {
        return {};
    }
    const std::array<std::string, ColumnCount> cells{
        entry.ticks(),         trace.brush != noId ? std::to_string(trace.brush) : nameOfHit(trace),
        nameOfFace(trace),     contentsFlags().describe(trace.contents),
        readable(trace.ratio), std::string(nameOf(entry.first.response))};
    return QString::fromStdString(cells.at(index.column()));
}

QVariant ImpactModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole) {
        return QStringList{tr("Tick"), tr("Brush"), tr("Face"), tr("Contents"), tr("Ratio"), tr("Response")}.at(
            section);
    }
    if (role == Qt::ToolTipRole && section == Ratio) {
        return tr("The share of the move that was made before the impact");
    }
    return {};
}

void ImpactModel::add(const Impact& impact, const Body& body)
{
    const auto row = static_cast<int>(m_log.add(impact));
    if (row < rowCount()) {
        emit dataChanged(index(row, Tick), index(row, Tick));
        return;
    }
    const Map& map = m_workspace.document.map();
    beginInsertRows({}, row, row);
    const auto posed = std::ranges::find(body.poses(), impact.trace.entity, &PosedEntity::entity);
    m_sites.push_back(siteOf(map, impact.trace, body.box(), posed != body.poses().end() ? posed->pose : Pose(),
                             body.query({}, {}).radius));
    if (posed != body.poses().end()) {
        // The face moves on, and would be left hanging in the air.
        m_sites.back().face.clear();
    }
    endInsertRows();
    m_chosen = row;
    mark();
}

void ImpactModel::clear()
{
    beginResetModel();
    m_log = {};
    m_sites.clear();
    endResetModel();
    m_chosen.reset();
    mark();
}

void ImpactModel::choose(int row)
{
    m_chosen = row;
    mark();
    Document& document = m_workspace.document;
    const Id id = objectOf(m_log.entries().at(row).first.trace);
    if (document.map().brush(id) != nullptr || document.map().entity(id) != nullptr) {
        document.select({id});
    } else {
        emit m_workspace.message(tr("What this impact hit has been deleted since"));
    }
}

/// An edited brush's face is no longer where it was hit.
void ImpactModel::forgetFaces(const Touched& touched)
{
    for (std::size_t row = 0; row < m_sites.size(); ++row) {
        if (touched.ids.contains(objectOf(m_log.entries()[row].first.trace))) {
            m_sites[row].face.clear();
        }
    }
    mark();
}

void ImpactModel::mark()
{
    Overlay overlay;
    std::set<std::pair<Id, int>> litFaces;
    const auto addMark = [&](int row) {
        const Impact& impact = m_log.entries().at(row).first;
        const ImpactSite& site = siteAt(row);
        const Color color = colorOf(impact.response);
        const bool chosen = row == m_chosen;
        const bool stressed = chosen && !m_workspace.isPlaying();
        addPointAndNormal(overlay, site, {color, chosen ? 3.5F : 2.5F, stressed});
        if (!site.face.empty() && litFaces.emplace(objectOf(impact.trace), impact.trace.face).second) {
            overlay.fills.push_back({site.face, color.withAlpha(chosen ? 84 : 40)});
            overlay.addOutline(site.face, {color, chosen ? 2.0F : 1.0F});
        }
        if (stressed) {
            overlay.addEdges(site.box, {{255, 255, 255, 170}, 1.5F});
        }
    };
    if (m_chosen) {
        addMark(*m_chosen);
    }
    for (int row = std::max(0, rowCount() - mostMarks); row < rowCount(); ++row) {
        if (row != m_chosen) {
            addMark(row);
        }
    }
    m_workspace.setOverlay("impacts", std::move(overlay));
}

} // namespace brushwalk
