#include "ui/compile/CompilePanel.h"

#include "ui/compile/CompileLog.h"
#include "ui/compile/ProfilesDialog.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Theme.h"

#include <QAction>

namespace brushwalk {

CompilePanel::CompilePanel(Workspace& workspace) : m_workspace(workspace)
{
    Session& session = workspace.session;
    m_profiles->setObjectName("compileProfile");
    m_profiles->setToolTip(tr("The profile whose steps are run."));
    m_profiles->setPlaceholderText(tr("No profile"));
    m_profiles->setFocusPolicy(Qt::NoFocus);
    m_profiles->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_profiles->setMinimumContentsLength(4);
    m_profiles->setMaximumWidth(28 * fontMetrics().horizontalAdvance('0'));
    m_status->setObjectName("compileStatus");
    m_status->setWordWrap(false);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_status->setIndent(4);
    m_buttons->addWidget(m_profiles, 100);
    m_buttons->addStretch(1);
    m_statusRow->addWidget(m_status, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(2);
    layout->addLayout(m_buttons);
    layout->addWidget(new CompileLog(session.compiler), 1);
    layout->addLayout(m_statusRow);

    connect(m_profiles, &QComboBox::textActivated, this, &CompilePanel::chooseProfile);
    connect(&session.compiler, &CompileRunner::profileWanted, this, &CompilePanel::editProfiles);
    connect(&session.compiler, &CompileRunner::started, this, [this] {
        listProfiles();
        parentWidget()->show();
        parentWidget()->raise();
    });
    connect(&session.compiler, &CompileRunner::statusChanged, this, &CompilePanel::showStatus);
    connect(&session.exportTarget, &ExportTarget::changed, this, &CompilePanel::showStatus);
    connect(&session.compiler, &CompileRunner::statusChanged, &workspace, &Workspace::actionsOutdated);
    connect(&session.leak, &LeakTrail::changed, this, [&workspace] {
        workspace.setOverlay("leak", workspace.session.leak.marks());
        emit workspace.actionsOutdated();
    });
    connect(&session.leak, &LeakTrail::visited, &workspace, &Workspace::spotRequested);
    listProfiles();
    showStatus();
}

void CompilePanel::addButton(QAction* action, const QString& text, bool hides)
{
    QToolButton* const button = textButton("", text, [action] { action->trigger(); });
    button->setObjectName(action->objectName() + "Button");
    button->setFocusPolicy(Qt::NoFocus);
    if (hides) {
        m_statusRow->addWidget(button);
    } else {
        m_buttons->insertWidget(m_buttons->count() - 1, button);
    }
    const auto follow = [action, button, hides] {
        button->setEnabled(action->isEnabled());
        button->setVisible(!hides || action->isEnabled());
        button->setToolTip(action->toolTip());
    };
    connect(action, &QAction::changed, button, follow);
    follow();
}

void CompilePanel::editProfiles()
{
    editCompileProfiles(window(), m_workspace.session.exportTarget.file());
    listProfiles();
}

void CompilePanel::changeEvent(QEvent* event)
{
    QWidget::changeEvent(event);
    // Another window may have changed them.
    if (event->type() == QEvent::ActivationChange && isActiveWindow()) {
        listProfiles();
    }
}

void CompilePanel::listProfiles()
{
    // A file that cannot be read is reported when it is used.
    const CompileSettings settings = loadCompileSettings().value_or(CompileSettings());
    m_profiles->clear();
    for (const CompileProfile& profile : settings.profiles) {
        m_profiles->addItem(QString::fromStdString(profile.name));
    }
    if (const CompileProfile* current = settings.currentProfile()) {
        m_profiles->setCurrentText(QString::fromStdString(current->name));
    }
}

void CompilePanel::chooseProfile(const QString& name)
{
    Result<CompileSettings> settings = loadCompileSettings();
    if (settings) {
        settings->current = name.toStdString();
    }
    if (const Result<void> saved = settings ? saveCompileSettings(*settings) : std::unexpected(settings.error());
        !saved) {
        showProblem(window(), tr("The profile was not changed."), saved.error());
        listProfiles();
    }
}

void CompilePanel::showStatus()
{
    const CompileRunner& runner = m_workspace.session.compiler;
    const std::filesystem::path& file = m_workspace.session.exportTarget.file();
    QStringList parts{toQString(file.filename()), runner.summary()};
    parts.removeAll(QString());
    m_status->setText(parts.join("  ·  "));
    m_status->setToolTip(file.empty() ? QString() : plainToolTip(tr("Exports to %1").arg(toQString(file))));
    m_status->setForegroundRole(runner.status() == CompileRunner::Status::Failed ? faultRole : QPalette::WindowText);
}

} // namespace brushwalk
