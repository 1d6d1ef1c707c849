#include "runtime/play/WalkFile.h"
#include "ui/menus/Actions.h"
#include "ui/walktest/PlayMode.h"
#include "ui/walktest/PlaySettingsDialog.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Theme.h"

namespace brushwalk {
namespace {

QString walkFilter()
{
    return QMenu::tr("Walks (*.walk)");
}

void replayWalk(QWidget* window, const Document& document, PlayMode& play)
{
    const auto path = askFileToOpen(window, QMenu::tr("Replay Walk"), document.path().parent_path(), walkFilter());
    if (!path) {
        return;
    }
    const Result<Walk> walk = loadWalk(*path);
    if (const Result<void> started = walk ? play.replay(*walk) : std::unexpected(walk.error()); !started) {
        showProblem(window, QMenu::tr("The walk was not played."), started.error());
    }
}

void askAndSaveWalk(QWidget* window, Workspace& workspace, const PlayMode& play)
{
    std::filesystem::path suggestion = workspace.document.path();
    const auto path =
        askFileToSave(window, QMenu::tr("Save Walk"), suggestion.replace_extension(".walk"), walkFilter());
    if (!path) {
        return;
    }
    if (const Result<void> saved = saveWalk(play.lastWalk(), *path); !saved) {
        showProblem(window, QMenu::tr("The walk was not saved."), saved.error());
    } else if (play.timeline() != nullptr && play.timeline()->hasInterventions()) {
        emit workspace.message(
            QMenu::tr("Saved %1. It holds only your inputs, and replays without the items and flags that you changed")
                .arg(toQString(*path)));
    } else if (play.timeline() != nullptr && play.timeline()->lastTickBeforeEdit() > 0) {
        emit workspace.message(
            QMenu::tr(
                "Saved %1. It replays on the map as it is now, and so may go another way than it did before the edits")
                .arg(toQString(*path)));
    } else {
        emit workspace.message(QMenu::tr("Saved %1").arg(toQString(*path)));
    }
}

} // namespace

void addPlayActions(const ActionBuilder& builder, PlayMode& play)
{
    Workspace& workspace = builder.workspace;
    QWidget* const window = builder.toolBar->window();
    const auto possible = [&play] { return play.canPlay(); };
    QAction* const fromSpawn =
        builder.add({"play", QMenu::tr("&Play"), {Qt::Key_F5}, "play", possible}, [&play] { play.playFromSpawn(); });
    QAction* const fromCamera = builder.add(
        {"playFromCamera", QMenu::tr("Play from &Camera"), {QKeySequence("Shift+F5")}, "play-here", possible},
        [&play] { play.playFromCamera(); });
    workspace.contextActions.playFromCamera = fromCamera;

    // Its key cannot be rebound, so that there is always a way out of play.
    workspace.commands.addClosure("stop", {}, [&play] { play.stop(); });
    QAction* const stop = builder.menu->addAction(icon("stop"), QMenu::tr("&Stop"), Qt::Key_Escape, &play,
                                                  [&workspace] { std::ignore = workspace.commands.run({"stop"}); });
    stop->setEnabled(false);
    stop->setObjectName("stop");
    QObject::connect(&play, &PlayMode::phaseChanged, stop, [&play, &workspace, stop] {
        stop->setEnabled(play.phase() != PlayMode::Phase::Stopped);
        // In a pause, Esc is the editor's.
        stop->setShortcut(workspace.isPlaying() ? QKeySequence(Qt::Key_Escape) : QKeySequence());
    });
    builder.toolBar->addAction(stop);
    for (QAction* action : {fromSpawn, fromCamera, stop}) {
        builder.labelButton(action);
    }

    builder.menu->addSeparator();
    builder.add({"saveWalk",
                 QMenu::tr("Save Last &Walk…"),
                 {QKeySequence("Shift+F6")},
                 nullptr,
                 [&play] { return play.hasWalk(); }},
                [window, &workspace, &play] { askAndSaveWalk(window, workspace, play); });
    builder.add({"replayWalk", QMenu::tr("&Replay Walk…"), {Qt::Key_F6}, nullptr, possible},
                [window, &workspace, &play] { replayWalk(window, workspace.document, play); });
    builder.menu->addSeparator();
    builder.add({"playSettings", QMenu::tr("Play Se&ttings and Keys…"), {QKeySequence("Ctrl+,")}},
                [window] { PlaySettingsDialog(window).exec(); });
    builder.menu->addSeparator();
}

} // namespace brushwalk
