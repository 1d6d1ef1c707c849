#include "runtime/map/Text.h"
#include "ui/actions/Actions.h"

#include <QComboBox>

#include <cmath>

namespace brushwalk {
namespace {

void resizeGrid(ToolBox& tools, double size)
{
    Grid grid = tools.grid();
    grid.size = size;
    tools.setGrid(grid);
}

void addGridSwitch(const ActionBuilder& builder, const ActionBuilder::Description& description, bool Grid::* setting)
{
    ToolBox& tools = builder.workspace.tools;
    QAction* const action = builder.add(description, [&tools, setting] {
        Grid grid = tools.grid();
        grid.*setting = !(grid.*setting);
        tools.setGrid(grid);
    });
    action->setCheckable(true);
    action->setChecked(tools.grid().*setting);
}

void addGridChooser(const ActionBuilder& builder)
{
    ToolBox& tools = builder.workspace.tools;
    auto* chooser = new QComboBox;
    chooser->setObjectName("gridSize");
    chooser->setToolTip(QMenu::tr("Grid size (1 to 9, + and -)"));
    chooser->setFocusPolicy(Qt::NoFocus);
    chooser->setMaxVisibleItems(16);
    for (int power = std::ilogb(Grid::finest); power <= std::ilogb(Grid::coarsest); ++power) {
        const double size = std::ldexp(1.0, power);
        chooser->addItem(QMenu::tr("Grid %1").arg(QString::fromStdString(readable(size, 3))), size);
    }
    const auto display = [&tools, chooser] { chooser->setCurrentIndex(chooser->findData(tools.grid().size)); };
    display();
    QObject::connect(&tools, &ToolBox::gridChanged, chooser, display);
    QObject::connect(chooser, &QComboBox::activated, chooser,
                     [&tools, chooser] { resizeGrid(tools, chooser->currentData().toDouble()); });
    builder.toolBar->addWidget(chooser);
}

} // namespace

void addViewActions(const ActionBuilder& builder)
{
    Workspace& workspace = builder.workspace;
    ToolBox& tools = workspace.tools;
    builder.add({"frame", QMenu::tr("&Frame Selection"), {QKeySequence("Ctrl+U")}}, [&workspace] {
        const Map& map = workspace.document.map();
        const Selection& selection = workspace.document.selection();
        if (const Bounds bounds = selection.empty() ? map.bounds() : boundsOf(map, selection); !bounds.isNone()) {
            emit workspace.frameRequested(bounds);
        }
    });
    builder.menu->addSeparator();
    addGridSwitch(builder, {"showGrid", QMenu::tr("Show &Grid"), {Qt::Key_0}}, &Grid::shown);
    addGridSwitch(builder, {"snap", QMenu::tr("&Snap to Grid"), {QKeySequence("Alt+0")}}, &Grid::snaps);

    const ActionBuilder sizes = builder.submenu(QMenu::tr("Grid Si&ze"));
    sizes.add({"coarserGrid", QMenu::tr("&Coarser"), {Qt::Key_Plus, Qt::Key_Equal}},
              [&tools] { resizeGrid(tools, tools.grid().size * 2); });
    sizes.add({"finerGrid", QMenu::tr("&Finer"), {Qt::Key_Minus}},
              [&tools] { resizeGrid(tools, tools.grid().size / 2); });
    sizes.menu->addSeparator();
    for (int power = 0; power < 9; ++power) {
        sizes.add({"", QString::number(1 << power), {Qt::Key_1 + power}},
                  [&tools, power] { resizeGrid(tools, 1 << power); });
    }
    addGridChooser(builder);
}

} // namespace brushwalk
