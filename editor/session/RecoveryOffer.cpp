#include "editor/session/RecoveryOffer.h"

#include "editor/session/Session.h"
#include "editor/session/Wording.h"

namespace brushwalk {
namespace {

Question questionAbout(const RecoveryFolder& folder)
{
    const Result<JournalHead> head = readJournalHead(folder.path());
    if (!head) {
        return {MapFiles::tr("Brushwalk ended with unsaved work that cannot be read.\n\n%1")
                    .arg(QString::fromStdString(head.error().text())),
                {Answer::DiscardRecovery, Answer::Later},
                Answer::Later};
    }
    return {MapFiles::tr("Brushwalk ended with unsaved changes to %1, last edited %2.\n\n"
                         "Recovering opens them, and changes no file until you save.")
                .arg(toQString(head->hasFile ? head->path : head->path.filename()), describeTime(folder.lastWritten())),
            {Answer::Recover, Answer::DiscardRecovery, Answer::Later},
            Answer::Recover};
}

} // namespace

RecoveryOutcome offerRecovery(Session& session)
{
    std::vector<std::unique_ptr<RecoveryFolder>> folders = RecoveryFolder::abandoned();
    for (std::unique_ptr<RecoveryFolder>& folder : folders) {
        const Answer answer = session.prompts.ask(questionAbout(*folder));
        if (answer == Answer::DiscardRecovery) {
            folder->remove();
        } else if (answer == Answer::Recover && session.files.recover(std::move(folder))) {
            return RecoveryOutcome::Recovered;
        }
    }
    return folders.empty() ? RecoveryOutcome::NoneFound : RecoveryOutcome::Declined;
}

} // namespace brushwalk
