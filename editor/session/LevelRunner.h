#pragma once

#include "editor/project/LevelVerdict.h"
#include "editor/project/Levels.h"
#include "editor/session/BackgroundJob.h"

namespace brushwalk {

/// Lists a game's levels as they are saved, and judges them one after another in the background. A verdict is kept
/// until the level's file, a file of its instances or the project's shared settings change.
class LevelRunner : public QObject {
    Q_OBJECT

public:
    struct Row {
        Level level;
        /// Of the file, its `sources` and the shared settings, when the level was listed.
        std::string stamp;
        /// The files of its instances and props.
        std::set<std::string> sources;
        /// Empty until the level as it is now has been judged.
        std::optional<LevelVerdict> verdict;
        /// Some earlier verdict had no fault.
        bool wasFine = false;

        bool hasBroken() const { return wasFine && verdict && verdict->hasFault(); }
    };

    /// Looks at the files again, even if these are the levels that it has.
    void follow(std::optional<LevelSet> levels);
    /// Nothing is judged during play.
    void setPlaying(bool playing);

    const std::optional<LevelSet>& levels() const { return m_levels; }
    const std::vector<Row>& rows() const { return m_rows; }
    const std::vector<LinkFault>& faults() const { return m_faults; }
    bool isListing() const { return m_listing.isBusy(); }
    /// Whether a file of a level has been written since it was listed.
    bool isOutdated() const;
    bool isBusy() const { return isListing() || nextToJudge() != nullptr; }
    /// Every level is proved, and they all lead to each other.
    bool isProvedFine() const;

signals:
    void changed();

private:
    const Row* nextToJudge() const;
    BackgroundJob::Work prepareListing();
    void adopt(std::vector<Row> rows);
    /// After a change of the rows.
    void goOn();
    void planJudging();
    BackgroundJob::Work prepareJudging();

    std::optional<LevelSet> m_levels;
    std::vector<Row> m_rows;
    std::vector<LinkFault> m_faults;
    bool m_isPlaying = false;
    /// The file and the stamp that are being judged; empty for none.
    std::pair<std::filesystem::path, std::string> m_subject;
    BackgroundJob m_listing{[this] { return prepareListing(); }};
    BackgroundJob m_judging{[this] { return prepareJudging(); }};
};

} // namespace brushwalk
