#include "runtime/play/ReportPrompt.h"

#include "runtime/base/Report.h"

#include <QKeyEvent>

namespace brushwalk {

ReportPrompt::ReportPrompt(Game& game, SceneView& view, std::string mapName, std::vector<std::filesystem::path> places)
    : m_game(game), m_view(view), m_mapName(std::move(mapName)), m_places(std::move(places))
{
    view.window()->installEventFilter(this);
    connect(&game, &Game::unboundKeyPressed, this, [this](QKeyCombination keys) {
        if (keys.key() == Qt::Key_F8) {
            begin();
        }
    });
}

void ReportPrompt::begin()
{
    m_note = "";
    m_entered = false;
    m_screenshot = {};
    m_game.setSpeed(0);
    // The level may have ended before the frame comes.
    m_view.capture([prompt = QPointer(this)](const QImage& frame) {
        if (prompt) {
            prompt->m_screenshot = frame;
            prompt->proceed();
        }
    });
}

bool ReportPrompt::eventFilter(QObject* /*watched*/, QEvent* event)
{
    // Releases go through, or a key that was held at F8 would stay down.
    if (!m_note || event->type() != QEvent::KeyPress) {
        return false;
    }
    type(*static_cast<QKeyEvent*>(event));
    return true;
}

void ReportPrompt::type(const QKeyEvent& event)
{
    if (event.key() == Qt::Key_Escape) {
        end();
    } else if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
        m_entered = true;
    } else if (event.key() == Qt::Key_Backspace) {
        m_note->chop(!m_note->isEmpty() && m_note->back().isLowSurrogate() ? 2 : 1);
    } else if (!event.isAutoRepeat() && !event.text().isEmpty() && event.text().front() >= ' ') {
        *m_note += event.text();
    }
    proceed();
}

void ReportPrompt::proceed()
{
    constexpr int shownLetters = 70;
    if (!m_note || m_screenshot.isNull()) {
        return;
    }
    if (!m_entered) {
        m_game.setPrompt(tr("Report (Enter saves, Esc cancels): %1_").arg(m_note->right(shownLetters)));
        return;
    }
    const Simulation& simulation = m_game.simulation();
    const Result<BugReport> saved =
        saveReport({m_game.timeline(), simulation.map(), simulation.body().world(), m_mapName, m_screenshot},
                   m_note->toStdString(), m_places);
    if (!saved) {
        reportFailure(saved.error());
        m_entered = false;
        m_game.setPrompt(tr("Not saved; Enter tries again. %1").arg(QString::fromStdString(saved.error().text())));
        return;
    }
    std::cerr << "Saved the report " << saved->folder.string() << '\n';
    end();
    m_game.announce(tr("Saved the report %1").arg(QString::fromStdString(saved->folder.string())));
}

void ReportPrompt::end()
{
    m_note.reset();
    m_game.setPrompt({});
    m_game.setSpeed(1);
}

} // namespace brushwalk
