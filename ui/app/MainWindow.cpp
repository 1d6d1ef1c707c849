#include "ui/app/MainWindow.h"

#include "editor/analysis/MapSummary.h"
#include "editor/session/EditorSettings.h"
#include "runtime/play/WindowSize.h"
#include "ui/app/Windows.h"
#include "ui/files/FileBars.h"
#include "ui/materials/MaterialsPanel.h"
#include "ui/menus/Actions.h"
#include "ui/panels/EntityPalette.h"
#include "ui/panels/HistoryPanel.h"
#include "ui/panels/InspectorPanel.h"
#include "ui/panels/LayersPanel.h"
#include "ui/panels/LookPanel.h"
#include "ui/panels/ModelsPanel.h"
#include "ui/panels/OutlinerSearch.h"
#include "ui/panels/PlayerPanel.h"
#include "ui/panels/PrefabsPanel.h"
#include "ui/panels/ToolOptions.h"
#include "ui/project/ProjectPanel.h"
#include "ui/survey/ProgressionView.h"
#include "ui/walktest/ImpactsPanel.h"
#include "ui/walktest/LogicPanel.h"
#include "ui/walktest/TimelineBar.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/EmptyHint.h"
#include "ui/widgets/LongTask.h"
#include "ui/widgets/NoticeBar.h"
#include "ui/widgets/ScreenFit.h"
#include "ui/widgets/Shortcuts.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QStatusBar>

namespace brushwalk {
namespace {

void bringToFront(QDockWidget& dock)
{
    dock.show();
    dock.raise();
}

/// Makes them all tabs of the first. Few of those tabs are in sight at once, so a menu brings any to the front.
void gatherDocks(QMainWindow& window, const QList<QDockWidget*>& docks)
{
    auto* menu = new QMenu(QMenu::tr("&Docks"), &window);
    menu->setObjectName("docksMenu");
    window.menuBar()->insertMenu(window.menuBar()->actions().constLast(), menu);
    for (QDockWidget* dock : docks) {
        if (dock != docks.first()) {
            window.tabifyDockWidget(docks.first(), dock);
        }
        menu->addAction(dock->windowTitle(), dock, [dock] { bringToFront(*dock); });
    }
    docks.first()->raise();
}

} // namespace

MainWindow::MainWindow()
    : m_prompts(this, {[this](const std::filesystem::path& file) { return sessionOf(file, this); },
                       [] { return &openWindow().workspace().session; }})
{
    keepWindowsOnScreen(*this);
    addViews();
    addDocks(addMenus());
    addToolOptions();
    addStatusLine();
    restoreLayout();
    const Document& document = m_workspace.document;
    connect(&files(), &MapFiles::statusChanged, this, [this, &document] {
        setWindowTitle(toQString(document.path().filename()).replace("[*]", "[*][*]") +
                       (document.hasFile() ? "" : tr(" (not saved yet)")) + "[*] – Brushwalk");
        setWindowModified(files().hasUnsavedWork());
    });
    files().startEmpty();
}

MainWindow::~MainWindow()
{
    // The widgets refer to members of this window, which would otherwise go before they do.
    m_play.stop();
    qDeleteAll(findChildren<QDockWidget*>());
    delete centralWidget();
}

void MainWindow::addViews()
{
    auto* center = new QWidget;
    auto* layout = new QVBoxLayout(center);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeFileNotices(m_workspace.session));
    auto* walkNotices = new NoticeBar;
    walkNotices->setObjectName("walkNotices");
    connect(&m_workspace, &Workspace::walkNoticed, walkNotices, &NoticeBar::display);
    layout->addWidget(walkNotices);
    layout->addWidget(makeAssetNotices(m_workspace.session));
    if (!PointerLock::isPossible()) {
        auto* pointerNotice = new NoticeBar;
        layout->addWidget(pointerNotice);
        pointerNotice->display({PointerLock::advice()});
    }
    layout->addWidget(makeFileWatchBar(m_workspace));
    layout->addWidget(makeRecoveryNotice(m_workspace.session));
    layout->addWidget(m_views, 1);
    setCentralWidget(center);
}

