#include "ui/panels/OutlinerModel.h"

#include "editor/document/Places.h"
#include "editor/tools/Marks.h"
#include "ui/widgets/Theme.h"

#include <QGuiApplication>
#include <QPalette>

namespace brushwalk {
namespace {

/// Past this many, one reset is cheaper than telling the view of each row.
constexpr std::size_t mostSingleChanges = 200;

/// What a designer would call a brush of this shape.
QString shapeWordOf(const ConvexSolid& solid)
{
    const Vec3 size = solid.bounds().size();
    const double length = std::max(size.x, size.z);
    const double width = std::min(size.x, size.z);
    const auto slopes = [](const ConvexSolid::Side& side) {
        return side.plane.normal.y > 0.5 && side.plane.normal.y < 0.99;
    };
    if (std::ranges::count_if(solid.sides(), slopes) == 1) {
        return OutlinerModel::tr("Ramp");
    }
    if (size.y >= 2 * length) {
        return OutlinerModel::tr("Pillar");
    }
    if (width >= 3 * size.y) {
        return OutlinerModel::tr("Slab");
    }
    if (length >= 3 * width) {
        return size.y >= 3 * width ? OutlinerModel::tr("Wall") : OutlinerModel::tr("Beam");
    }
    return OutlinerModel::tr("Block");
}

/// "Wall 256×128×16  ·  brick", with the material that most faces have.
QString brushLabel(const Map& map, const Brush& brush)
{
    const ConvexSolid* const solid = brush.shape.solid();
    if (solid == nullptr) {
        return OutlinerModel::tr("Brush %1  ·  broken").arg(brush.id);
    }
    QStringList parts{shapeWordOf(*solid) + ' ' + sizeText(solid->bounds()).remove(' ')};
    if (const std::string_view kind = lookOf(map, brush).name; kind != "solid") {
        parts.append(QString::fromUtf8(kind));
    }
    const auto& faces = brush.shape.faces();
    const auto commonest = std::ranges::max_element(
        faces, {}, [&](const Face& face) { return std::ranges::count(faces, face.material, &Face::material); });
    if (const QString material = QString::fromStdString(commonest->material);
        !material.isEmpty() && !parts.contains(material)) {
        parts.append(material);
    }
    if (map.collideOf(brush) == 0) {
        parts.append(OutlinerModel::tr("no collision"));
    }
    return parts.join("  ·  ");
}

} // namespace

OutlinerModel::OutlinerModel(const Document& document, QObject* parent)
    : QAbstractItemModel(parent), m_document(document)
{
    connect(&document, &Document::replaced, this, &OutlinerModel::rebuild);
    connect(&document, &Document::changed, this, &OutlinerModel::update);
    rebuild();
}

// An index carries its owner's id.

QModelIndex OutlinerModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, static_cast<quintptr>(idAt(parent)))
                                         : QModelIndex();
}

QModelIndex OutlinerModel::parent(const QModelIndex& child) const
{
    return child.isValid() ? indexOf(static_cast<Id>(child.internalId())) : QModelIndex();
}

int OutlinerModel::rowCount(const QModelIndex& parent) const
{
    const auto found = m_rows.find(idAt(parent));
    return found == m_rows.end() ? 0 : static_cast<int>(found->second.size());
}

int OutlinerModel::columnCount(const QModelIndex& /*parent*/) const
{
    return 1;
}

Id OutlinerModel::idAt(const QModelIndex& index) const
{
    return index.isValid() ? m_rows.at(static_cast<Id>(index.internalId())).at(index.row()).second : top;
}

QModelIndex OutlinerModel::indexOf(Id id) const
{
    const auto found = m_places.find(id);
    return found == m_places.end()
               ? QModelIndex()
               : createIndex(rowFor(id, found->second), 0, static_cast<quintptr>(found->second.owner));
}

std::vector<Id> OutlinerModel::ids() const
{
    std::vector<Id> all;
    all.reserve(m_places.size());
    for (const auto& [owner, rows] : m_rows) {
        std::ranges::transform(rows, std::back_inserter(all), &Row::second);
    }
    std::erase(all, noId);
    return all;
}

int OutlinerModel::rowFor(Id id, const Place& place) const
{
    const std::vector<Row>& rows = m_rows.at(place.owner);
    return static_cast<int>(std::ranges::lower_bound(rows, Row{place.rank, id}) - rows.begin());
}

