#include "editor/commands/Features.h"
#include "editor/formats/Backups.h"
#include "editor/formats/Formats.h"
#include "editor/session/RecoveryOffer.h"

namespace brushwalk {
namespace {

/// Files report their failures through the prompts, so the result says no more.
Result<void> unlessFailed(bool done)
{
    return done ? Result<void>() : refusal("It was cancelled or has failed");
}

bool isInProject(const Session& session)
{
    return isOutsideTransaction(session) && session.project.current() != nullptr;
}

} // namespace

void addFileCommands(CommandTable& table)
{
    table.add("new", isOutsideTransaction, [](Session& session) { session.files.startEmpty(); });
    table.add("newProject", isOutsideTransaction,
              [](Session& session) { return unlessFailed(session.project.askAndCreate()); });
    table.add("copySampleGame", isOutsideTransaction,
              [](Session& session) { return unlessFailed(session.project.askAndCopySample()); });
    table.add("addLevel", isInProject, [](Session& session) { return unlessFailed(session.project.askAndAddLevel()); });
    table.add("open", isOutsideTransaction, [](Session& session) { session.files.askAndOpen(); });
    table.add("openFile", isOutsideTransaction,
              [](Session& session, const std::string& path) { session.files.switchTo(path); });
    table.add("openSample", isOutsideTransaction, [](Session& session, const std::string& name) {
        return unlessFailed(session.files.openSample(QString::fromStdString(name)));
    });
    table.add("openBackup", isOutsideTransaction, [](Session& session, double number) -> Result<void> {
        const std::vector<Backup> backups = backupsOf(session.document.path());
        const auto found = std::ranges::find(backups, number, &Backup::number);
        if (found == backups.end()) {
            return refusal("There is no backup " + readable(number));
        }
        session.files.openBackup(*found);
        return {};
    });
    table.add("recover", isOutsideTransaction, [](Session& session) {
        if (offerRecovery(session) == RecoveryOutcome::NoneFound) {
            emit session.message(Session::tr("No editor has left unsaved work"));
        }
    });
    table.add("save", isOutsideTransaction, [](Session& session) { return unlessFailed(session.files.save()); });
    table.add("saveAs", isOutsideTransaction, [](Session& session) { return unlessFailed(session.files.saveAs()); });
    table.add("export", isOutsideTransaction,
              [](Session& session) { return unlessFailed(session.exports.askAndExport()); });
    table.add("exportAndRun", isOutsideTransaction, [](Session& session) { session.exports.exportAndRun(); });
    table.add("exportAs", isOutsideTransaction, [](Session& session, const std::string& id) -> Result<void> {
        const auto format = std::ranges::find(mapFormats(), id, &MapFormat::id);
        if (format == mapFormats().end() || format->exportTitle.empty()) {
            return refusal("No format is exported as " + inQuotes(id));
        }
        session.exports.exportAs(*format);
        return {};
    });
}

} // namespace brushwalk
