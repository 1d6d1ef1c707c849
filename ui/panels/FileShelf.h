#pragma once

#include "runtime/assets/Model.h"
#include "ui/workspace/Workspace.h"

#include <QListWidget>
#include <QThreadPool>

namespace brushwalk {

/// Files as thumbnails, to drag into a view or to double click. The pictures are made on another thread.
class FileShelf : public QListWidget {
    Q_OBJECT

public:
    /// It is called on that thread.
    using ReadModel = Result<Model> (*)(const std::filesystem::path& file);

    FileShelf(Workspace& workspace, ReadModel read);
    ~FileShelf() override;

    void display(const std::vector<std::filesystem::path>& files);
    /// Hides the files whose names lack the text.
    void search(const QString& text);
    /// Empty for none.
    std::filesystem::path chosenFile() const;
    void setCollision(const QString& collision) { m_collision = collision; }

protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;

private:
    struct Thumbnail {
        std::string stamp;
        /// Null for a file that cannot be read.
        QImage picture;
        QString fault;
    };

    void makeThumbnail(const std::filesystem::path& file, const std::string& stamp);
    void decorate(QListWidgetItem& item) const;

    ReadModel m_read;
    QString m_collision = "none";
    QString m_search;
    std::map<std::filesystem::path, QListWidgetItem*> m_items;
    std::map<std::filesystem::path, Thumbnail> m_thumbnails;
    /// Declared last, so that its thread is joined before the other members are destroyed.
    QThreadPool m_worker;
};

} // namespace brushwalk