/// Returns the View menu.
QMenu* MainWindow::addMenus()
{
    QToolBar* const toolBar = addToolBar(tr("Toolbar"));
    toolBar->setObjectName("toolBar");
    toolBar->setMovable(false);
    toolBar->setIconSize({20, 20});
    const auto builderFor = [&](const QString& title) {
        return ActionBuilder{m_workspace, menuBar()->addMenu(title), toolBar};
    };
    addFileActions(builderFor(tr("&File")), {openWindow, openInWindow, closeAllWindows});
    toolBar->addSeparator();
    const ActionBuilder edit = builderFor(tr("&Edit"));
    addEditActions(edit, m_play);
    edit.menu->addSeparator();
    addGroupActions(edit);
    addSelectActions(builderFor(tr("&Select")));
    auto* toolColumn = new QToolBar(tr("Tools"));
    toolColumn->setObjectName("toolColumn");
    toolColumn->setMovable(false);
    toolColumn->setIconSize({22, 22});
    addToolBar(Qt::LeftToolBarArea, toolColumn);
    addToolActions({m_workspace, menuBar()->addMenu(tr("&Tools")), toolColumn});
    toolColumn->addSeparator();
    addBrushActions({m_workspace, menuBar()->addMenu(tr("&Brush")), toolColumn});
    toolBar->addSeparator();
    addTextureActions(builderFor(tr("Te&xture")));
    toolBar->addSeparator();
    addEntityActions(builderFor(tr("E&ntity")), m_parts);
    toolBar->addSeparator();
    const ActionBuilder view = builderFor(tr("&View"));
    addViewActions(view, *m_views);
    toolBar->addSeparator();
    const ActionBuilder play = builderFor(tr("&Play"));
    addPlayActions(play, m_play);
    const QList<QAction*> steering = addTimelineActions(play, m_play, m_playDisplay, *m_routes, *m_reports);
    centralWidget()->layout()->addWidget(makeTimelineBar(m_play, steering));
    play.menu->addSeparator();
    toolBar->addSeparator();
    play.labelButton(play.add({"survey", tr("Sur&vey"), {Qt::Key_F10}, "survey"}, [this] { m_survey->start(); }));
    play.addSwitch(
        {"liveSurvey", tr("Live Surve&y")}, [this] { return m_survey->runner().isLive(); },
        [this] { m_survey->toggleLive(); });
    if (isOnSmallScreen(*this)) {
        qobject_cast<QToolButton*>(toolBar->widgetForAction(m_workspace.contextActions.playFromCamera))
            ->setToolButtonStyle(Qt::ToolButtonIconOnly);
    }
    addCompileActions(builderFor(tr("&Compile")), *m_compile);
    addHelpActions(builderFor(tr("&Help")));
    watchShortcuts(*menuBar());
    return view.menu;
}

void MainWindow::addToolOptions()
{
    addToolBarBreak();
    QToolBar* const row = addToolBar(tr("Tool Options"));
    row->setObjectName("toolOptions");
    row->setMovable(false);
    row->addWidget(makeToolOptions(m_workspace));
}

