#include "editor/analysis/MapSummary.h"
#include "editor/cli/Commands.h"
#include "editor/formats/Conversion.h"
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
    const Result<Conversion> conversion = convertMap(loaded.map, arguments.second);
    if (!conversion) {
        return reportFailure(conversion.error());
    }
    std::vector<Problem> warnings;
    for (const std::string& loss : conversion->losses) {
        warnings.push_back({arguments.second, 0, loss});
    }
    reportWarnings(warnings);
    return reportWritten(conversion->write(), arguments, "Wrote " + arguments.second + ": " + describeSize(loaded.map));
}

int exportFolder(const LoadedMap& loaded, const Arguments& arguments)
{
    warnOfProblems(loaded, arguments);
    std::vector<Problem> warnings;
    const Result<void> written = exportMap(loaded.map, arguments.second, {}, &warnings);
    reportWarnings(warnings);
    return reportWritten(written, arguments, "Exported. Play it with: brushwalk-play " + arguments.second);
}

} // namespace brushwalk::cli
