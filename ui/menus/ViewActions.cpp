#include "editor/session/EditorSettings.h"
#include "editor/tools/ShownAxes.h"
#include "runtime/map/Text.h"
#include "ui/menus/Actions.h"
#include "ui/views/Bookmarks.h"
#include "ui/walktest/PlayMode.h"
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

/// A switch that is remembered from one run to the next.
void addPreference(const ActionBuilder& builder, const ActionBuilder::Description& description, bool usual,
                   const std::function<void(bool)>& apply)
{
    const QString key = QString::fromStdString(description.name);
    const auto isOn = std::make_shared<bool>(EditorSettings().value(key, usual).toBool());
    apply(*isOn);
    builder.addSwitch(
        description, [isOn] { return *isOn; },
        [isOn, key, apply] {
            *isOn = !*isOn;
            EditorSettings().setValue(key, *isOn);
            apply(*isOn);
        });
}

void addFilterLists(const ActionBuilder& builder)
{
    Workspace& workspace = builder.workspace;
    const auto addEntry = [&workspace](QMenu& list, const QString& text, const char* command, const std::string& name,
                                       const std::set<std::string>& hidden) {
        QAction* const entry = addListEntry(list, workspace.commands, text, {command, {name}});
        entry->setCheckable(true);
        entry->setChecked(!hidden.contains(name));
    };
    builder.addList("showClasses", QMenu::tr("&Classes"), [&workspace, addEntry](QMenu& list) {
        for (const auto& [name, count] : classesIn(workspace.document.map())) {
            addEntry(list, menuText(name) + '\t' + QString::number(count), "filterClass", name,
                     workspace.document.filter().classes);
        }
    });
    builder.addList("showToolTextures", QMenu::tr("&Tool Textures"), [&workspace, addEntry](QMenu& list) {
        for (const std::string& name : toolTexturesIn(workspace.document.map())) {
            addEntry(list, menuText(name), "filterTexture", name, workspace.document.filter().materials);
        }
    });
    builder.bind({"clearFilters", QMenu::tr("Clear &Filters")});
    builder.menu->addSeparator();
}

void addSectionActions(const ActionBuilder& builder)
{
    const Document& document = builder.workspace.document;
    builder.asSwitch(
        builder.bind({"section", QMenu::tr("&Section Through the Selection or the Camera"), {QKeySequence("Shift+C")}}),
        [&document] { return document.filter().section.has_value(); });
    builder.bind({"sectionUp", QMenu::tr("Step &Up"), {QKeySequence("Ctrl+]")}}, CommandCall{"stepSection", {1.0}});
    builder.bind({"sectionDown", QMenu::tr("Step &Down"), {QKeySequence("Ctrl+[")}},
                 CommandCall{"stepSection", {-1.0}});
}

void addBookmarkActions(const ActionBuilder& builder, ViewLayout& layout)
{
    Workspace& workspace = builder.workspace;
    auto* bookmarks = new Bookmarks(workspace, layout);
    const ActionBuilder setting = builder.submenu(QMenu::tr("&Set"));
    for (int number = 1; number <= Bookmarks::count; ++number) {
        const QString text = QMenu::tr("Bookmark &%1").arg(number);
        builder.add({"bookmark " + std::to_string(number),
                     text,
                     {QKeySequence(QString("Alt+%1").arg(number))},
                     nullptr,
                     [bookmarks, number] { return bookmarks->has(number); }},
                    [bookmarks, number] { bookmarks->goTo(number); });
        setting.add({"setBookmark " + std::to_string(number), text, {QKeySequence(QString("Ctrl+Alt+%1").arg(number))}},
                    [&workspace, bookmarks, number] {
                        bookmarks->set(number);
                        emit workspace.actionsOutdated();
                        emit workspace.message(QMenu::tr("Bookmark %1 is set").arg(number));
                    });
    }
}

void addFollowAction(const ActionBuilder& builder, ViewLayout& layout, PlayMode& play)
{
    const auto follow = [&layout, &play] {
        for (FlatView* view : layout.flatViews()) {
            if (play.phase() != PlayMode::Phase::Stopped) {
                view->follow(play.timeline()->simulation().state().position);
            }
        }
    };
    addPreference(builder,
                  {.name = "followPlayer", .text = QMenu::tr("2D Vie&ws Follow the Player"), .inPlayToo = true}, false,
                  [&layout, &play, follow, connection = std::make_shared<QMetaObject::Connection>()](bool isOn) {
                      QObject::disconnect(*connection);
                      if (isOn) {
                          *connection = QObject::connect(&play, &PlayMode::tickChanged, &layout, follow);
                          follow();
                      }
                  });
}

void addFilterActions(const ActionBuilder& builder)
{
    addFilterLists(builder);
    Document& document = builder.workspace.document;
    const auto addFilter = [&](const std::string& name, const QString& text, const ViewFilter& kind) {
        const auto toggled = [&document, kind] {
            ViewFilter filter = document.filter();
            filter.contents ^= kind.contents;
            filter.volumes ^= kind.volumes;
            filter.models ^= kind.models;
            filter.markers ^= kind.markers;
            return filter;
        };
        const auto isShown = [&document, kind] {
            const ViewFilter& held = document.filter();
            return ViewFilter{held.contents & kind.contents, held.volumes && kind.volumes, held.models && kind.models,
                              held.markers && kind.markers}
                .isEmpty();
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
    builder.addSwitch(
        {"maximiseView",
         QMenu::tr("&Maximise the View Under the Mouse"),
         {QKeySequence("Shift+Space"), QKeySequence("Ctrl+Space")}},
        [&layout] { return layout.isMaximised(); }, [&layout] { layout.toggleMaximised(); });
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

void addViewActions(const ActionBuilder& builder, ViewLayout& layout, PlayMode& play)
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
    addSectionActions(builder.submenu(QMenu::tr("S&ection")));
    addBookmarkActions(builder.submenu(QMenu::tr("&Bookmarks")), layout);
    addPreference(builder, {"depthFade", QMenu::tr("Fade 2D &Views by Depth")}, true,
                  [&workspace](bool isOn) { workspace.setFadesByDepth(isOn); });
    addFollowAction(builder, layout, play);
    addPreference(builder, {"moveGizmo", QMenu::tr("Move Gizmo")}, true,
                  [&tools](bool isOn) { tools.setShowsGizmo(isOn); });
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