void MainWindow::addDocks(QMenu* viewMenu)
{
    viewMenu->addSeparator();
    const auto addDock = [&](const QString& title, Qt::DockWidgetArea area, QWidget* panel, bool edits) {
        auto* dock = new QDockWidget(title, this);
        dock->setObjectName(title);
        dock->setWidget(panel);
        addDockWidget(area, dock);
        viewMenu->addAction(dock->toggleViewAction());
        if (edits) {
            connect(&m_workspace, &Workspace::playingChanged, panel, &QWidget::setDisabled);
        }
        return dock;
    };
    QDockWidget* const outliner =
        addDock(tr("Outliner"), Qt::LeftDockWidgetArea, new OutlinerSearch(m_workspace), true);
    QDockWidget* const layers = addDock(tr("Layers"), Qt::LeftDockWidgetArea, new LayersPanel(m_workspace), true);
    QDockWidget* const history =
        addDock(tr("History"), Qt::LeftDockWidgetArea, makeHistoryPanel(m_workspace.document), true);
    QDockWidget* const materials =
        addDock(tr("Materials"), Qt::LeftDockWidgetArea, new MaterialsPanel(m_workspace), true);
    QDockWidget* const entities =
        addDock(tr("Entities"), Qt::LeftDockWidgetArea, makeEntityPalette(m_workspace.tools), true);
    QDockWidget* const prefabs = addDock(tr("Prefabs"), Qt::LeftDockWidgetArea, new PrefabsPanel(m_workspace), true);
    QDockWidget* const models = addDock(tr("Models"), Qt::LeftDockWidgetArea, new ModelsPanel(m_workspace), true);
    QDockWidget* const inspector =
        addDock(tr("Inspector"), Qt::RightDockWidgetArea, scrolling(new InspectorPanel(m_workspace)), true);
    auto* playerPanel = new PlayerPanel(m_workspace);
    QDockWidget* const player = addDock(tr("Player"), Qt::RightDockWidgetArea, scrolling(playerPanel), true);
    auto* projectPanel = new ProjectPanel(m_workspace);
    QDockWidget* const project = addDock(tr("Project"), Qt::LeftDockWidgetArea, projectPanel, true);
    connect(projectPanel, &ProjectPanel::projectOpened, project, [this, project] {
        bringToFront(*project);
        // Room for one more tab.
        resizeDocks({project}, {std::max(project->width(), 37 * fontMetrics().horizontalAdvance('0'))}, Qt::Horizontal);
    });
    connect(projectPanel, &ProjectPanel::playerRequested, player, [player, playerPanel] {
        playerPanel->editProject();
        bringToFront(*player);
    });
    QDockWidget* const look = addDock(tr("Look"), Qt::RightDockWidgetArea, scrolling(makeLookPanel(m_workspace)), true);
    auto* graph = new ProgressionView(m_workspace);
    connect(graph, &ProgressionView::chosen, m_survey, &SurveyPanel::goTo);
    QDockWidget* const progression = addDock(tr("Progression"), Qt::RightDockWidgetArea, graph, false);
    QDockWidget* const impacts =
        addDock(tr("Impacts"), Qt::RightDockWidgetArea, makeImpactsPanel(m_workspace, m_play, m_impacts), false);
    QDockWidget* const logic =
        addDock(tr("Logic"), Qt::RightDockWidgetArea, makeLogicPanel(m_workspace, m_play), false);
    QDockWidget* const routes = addDock(tr("Routes"), Qt::RightDockWidgetArea, m_routes, true);
    QDockWidget* const reports = addDock(tr("Reports"), Qt::RightDockWidgetArea, m_reports, true);
    QDockWidget* const survey = addDock(tr("Survey"), Qt::RightDockWidgetArea, m_survey, false);
    QDockWidget* const problems = addDock(tr("Problems"), Qt::RightDockWidgetArea, m_problems, true);
    QDockWidget* const compile = addDock(tr("Compile"), Qt::BottomDockWidgetArea, m_compile, false);
    compile->hide();
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    hintWhileEmpty(*outliner->findChild<QAbstractItemView*>("outlinerTree"),
                   tr("The map is empty. Drag in any view to draw a box, and it is listed here."), 1);
    hintWhileEmpty(*outliner->findChild<QAbstractItemView*>("outlinerMatches"), tr("Nothing matches."));
    connect(routes, &QDockWidget::visibilityChanged, m_routes, &RoutesPanel::setInFront);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    tabifyDockWidget(inspector, player);
    tabifyDockWidget(player, look);
    tabifyDockWidget(look, progression);
    tabifyDockWidget(outliner, layers);
    tabifyDockWidget(layers, history);
    tabifyDockWidget(history, project);
    project->hide();
    tabifyDockWidget(materials, entities);
    tabifyDockWidget(entities, prefabs);
    tabifyDockWidget(prefabs, models);
    tabifyDockWidget(impacts, logic);
    tabifyDockWidget(logic, routes);
    tabifyDockWidget(routes, reports);
    tabifyDockWidget(reports, survey);
    tabifyDockWidget(survey, problems);
    // Until they were tabbed, the docks stood one above another, and the window's least height was their sum.
    layout()->activate();
    resize(QSize(1600, 960).boundedTo(largestWindowOn(*screen())));
    const int letter = fontMetrics().horizontalAdvance('0');
    if (isOnSmallScreen(*this)) {
        gatherDocks(*this, {inspector, materials, entities, outliner, impacts, survey, problems, progression, logic,
                            routes, reports, player, look, layers, prefabs, models, history, project, compile});
        resizeDocks({inspector}, {40 * letter}, Qt::Horizontal);
        return;
    }
    for (QDockWidget* dock : {inspector, outliner, materials, impacts}) {
        dock->raise();
    }
    resizeDocks({outliner, impacts}, {30 * letter, 48 * letter}, Qt::Horizontal);
    resizeDocks({inspector, impacts}, {height() * 48 / 100, height() * 46 / 100}, Qt::Vertical);
    resizeDocks({outliner, materials}, {height() * 44 / 100, height() * 50 / 100}, Qt::Vertical);
}

