#include "ui/files/WindowPrompts.h"

#include "ui/files/PlanDialog.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/LongTask.h"

#include <QMessageBox>
#include <QPushButton>

namespace brushwalk {
namespace {

QPushButton* addAnswer(QMessageBox& box, Answer answer)
{
    switch (answer) {
    case Answer::Later:
        return box.addButton(QMessageBox::tr("&Later"), QMessageBox::RejectRole);
    case Answer::Yes:
        return box.addButton(QMessageBox::Yes);
    case Answer::No:
        return box.addButton(QMessageBox::No);
    case Answer::Open:
        return box.addButton(QMessageBox::Open);
    case Answer::Save:
        return box.addButton(QMessageBox::Save);
    case Answer::Discard:
        return box.addButton(QMessageBox::Discard);
    case Answer::Export:
        return box.addButton(QMessageBox::tr("&Export"), QMessageBox::AcceptRole);
    case Answer::Pack:
        return box.addButton(QMessageBox::tr("&Pack Them"), QMessageBox::AcceptRole);
    case Answer::Recover:
        return box.addButton(QMessageBox::tr("&Recover"), QMessageBox::AcceptRole);
    case Answer::DiscardRecovery:
        return box.addButton(QMessageBox::tr("&Discard"), QMessageBox::DestructiveRole);
    case Answer::Cancel:
        break;
    }
    return box.addButton(QMessageBox::Cancel);
}

} // namespace

Answer WindowPrompts::ask(const Question& question)
{
    QMessageBox box(question.isWarning ? QMessageBox::Warning : QMessageBox::Question, "Brushwalk", question.text,
                    QMessageBox::NoButton, m_window);
    box.setTextFormat(Qt::PlainText);
    box.setDetailedText(question.details);
    QHash<const QAbstractButton*, Answer> answers;
    for (const Answer answer : question.answers) {
        QPushButton* const button = addAnswer(box, answer);
        answers[button] = answer;
        if (answer == question.safe) {
            box.setDefaultButton(button);
        }
        if (box.buttonRole(button) == QMessageBox::RejectRole) {
            box.setEscapeButton(button);
        }
    }
    box.exec();
    return answers.value(box.clickedButton(), Answer::Cancel);
}

std::optional<std::filesystem::path> WindowPrompts::askPath(const PathQuestion& question)
{
    switch (question.kind) {
    case PathQuestion::Kind::FileToOpen:
        return askFileToOpen(m_window, question.title, question.suggestion, question.filter);
    case PathQuestion::Kind::FileToSave:
        return askFileToSave(m_window, question.title, question.suggestion, question.filter);
    case PathQuestion::Kind::FolderToMake:
        return askFolderToWrite(m_window, question.title, question.suggestion, QMessageBox::tr("Create"));
    case PathQuestion::Kind::FolderToWrite:
        break;
    }
    return askFolderToWrite(m_window, question.title, question.suggestion, QMessageBox::tr("Export"));
}

std::optional<PlanOptions> WindowPrompts::askPlanOptions(const std::filesystem::path& file, const FloorPlan& plan)
{
    return brushwalk::askPlanOptions(m_window, file, plan);
}

void WindowPrompts::tell(const QString& outcome, const Problem& problem)
{
    showProblem(m_window, outcome, problem);
}

void WindowPrompts::comeToFront()
{
    m_window->setWindowState(m_window->windowState() & ~Qt::WindowMinimized);
    m_window->raise();
    m_window->activateWindow();
}

bool WindowPrompts::waitFor(const QString& title, const LongWork& work)
{
    return runLongTask(m_window, title, work);
}

bool WindowPrompts::waitOrAbandon(const QString& title, LongWork work)
{
    return runAbandonableTask(m_window, title, std::move(work));
}

} // namespace brushwalk
