#include "ui/RecoveryOffer.h"

#include "editor/document/JournalFormat.h"
#include "editor/document/RecoveryFolder.h"
#include "ui/Dialogs.h"
#include "ui/MapFiles.h"

#include <QMessageBox>
#include <QPushButton>

#include <memory>
#include <utility>
#include <vector>

namespace brushwalk {
namespace {

QMessageBox::ButtonRole askAbout(QWidget* window, const RecoveryFolder& folder)
{
    const Result<JournalHead> head = readJournalHead(folder.path());
    QMessageBox box(QMessageBox::Question, MapFiles::tr("Recover Unsaved Work"), {}, QMessageBox::NoButton, window);
    box.setTextFormat(Qt::PlainText);
    if (head) {
        box.setText(MapFiles::tr("Brushwalk ended with unsaved changes to %1, last edited %2.\n\n"
                                 "Recovering opens them, and changes no file until you save.")
                        .arg(toQString(head->hasFile ? head->path : head->path.filename()),
                             describeTime(folder.lastWritten())));
        box.setDefaultButton(box.addButton(MapFiles::tr("&Recover"), QMessageBox::AcceptRole));
    } else {
        box.setText(MapFiles::tr("Brushwalk ended with unsaved work that cannot be read.\n\n%1")
                        .arg(QString::fromStdString(head.error().text())));
    }
    box.addButton(MapFiles::tr("&Discard"), QMessageBox::DestructiveRole);
    box.setEscapeButton(box.addButton(MapFiles::tr("&Later"), QMessageBox::RejectRole));
    box.exec();
    return box.buttonRole(box.clickedButton());
}

} // namespace

RecoveryOutcome offerRecovery(QWidget* window, MapFiles& files)
{
    std::vector<std::unique_ptr<RecoveryFolder>> folders = RecoveryFolder::abandoned();
    for (std::unique_ptr<RecoveryFolder>& folder : folders) {
        const QMessageBox::ButtonRole answer = askAbout(window, *folder);
        if (answer == QMessageBox::DestructiveRole) {
            folder->remove();
        } else if (answer == QMessageBox::AcceptRole && files.recover(std::move(folder))) {
            return RecoveryOutcome::Recovered;
        }
    }
    return folders.empty() ? RecoveryOutcome::NoneFound : RecoveryOutcome::Declined;
}

} // namespace brushwalk
