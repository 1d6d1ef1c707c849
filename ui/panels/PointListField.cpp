#include "ui/panels/PointListField.h"

#include <QPushButton>

namespace brushwalk {

template <typename Change>
void PointListField::edit(const Change& change)
{
    std::vector<Sphere> points = m_points;
    change(points);
    emit edited(points);
}

PointListField::PointListField(bool withRadii) : m_withRadii(withRadii)
{
    auto* add = new QPushButton(withRadii ? tr("Add Sphere") : tr("Add Point"));
    add->setObjectName("add");
    add->setFocusPolicy(Qt::NoFocus);
    m_layout->setContentsMargins({});
    m_layout->setSpacing(3);
    m_layout->addWidget(add);
    connect(add, &QPushButton::clicked, this, [this] {
        edit([this](std::vector<Sphere>& points) {
            const Vec3 step = m_withRadii ? Vec3{0, 32, 0} : Vec3{0, 0, -128};
            points.push_back({(points.empty() ? Vec3{0} : points.back().center) + step, 32});
        });
    });
}

void PointListField::addRow()
{
    const auto index = std::ssize(m_rows);
    const Row row{new QWidget, new VectorField, new NumberField};
    QToolButton* const remove = rowButton("delete", tr("Remove"));
    row.radius->setToolTip(tr("Radius"));
    auto* layout = new QHBoxLayout(row.line);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addWidget(row.center, 3);
    layout->addWidget(row.radius, 1);
    layout->addWidget(remove);
    row.radius->setVisible(m_withRadii);
    m_layout->insertWidget(static_cast<int>(index), row.line);
    m_rows.push_back(row);

    // A row that is being hidden gives up its focus, and so may still send what was typed in it.
    const auto editOwn = [this, index](const auto& change) {
        if (index < std::ssize(m_points)) {
            edit(change);
        }
    };
    connect(row.center, &VectorField::edited, this, [editOwn, index](const Vec3& center) {
        editOwn([&](std::vector<Sphere>& points) { points[index].center = center; });
    });
    connect(row.radius, &NumberField::edited, this, [editOwn, index](double radius) {
        editOwn([&](std::vector<Sphere>& points) { points[index].radius = radius; });
    });
    connect(remove, &QToolButton::clicked, this,
            [editOwn, index] { editOwn([&](std::vector<Sphere>& points) { points.erase(points.begin() + index); }); });
}

void PointListField::display(const std::vector<Sphere>& points)
{
    m_points = points;
    while (m_rows.size() < points.size()) {
        addRow();
    }
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        if (index < points.size()) {
            m_rows[index].center->display(points[index].center);
            m_rows[index].radius->display(points[index].radius);
        }
        m_rows[index].line->setVisible(index < points.size());
    }
}

} // namespace brushwalk
