#include "ui/compile/ProfileForm.h"

#include "editor/compile/CompilePlan.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Theme.h"

#include <QFileDialog>
#include <QFontDatabase>

namespace brushwalk {

ProfileForm::ProfileForm(CompileProfile profile, std::filesystem::path mapFile)
    : m_profile(std::move(profile)), m_mapFile(std::move(mapFile))
{
    QFormLayout* const form = compactForm(this);
    form->addRow(tr("Name"), makeField("profileName", m_profile.name, {}, Browse::Nothing));
    m_workFolder = makeField("workFolder", m_profile.workFolder, tr("The folder of the .map"), Browse::Folder);
    form->addRow(tr("Work folder"), m_workFolder);
    form->addRow(heading(tr("Steps, after the .map is exported")));
    form->addRow(m_stepSlot);
    QToolButton* const addStep = textButton("addStep", tr("Add Step"), [this] {
        std::vector<CompileStep> steps = m_profile.steps;
        steps.emplace_back();
        setSteps(std::move(steps));
        m_stepRows->findChild<QWidget*>(QString("program %1").arg(m_profile.steps.size()))->setFocus();
    });
    form->addRow(addStep);
    form->addRow(heading(tr("Game")));
    form->addRow(tr("Program"), makeField("game", m_profile.game, tr("None"), Browse::Program));
    form->addRow(tr("Arguments"), makeField("gameArguments", m_profile.gameArguments, {}, Browse::Nothing));
    form->addRow(tr("Game folder"),
                 makeField("gameFolder", m_profile.gameFolder, tr("The work folder"), Browse::Folder));
    form->addRow(heading(tr("What will run")));
    form->addRow(m_preview);
    m_preview->setObjectName("commandPreview");
    m_preview->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_preview->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setSteps(m_profile.steps);
}

QLineEdit* ProfileForm::makeField(const QString& name, std::string& text, const QString& placeholder, Browse browse)
{
    auto* field = new QLineEdit(QString::fromStdString(text));
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    field->setCursorPosition(0);
    connect(field, &QLineEdit::textChanged, this, [this, &text](const QString& typed) {
        text = typed.toStdString();
        noteEdit();
    });
    if (browse != Browse::Nothing) {
        QAction* const choose = field->addAction(icon("open"), QLineEdit::TrailingPosition);
        choose->setToolTip(tr("Browse"));
        connect(choose, &QAction::triggered, field, [field, browse] {
            const QString path = browse == Browse::Folder
                                     ? QFileDialog::getExistingDirectory(field, tr("Choose Folder"), field->text())
                                     : QFileDialog::getOpenFileName(field, tr("Choose Program"), field->text());
            if (!path.isEmpty()) {
                field->setText(path);
            }
        });
    }
    return field;
}

QCheckBox* ProfileForm::makeSwitch(const QString& name, bool& isOn, const QString& text, const QString& toolTip)
{
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    box->setToolTip(toolTip);
    box->setChecked(isOn);
    connect(box, &QCheckBox::clicked, this, [this, &isOn](bool ticked) {
        isOn = ticked;
        noteEdit();
    });
    return box;
}

QLayout* ProfileForm::makeStepRow(std::size_t index)
{
    CompileStep& step = m_profile.steps[index];
    const auto named = [index](const char* part) { return QString("%1 %2").arg(part).arg(index + 1); };
    QToolButton* const up = rowButton("move-up", tr("Run it earlier"));
    QToolButton* const remove = rowButton("delete", tr("Remove this step"));
    up->setObjectName(named("earlier"));
    remove->setObjectName(named("remove"));
    up->setEnabled(index > 0);
    connect(up, &QToolButton::clicked, this, [this, index] {
        std::vector<CompileStep> steps = m_profile.steps;
        std::swap(steps[index - 1], steps[index]);
        setSteps(std::move(steps));
    });
    connect(remove, &QToolButton::clicked, this, [this, index] {
        std::vector<CompileStep> steps = m_profile.steps;
        steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(index));
        setSteps(std::move(steps));
    });
    auto* row = new QHBoxLayout;
    row->addWidget(makeSwitch(named("enabled"), step.enabled, QString::number(index + 1), tr("Run this step")));
    row->addWidget(makeField(named("program"), step.program, tr("Program"), Browse::Program), 2);
    row->addWidget(makeField(named("arguments"), step.arguments, tr("Arguments"), Browse::Nothing), 3);
    row->addWidget(makeSwitch(named("stops"), step.stopsOnError, tr("Stop on error"),
                              tr("If it fails, the later steps and the game are not started.")));
    row->addWidget(up);
    row->addWidget(remove);
    return row;
}

void ProfileForm::setSteps(std::vector<CompileStep> steps)
{
    if (m_stepRows != nullptr) {
        // One of its buttons has asked for this.
        m_stepRows->setParent(nullptr);
        m_stepRows->deleteLater();
    }
    m_profile.steps = std::move(steps);
    m_stepRows = new QWidget;
    auto* rows = new QVBoxLayout(m_stepRows);
    rows->setContentsMargins({});
    rows->setSpacing(4);
    for (std::size_t index = 0; index < m_profile.steps.size(); ++index) {
        rows->addLayout(makeStepRow(index));
    }
    m_stepSlot->addWidget(m_stepRows);
    m_stepRows->show();
    QWidget* before = m_workFolder;
    for (QWidget* field : m_stepRows->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (field->focusPolicy() != Qt::NoFocus) {
            setTabOrder(std::exchange(before, field), field);
        }
    }
    noteEdit();
}

void ProfileForm::noteEdit()
{
    const Result<CompilePlan> plan = planCompile(m_profile, m_mapFile);
    QStringList lines;
    if (plan) {
        std::ranges::transform(plan->steps, std::back_inserter(lines), &Invocation::text);
        if (const std::optional<Invocation>& game = plan->game) {
            lines.append(game->text());
        }
    } else {
        lines.append(QString::fromStdString(plan.error().what));
    }
    m_preview->setText(lines.isEmpty() ? tr("Only the export.") : lines.join('\n'));
    m_preview->setForegroundRole(plan ? QPalette::PlaceholderText : faultRole);
    emit edited();
}

} // namespace brushwalk
