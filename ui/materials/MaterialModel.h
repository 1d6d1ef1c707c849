#pragma once

#include "editor/document/MaterialEdits.h"
#include "ui/workspace/Workspace.h"

#include <QAbstractListModel>

namespace brushwalk {

/// The materials that pass a filter: those of the library, or those that the map uses, the missing ones first.
class MaterialModel : public QAbstractListModel {
    Q_OBJECT

public:
    struct Filter {
        /// Each word must be in the name.
        QString words;
        /// Empty for all of them; an empty path for the built-in ones.
        std::optional<std::filesystem::path> source;
        bool inUse = false;
    };
    struct Row {
        std::string name;
        bool isMissing = false;
        /// The name without the folders that it does not need.
        QString label;

        bool operator==(const Row&) const = default;
    };

    MaterialModel(const Workspace& workspace, QObject* parent);

    void setFilter(Filter filter);
    /// Counts the uses anew, which takes a look at every face of the map.
    void recount();

    const Row& rowAt(const QModelIndex& index) const { return m_rows.at(index.row()); }
    QModelIndex indexOf(const std::string& material) const;
    /// The map may have another name for a listed material, such as "textures/rust" for "rust".
    std::string asInMap(const std::string& material) const;
    int usesOf(const std::string& material) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void list();
    QString describe(const Row& row) const;

    const Workspace& m_workspace;
    Filter m_filter;
    std::map<std::string, MaterialUse> m_uses;
    std::map<std::string, std::string> m_spellings;
    std::vector<Row> m_rows;
};

} // namespace brushwalk