void MainWindow::addStatusLine()
{
    constexpr int messageMilliseconds = 6000;
    auto* hint = new QLabel;
    hint->setObjectName("hint");
    hint->setTextFormat(Qt::PlainText);
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QLabel* const size = remark();
    size->setWordWrap(false);
    statusBar()->addWidget(hint, 1);
    statusBar()->addPermanentWidget(m_survey->makeVerdictButton());
    statusBar()->addPermanentWidget(m_problems->makeTally());
    statusBar()->addPermanentWidget(makeRouteTally(m_workspace.session.routes));
    statusBar()->addPermanentWidget(size);

    const auto display = [this, hint, size] {
        const bool paused = m_play.phase() == PlayMode::Phase::Paused && !m_workspace.tools.isPressed();
        const bool canFly = !m_workspace.tools.lastPointer().view.flatAxis && !m_workspace.tools.isPressed();
        hint->setText(m_workspace.isPlaying() ? tr("Playing  ·  Esc: back to the editor")
                                              : (paused ? tr("Paused  ·  ") : "") + m_workspace.tools.hint() +
                                                    (canFly ? "  ·  " + m_flyKeysHint : ""));
        size->setText(QString::fromStdString(describeSize(m_workspace.document.map())));
        if (m_workspace.tools.isPressed() || !m_workspace.tools.placing().empty()) {
            statusBar()->clearMessage();
        }
    };
    connect(&m_workspace.tools, &ToolBox::feedbackChanged, hint, display);
    connect(&m_play, &PlayMode::phaseChanged, hint, display);
    connect(&m_workspace.document, &Document::statusChanged, statusBar(), &QStatusBar::clearMessage);
    connect(&m_workspace, &Workspace::playingChanged, statusBar(), &QStatusBar::clearMessage);
    connect(&m_workspace, &Workspace::message, hint,
            [this](const QString& text) { statusBar()->showMessage(text, messageMilliseconds); });
}

void MainWindow::restoreLayout()
{
    const EditorSettings settings;
    restoreGeometry(settings.value(layoutSetting(*this, "geometry")).toByteArray());
    const QByteArray usual = saveState();
    restoreState(settings.value(layoutSetting(*this, "docks")).toByteArray());
    // Docks that were stacked on a larger screen may need more room than this one has.
    if (const QSize room = largestWindowOn(*screen()); minimumSizeHint().expandedTo(room) != room) {
        restoreState(usual);
    }
}

void MainWindow::changeEvent(QEvent* event)
{
    QMainWindow::changeEvent(event);
    // The user comes back from the Shortcuts dialog, or from choosing another keyboard layout.
    if (event->type() == QEvent::ActivationChange && isActiveWindow()) {
        m_flyKeysHint = flyKeysHint(KeyboardLayout::current());
        // Or from changing the project in another window or program.
        if (!m_workspace.isPlaying() && !isLongTaskRunning()) {
            m_workspace.session.project.reread();
        }
    }
}

bool MainWindow::mayClose()
{
    m_play.stop();
    commitFocusedField();
    if (files().hasUnsavedWork() && !isActiveWindow()) {
        m_prompts.comeToFront();
    }
    return files().mayDiscard();
}

void MainWindow::closeAsAgreed()
{
    m_closingIsAgreed = true;
    close();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(std::exchange(m_closingIsAgreed, false) || mayClose());
    if (event->isAccepted()) {
        EditorSettings settings;
        settings.setValue(layoutSetting(*this, "geometry"), saveGeometry());
        settings.setValue(layoutSetting(*this, "docks"), saveState());
    }
}

} // namespace brushwalk
