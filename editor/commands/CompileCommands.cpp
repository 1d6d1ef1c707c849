#include "editor/commands/Features.h"

namespace brushwalk {

void addCompileCommands(CommandTable& table)
{
    using Then = CompileRunner::Then;
    table.add("compile", isOutsideTransaction, [](Session& session) { session.compiler.compile(Then::Rest); });
    table.add("compileAndLaunch", isOutsideTransaction,
              [](Session& session) { session.compiler.compile(Then::Launch); });
    table.add("launchGame", isOutsideTransaction, [](Session& session) { session.compiler.launch(); });
    table.add(
        "stopCompile",
        [](const Session& session) { return session.compiler.status() == CompileRunner::Status::Running; },
        [](Session& session) { session.compiler.stop(); });
    table.add("chooseCompileTarget", isOutsideTransaction, [](Session& session) { session.compiler.askTarget(); });

    table.add("loadLeak", isOutsideTransaction, [](Session& session) {
        const std::filesystem::path& exported = session.exportTarget.file();
        const std::optional<std::filesystem::path> path =
            session.prompts.askPath({PathQuestion::Kind::FileToOpen, Session::tr("Load Leak File"),
                                     (exported.empty() ? session.document.path() : exported).parent_path(),
                                     Session::tr("Leak files (*.pts *.lin)")});
        if (!path) {
            return;
        }
        if (const Result<void> loaded = session.leak.load(*path); loaded) {
            emit session.message(session.leak.description());
        } else {
            session.prompts.tell(Session::tr("The leak file was not loaded."), loaded.error());
        }
    });
    const auto hasLeak = [](const Session& session) { return !session.leak.points().empty(); };
    table.add("nextLeakPoint", hasLeak, [](Session& session) { session.leak.advance(1); });
    table.add("previousLeakPoint", hasLeak, [](Session& session) { session.leak.advance(-1); });
    table.add("hideLeak", hasLeak, [](Session& session) { session.leak.clear(); });
}

} // namespace brushwalk
