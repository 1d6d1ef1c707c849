#pragma once

#include "editor/document/Document.h"
#include "runtime/scene/Overlay.h"

namespace brushwalk {

/// The leak file that is shown over the map, and the point of it that the user has come to. It is no part of the map.
class LeakTrail : public QObject {
    Q_OBJECT

public:
    explicit LeakTrail(const Document& document);

    /// A file that is refused leaves the trail as it was.
    Result<void> load(const std::filesystem::path& file);
    void clear();

    /// From the entity to the void, if an entity stands at either end. Empty for no trail.
    const std::vector<Vec3>& points() const { return m_points; }
    /// A sentence that names that entity.
    const QString& description() const { return m_description; }
    /// Goes so many points on, and no further than the ends. The first move goes to the start.
    void advance(int points);
    Overlay marks() const;

signals:
    void changed();
    /// The views are to show this point.
    void visited(const brushwalk::Vec3& point);

private:
    const Document& m_document;
    std::vector<Vec3> m_points;
    QString m_description;
    std::optional<std::ptrdiff_t> m_current;
};

} // namespace brushwalk
