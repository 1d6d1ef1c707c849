#include "runtime/shell/GameShell.h"

#include "runtime/base/Paths.h"
#include "runtime/base/Report.h"
#include "runtime/base/Text.h"
#include "runtime/parts/NextLevel.h"
#include "runtime/storage/AtomicFile.h"

#include <QGuiApplication>

#include <utility>

namespace brushwalk {
namespace {

/// Play begins once the level's light is baked, or after this long.
constexpr int mostLoadingMilliseconds = 4000;

/// As in 7:05.3 or 1:07:05.3.
QString clockTime(std::int64_t ticks)
{
    const auto tenths = static_cast<long long>(ticks * 10 / ticksPerSecond);
    const long long minutes = tenths / 600;
    const QString seconds = QString::asprintf(":%02lld.%lld", tenths / 10 % 60, tenths % 10);
    return (minutes < 60 ? QString::number(minutes) : QString::asprintf("%lld:%02lld", minutes / 60, minutes % 60)) +
           seconds;
}

} // namespace

struct GameShell::Level {
    std::filesystem::path file;
    Map map;
    CollisionWorld world{map};
    Placement start = startOfPlay(map, file.string());
};

/// One run through a level. What waits on its behalf has the game for its context, and ends with it.
struct GameShell::Play {
    Timeline timeline;
    LevelFinish finish;
    /// What the whole game has taken besides this timeline.
    std::int64_t otherTicks = 0;
    std::int64_t deaths = 0;
    bool hasBegun = false;
    const Entity* finishedAt = nullptr;
    std::optional<Game> game;
    std::optional<ReportPrompt> prompt;
};

GameShell::GameShell(SceneView& view, LiveMaterials& materials, Project project, Options options)
    : m_view(view), m_materials(materials), m_project(std::move(project)), m_options(std::move(options)),
      m_menus(view, m_options.mixer, [this] { pause(); }),
      m_settings(m_menus, m_options.settings, m_options.settingsFile, [this] { applySettings(); })
{
    view.window()->setTitle(QString::fromStdString(m_project.title));
    connect(qGuiApp, &QGuiApplication::focusWindowChanged, this, [this](const QWindow* focused) {
        if (focused != m_view.window()) {
            pause();
        }
    });
    if (Result<std::optional<SavedGame>> saved = loadSavedGame(m_project)) {
        m_saved = std::move(*saved);
    } else {
        m_isSaveFileDamaged = true;
        noteProblem(tr("The saved game cannot be read. A new game keeps a copy of it."), saved.error());
    }
    showTitle();
}

GameShell::~GameShell()
{
    leavePlay();
}

const Game* GameShell::game() const
{
    return m_play ? &*m_play->game : nullptr;
}

/// Shows the level as it was saved or, if it has changed, at its start, standing still. After a failure all is as it
/// was.
Result<void> GameShell::stage(const SavedGame& saved)
{
    const std::filesystem::path file =
        findLevel(m_project.folder, saved.level).value_or(pathIn(m_project.folder, saved.level));
    std::unique_ptr<Level> next;
    if (!m_level || m_level->file != file) {
        Result<Map> map = loadForPlay(file);
        if (!map) {
            return std::unexpected(map.error());
        }
        next = std::make_unique<Level>(file, std::move(*map));
    }
    const std::shared_ptr<Voice> music =
        m_play && game()->soundscape() != nullptr ? game()->soundscape()->music() : nullptr;
    leavePlay();
    if (next) {
        showForPlay(m_view, m_materials, next->map, file.string());
        m_level = std::move(next);
    }
    const auto freshPlay = [this] {
        return std::make_unique<Play>(Timeline(m_level->map, m_level->world, m_level->start));
    };
    m_play = freshPlay();
    for (Replay replay(saved.walk); !replay.finished();) {
        m_play->timeline.play(replay);
        m_play->finish.observe(m_play->timeline.simulation());
    }
    if (m_play->timeline.tick() > 0 && m_play->timeline.simulation().state().hash() != saved.hash) {
        m_play = freshPlay();
    }
    m_play->otherTicks = saved.ticks - m_play->timeline.tick();
    m_play->deaths = saved.deaths;

    const bool isForTesters = !isPlayersBuild(m_project);
    Game& running =
        m_play->game.emplace(m_view, m_level->map, m_level->world,
                             Game::Options{.escapeLabel = tr("menu"),
                                           .settings = m_settings.settings(),
                                           .timeline = &m_play->timeline,
                                           .otherKeys = tr("F8 report"),
                                           .mixer = m_options.mixer,
                                           .style = isForTesters ? Game::Style::Tester : Game::Style::Player});
    running.setSuspended(true);
    m_view.setHud({});
    connect(&running, &Game::escapePressed, this, &GameShell::pause);
    connect(&running, &Game::ticked, this, &GameShell::followTick);
    connect(&running, &Game::fadedOut, this, [this] {
        if (m_play->finishedAt != nullptr) {
            m_play->game->setSuspended(true);
            m_view.setDarkness(1);
            m_view.setHud({});
            // Later, since it destroys the sender.
            QMetaObject::invokeMethod(this, [this] { finishLevel(); }, Qt::QueuedConnection);
        }
    });
    if (isForTesters) {
        m_play->prompt.emplace(running, m_view, file.filename().string(), reportPlacesFor(file, m_options.reports));
    }
    return {};
}

void GameShell::leavePlay()
{
    if (m_play && m_play->hasBegun && m_options.played) {
        m_options.played(*m_play->game, m_level->file);
    }
    m_play.reset();
}

void GameShell::begin(const SavedGame& saved, QString greeting)
{
    if (const Result<void> staged = stage(saved); !staged) {
        noteProblem(tr("The level cannot be opened."), staged.error());
        showDeadEnd();
        return;
    }
    m_warnings.clear();
    if (saved.walk.inputs.empty()) {
        store(saved);
    } else if (m_play->timeline.tick() == 0) {
        greeting = tr("This level has changed since the game was saved, so it starts from its beginning");
    }
    m_view.setDarkness(1);
    m_menus.show([this] { return Menu{.heading = QString::fromStdString(m_project.title), .text = tr("Loading…")}; });
    const auto start = [this, running = QPointer(&*m_play->game), greeting] {
        if (running && !std::exchange(m_play->hasBegun, true)) {
            running->fadeIn();
            if (!greeting.isEmpty()) {
                running->announce(greeting);
            }
            resume();
        }
    };
    QTimer::singleShot(mostLoadingMilliseconds, &*m_play->game, start);
    m_view.capture([start](const QImage& /*frame*/) { start(); });
}

void GameShell::resume()
{
    m_menus.close();
    m_play->game->setSuspended(false);
}

void GameShell::followTick()
{
    const Simulation& simulation = m_play->timeline.simulation();
    m_play->deaths += std::ranges::count_if(simulation.events(), &Event::isDeath);
    m_play->finishedAt = m_play->finish.observe(simulation);
    if (m_play->finishedAt != nullptr) {
        m_play->game->fadeOut();
    } else if (std::ranges::count(simulation.events(), Event::Kind::Checkpoint, &Event::kind) > 0 &&
               m_play->timeline.tick() <= SavedGame::mostTicks) {
        SavedGame saved = progressAt(m_project.nameOf(m_level->file));
        saved.walk.inputs = m_play->timeline.walk().inputs;
        saved.hash = simulation.state().hash();
        store(std::move(saved));
    }
}

void GameShell::finishLevel()
{
    const Entity& goal = *m_play->finishedAt;
    const bool isOurs = goal.definition().behaviour == Behaviour::Goal;
    const QString words = QString::fromStdString(isOurs ? goal.properties.text("message").value_or("") : "");
    const std::string next = nextLevelOf(m_level->map, goal);
    if (next.empty()) {
        showEnding(words);
    } else if (const std::optional<std::filesystem::path> file = findLevel(m_level->map.folder, next)) {
        begin(progressAt(m_project.nameOf(*file)), words);
    } else {
        noteProblem(tr("The next level is missing."),
                    {m_project.nameOf(m_level->file), 0,
                     "its exit leads to " + inQuotes(next) + ", but there is no such level"});
        showDeadEnd();
    }
}

/// The start of that level, with the time and the deaths so far.
SavedGame GameShell::progressAt(const std::string& level) const
{
    return {.level = level, .ticks = m_play->otherTicks + m_play->timeline.tick(), .deaths = m_play->deaths};
}

void GameShell::store(SavedGame saved)
{
    m_saved = saved;
    if (m_writing.valid()) {
        m_writing.wait();
    }
    m_writing = std::async(std::launch::async, [this, saved = std::move(saved), file = saveFileOf(m_project)] {
        std::error_code reportedByTheWrite;
        std::filesystem::create_directories(file.parent_path(), reportedByTheWrite);
        Result<void> written = m_isSaveFileDamaged ? setAsideDamaged(file) : Result<void>();
        if (written) {
            m_isSaveFileDamaged = false;
            written = writeAtomically(file, writeSavedGame(saved));
        }
        if (!written) {
            QMetaObject::invokeMethod(
                this,
                [this, problem = written.error()] {
                    m_warnings.clear();
                    noteProblem(tr("The game could not be saved."), problem);
                    m_play->game->announce(m_warnings.back());
                },
                Qt::QueuedConnection);
        }
    });
}

void GameShell::applySettings()
{
    const PlaySettings& settings = m_settings.settings();
    if (m_play) {
        m_play->game->setSettings(settings);
    }
    if (QWindow* const window = m_view.window(); settings.fullScreen != (window->visibility() == QWindow::FullScreen)) {
        window->setVisibility(settings.fullScreen ? QWindow::FullScreen : QWindow::Windowed);
    }
}

void GameShell::noteProblem(const QString& lead, const Problem& problem)
{
    reportWarnings(std::array{problem});
    m_warnings.append(lead + " " + QString::fromStdString(problem.text()));
}

void GameShell::showTitle()
{
    bool canContinue = false;
    if (m_saved) {
        const Result<void> staged = stage({.level = m_saved->level});
        canContinue = staged.has_value();
        if (!staged) {
            noteProblem(tr("The saved game's level cannot be opened."), staged.error());
        }
    }
    if (const Result<void> staged = canContinue ? Result<void>() : stage({.level = m_project.nameOf(m_project.start)});
        !staged) {
        noteProblem(tr("The first level cannot be opened."), staged.error());
    }
    m_view.setDarkness(m_play ? 0 : 1);
    Menu menu{.heading = QString::fromStdString(m_project.title), .warning = std::exchange(m_warnings, {}).join('\n')};
    if (canContinue) {
        menu.rows.push_back({tr("Continue"), [this] { begin(SavedGame(*m_saved)); }});
    }
    const auto newGame = [this] { startNewGame(); };
    menu.rows.push_back(m_saved && m_saved->ticks > 0
                            ? confirming(tr("New Game"), tr("It replaces your saved game."), newGame)
                            : Menu::Row{tr("New Game"), newGame});
    menu.rows.push_back(settingsRow());
    menu.rows.push_back({tr("Quit"), m_options.quit});
    if (m_project.build) {
        menu.smallPrint = (m_project.build->isForTesters ? tr("Tester's build %1") : tr("Build %1"))
                              .arg(QString::fromStdString(m_project.build->name));
    }
    m_menus.show([menu] { return menu; });
}

void GameShell::startNewGame()
{
    begin({.level = m_project.nameOf(m_project.start)});
    if (m_play && isPlayersBuild(m_project)) {
        m_play->game->announce(
            bodyKeysText(m_settings.settings().bindings, m_level->map.player(), m_settings.layout()));
    }
}

void GameShell::pause()
{
    // A game that stands still is behind a menu already, or is taking a tester's report.
    if (!m_play || m_play->game->speed() == 0) {
        return;
    }
    m_play->game->setSuspended(true);
    m_view.setDarkness(0);
    const SavedGame now = progressAt(m_project.nameOf(m_level->file));
    const auto goOn = [this] { resume(); };
    Menu menu{.heading = tr("Paused"),
              .text = QString::fromStdString(m_project.title) + "  ·  " + clockTime(now.ticks),
              .rows = {{tr("Resume"), goOn}},
              .warning = std::exchange(m_warnings, {}).join('\n'),
              .dismissed = goOn};
    if (!m_saved->walk.inputs.empty()) {
        menu.rows.push_back(lastCheckpointRow());
    }
    menu.rows.push_back(confirming(tr("Restart Level"), tr("You lose this level's checkpoints and items."),
                                   [this, now] { begin(now); }));
    menu.rows.push_back(settingsRow());
    const QString loss = tr("You lose what you have done since the last checkpoint.");
    menu.rows.push_back(confirming(tr("Leave to the Title"), loss, [this] { showTitle(); }));
    menu.rows.push_back(confirming(tr("Quit"), loss, m_options.quit));
    m_menus.show([menu] { return menu; });
}

void GameShell::showEnding(const QString& words)
{
    const SavedGame end = progressAt({});
    Menu menu{.heading = tr("The End"),
              .text =
                  words.isEmpty() ? tr("You have finished %1.").arg(QString::fromStdString(m_project.title)) : words,
              .rows = {{tr("Time"), nullptr, clockTime(end.ticks)},
                       {tr("Deaths"), nullptr, QString::number(end.deaths)},
                       {},
                       {},
                       {}}};
    m_view.setDarkness(0.3);
    m_menus.show([menu] { return menu; });
    // The buttons come late, so that a player who is still jumping does not choose one.
    menu.rows[3] = {tr("Back to the Title"), [this] { showTitle(); }};
    menu.rows[4] = {tr("Quit"), m_options.quit};
    QTimer::singleShot(1000, this, [this, menu] { m_menus.show([menu] { return menu; }); });
}

void GameShell::showDeadEnd()
{
    Menu menu{.heading = tr("No Way On"),
              .text = m_saved ? tr("Your saved game is as it was.") : QString(),
              .warning = std::exchange(m_warnings, {}).join('\n')};
    menu.rows = {{tr("Back to the Title"), [this] { showTitle(); }}, {tr("Quit"), m_options.quit}};
    m_menus.show([menu] { return menu; });
}

Menu::Row GameShell::settingsRow()
{
    return {tr("Settings"), [this] {
                m_settings.open(m_level ? m_level->map.player() : m_project.player.values(),
                                !isPlayersBuild(m_project));
            }};
}

/// The clock runs on.
Menu::Row GameShell::lastCheckpointRow()
{
    return confirming(tr("Last Checkpoint"), tr("The level returns to how it was when you reached it."), [this] {
        SavedGame back = progressAt(m_saved->level);
        back.walk = m_saved->walk;
        back.hash = m_saved->hash;
        begin(back);
    });
}

Menu::Row GameShell::confirming(const QString& label, const QString& consequence, const std::function<void()>& action)
{
    Menu question{.heading = label + "?",
                  .text = consequence,
                  .rows = {{tr("Cancel"), [this] { m_menus.pop(); }}, {label, action}}};
    return {label, [this, question] { m_menus.push([question] { return question; }); }};
}

} // namespace brushwalk
