#include "editor/analysis/MapSummary.h"
#include "editor/cli/Commands.h"
#include "editor/formats/Files.h"
#include "runtime/map/JsonWriter.h"

namespace brushwalk::cli {
namespace {

int reportWritten(const Result<void>& written, const Arguments& arguments, const std::string& forPeople)
{
    if (!written) {
        return reportFailure(written.error());
    }
    std::cout << (arguments.json ? JsonObject().add("written", arguments.second).text() : forPeople) << '\n';
    return exitFine;
}

} // namespace

int convert(const LoadedMap& loaded, const Arguments& arguments)
{
    return reportWritten(saveMap(loaded.map, arguments.second), arguments,
                         "Wrote " + arguments.second + ": " + describeSize(loaded.map));
}

int exportFolder(const LoadedMap& loaded, const Arguments& arguments)
{
    warnOfProblems(loaded, arguments);
    return reportWritten(exportMap(loaded.map, arguments.second), arguments,
                         "Exported. Play it with: brushwalk-play " + arguments.second);
}

} // namespace brushwalk::cli
