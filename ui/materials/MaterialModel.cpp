#include "ui/materials/MaterialModel.h"

#include "runtime/base/Text.h"
#include "ui/materials/Thumbnails.h"
#include "ui/widgets/Dialogs.h"

namespace brushwalk {
namespace {

/// Each gets the end of its path, with as few folders as tell it from the others.
void label(std::vector<MaterialModel::Row>& rows)
{
    std::vector<MaterialModel::Row*> alike;
    std::ranges::transform(rows, std::back_inserter(alike), [](MaterialModel::Row& row) { return &row; });
    for (int folders = 0; !alike.empty(); ++folders) {
        QHash<QString, int> counts;
        for (MaterialModel::Row* row : alike) {
            const QString title = materialTitle(row->name);
            row->label = title.count('/') > folders ? title.section('/', -1 - folders) : title;
            ++counts[row->label.toLower()];
        }
        std::erase_if(alike, [&](const MaterialModel::Row* row) {
            return counts.value(row->label.toLower()) == 1 || std::ranges::count(row->name, '/') <= folders;
        });
    }
}

} // namespace

MaterialModel::MaterialModel(const Workspace& workspace, QObject* parent)
    : QAbstractListModel(parent), m_workspace(workspace)
{
}

void MaterialModel::setFilter(Filter filter)
{
    m_filter = std::move(filter);
    list();
}

void MaterialModel::recount()
{
    m_uses = materialUses(m_workspace.document.map());
    m_spellings.clear();
    for (const auto& [key, use] : m_uses) {
        const MaterialLibrary::Entry* const entry = m_workspace.materials.library().find(key);
        if (entry != nullptr && !m_uses.contains(lowerCase(entry->name))) {
            m_spellings.emplace(entry->name, use.name);
        }
    }
    list();
}

void MaterialModel::list()
{
    const MaterialLibrary& library = m_workspace.materials.library();
    const QStringList words = m_filter.words.split(' ', Qt::SkipEmptyParts);
    const auto passes = [&](const std::string& name) {
        const QString title = materialTitle(name);
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return title.contains(word, Qt::CaseInsensitive); }) &&
               (!m_filter.inUse || usesOf(name) > 0);
    };
    std::vector<Row> rows;
    const auto add = [&](const std::string& name, const MaterialLibrary::Entry* entry) {
        if ((!m_filter.source || (entry != nullptr && entry->source == *m_filter.source)) && passes(name)) {
            rows.push_back({name, entry == nullptr});
        }
    };
    if (m_filter.inUse) {
        for (const auto& [key, use] : m_uses) {
            if (!key.empty()) {
                add(use.name, library.find(key));
            }
        }
        std::ranges::stable_partition(rows, &Row::isMissing);
    } else {
        std::ranges::for_each(library.entries(), [&](const MaterialLibrary::Entry& entry) { add(entry.name, &entry); });
    }
    if ((!m_filter.source || m_filter.source->empty()) && passes({})) {
        rows.emplace_back();
    }
    label(rows);
    if (rows != m_rows) {
        beginResetModel();
        m_rows = std::move(rows);
        endResetModel();
    } else if (!m_rows.empty()) {
        emit dataChanged(index(0), index(rowCount() - 1));
    }
}

QModelIndex MaterialModel::indexOf(const std::string& material) const
{
    const auto found =
        std::ranges::find_if(m_rows, [&](const Row& row) { return equalIgnoringCase(asInMap(row.name), material); });
    return found == m_rows.end() ? QModelIndex() : index(static_cast<int>(found - m_rows.begin()));
}

std::string MaterialModel::asInMap(const std::string& material) const
{
    const auto found = m_spellings.find(material);
    return found == m_spellings.end() ? material : found->second;
}

int MaterialModel::usesOf(const std::string& material) const
{
    const auto found = m_uses.find(lowerCase(asInMap(material)));
    return found == m_uses.end() ? 0 : found->second.count;
}

int MaterialModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant MaterialModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::DisplayRole) {
        return materialTitle(rowAt(index).name);
    }
    return role == Qt::ToolTipRole ? plainToolTip(describe(rowAt(index))) : QVariant();
}

QString MaterialModel::describe(const Row& row) const
{
    const MaterialLibrary& library = m_workspace.materials.library();
    QString origin = row.name.empty() ? tr("The world's grid") : tr("Missing: no source has it");
    if (const MaterialLibrary::Entry* entry = library.find(row.name)) {
        const Vec2 size = library.sizeOf(row.name);
        origin = (library.has(row.name) ? tr("%1 × %2").arg(size.x).arg(size.y) : tr("Cannot be read")) + ", " +
                 (entry->source.empty() ? tr("built in") : tr("from %1").arg(toQString(entry->source.filename())));
    }
    const int uses = usesOf(row.name);
    return materialTitle(row.name) + "\n" + origin + "\n" +
           (uses == 0 ? tr("Not in use") : tr("On %1").arg(QString::fromStdString(counted(uses, "face", "faces"))));
}

} // namespace brushwalk
