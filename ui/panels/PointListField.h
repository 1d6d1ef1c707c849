#pragma once

#include "runtime/map/Properties.h"
#include "ui/widgets/Fields.h"

namespace brushwalk {

/// The points of a path or, with radii, an actor's spheres.
class PointListField : public QWidget {
    Q_OBJECT

public:
    explicit PointListField(bool withRadii);
    void display(const std::vector<Sphere>& points);

signals:
    void edited(const std::vector<brushwalk::Sphere>& points);

private:
    struct Row {
        QWidget* line;
        VectorField* center;
        NumberField* radius;
    };

    void addRow();
    template <typename Change>
    void edit(const Change& change);

    bool m_withRadii;
    QVBoxLayout* m_layout = new QVBoxLayout(this);
    /// Rows that are no longer needed are hidden: one may be sending the edit that removes it.
    std::vector<Row> m_rows;
    std::vector<Sphere> m_points;
};

} // namespace brushwalk
