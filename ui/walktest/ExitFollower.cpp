#include "ui/walktest/ExitFollower.h"

#include "editor/analysis/Exits.h"
#include "editor/session/Wording.h"

#include <utility>

namespace brushwalk {

ExitFollower::ExitFollower(Workspace& workspace, PlayMode& play) : m_workspace(workspace), m_play(play)
{
    connect(&play, &PlayMode::played, this, &ExitFollower::stopAtExit);
    connect(&play, &PlayMode::phaseChanged, this, [this] {
        m_next.clear();
        if (m_play.game() != nullptr) {
            m_play.game()->setPrompt({});
        }
    });
    connect(&play, &PlayMode::unboundKeyPressed, this, [this](QKeyCombination keys) {
        if (!m_next.empty() && (keys.key() == Qt::Key_Return || keys.key() == Qt::Key_Enter)) {
            goOn();
        }
    });
}

void ExitFollower::stopAtExit()
{
    Game& game = *m_play.game();
    for (const Event& event : game.simulation().events()) {
        for (const LevelExit& exit :
             event.kind == Event::Kind::Goal ? exitsOf(m_workspace.document.map()) : std::vector<LevelExit>()) {
            if (exit.entity == event.entity && exit.level) {
                m_next = *exit.level;
                m_play.freeze();
                game.setPrompt(tr("Enter: on to %1  ·  Esc: stay in this level").arg(toQString(m_next.filename())));
                return;
            }
            if (exit.entity == event.entity) {
                game.announce(tr("The exit %1").arg(QString::fromStdString(exit.fault())));
            }
        }
    }
}

void ExitFollower::goOn()
{
    const std::filesystem::path level = std::exchange(m_next, {});
    m_play.stop();
    MapFiles& files = m_workspace.session.files;
    if (!files.holds(level)) {
        files.switchTo(level);
    }
    if (files.holds(level)) {
        m_play.playFromStart();
    }
}

} // namespace brushwalk
