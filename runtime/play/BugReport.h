#pragma once

#include "runtime/review/Timeline.h"

#include <QImage>

namespace brushwalk {

inline constexpr std::string_view reportFormatName = "brushwalk-report";
inline constexpr int reportFormatVersion = 1;

/// A tester's note about one tick of a play. It is a folder of three files.
struct BugReport {
    std::filesystem::path folder;
    std::string note;
    /// ISO 8601.
    std::string made;
    /// The level's name, as `LevelLabel` has it.
    std::string map;
    /// Empty unless the level was an export.
    std::string build;
    /// The reported tick, which is the last of its walk.
    std::int64_t tick = 0;
    Vec3 position{0};
    /// The explanation of what the player had just met; empty for nothing.
    std::string why;

    std::filesystem::path jsonPath() const { return folder / "report.json"; }
    std::filesystem::path walkPath() const { return folder / "report.walk"; }
    std::filesystem::path screenshotPath() const { return folder / "screenshot.png"; }
};

/// Where a map's reports go: `level.reports` beside `level.bwmap`.
std::filesystem::path reportsBeside(const std::filesystem::path& mapFile);
/// In the user's folder for data: for a map that has no file, or lies where nothing can be written.
std::filesystem::path spareReportsFor(const std::filesystem::path& mapFile);

/// For `saveReport`: the folder that is chosen or else the one beside the map, and then the spare one.
std::vector<std::filesystem::path> reportPlacesFor(const std::filesystem::path& mapFile,
                                                   const std::filesystem::path& chosen);

/// What a report is made of. The map and the world are those that the timeline goes on in.
struct ReportSubject {
    const Timeline& timeline;
    const Map& map;
    const CollisionWorld& world;
    std::string mapName;
    QImage screenshot;
};

/// Reports the timeline's present tick, in a new folder inside the first of `places` that can be written. The folder
/// appears whole or not at all.
Result<BugReport> saveReport(const ReportSubject& subject, const std::string& note,
                             std::span<const std::filesystem::path> places);
Result<BugReport> loadReport(const std::filesystem::path& folder);
/// The folders of the reports in this one; or itself, if it is a report.
std::vector<std::filesystem::path> reportFoldersIn(const std::filesystem::path& folder);

std::string pngOf(const QImage& image);

} // namespace brushwalk
