#include "editor/session/EditorSettings.h"
#include "editor/tools/ShownAxes.h"
#include "runtime/map/Text.h"
#include "ui/menus/Actions.h"
#include "ui/views/ViewLayout.h"
#include "ui/widgets/Theme.h"

#include <QComboBox>

#include <cmath>

namespace brushwalk {
namespace {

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
    QObject::connect(chooser, &QComboBox::activated, chooser, [&commands = builder.workspace.commands, chooser] {
        std::ignore = commands.run({"setGrid", {chooser->currentData().toDouble()}});
    });
    builder.toolBar->addWidget(chooser);
}

void addFilterActions(const ActionBuilder& builder)
{
    Document& document = builder.workspace.document;
    const auto addFilter = [&](const std::string& name, const QString& text, const ViewFilter& kind) {
        const auto toggled = [&document, kind] {
            const ViewFilter& held = document.filter();
            return ViewFilter{held.contents ^ kind.contents, held.volumes != kind.volumes, held.models != kind.models,
                              held.markers != kind.markers};
        };
        const auto isShown = [&document, kind] {
            const ViewFilter& held = document.filter();
            return ViewFilter{held.contents & kind.contents, held.volumes && kind.volumes, held.models && kind.models,
                              held.markers && kind.markers} == ViewFilter();
        };
        builder.addSwitch({"show " + name, text}, isShown, [&document, toggled] { document.setFilter(toggled()); });
    };
    for (const auto& [name, flag, help] : contentsFlags().flags) {
        if (!name.starts_with("user")) {
            addFilter(std::string(name), QString::fromUtf8(name), {.contents = flag});
        }
    }
    builder.menu->addSeparator();
    addFilter("volumes", QMenu::tr("Volumes"), {.volumes = true});
    addFilter("models", QMenu::tr("Doors, Platforms and Other Models"), {.models = true});
    addFilter("markers", QMenu::tr("Point Entities"), {.markers = true});
    Workspace& workspace = builder.workspace;
    builder.addSwitch(
        {"show names", QMenu::tr("Names of Defined Entities")}, [&workspace] { return workspace.showsNames(); },
        [&workspace] { workspace.setShowsNames(!workspace.showsNames()); });
}

void addLayoutActions(const ActionBuilder& builder, ViewLayout& layout)
{
    const auto addPanes = [&](int panes, const char* name, const QString& text, const char* key) {
        builder.addSwitch(
            {name, text, {QKeySequence(key)}}, [&layout, panes] { return layout.panes() == panes; },
            [&layout, panes] { layout.setPanes(panes); });
    };
    addPanes(1, "onePane", QMenu::tr("&One Pane"), "Ctrl+1");
    addPanes(2, "twoPanes", QMenu::tr("&Two Panes"), "Ctrl+2");
    addPanes(4, "fourPanes", QMenu::tr("Fo&ur Panes"), "Ctrl+4");
    builder.add({"cycleView", QMenu::tr("&Next View"), {Qt::Key_Space}}, [&layout] { layout.cycle(); });
    shownAxes().setZUp(EditorSettings().value("zUp").toBool());
    builder.addSwitch(
        {"zUp", QMenu::tr("Z-U&p Coordinates")}, [] { return shownAxes().isZUp(); },
        [] {
            shownAxes().setZUp(!shownAxes().isZUp());
            EditorSettings().setValue("zUp", shownAxes().isZUp());
        });
    builder.addSwitch({"lightTheme", QMenu::tr("&Light Theme")}, isThemeLight, [] { setThemeLight(!isThemeLight()); });
}

} // namespace

void addViewActions(const ActionBuilder& builder, ViewLayout& layout)
{
    Workspace& workspace = builder.workspace;
    ToolBox& tools = workspace.tools;
    workspace.contextActions.frame =
        builder.add({"frame", QMenu::tr("&Frame Selection"), {QKeySequence("Ctrl+U")}}, [&workspace] {
            const Map& map = workspace.document.map();
            const Selection& selection = workspace.document.selection();
            if (const Bounds bounds = selection.empty() ? map.bounds() : boundsOf(map, selection); !bounds.isNone()) {
                emit workspace.frameRequested(bounds);
            }
        });
    addFilterActions(builder.submenu(QMenu::tr("S&how")));
    if (SceneView* const scene = layout.perspective().scene()) {
        builder.addSwitch(
            {.name = "lit", .text = QMenu::tr("Lights and Sha&dows"), .keys = {QKeySequence("Shift+L")}, .icon = "lit"},
            [scene] { return scene->isLit(); }, [scene] { scene->setLit(!scene->isLit()); });
        const auto showsStatistics = [scene] { return !scene->shownStatistics().isEmpty(); };
        builder.addSwitch(
            {.name = "statistics", .text = QMenu::tr("St&atistics"), .keys = {Qt::Key_F3}, .inPlayToo = true},
            showsStatistics, [scene, showsStatistics] { scene->setStatisticsShown(!showsStatistics()); });
    }
    builder.addSwitch(
        {"footing", QMenu::tr("Colour by Foot&ing"), {Qt::Key_K}, "footing"},
        [&workspace] { return workspace.showsWalkability(); },
        [&workspace] {
            workspace.setShowsWalkability(!workspace.showsWalkability());
            emit workspace.message(
                workspace.showsWalkability()
                    ? QMenu::tr("Green: walkable  ·  red: too steep  ·  yellow: only crouching  ·  violet: too low")
                    : QString());
        });
    builder.addSwitch(
        {"collision", QMenu::tr("Shade &Collision"), {Qt::Key_J}, "collision"},
        [&workspace] { return workspace.showsCollision(); },
        [&workspace] {
            workspace.setShowsCollision(!workspace.showsCollision());
            emit workspace.message(workspace.showsCollision()
                                       ? QMenu::tr("Blue: blocks the player  ·  magenta: blocks it unseen  ·  yellow "
                                                   "cross: seen, but passed through")
                                       : QString());
        });
    builder.menu->addSeparator();
    addLayoutActions(builder, layout);
    builder.menu->addSeparator();
    builder.asSwitch(builder.bind({"showGrid", QMenu::tr("Show &Grid"), {Qt::Key_0}}),
                     [&tools] { return tools.grid().shown; });
    builder.asSwitch(builder.bind({"snap", QMenu::tr("&Snap to Grid"), {QKeySequence("Alt+0")}}),
                     [&tools] { return tools.grid().snaps; });

    const ActionBuilder sizes = builder.submenu(QMenu::tr("Grid Si&ze"));
    sizes.bind({"coarserGrid", QMenu::tr("&Coarser"), {Qt::Key_Plus, Qt::Key_Equal}}, CommandCall{"scaleGrid", {2.0}});
    sizes.bind({"finerGrid", QMenu::tr("&Finer"), {Qt::Key_Minus}}, CommandCall{"scaleGrid", {0.5}});
    sizes.menu->addSeparator();
    for (int power = 0; power < 9; ++power) {
        sizes.bind({"grid " + std::to_string(1 << power), QString::number(1 << power), {Qt::Key_1 + power}},
                   CommandCall{"setGrid", {std::ldexp(1.0, power)}});
    }
    addGridChooser(builder);
}

} // namespace brushwalk
