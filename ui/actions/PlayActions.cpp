#include "editor/formats/Files.h"
#include "ui/Dialogs.h"
#include "ui/PlayMode.h"
#include "ui/PlaySettingsDialog.h"
#include "ui/Theme.h"
#include "ui/actions/Actions.h"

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

void saveWalk(QWidget* window, Workspace& workspace, const Walk& walk)
{
    std::filesystem::path suggestion = workspace.document.path();
    const auto path =
        askFileToSave(window, QMenu::tr("Save Walk"), suggestion.replace_extension(".walk"), walkFilter());
    if (!path) {
        return;
    }
    if (const Result<void> saved = writeAtomically(*path, writeWalk(walk)); !saved) {
        showProblem(window, QMenu::tr("The walk was not saved."), saved.error());
    } else {
        emit workspace.message(QMenu::tr("Saved %1").arg(toQString(*path)));
    }
}

} // namespace

void addPlayActions(const ActionBuilder& builder, PlayMode& play, bool canPlay)
{
    Workspace& workspace = builder.workspace;
    QWidget* const window = builder.toolBar->window();
    const auto possible = [canPlay] { return canPlay; };
    QAction* const fromSpawn =
        builder.add({"play", QMenu::tr("&Play"), {Qt::Key_F5}, "play", possible}, [&play] { play.playFromSpawn(); });
    QAction* const fromCamera = builder.add(
        {"playFromCamera", QMenu::tr("Play from &Camera"), {QKeySequence("Shift+F5")}, "play-here", possible},
        [&play] { play.playFromCamera(); });

    QAction* const stop =
        builder.menu->addAction(icon("stop"), QMenu::tr("&Stop"), Qt::Key_Escape, &play, &PlayMode::stop);
    stop->setEnabled(false);
    QObject::connect(&workspace, &Workspace::playingChanged, stop, &QAction::setEnabled);
    builder.toolBar->addAction(stop);
    for (QAction* action : {fromSpawn, fromCamera, stop}) {
        builder.labelButton(action);
    }

    builder.menu->addSeparator();
    builder.add({"saveWalk",
                 QMenu::tr("Save Last &Walk…"),
                 {QKeySequence("Shift+F6")},
                 nullptr,
                 [&play] { return play.lastWalk().has_value(); }},
                [window, &workspace, &play] { saveWalk(window, workspace, *play.lastWalk()); });
    builder.add({"replayWalk", QMenu::tr("&Replay Walk…"), {Qt::Key_F6}, nullptr, possible},
                [window, &workspace, &play] { replayWalk(window, workspace.document, play); });
    builder.menu->addSeparator();
    builder.add({"playSettings", QMenu::tr("Play Se&ttings and Keys…"), {QKeySequence("Ctrl+,")}},
                [window] { PlaySettingsDialog(window).exec(); });
}

} // namespace brushwalk
