#include "editor/session/LevelRunner.h"

#include "editor/formats/Formats.h"
#include "runtime/base/FileStamp.h"
#include "runtime/base/Paths.h"
#include "runtime/map/Instances.h"

namespace brushwalk {
namespace {

/// Changes with the settings that levels take from the project.
std::string sharedStampOf(Project project)
{
    project.title.clear();
    project.start.clear();
    project.prefabs.clear();
    return writeProject(project);
}

std::string stampOfAll(const std::set<std::string>& files)
{
    std::string stamp;
    for (const std::string& file : files) {
        stamp.append(";").append(sourceStampOf(file));
    }
    return stamp;
}

const LevelRunner::Row* rowOfFile(const std::vector<LevelRunner::Row>& rows, const std::filesystem::path& file)
{
    const auto found = std::ranges::find_if(rows, [&](const LevelRunner::Row& row) { return row.level.file == file; });
    return found != rows.end() ? &*found : nullptr;
}

} // namespace

void LevelRunner::follow(std::optional<LevelSet> levels)
{
    if (!levels || !m_levels || levels->project.folder != m_levels->project.folder) {
        m_rows.clear();
        m_faults.clear();
    } else if (sharedStampOf(levels->project) != sharedStampOf(m_levels->project)) {
        std::ranges::for_each(m_rows, [](Row& row) { row.verdict.reset(); });
        m_judging.cancel();
    }
    m_levels = std::move(levels);
    m_levels ? m_listing.restartIn(0) : m_listing.cancel();
    planJudging();
    emit changed();
}

void LevelRunner::setPlaying(bool playing)
{
    m_isPlaying = playing;
    planJudging();
}

bool LevelRunner::isOutdated() const
{
    const std::string shared = m_levels ? sharedStampOf(m_levels->project) : "";
    return !isListing() && std::ranges::any_of(m_rows, [&](const Row& row) {
        return row.stamp != fileStampOf(row.level.file) + shared + stampOfAll(row.sources);
    });
}

bool LevelRunner::isProvedFine() const
{
    return m_levels && !isListing() && m_faults.empty() &&
           std::ranges::all_of(m_rows, [](const Row& row) { return row.verdict && row.verdict->isProvedFine(); });
}

const LevelRunner::Row* LevelRunner::nextToJudge() const
{
    const auto found = std::ranges::find_if(m_rows, [](const Row& row) { return row.level.exits && !row.verdict; });
    return found != m_rows.end() ? &*found : nullptr;
}

BackgroundJob::Work LevelRunner::prepareListing()
{
    return [this, set = *m_levels, known = m_rows](const std::stop_token& stop) -> BackgroundJob::Finish {
        const std::string shared = sharedStampOf(set.project);
        std::vector<Row> rows;
        const auto read = [&](const std::filesystem::path& file) -> Result<std::vector<LevelExit>> {
            const std::string ownStamp = fileStampOf(file) + shared;
            const Row* const former = rowOfFile(known, file);
            Row& row = rows.emplace_back();
            row.sources = former != nullptr ? former->sources : row.sources;
            row.stamp = ownStamp + stampOfAll(row.sources);
            if (former == nullptr || former->stamp != row.stamp || !former->level.exits) {
                const Result<LoadedMap> loaded = stop.stop_requested() ? refusal("cancelled") : playable(openMap(file));
                row.sources = loaded ? sourceFilesOf(loaded->map) : std::set<std::string>();
                row.stamp = ownStamp + stampOfAll(row.sources);
                return loaded ? Result<std::vector<LevelExit>>(waysOutOf(loaded->map))
                              : std::unexpected(loaded.error());
            }
            // The levels that they lead to may have come or gone.
            std::vector<LevelExit> exits = *former->level.exits;
            for (LevelExit& exit : exits) {
                exit.level = findLevel(folderOf(file), exit.next);
            }
            return exits;
        };
        std::vector<Level> levels = levelsOf(set, read);
        for (std::size_t index = 0; index < levels.size(); ++index) {
            rows[index].level = std::move(levels[index]);
        }
        return [this, rows] { adopt(rows); };
    };
}

void LevelRunner::adopt(std::vector<Row> rows)
{
    for (Row& row : rows) {
        if (const Row* const former = rowOfFile(m_rows, row.level.file)) {
            row.verdict = former->stamp == row.stamp && row.level.exits ? former->verdict : std::nullopt;
            row.wasFine = former->wasFine;
        }
    }
    m_rows = std::move(rows);
    goOn();
}

void LevelRunner::goOn()
{
    std::vector<Level> levels;
    for (const Row& row : m_rows) {
        levels.emplace_back(row.level).cutOff = row.verdict ? row.verdict->cutOff : std::set<Id>();
    }
    m_faults = linkFaultsOf(m_levels->project, levels);
    planJudging();
    emit changed();
}

void LevelRunner::planJudging()
{
    const Row* const next = m_isPlaying ? nullptr : nextToJudge();
    if (next == nullptr) {
        m_judging.cancel();
    } else if (!isListing() && (!m_judging.isBusy() || m_subject != std::pair(next->level.file, next->stamp))) {
        m_subject = {next->level.file, next->stamp};
        m_judging.restartIn(0);
    }
}

BackgroundJob::Work LevelRunner::prepareJudging()
{
    return [this, file = m_subject.first](const std::stop_token& stop) -> BackgroundJob::Finish {
        // The other half of the cores is for the open level.
        const SurveyOptions options{.jobs = std::max(1, static_cast<int>(std::thread::hardware_concurrency()) / 2),
                                    .stop = stop};
        Result<LoadedMap> loaded = playable(openMap(file, {}, [&](double) { return !stop.stop_requested(); }));
        const LevelVerdict verdict =
            loaded ? judgeLevel(MapSnapshot(std::move(loaded->map)), options)
                   : LevelVerdict{.headline = "Cannot be read", .problems = {loaded.error().what}};
        return [this, file, verdict] {
            for (Row& row : m_rows) {
                if (row.level.file == file) {
                    row.verdict = verdict;
                    row.wasFine = row.wasFine || !verdict.hasFault();
                }
            }
            goOn();
        };
    };
}

} // namespace brushwalk
