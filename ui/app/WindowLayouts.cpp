#include "ui/app/WindowLayouts.h"

#include "editor/session/EditorSettings.h"
#include "runtime/play/WindowSize.h"
#include "ui/widgets/ScreenFit.h"

#include <QContextMenuEvent>
#include <QLayout>
#include <QMenuBar>
#include <QTabBar>

namespace brushwalk {
namespace {

/// On a narrower screen, a second column of docks would leave the views too little.
constexpr int widthForTwoColumns = 1500;

} // namespace

void bringToFront(QDockWidget& dock)
{
    dock.show();
    dock.raise();
}

WindowLayouts::WindowLayouts(QMainWindow& window, Workspace& workspace, ViewLayout& views, PlayMode& play)
    : m_window(window), m_workspace(workspace), m_views(views), m_play(play),
      m_isTesting(EditorSettings().value("layout").toString() == "test"),
      m_playFills(EditorSettings().value("playFillsWindow").toBool())
{
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.installEventFilter(this);
    m_titleDelay.setSingleShot(true);
    m_titleDelay.callOnTimeout(this, &WindowLayouts::showTitles);
    connect(&views, &ViewLayout::panesChosen, this,
            [this] { EditorSettings().setValue(setting("panes"), m_views.panes()); });
    connect(&play, &PlayMode::phaseChanged, this, &WindowLayouts::followPlay);
}

QDockWidget* WindowLayouts::addDock(const QString& title, Group group, QWidget* panel, bool onDemand)
{
    auto* dock = new QDockWidget(title, &m_window);
    dock->setObjectName(title);
    dock->setWidget(panel);
    auto* noTitle = new QWidget(dock);
    // An empty layout gives it a height of 0, where none would give an invalid one.
    (new QHBoxLayout(noTitle))->setContentsMargins({});
    noTitle->hide();
    m_members.push_back({dock, group, onDemand, noTitle});
    const auto retitle = [this] { m_titleDelay.start(0); };
    connect(dock, &QDockWidget::dockLocationChanged, this, retitle);
    connect(dock, &QDockWidget::topLevelChanged, this, retitle);
    connect(dock, &QDockWidget::visibilityChanged, this, retitle);
    return dock;
}

void WindowLayouts::addActions(const ActionBuilder& builder)
{
    const ActionBuilder layouts = builder.submenu(tr("La&yout"));
    const auto addLayout = [&](const char* name, const QString& text, bool testing) {
        QAction* const action = layouts.addSwitch(
            {name, text}, [this, testing] { return m_isTesting == testing; }, [this, testing] { choose(testing); });
        builder.toolBar->addAction(action);
    };
    addLayout("buildLayout", tr("&Build"), false);
    addLayout("testLayout", tr("&Test"), true);
    layouts.add({"otherLayout", tr("&Switch Between Build and Test"), {Qt::Key_F2}}, [this] { choose(!m_isTesting); });
    layouts.add({"resetLayout", tr("&Reset This Layout")}, [this] {
        EditorSettings().remove(setting("docks"));
        EditorSettings().remove(setting("panes"));
        load();
    });
    QAction* const fills = layouts.addSwitch(
        {.name = "playFillsWindow", .text = tr("Play &Fills the Window"), .keys = {Qt::Key_F11}, .inPlayToo = true},
        [this] { return m_playFills; },
        [this] {
            m_playFills = !m_playFills;
            EditorSettings().setValue("playFillsWindow", m_playFills);
            followPlay();
            emit m_workspace.message(m_playFills ? tr("Play fills the window") : tr("Play stays in the 3D view"));
        });
    connect(&m_play, &PlayMode::unboundKeyPressed, fills, [fills](QKeyCombination keys) {
        if (fills->shortcuts().contains(QKeySequence(keys))) {
            fills->trigger();
        }
    });

    QMenu* const toggles = builder.menu->addMenu(tr("Doc&ks"));
    // Few tabs are in sight at once, so this one brings any to the front.
    auto* const fronts = new QMenu(tr("&Docks"), &m_window);
    fronts->setObjectName("docksMenu");
    m_window.menuBar()->insertMenu(m_window.menuBar()->actions().constLast(), fronts);
    for (const Member& member : m_members) {
        toggles->addAction(member.dock->toggleViewAction());
        fronts->addAction(member.dock->windowTitle(), member.dock, [dock = member.dock] { bringToFront(*dock); });
    }
}

/// The layout for building has the keys of the one layout of earlier versions.
QString WindowLayouts::setting(const QString& name) const
{
    return layoutSetting(m_window, m_isTesting ? "testLayout/" + name : name);
}

void WindowLayouts::restore()
{
    m_window.resize(QSize(1600, 960).boundedTo(largestWindowOn(*m_window.screen())));
    m_window.restoreGeometry(EditorSettings().value(layoutSetting(m_window, "geometry")).toByteArray());
    load();
}

void WindowLayouts::store()
{
    EditorSettings settings;
    settings.setValue(layoutSetting(m_window, "geometry"), m_window.saveGeometry());
    settings.setValue(setting("docks"), m_beforeFilling.value_or(m_window.saveState()));
}

void WindowLayouts::choose(bool testing)
{
    if (testing != m_isTesting) {
        store();
        m_isTesting = testing;
        EditorSettings().setValue("layout", testing ? "test" : "build");
        load();
    }
}

void WindowLayouts::load()
{
    const EditorSettings settings;
    // Also the place of each dock that the stored layout does not know.
    arrangeAsUsual();
    if (m_window.restoreState(settings.value(setting("docks")).toByteArray())) {
        showTitles();
        // Docks that were stacked on a larger screen may need more room than this one has.
        if (const QSize room = largestWindowOn(*m_window.screen());
            m_window.minimumSizeHint().expandedTo(room) != room) {
            arrangeAsUsual();
        }
    }
    m_views.setTwoByTwo(!m_isTesting);
    m_views.setPanes(settings.value(setting("panes"), isOnSmallScreen(m_window) ? 1 : 4).toInt());
}

QDockWidget* WindowLayouts::stack(Qt::DockWidgetArea area, std::initializer_list<Group> groups)
{
    QDockWidget* first = nullptr;
    for (const Group group : groups) {
        for (const Member& member : m_members) {
            if (member.group != group) {
                continue;
            }
            m_window.addDockWidget(area, member.dock);
            if (first == nullptr) {
                first = member.dock;
            } else {
                m_window.tabifyDockWidget(first, member.dock);
            }
        }
    }
    return first;
}

void WindowLayouts::arrangeAsUsual()
{
    using enum Group;
    const QSize size = m_window.size();
    const bool isSmall = isOnSmallScreen(m_window);
    const bool isWide = !isSmall && largestWindowOn(*m_window.screen()).width() >= widthForTwoColumns;
    for (const Member& member : m_members) {
        member.dock->setFloating(false);
        m_window.removeDockWidget(member.dock);
    }
    std::vector<QList<QDockWidget*>> columns;
    const auto right = [this](std::initializer_list<Group> groups) { return stack(Qt::RightDockWidgetArea, groups); };
    if (isSmall) {
        columns = {{m_isTesting ? right({Testing, Graphs, Details, Library, Structure, Levels, Output})
                                : right({Details, Library, Structure, Levels, Testing, Graphs, Output})}};
    } else if (isWide) {
        columns = {{right({Details, Graphs}), right({Testing})},
                   {stack(Qt::LeftDockWidgetArea, {Structure, Levels}), stack(Qt::LeftDockWidgetArea, {Library})}};
    } else if (m_isTesting) {
        columns = {{right({Details, Graphs, Structure, Levels}), right({Testing, Library})}};
    } else {
        columns = {{right({Details, Structure, Graphs}), right({Library, Levels, Testing})}};
    }
    if (!isSmall) {
        stack(Qt::BottomDockWidgetArea, {Output});
    }
    for (const Member& member : m_members) {
        const bool isOfOtherLayout =
            m_isTesting ? !isWide && member.group == Library : member.group == Testing || member.group == Graphs;
        member.dock->setHidden(member.onDemand || isOfOtherLayout);
    }
    showTitles();
    // Until they were tabbed, the docks stood one above another, and the window's least height was their sum.
    m_window.layout()->activate();
    m_window.resize(size);
    const int letter = m_window.fontMetrics().horizontalAdvance('0');
    for (const QList<QDockWidget*>& column : columns) {
        std::ranges::for_each(column, &QWidget::raise);
        const int letters = &column != &columns.front() ? 30 : (m_isTesting && !isSmall ? 48 : 42);
        m_window.resizeDocks({column.front()}, {letters * letter}, Qt::Horizontal);
        if (column.size() == 2 && !column.back()->isHidden()) {
            m_window.resizeDocks(column, {size.height() * 47 / 100, size.height() * 47 / 100}, Qt::Vertical);
        }
    }
}

void WindowLayouts::showTitles()
{
    for (const Member& member : m_members) {
        const bool hasTab = !member.dock->isFloating() &&
                            !std::ranges::all_of(m_window.tabifiedDockWidgets(member.dock), &QWidget::isHidden);
        if (QWidget* const wanted = hasTab ? member.noTitle : nullptr; member.dock->titleBarWidget() != wanted) {
            member.dock->setTitleBarWidget(wanted);
        }
    }
}

/// A tab's context menu stands in for the buttons of the title bar.
bool WindowLayouts::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::ContextMenu) {
        return false;
    }
    const auto& request = *static_cast<QContextMenuEvent*>(event);
    const auto* const tabs = qobject_cast<QTabBar*>(m_window.childAt(request.pos()));
    const QString title = tabs != nullptr ? tabs->tabText(tabs->tabAt(tabs->mapFrom(&m_window, request.pos()))) : "";
    const auto member =
        std::ranges::find(m_members, title, [](const Member& each) { return each.dock->windowTitle(); });
    if (member == m_members.end()) {
        return false;
    }
    QDockWidget* const dock = member->dock;
    auto* menu = new QMenu(&m_window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("&Float %1").arg(title), dock, [dock] {
        bringToFront(*dock);
        dock->setTitleBarWidget(nullptr);
        dock->setFloating(true);
    });
    menu->addAction(tr("&Close %1").arg(title), dock, &QWidget::close);
    menu->popup(request.globalPos());
    return true;
}

void WindowLayouts::followPlay()
{
    const bool fills = m_playFills && m_workspace.isPlaying();
    if (!fills && m_beforeFilling) {
        m_window.restoreState(*std::exchange(m_beforeFilling, std::nullopt));
        m_views.setFilled(false);
    }
    // The first play brings up the list of what it ran into, which is how that is found.
    if (m_play.phase() != PlayMode::Phase::Stopped && !std::exchange(m_hasPlayed, true)) {
        if (QDockWidget* const impacts = std::ranges::find(m_members, Group::Testing, &Member::group)->dock;
            impacts->isHidden()) {
            bringToFront(*impacts);
        }
    }
    if (fills && !m_beforeFilling) {
        m_beforeFilling = m_window.saveState();
        std::ranges::for_each(m_window.findChildren<QDockWidget*>(), &QWidget::hide);
        std::ranges::for_each(m_window.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly), &QWidget::hide);
        m_views.setFilled(true);
    }
    emit filledChanged();
}

} // namespace brushwalk
