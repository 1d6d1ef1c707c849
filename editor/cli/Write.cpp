#include "editor/analysis/MapSummary.h"
#include "editor/cli/Commands.h"
#include "editor/formats/Backups.h"
#include "editor/formats/Conversion.h"
#include "editor/formats/RuntimeExport.h"
#include "runtime/base/JsonWriter.h"

namespace brushwalk::cli {
namespace {

template <typename Value>
int reportWritten(const Result<Value>& written, const Arguments& arguments, const std::string& forPeople)
{
    if (!written) {
        return reportFailure(written.error());
    }
    std::cout << (arguments.json ? JsonObject().add("written", arguments.second).text() : forPeople) << '\n';
    return exitFine;
}

Result<Written> convertWithWarnings(const Map& map, const Arguments& arguments)
{
    const Result<Conversion> conversion = convertMap(map, arguments.second, {}, arguments.assets);
    if (!conversion) {
        return std::unexpected(conversion.error());
    }
    std::vector<Problem> warnings;
    warnings.reserve(conversion->losses.size());
    for (const std::string& loss : conversion->losses) {
        warnings.push_back({arguments.second, 0, loss});
    }
    reportWarnings(warnings);
    return conversion->write();
}

} // namespace

int convert(const LoadedMap& loaded, const Arguments& arguments)
{
    // Only a `.bwmap` is written back without loss, so no other format may overwrite its own input.
    if (!isNativeMap(arguments.second) && isSameFile(arguments.map, arguments.second)) {
        return reportFailure(unwritable(arguments.second, "it is the input file").error());
    }
    const std::vector<Backup> older = backupsOf(arguments.second);
    const Result<Written> written = isNativeMap(arguments.second) ? saveMap(loaded.map, arguments.second)
                                                                  : convertWithWarnings(loaded.map, arguments);
    std::string text = "Wrote " + arguments.second + ": " + describeSize(loaded.map);
    if (const std::vector<Backup> backups = backupsOf(arguments.second);
        !backups.empty() && (older.empty() || older.front().number != backups.front().number)) {
        text += "\nThe map that was there is kept as " + backups.front().path.string();
    }
    return reportWritten(written, arguments, text);
}

int exportFolder(const LoadedMap& loaded, const Arguments& arguments)
{
    warnOfProblems(loaded, arguments);
    std::vector<Problem> warnings;
    const Result<void> written = exportMap(loaded.map, arguments.second, {}, &warnings, arguments.assets);
    reportWarnings(warnings);
    return reportWritten(written, arguments, "Exported. Play it with: brushwalk-play " + arguments.second);
}

} // namespace brushwalk::cli
