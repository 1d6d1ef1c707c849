#include "ui/MainWindow.h"

#include "editor/analysis/MapSummary.h"
#include "ui/Dialogs.h"
#include "ui/actions/Actions.h"
#include "ui/panels/ImpactsPanel.h"
#include "ui/panels/InspectorPanel.h"
#include "ui/panels/OutlinerPanel.h"
#include "ui/panels/PlayerPanel.h"
#include "ui/views/FlatView.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QScreen>
#include <QSplitter>
#include <QStatusBar>

namespace brushwalk {

MainWindow::MainWindow()
{
    resize(QSize(1600, 960).boundedTo(screen()->availableSize() - QSize(0, 40)));
    addViews();
    addDocks(addMenus());
    addStatusLine();
    const Document& document = m_workspace.document;
    connect(&document, &Document::statusChanged, this, [this, &document] {
        setWindowTitle(toQString(document.path().filename()).replace("[*]", "[*][*]") +
                       (document.hasFile() ? "" : tr(" (not saved yet)")) + "[*] – Brushwalk");
        setWindowModified(document.isModified());
    });
    m_files.startEmpty();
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
    auto* flatViews = new QSplitter(Qt::Horizontal);
    for (const auto& [axis, title] : {std::pair(1, tr("Top")), std::pair(2, tr("Front")), std::pair(0, tr("Side"))}) {
        auto* view = new FlatView(m_workspace, axis, title);
        view->setObjectName(title);
        flatViews->addWidget(view);
    }
    auto* views = new QSplitter(Qt::Vertical);
    views->addWidget(m_perspective);
    views->addWidget(flatViews);
    views->setCollapsible(0, false);
    views->setSizes({6400, 3600});

    auto* center = new QWidget;
    auto* layout = new QVBoxLayout(center);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_notices);
    layout->addWidget(views, 1);
    setCentralWidget(center);
}

/// Returns the View menu.
QMenu* MainWindow::addMenus()
{
    QToolBar* const toolBar = addToolBar(tr("Toolbar"));
    toolBar->setMovable(false);
    toolBar->setIconSize({20, 20});
    const auto builderFor = [&](const QString& title) {
        return ActionBuilder{m_workspace, menuBar()->addMenu(title), toolBar};
    };
    addFileActions(builderFor(tr("&File")), m_files);
    toolBar->addSeparator();
    addEditActions(builderFor(tr("&Edit")));
    toolBar->addSeparator();
    addEntityActions(builderFor(tr("E&ntity")), m_parts);
    toolBar->addSeparator();
    const ActionBuilder view = builderFor(tr("&View"));
    addViewActions(view);
    toolBar->addSeparator();
    addPlayActions(builderFor(tr("&Play")), m_play, m_perspective->scene() != nullptr);
    addHelpActions(builderFor(tr("&Help")));
    return view.menu;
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
    QDockWidget* const outliner = addDock(tr("Outliner"), Qt::LeftDockWidgetArea, new OutlinerPanel(m_workspace), true);
    QDockWidget* const inspector =
        addDock(tr("Inspector"), Qt::RightDockWidgetArea, scrolling(new InspectorPanel(m_workspace)), true);
    QDockWidget* const player =
        addDock(tr("Player"), Qt::RightDockWidgetArea, scrolling(new PlayerPanel(m_workspace)), true);
    QDockWidget* const impacts =
        addDock(tr("Impacts"), Qt::RightDockWidgetArea, new ImpactsPanel(m_workspace, m_impacts), false);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    tabifyDockWidget(inspector, player);
    inspector->raise();
    const int letter = fontMetrics().horizontalAdvance('0');
    resizeDocks({outliner, impacts}, {27 * letter, 48 * letter}, Qt::Horizontal);
    resizeDocks({inspector, impacts}, {height() * 6 / 10, height() * 34 / 100}, Qt::Vertical);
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
    statusBar()->addPermanentWidget(size);

    const auto display = [this, hint, size] {
        hint->setText(m_workspace.isPlaying() ? tr("Playing  ·  Esc: back to the editor") : m_workspace.tools.hint());
        size->setText(QString::fromStdString(describeSize(m_workspace.document.map())));
        if (m_workspace.tools.isPressed() || !m_workspace.tools.placing().empty()) {
            statusBar()->clearMessage();
        }
    };
    connect(&m_workspace.tools, &ToolBox::feedbackChanged, hint, display);
    connect(&m_workspace.document, &Document::statusChanged, statusBar(), &QStatusBar::clearMessage);
    connect(&m_workspace, &Workspace::playingChanged, statusBar(), &QStatusBar::clearMessage);
    connect(&m_workspace, &Workspace::message, hint,
            [this](const QString& text) { statusBar()->showMessage(text, messageMilliseconds); });
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_play.stop();
    commitFocusedField();
    event->setAccepted(m_files.mayDiscard());
}

} // namespace brushwalk