QString OutlinerModel::labelOf(Id id) const
{
    const Map& map = m_document.map();
    if (const Brush* brush = map.brush(id)) {
        return brushLabel(map, *brush);
    }
    if (const Patch* patch = map.patch(id)) {
        return (patch->terrain ? tr("Terrain tile %1  ·  %2") : tr("Patch %1  ·  %2"))
            .arg(sizeText(boundsOf(*patch)).remove(' '), QString::fromStdString(patch->material));
    }
    const Entity* const entity = map.entity(id);
    if (entity == nullptr) {
        return id == noId ? tr("World") : QString();
    }
    const std::string name = entity->properties.text("_tb_name")
                                 .value_or(entity->definition().behaviour == Behaviour::Sign
                                               ? entity->properties.text("text").value_or(entity->name)
                                               : entity->targetName());
    const std::string target = entity->properties.text("target").value_or("");
    return QString::fromStdString(entity->className + (name.empty() ? "" : "  ·  " + name) +
                                  (target.empty() ? "" : "  → " + target) +
                                  (name.empty() && target.empty() ? " " + std::to_string(id) : ""));
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const
{
    const Id id = idAt(index);
    const Map& map = m_document.map();
    if (role == Qt::DisplayRole) {
        return labelOf(id);
    }
    // Checks and impacts name things by their numbers.
    if (role == Qt::ToolTipRole && id != noId) {
        return (map.brush(id) != nullptr ? tr("Brush %1")
                                         : (map.patch(id) != nullptr ? tr("Patch %1") : tr("Entity %1")))
            .arg(id);
    }
    if (role == Qt::ForegroundRole && id != noId && !m_document.isEditable(id)) {
        return QGuiApplication::palette().placeholderText();
    }
    if (role == Qt::DecorationRole && map.brush(id) != nullptr) {
        return swatch(lookOf(map, *map.brush(id)));
    }
    if (role == Qt::DecorationRole && map.entity(id) != nullptr) {
        return swatch(map.entity(id)->definition().color);
    }
    return role == Qt::DecorationRole ? icon("brushwalk") : QVariant();
}

std::optional<OutlinerModel::Place> OutlinerModel::placeInMap(Id id) const
{
    if (m_document.map().isDerived(id)) {
        return std::nullopt;
    }
    if (const Brush* brush = m_document.map().brush(id)) {
        return Place{brush->owner, brush->rank};
    }
    if (const Patch* patch = m_document.map().patch(id)) {
        return Place{patch->owner, patch->rank};
    }
    const Entity* const entity = m_document.map().entity(id);
    if (entity == nullptr) {
        return std::nullopt;
    }
    // Spawns lead: among the thousand entities of an imported level they would be lost.
    return Place{entity->parent == noId ? top : entity->parent,
                 entity->rank - (entity->role() == Role::Spawn ? maxId : 0)};
}

void OutlinerModel::rebuild()
{
    beginResetModel();
    m_places = {{noId, Place{top, 0}}};
    for (const Id id : m_document.map().allIds()) {
        if (const std::optional<Place> place = placeInMap(id)) {
            m_places.emplace(id, *place);
        }
    }
    m_rows.clear();
    for (const auto& [id, place] : m_places) {
        m_rows[place.owner].emplace_back(place.rank, id);
    }
    for (auto& [owner, rows] : m_rows) {
        std::ranges::sort(rows);
    }
    endResetModel();
}

void OutlinerModel::update(const Touched& touched)
{
    const bool isMany = touched.ids.size() > mostSingleChanges;
    std::vector<Id> moved;
    for (const Id id : touched.ids) {
        const auto held = m_places.find(id);
        if (placeInMap(id) != (held == m_places.end() ? std::nullopt : std::optional(held->second))) {
            moved.push_back(id);
        } else if (held != m_places.end() && !isMany) {
            emit dataChanged(indexOf(id), indexOf(id));
        }
    }
    if (moved.size() > mostSingleChanges) {
        rebuild();
        return;
    }
    if (isMany) {
        emit manyRowsChanged();
    }
    // Children are removed before their parent, and inserted after it.
    const auto inOrder = [&moved](const auto& placeOf) {
        std::multimap<int, Id> byDepth;
        for (const Id id : moved) {
            int depth = 0;
            for (std::optional<Place> place = placeOf(id); place; place = placeOf(place->owner)) {
                ++depth;
            }
            if (depth > 0) {
                byDepth.emplace(depth, id);
            }
        }
        return byDepth;
    };
    const std::multimap<int, Id> leaving =
        inOrder([this](Id id) { return m_places.contains(id) ? std::optional(m_places.at(id)) : std::nullopt; });
    std::for_each(leaving.rbegin(), leaving.rend(), [this](const auto& entry) { remove(entry.second); });
    for (const auto& [depth, id] : inOrder([this](Id id) { return placeInMap(id); })) {
        insert(id, *placeInMap(id));
    }
}

void OutlinerModel::insert(Id id, const Place& place)
{
    std::vector<Row>& rows = m_rows[place.owner];
    const int row = rowFor(id, place);
    beginInsertRows(indexOf(place.owner), row, row);
    rows.insert(rows.begin() + row, {place.rank, id});
    m_places.emplace(id, place);
    endInsertRows();
}

void OutlinerModel::remove(Id id)
{
    const Place place = m_places.at(id);
    std::vector<Row>& rows = m_rows.at(place.owner);
    const int row = rowFor(id, place);
    beginRemoveRows(indexOf(place.owner), row, row);
    rows.erase(rows.begin() + row);
    m_places.erase(id);
    endRemoveRows();
}

} // namespace brushwalk
