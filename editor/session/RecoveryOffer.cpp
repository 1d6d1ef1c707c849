#include "editor/session/RecoveryOffer.h"

#include "editor/session/Session.h"
#include "editor/session/Wording.h"

namespace brushwalk {
namespace {

Question questionAbout(const Result<JournalHead>& head, const QDateTime& lastWritten)
{
    if (!head) {
        return {MapFiles::tr("Brushwalk ended with unsaved work that cannot be read.\n\n%1")
                    .arg(QString::fromStdString(head.error().text())),
                {Answer::DiscardRecovery, Answer::Later},
                Answer::Later};
    }
    return {MapFiles::tr("Brushwalk ended with unsaved changes to %1, last edited %2.\n\n"
                         "Recovering opens them, and changes no file until you save.")
                .arg(toQString(head->hasFile ? head->path : head->path.filename()), describeTime(lastWritten)),
            {Answer::Recover, Answer::DiscardRecovery, Answer::Later},
            Answer::Recover};
}

/// The one that has the work's file open; else `asking`, unless that would push other work out; else a new one.
Session& sessionFor(const Result<JournalHead>& head, Session& asking)
{
    const bool hasFile = head && head->hasFile;
    Session* other = hasFile ? asking.prompts.otherSessionOf(head->path) : nullptr;
    if (other != nullptr) {
        other->prompts.comeToFront();
    } else if (asking.files.hasUnsavedWork() && !(hasFile && asking.files.holds(head->path))) {
        other = asking.prompts.openSession();
    }
    return other != nullptr ? *other : asking;
}

} // namespace

RecoveryOutcome offerRecovery(Session& session)
{
    std::vector<std::unique_ptr<RecoveryFolder>> folders = RecoveryFolder::abandoned();
    RecoveryOutcome outcome = folders.empty() ? RecoveryOutcome::NoneFound : RecoveryOutcome::Declined;
    for (std::unique_ptr<RecoveryFolder>& folder : folders) {
        const Result<JournalHead> head = readJournalHead(folder->path());
        const Answer answer = session.prompts.ask(questionAbout(head, folder->lastWritten()));
        if (answer == Answer::DiscardRecovery) {
            folder->remove();
        } else if (answer == Answer::Recover) {
            Session& taker = sessionFor(head, session);
            outcome = taker.files.recover(std::move(folder)) ? RecoveryOutcome::Recovered : outcome;
        }
    }
    return outcome;
}

} // namespace brushwalk
