#include "ui/panels/ToolOptions.h"

#include "editor/tools/ShownAxes.h"
#include "ui/panels/OptionRow.h"

#include <QStackedWidget>

namespace brushwalk {
namespace {

constexpr std::array<std::string_view, 3> axisNames{"X", "Y", "Z"};

/// Empty when nothing is selected.
std::optional<Bounds> selectedBox(const Document& document)
{
    const Bounds bounds = boundsOf(selectedPieces(document).objects);
    return bounds.isNone() ? std::nullopt : std::optional(bounds);
}

QWidget* shapeRow(ToolBox& tools)
{
    auto* row = new OptionRow(QWidget::tr("Draw"));
    ChoiceField* const kind = row->add({}, "shape", new ChoiceField(shapeNames));
    NumberField* const sides = row->add(QWidget::tr("Sides"), "sides", new NumberField, 8);
    NumberField* const thickness = row->add(QWidget::tr("Thickness"), "thickness", new NumberField, 8);
    NumberField* const riser = row->add(QWidget::tr("Riser at most"), "riser", new NumberField, 8);
    NumberField* const winding = row->add(QWidget::tr("Winds"), "winding", new NumberField("°", 90), 10);
    QCheckBox* const lying = row->add({}, "lying", new QCheckBox(QWidget::tr("Lying")));
    kind->setFocusPolicy(Qt::NoFocus);
    riser->setToolTip(QWidget::tr("0 goes back to what the player can climb."));
    const auto edit = [&tools](const auto& change) {
        return [&tools, change](double value) {
            ShapeOptions shape = tools.bench().shape;
            change(shape, value);
            tools.setShape(shape);
        };
    };
    QObject::connect(kind, &QComboBox::activated, row, edit([](ShapeOptions& shape, double index) {
                         shape.kind = static_cast<ShapeKind>(std::lround(index));
                     }));
    QObject::connect(sides, &NumberField::edited, row, edit([](ShapeOptions& shape, double count) {
                         shape.sides = static_cast<int>(std::clamp<double>(count, 0, ShapeOptions::mostSides));
                     }));
    QObject::connect(thickness, &NumberField::edited, row,
                     edit([](ShapeOptions& shape, double units) { shape.thickness = units; }));
    QObject::connect(riser, &NumberField::edited, row,
                     edit([](ShapeOptions& shape, double units) { shape.riser = units; }));
    QObject::connect(winding, &NumberField::edited, row,
                     edit([](ShapeOptions& shape, double degrees) { shape.winding = degrees; }));
    QObject::connect(lying, &QCheckBox::clicked, row,
                     edit([](ShapeOptions& shape, double ticked) { shape.lying = ticked != 0; }));

    const auto display = [=, &tools] {
        using enum ShapeKind;
        const ShapeOptions& shape = tools.bench().shape;
        const auto offer = [&](QWidget* field, std::initializer_list<ShapeKind> kinds) {
            field->parentWidget()->setVisible(std::ranges::count(kinds, shape.kind) > 0);
        };
        kind->setCurrentIndex(static_cast<int>(shape.kind));
        sides->display(shape.sides);
        thickness->display(shape.thickness);
        riser->display(shape.riserFor(tools.bench().document.map().player()));
        winding->display(shape.winding);
        lying->setChecked(shape.lying);
        offer(sides, {Cylinder, Cone, Sphere, Arch});
        offer(thickness, {Arch, Spiral, Room});
        offer(riser, {Stairs, Spiral});
        offer(winding, {Spiral});
        offer(lying, {Cylinder, Cone});
    };
    QObject::connect(&tools, &ToolBox::toolChanged, row, display);
    QObject::connect(&tools.bench().document, &Document::statusChanged, row, display);
    display();
    return row;
}

QWidget* hullRow(ToolBox& tools)
{
    auto* row = new OptionRow(QWidget::tr("Hull of points"));
    row->addButton(QWidget::tr("Make Brush"), "makeHull", [&tools] { tools.confirm(); });
    return row;
}

QWidget* clipRow(ToolBox& tools)
{
    constexpr std::array<std::string_view, 3> sides{"the back", "both parts", "the front"};
    auto* row = new OptionRow(QWidget::tr("Clip"));
    ChoiceField* const keep = row->add(QWidget::tr("Keep"), "clipKeep", new ChoiceField(sides));
    keep->setFocusPolicy(Qt::NoFocus);
    row->addButton(QWidget::tr("Cut"), "cutNow", [&tools] { tools.confirm(); });
    QObject::connect(keep, &QComboBox::activated, row,
                     [&tools](int index) { tools.setClipKeep(static_cast<ClipKeep>(index)); });
    QObject::connect(&tools, &ToolBox::toolChanged, row,
                     [&tools, keep] { keep->setCurrentIndex(static_cast<int>(tools.bench().clipKeep)); });
    return row;
}

QWidget* handleRow(Workspace& workspace, const QString& title, const char* name, ToolKind kind)
{
    auto* row = new OptionRow(title);
    VectorField* const position = row->add(QWidget::tr("Position"), name, new VectorField, 30);
    position->setToolTip(QWidget::tr("Of the chosen handle, or of the middle of several. Type to move them."));
    const auto display = [&tools = workspace.tools, position, kind] {
        const std::optional<Vec3> place = tools.kind() == kind ? tools.tool().chosenPlace() : std::nullopt;
        position->setEnabled(place.has_value());
        position->display(place.value_or(Vec3{0}));
    };
    QObject::connect(position, &VectorField::edited, row, [&workspace, display](const Vec3& place) {
        std::ignore = workspace.commands.run({"moveHandlesTo", {place}});
        display();
    });
    QObject::connect(&workspace.tools, &ToolBox::feedbackChanged, row, [display] {
        if (!isTypingInField()) {
            display();
        }
    });
    return row;
}

ChoiceField* addAxis(OptionRow& row, const QString& label, const char* name)
{
    ChoiceField* const axis = row.add(label, name, new ChoiceField(axisNames));
    axis->setCurrentIndex(shownAxes().counterpartOf(1));
    // Y and Z change places, and the same line through the world stays chosen.
    QObject::connect(&shownAxes(), &ShownAxes::changed, axis,
                     [axis] { axis->setCurrentIndex((3 - axis->currentIndex()) % 3); });
    axis->setFocusPolicy(Qt::TabFocus);
    return axis;
}

/// The axis of ours that is chosen, and -1 if the shown one runs against it, or else 1.
std::pair<int, double> chosenAxis(const ChoiceField& field)
{
    const int axis = shownAxes().counterpartOf(field.currentIndex());
    return {axis, shownAxes().fromShown(axisVector(field.currentIndex()))[axis]};
}

QWidget* rotateRow(ToolBox& tools)
{
    auto* row = new OptionRow(QWidget::tr("Rotate"));
    VectorField* const pivot = row->add(QWidget::tr("Pivot"), "pivot", new VectorField, 28);
    NumberField* const angle = row->add(QWidget::tr("Angle"), "angle", new NumberField("°", 15), 10);
    const ChoiceField* const axis = addAxis(*row, QWidget::tr("About"), "turnAxis");
    angle->display(15);
    row->addButton(QWidget::tr("Turn"), "turnNow", [&tools, angle, axis] {
        if (const std::optional<Vec3> center = tools.tool().pivot()) {
            const auto [index, sign] = chosenAxis(*axis);
            tools.transform(QWidget::tr("Turn"), Affine::turning(*center, index, sign * angle->value()));
        }
    });
    QObject::connect(pivot, &VectorField::edited, &tools, &ToolBox::setPivot);
    QObject::connect(&tools, &ToolBox::feedbackChanged, row, [&tools, pivot] {
        if (!isTypingInField()) {
            pivot->display(tools.tool().pivot().value_or(Vec3{0}));
        }
    });
    return row;
}

QWidget* scaleRow(ToolBox& tools)
{
    auto* row = new OptionRow(QWidget::tr("Scale"));
    VectorField* const factors =
        row->add(QWidget::tr("Factors"), "factors", new VectorField(VectorField::Kind::Extents), 28);
    factors->display(Vec3{1});
    row->addButton(QWidget::tr("Scale About the Middle"), "scaleNow", [&tools, factors] {
        if (const std::optional<Bounds> box = selectedBox(tools.bench().document)) {
            tools.transform(QWidget::tr("Scale"), Affine::scaling(box->center(), factors->value()));
        }
    });
    return row;
}

QWidget* shearRow(ToolBox& tools)
{
    auto* row = new OptionRow(QWidget::tr("Shear"));
    const ChoiceField* const axis = addAxis(*row, QWidget::tr("Slide the high side in"), "shearAxis");
    const VectorField* const slide = row->add(QWidget::tr("by"), "slide", new VectorField, 28);
    row->addButton(QWidget::tr("Shear"), "shearNow", [&tools, axis, slide] {
        const auto [index, sign] = chosenAxis(*axis);
        if (const auto box = selectedBox(tools.bench().document); box && box->size()[index] > 0) {
            const Vec3 slant = slide->value() * (1.0 - axisVector(index)) / box->size()[index];
            tools.transform(QWidget::tr("Shear"), Affine::shearing(shownAxes().lowCornerOf(*box), index, slant * sign));
        }
    });
    return row;
}

} // namespace

QWidget* makeToolOptions(Workspace& workspace)
{
    ToolBox& tools = workspace.tools;
    auto* rows = new QStackedWidget;
    // The widest row must not set the window's least width.
    rows->setMinimumWidth(320);
    rows->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    // In the order of ToolKind.
    for (QWidget* row : std::initializer_list<QWidget*>{
             shapeRow(tools), hullRow(tools), clipRow(tools),
             handleRow(workspace, QWidget::tr("Vertices"), "vertexPosition", ToolKind::Vertex),
             handleRow(workspace, QWidget::tr("Edges"), "edgePosition", ToolKind::Edge),
             handleRow(workspace, QWidget::tr("Faces"), "facePosition", ToolKind::Face), rotateRow(tools),
             scaleRow(tools), shearRow(tools), new OptionRow(QWidget::tr("Ruler")), probeRow(tools),
             new OptionRow(QWidget::tr("Route box")), new OptionRow(QWidget::tr("Way to a spot")), terrainRow(tools)}) {
        rows->addWidget(row);
    }
    QObject::connect(&tools, &ToolBox::toolChanged, rows,
                     [&tools, rows] { rows->setCurrentIndex(static_cast<int>(tools.kind())); });
    QObject::connect(&workspace, &Workspace::playingChanged, rows, &QWidget::setDisabled);
    return rows;
}

} // namespace brushwalk
