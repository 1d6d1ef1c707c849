#include "ui/widgets/Dialogs.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>

namespace brushwalk {
namespace {

std::optional<std::filesystem::path> answerOf(QFileDialog& dialog)
{
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().isEmpty()) {
        return std::nullopt;
    }
    return toPath(dialog.selectedFiles().constFirst());
}

/// Qt's own dialog walks into a folder that exists, and its folder mode refuses one that does not.
class FolderDialog : public QFileDialog {
public:
    using QFileDialog::QFileDialog;

    void accept() override { QDialog::accept(); } // NOLINT(bugprone-parent-virtual-call)
};

} // namespace

QString plainToolTip(const QString& text)
{
    return "<p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

std::optional<std::filesystem::path> askFileToOpen(QWidget* parent, const QString& title,
                                                   const std::filesystem::path& folder, const QString& filter)
{
    QFileDialog dialog(parent, title, toQString(folder), filter);
    dialog.setFileMode(QFileDialog::ExistingFile);
    return answerOf(dialog);
}

std::optional<std::filesystem::path> askFileToSave(QWidget* parent, const QString& title,
                                                   const std::filesystem::path& suggestion, const QString& filter)
{
    QFileDialog dialog(parent, title, toQString(suggestion.parent_path()), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(toQString(suggestion.extension()));
    dialog.selectFile(toQString(suggestion.filename()));
    return answerOf(dialog);
}

std::optional<std::filesystem::path> askFolderToWrite(QWidget* parent, const QString& title,
                                                      const std::filesystem::path& suggestion, const QString& button)
{
    FolderDialog dialog(parent, title, toQString(suggestion.parent_path()));
    dialog.setOptions(QFileDialog::DontUseNativeDialog | QFileDialog::ShowDirsOnly);
    dialog.setFilter(QDir::AllDirs | QDir::NoDotAndDotDot);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setLabelText(QFileDialog::FileName, QFileDialog::tr("Folder:"));
    // Qt renames the button to "Open" whenever the name is that of a folder.
    const auto nameButton = [&dialog, button] { dialog.setLabelText(QFileDialog::Accept, button); };
    nameButton();
    QObject::connect(dialog.findChild<QLineEdit*>(), &QLineEdit::textChanged, &dialog, nameButton,
                     Qt::QueuedConnection);
    dialog.selectFile(toQString(suggestion.filename()));
    return answerOf(dialog);
}

void showProblem(QWidget* parent, const QString& outcome, const Problem& problem)
{
    QMessageBox box(QMessageBox::Warning, "Brushwalk", outcome + "\n\n" + QString::fromStdString(problem.text()),
                    QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

} // namespace brushwalk
