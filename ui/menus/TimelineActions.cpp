#include "ui/menus/Actions.h"
#include "ui/walktest/PlayDisplay.h"
#include "ui/walktest/ReportsPanel.h"
#include "ui/walktest/RoutesPanel.h"
#include "ui/walktest/TimelineBar.h"
#include "ui/widgets/Theme.h"

namespace brushwalk {
namespace {

void changeSpeed(PlayMode& play, int steps)
{
    const auto index = std::ranges::find(playSpeeds, play.speed()) - playSpeeds.begin() + steps;
    play.setSpeed(playSpeeds.at(std::clamp<std::ptrdiff_t>(index, 0, std::ssize(playSpeeds) - 1)));
}

/// The keys of running are modifiers, so a shortcut also answers to its key with those held.
void triggerByKey(const std::vector<QAction*>& actions, QKeyCombination keys)
{
    for (const QKeySequence& wanted : {QKeySequence(keys), QKeySequence(keys.key())}) {
        for (QAction* action : actions) {
            if (action->isEnabled() && action->shortcuts().contains(wanted)) {
                action->trigger();
                return;
            }
        }
    }
}

} // namespace

QList<QAction*> addTimelineActions(const ActionBuilder& builder, PlayMode& play, PlayDisplay& display,
                                   RoutesPanel& routes, ReportsPanel& reports)
{
    using Phase = PlayMode::Phase;
    Workspace& workspace = builder.workspace;
    std::vector<QAction*> actions;
    const auto add = [&](ActionBuilder::Description description, const char* picture,
                         const std::function<void()>& run) {
        description.inPlayToo = true;
        description.enabled =
            description.enabled ? description.enabled : [&play] { return play.timeline() != nullptr; };
        QAction* const action = actions.emplace_back(builder.add(description, run));
        if (picture != nullptr) {
            action->setIcon(icon(picture));
        }
        return action;
    };
    const auto canRun = [&play] { return play.timeline() != nullptr && play.canPlay(); };
    const auto step = [&play](int ticks) { return [&play, ticks] { play.seek(play.timeline()->tick() + ticks); }; };

    QAction* const pause = add({"pause", QMenu::tr("Pa&use or Resume"), {Qt::Key_F7, Qt::Key_Pause}, nullptr, canRun},
                               "pause", [&play] { play.game() != nullptr ? play.pause() : play.resume(); });
    QAction* const takeOver = add({"takeOver",
                                   QMenu::tr("Take &Over from This Tick"),
                                   {QKeySequence("Ctrl+F7")},
                                   nullptr,
                                   [&play, canRun] { return canRun() && play.phase() != Phase::Playing; }},
                                  "take-over", [&play] { play.takeOver(); });
    QAction* const tickBack = add({"tickBack", QMenu::tr("A Tick &Back"), {Qt::Key_Comma}}, "tick-back", step(-1));
    QAction* const tickForward =
        add({"tickForward", QMenu::tr("A Tick &Forward"), {Qt::Key_Period}}, "tick-forward", step(1));
    add({"slower", QMenu::tr("S&lower"), {Qt::Key_BracketLeft}}, nullptr, [&play] { changeSpeed(play, -1); });
    add({"faster", QMenu::tr("Fast&er"), {Qt::Key_BracketRight}}, nullptr, [&play] { changeSpeed(play, 1); });
    QAction* const orbit =
        add({"orbit", QMenu::tr("Orb&it the Player"), {Qt::Key_F4}}, "orbit",
            [&display, &workspace] { display.setOrbiting(workspace.isPlaying() || !display.isOrbiting()); });
    orbit->setCheckable(true);
    QObject::connect(&display, &PlayDisplay::orbitingChanged, orbit,
                     [&display, orbit] { orbit->setChecked(display.isOrbiting()); });
    builder.menu->addSeparator();
    QAction* const runAgain = add({"runAgain", QMenu::tr("Run &Again on the Edited Map"), {Qt::Key_F9}}, "run-again",
                                  [&play] { play.runAgain(); });
    QAction* const report = add({"report", QMenu::tr("Report T&his Spot…"), {Qt::Key_F8}, nullptr, canRun}, "report",
                                [&reports] { reports.report(); });
    builder.add({"pinRoute",
                 QMenu::tr("Pi&n as a Route"),
                 {QKeySequence("Ctrl+P")},
                 nullptr,
                 [&play] { return play.timeline() != nullptr; }},
                [&routes] { routes.pin(); });

    QObject::connect(&play, &PlayMode::unboundKeyPressed, pause,
                     [actions](QKeyCombination keys) { triggerByKey(actions, keys); });
    QObject::connect(&play, &PlayMode::phaseChanged, pause, [&workspace, pause, report] {
        pause->setIcon(icon(workspace.isPlaying() ? "pause" : "resume"));
        workspace.keysInPlay =
            QMenu::tr("%1 pause  ·  %2 report").arg(pause->shortcut().toString(), report->shortcut().toString());
        emit workspace.actionsOutdated();
    });
    return {tickBack, pause, tickForward, takeOver, orbit, runAgain, report};
}

} // namespace brushwalk
