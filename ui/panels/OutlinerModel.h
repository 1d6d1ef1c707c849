#pragma once

#include "editor/document/Document.h"

#include <QAbstractItemModel>

namespace brushwalk {

/// The spawns, the world and then the other entities, each above what it holds, in the order in which they are saved.
class OutlinerModel : public QAbstractItemModel {
    Q_OBJECT

public:
    OutlinerModel(const Document& document, QObject* parent);

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

    /// `noId` is the world.
    Id idAt(const QModelIndex& index) const;
    QModelIndex indexOf(Id id) const;

    /// The id of every object: the top rows, and then what each holds.
    std::vector<Id> ids() const;

signals:
    /// Emitted in place of a `dataChanged` for each row.
    void manyRowsChanged();

private:
    /// The owner of the top-level rows.
    static constexpr Id top = -2;

    struct Place {
        Id owner = top;
        std::int64_t rank = 0;

        bool operator==(const Place&) const = default;
    };
    /// A rank and an id.
    using Row = std::pair<std::int64_t, Id>;

    std::optional<Place> placeInMap(Id id) const;
    int rowFor(Id id, const Place& place) const;
    void rebuild();
    void update(const Touched& touched);
    void insert(Id id, const Place& place);
    void remove(Id id);
    QString labelOf(Id id) const;

    const Document& m_document;
    /// Sorted, by owner.
    std::map<Id, std::vector<Row>> m_rows;
    std::unordered_map<Id, Place> m_places;
};

} // namespace brushwalk
