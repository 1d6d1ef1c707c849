#include "ui/app/MainWindow.h"

#include "editor/analysis/MapSummary.h"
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
#include "ui/views/FilterBar.h"
#include "ui/views/LightProgress.h"
#include "ui/walktest/ImpactsPanel.h"
#include "ui/walktest/LogicPanel.h"
#include "ui/walktest/TimelineBar.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/ElidingLabel.h"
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

MainWindow::MainWindow()
    : m_prompts(this, {[this](const std::filesystem::path& file) { return sessionOf(file, this); },
                       [] { return &openWindow().workspace().session; }})
{
    keepWindowsOnScreen(*this);
    addViews();
    QMenu* const viewMenu = addMenus();
    addDocks();
    addToolOptions(viewMenu);
    addStatusLine();
    watchProject();
    m_layouts.restore();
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
    layout->addWidget(makeFilterBar(m_workspace));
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
    addViewActions(view, *m_views, m_play);
    toolBar->addSeparator();
    const ActionBuilder play = builderFor(tr("&Play"));
    addPlayActions(play, m_play);
    const QList<QAction*> steering = addTimelineActions(play, m_play, m_playDisplay, *m_routes, *m_reports);
    QWidget* const timeline = makeTimelineBar(m_play, steering);
    centralWidget()->layout()->addWidget(timeline);
    timeline->hide();
    const auto showTimeline = [this, timeline] {
        timeline->setVisible(m_play.timeline() != nullptr && !m_layouts.isFilled());
    };
    connect(&m_play, &PlayMode::timelineReset, timeline, showTimeline);
    connect(&m_layouts, &WindowLayouts::filledChanged, timeline, showTimeline);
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

void MainWindow::addToolOptions(QMenu* viewMenu)
{
    addToolBarBreak();
    QToolBar* const row = addToolBar(tr("Tool Options"));
    row->setObjectName("toolOptions");
    row->setMovable(false);
    row->addWidget(makeToolOptions(m_workspace));
    viewMenu->addSeparator();
    m_layouts.addActions({m_workspace, viewMenu, row});
}

void MainWindow::addDocks()
{
    using enum WindowLayouts::Group;
    const auto addDock = [&](const QString& title, WindowLayouts::Group group, QWidget* panel, bool edits,
                             bool onDemand = false) {
        if (edits) {
            connect(&m_workspace, &Workspace::playingChanged, panel, &QWidget::setDisabled);
        }
        return m_layouts.addDock(title, group, panel, onDemand);
    };
    addDock(tr("Inspector"), Details, scrolling(new InspectorPanel(m_workspace)), true);
    auto* playerPanel = new PlayerPanel(m_workspace);
    QDockWidget* const player = addDock(tr("Player"), Details, scrolling(playerPanel), true);
    addDock(tr("Look"), Details, scrolling(makeLookPanel(m_workspace)), true);

    QDockWidget* const outliner = addDock(tr("Outliner"), Structure, new OutlinerSearch(m_workspace), true);
    hintWhileEmpty(*outliner->findChild<QAbstractItemView*>("outlinerTree"),
                   tr("The map is empty. Drag in any view to draw a box, and it is listed here."), 1);
    hintWhileEmpty(*outliner->findChild<QAbstractItemView*>("outlinerMatches"), tr("Nothing matches."));
    addDock(tr("Layers"), Structure, new LayersPanel(m_workspace), true);
    addDock(tr("History"), Structure, makeHistoryPanel(m_workspace.document), true);
    auto* projectPanel = new ProjectPanel(m_workspace);
    QDockWidget* const project = addDock(tr("Project"), Levels, projectPanel, true, true);
    connect(projectPanel, &ProjectPanel::projectOpened, project, [project] { bringToFront(*project); });
    connect(projectPanel, &ProjectPanel::playerRequested, player, [player, playerPanel] {
        playerPanel->editProject();
        bringToFront(*player);
    });

    addDock(tr("Materials"), Library, new MaterialsPanel(m_workspace), true);
    addDock(tr("Entities"), Library, makeEntityPalette(m_workspace.tools), true);
    addDock(tr("Prefabs"), Library, new PrefabsPanel(m_workspace), true);
    addDock(tr("Models"), Library, new ModelsPanel(m_workspace), true);

    addDock(tr("Impacts"), Testing, makeImpactsPanel(m_workspace, m_play, m_impacts), false);
    addDock(tr("Logic"), Testing, makeLogicPanel(m_workspace, m_play), false);
    connect(addDock(tr("Routes"), Testing, m_routes, true), &QDockWidget::visibilityChanged, m_routes,
            &RoutesPanel::setInFront);
    addDock(tr("Reports"), Testing, m_reports, true);
    addDock(tr("Survey"), Testing, m_survey, false);
    addDock(tr("Problems"), Testing, m_problems, true);
    auto* graph = new ProgressionView(m_workspace);
    connect(graph, &ProgressionView::chosen, m_survey, &SurveyPanel::goTo);
    addDock(tr("Progression"), Graphs, graph, false);
    addDock(tr("Compile"), Output, m_compile, false, true);
}

void MainWindow::addStatusLine()
{
    constexpr int messageMilliseconds = 6000;
    auto* hint = new ElidingLabel;
    hint->setObjectName("hint");
    QLabel* const size = remark();
    size->setWordWrap(false);
    statusBar()->addWidget(hint, 1);
    statusBar()->addPermanentWidget(makeLightProgress(m_perspective->scene()));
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

void MainWindow::changeEvent(QEvent* event)
{
    QMainWindow::changeEvent(event);
    // The user comes back from the Shortcuts dialog, or from choosing another keyboard layout.
    if (event->type() == QEvent::ActivationChange && isActiveWindow()) {
        m_flyKeysHint = flyKeysHint(KeyboardLayout::current());
        // Or from changing the project in another window or program.
        rereadProject();
    }
}

void MainWindow::rereadProject()
{
    if (!m_workspace.isPlaying() && !isLongTaskRunning()) {
        m_workspace.session.project.reread();
    }
}

void MainWindow::watchProject()
{
    auto* polling = new QTimer(this);
    connect(polling, &QTimer::timeout, this, [this] {
        const Session& session = m_workspace.session;
        if (!m_workspace.tools.isPressed() && (session.project.isOutdated() || session.levels.isOutdated())) {
            rereadProject();
        }
    });
    polling->start(1000);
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
        m_layouts.store();
    }
}

} // namespace brushwalk
