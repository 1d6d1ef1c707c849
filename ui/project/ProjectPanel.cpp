#include "ui/project/ProjectPanel.h"

#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Fields.h"

namespace brushwalk {

ProjectPanel::ProjectPanel(Workspace& workspace) : m_workspace(workspace), m_title(remark()), m_summary(remark())
{
    m_title->setObjectName("projectTitle");
    m_title->setForegroundRole(QPalette::WindowText);
    setBold(m_title, true);
    m_summary->setObjectName("projectSummary");
    m_list->setFocusPolicy(Qt::NoFocus);
    const auto command = [this](const char* id) {
        return [this, id] { std::ignore = m_workspace.commands.run({id}); };
    };
    auto* grid = new QGridLayout(m_tools);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    const auto add = [&](const char* name, const QString& text, const QString& tip, const std::function<void()>& run) {
        QToolButton* const button = textButton(name, text, run);
        button->setToolTip(tip);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(button, grid->count() / 2, grid->count() % 2);
        return button;
    };
    add("addLevelButton", tr("Add Level…"), tr("A new level, with a spawn and an exit"), command("addLevel"));
    m_link = add("linkExit", tr("Link Exit"), tr("Lead the open level's goal to the level that is chosen in the list"),
                 [this] {
                     if (const Result<void> linked = m_project.linkExitTo(m_list->chosenLevel()); !linked) {
                         emit m_workspace.message(QString::fromStdString(linked.error().what));
                     }
                 });
    add("projectPlayer", tr("Player"), tr("Change the player of every level"), [this] { emit playerRequested(); });
    add("projectSettingsButton", tr("Settings…"), tr("The title, the first level and the shared folders"),
        command("projectSettings"));
    m_undo = add("undoProject", tr("Undo"), {}, [this] { m_project.undo(); });
    add("exportGameButton", tr("Export Game…"), tr("A folder or an archive to hand over"), command("exportGame"));
    m_create = textButton("newProjectButton", tr("New Project…"), command("newProject"));

    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(4, 4, 2, 2);
    rows->setSpacing(2);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_title, m_summary, m_list, m_tools, m_create}) {
        rows->addWidget(widget);
    }

    connect(&workspace.session.levels, &LevelRunner::changed, this, &ProjectPanel::display);
    connect(&workspace, &Workspace::playingChanged, &workspace.session.levels, &LevelRunner::setPlaying);
    connect(&m_project, &ProjectFiles::levelAdded, m_list, &LevelList::choose);
    connect(m_list, &QListWidget::currentRowChanged, this,
            [this] { m_link->setEnabled(!m_list->chosenLevel().empty()); });
    // Queued, since opening a level fills the list anew.
    connect(
        m_list, &QListWidget::doubleClicked, this,
        [this] {
            if (const std::filesystem::path level = m_list->chosenLevel();
                !level.empty() && !m_workspace.session.files.holds(level)) {
                std::ignore = m_workspace.commands.run({"openFile", {level.string()}});
            }
        },
        Qt::QueuedConnection);
    display();
}

void ProjectPanel::display()
{
    const Project* const project = m_project.current();
    m_tools->setVisible(project != nullptr);
    m_create->setVisible(project == nullptr);
    m_link->setEnabled(!m_list->chosenLevel().empty());
    m_undo->setEnabled(!m_project.undoName().isEmpty());
    m_undo->setToolTip(
        tr("Take back the project's latest change: %1").arg(m_undo->isEnabled() ? m_project.undoName() : tr("none")));
    m_title->setText(project != nullptr ? QString::fromStdString(project->title) : tr("This map is in no project"));
    const auto [summary, role] =
        project != nullptr
            ? summaryOf(m_workspace.session.levels)
            : std::pair(tr("A project makes one game of several levels, which share its player and its textures."),
                        QPalette::PlaceholderText);
    m_summary->setText(summary);
    m_summary->setForegroundRole(role);
    const std::filesystem::path folder = project != nullptr ? project->folder : std::filesystem::path();
    if (std::exchange(m_shownFolder, folder) != folder && project != nullptr) {
        emit projectOpened();
    }
}

} // namespace brushwalk
