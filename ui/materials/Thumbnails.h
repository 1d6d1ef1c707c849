#pragma once

#include "runtime/assets/LiveMaterials.h"

#include <QCache>
#include <QPixmap>
#include <QThreadPool>

#include <deque>

class QPainter;

namespace brushwalk {

/// Small pictures of materials, made on another thread. The latest that was asked for is made first, so that a list
/// fills in where it has been scrolled to.
class Thumbnails : public QObject {
    Q_OBJECT

public:
    Thumbnails(const LiveMaterials& materials, QObject* parent);

    /// As large as fits the area. One that is not made yet leaves a blank, and `arrived` follows.
    void paint(QPainter& painter, const QRect& area, const std::string& material);

signals:
    void arrived();

private:
    void makeNext();

    const LiveMaterials& m_materials;
    QCache<QString, QPixmap> m_made;
    std::deque<std::string> m_wanted;
    /// Rises when the library changes, which outdates the picture being made.
    int m_edition = 0;
    bool m_busy = false;
    /// Declared last, so that its thread is joined before the other members are destroyed.
    QThreadPool m_worker;
};

/// The material's name as it is shown. Having no material has a title too.
QString materialTitle(const std::string& material);

} // namespace brushwalk
