#include "runtime/play/BugReport.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/review/EncounterText.h"
#include "runtime/review/Retrace.h"
#include "runtime/storage/AtomicFile.h"

#include <QBuffer>
#include <QDateTime>
#include <QFile>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostImpacts = 20;

Walk walkToTheSpot(const ReportSubject& subject)
{
    const State& spot = subject.timeline.simulation().state();
    return retrace(subject.timeline, subject.map, subject.world, Bounds::around(spot.position, 0.5))
        .value_or(Walk{.start = Placement{spot.position, spot.yaw, spot.pitch}});
}

/// Explains an encounter of the last few seconds and since the last edit. What stopped the player is preferred to a
/// landing after it.
std::string causeAtTheSpot(const Timeline& timeline, std::span<const Encounter* const> impacts)
{
    const std::int64_t now = timeline.tick();
    const std::int64_t edited = timeline.lastTickBeforeEdit() < now ? timeline.lastTickBeforeEdit() : 0;
    const Encounter* cause = nullptr;
    const auto rank = [&](const Encounter* each) { return std::pair(each->blocked(), std::min(each->lastTick, now)); };
    for (const Encounter* each : impacts) {
        if (each->lastTick > std::max(edited, now - std::int64_t{2} * ticksPerSecond) &&
            (cause == nullptr || rank(each) >= rank(cause))) {
            cause = each;
        }
    }
    return cause != nullptr ? cause->why.text : "";
}

std::vector<const Encounter*> lastEncounters(const Timeline& timeline)
{
    std::vector<const Encounter*> last;
    for (auto each = timeline.encounters().rbegin(); each != timeline.encounters().rend() && last.size() < mostImpacts;
         ++each) {
        if (each->first.tick <= timeline.tick()) {
            last.insert(last.begin(), &*each);
        }
    }
    return last;
}

std::string reportJson(const BugReport& report, std::span<const Encounter* const> impacts)
{
    JsonObject root(JsonObject::Layout::LinePerMember);
    root.add("format", reportFormatName).add("version", reportFormatVersion).add("note", report.note);
    root.add("made", report.made).add("map", report.map);
    if (!report.build.empty()) {
        root.add("build", report.build);
    }
    root.add("tick", report.tick).add("position", report.position);
    return root.add("why", report.why).addRaw("impacts", encountersJson(impacts, 1)).text();
}

using Files = std::vector<std::pair<fs::path, std::string>>;

Result<fs::path> writeFolder(const fs::path& place, const std::string& name, const Files& files)
{
    std::error_code error;
    fs::create_directories(place, error);
    const QTemporaryDir scratch(QFile::decodeName((place / ".unfinished-XXXXXX").string().c_str()));
    if (error || !scratch.isValid()) {
        return unwritable(place, error ? error.message() : scratch.errorString().toStdString());
    }
    // The scratch folder itself is private to its owner, which a report must not be.
    const fs::path draft = fs::path(QFile::encodeName(scratch.path()).toStdString()) / "report";
    fs::create_directory(draft, error);
    for (const auto& [file, bytes] : files) {
        if (const Result<void> written = writeAtomically(draft / file, bytes); !written) {
            return std::unexpected(written.error());
        }
    }
    fs::path folder = place / name;
    for (int number = 2; fs::exists(folder, error); ++number) {
        folder = place / (name + "-" + std::to_string(number));
    }
    fs::rename(draft, folder, error);
    return error ? unwritable(folder, error.message()) : Result<fs::path>(folder);
}

} // namespace

fs::path reportsBeside(const fs::path& mapFile)
{
    return fs::path(mapFile).replace_extension(".reports");
}

fs::path spareReportsFor(const fs::path& mapFile)
{
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    return reportsBeside(fs::path(QFile::encodeName(data).toStdString()) / "brushwalk" / mapFile.filename());
}

std::vector<fs::path> reportPlacesFor(const fs::path& mapFile, const fs::path& chosen)
{
    return {chosen.empty() ? reportsBeside(mapFile) : chosen, spareReportsFor(mapFile)};
}

Result<BugReport> saveReport(const ReportSubject& subject, const std::string& note, std::span<const fs::path> places)
{
    const Walk walk = recordOn(subject.map, subject.world, walkToTheSpot(subject), subject.mapName).value();
    const std::vector<const Encounter*> impacts = lastEncounters(subject.timeline);
    const QDateTime now = QDateTime::currentDateTime();
    BugReport report{.note = note,
                     .made = now.toOffsetFromUtc(now.offsetFromUtc()).toString(Qt::ISODate).toStdString(),
                     .map = walk.recorded->map,
                     .build = walk.recorded->build,
                     .tick = walk.length(),
                     .position = subject.timeline.simulation().state().position};
    report.why = causeAtTheSpot(subject.timeline, impacts);
    const Files files{{report.jsonPath(), reportJson(report, impacts)},
                      {report.walkPath(), writeWalk(walk)},
                      {report.screenshotPath(), pngOf(subject.screenshot)}};
    std::optional<Problem> firstFailure;
    for (const fs::path& place : places) {
        const Result<fs::path> folder = writeFolder(place, now.toString("yyyy-MM-dd-HHmmss").toStdString(), files);
        if (folder) {
            report.folder = *folder;
            return report;
        }
        firstFailure = firstFailure.value_or(folder.error());
    }
    return std::unexpected(firstFailure.value_or(Problem{.what = "there is no folder for reports"}));
}

Result<BugReport> loadReport(const fs::path& folder)
{
    BugReport report{folder};
    const Result<std::string> text = readTextFile(report.jsonPath());
    if (!text) {
        return std::unexpected(text.error());
    }
    return readingFile(report.jsonPath().string(), [&] {
        const JsonDocument document(*text);
        const JsonValue root = document.root();
        root.requireFormat(reportFormatName, reportFormatVersion);
        report.note = root.require("note").string();
        report.made = root.require("made").string();
        report.map = root.require("map").string();
        report.build = root.find("build") ? root.require("build").string() : "";
        report.tick = root.require("tick").integer(0, maxId);
        report.position = root.require("position").vec3();
        report.why = root.require("why").string();
        return report;
    });
}

std::vector<fs::path> reportFoldersIn(const fs::path& folder)
{
    std::error_code error;
    const auto isReport = [](const fs::path& path) {
        std::error_code ignored;
        return fs::exists(BugReport{path}.jsonPath(), ignored);
    };
    if (isReport(folder)) {
        return {folder};
    }
    std::vector<fs::path> found;
    for (fs::directory_iterator each(folder, error); !error && each != fs::directory_iterator();
         each.increment(error)) {
        if (isReport(each->path())) {
            found.push_back(each->path());
        }
    }
    std::ranges::sort(found);
    return found;
}

std::string pngOf(const QImage& image)
{
    QBuffer png;
    image.save(&png, "PNG");
    return png.data().toStdString();
}

} // namespace brushwalk
