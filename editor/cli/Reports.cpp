#include "editor/cli/Reports.h"

#include "runtime/base/Paths.h"
#include "runtime/storage/Output.h"

namespace brushwalk::cli {

namespace fs = std::filesystem;

std::vector<std::string> namesInReports(std::span<const std::string> maps)
{
    std::vector<fs::path> paths;
    fs::path shared;
    for (const std::string& map : maps) {
        const fs::path normal = fs::path(map).lexically_normal();
        const fs::path& path = paths.emplace_back(normal.has_filename() ? normal : normal.parent_path());
        if (path.is_absolute()) {
            shared = shared.empty() ? path.parent_path() : shared;
            while (!isWithin(shared, path.parent_path()) && shared.has_relative_path()) {
                shared = shared.parent_path();
            }
        }
    }
    std::vector<std::string> names;
    for (const fs::path& path : paths) {
        const fs::path within = shared.has_relative_path() ? path.lexically_relative(shared) : path.filename();
        names.push_back(path.is_absolute() ? within.generic_string() : maps[names.size()]);
    }
    return names;
}

JUnitSuite unreadableSuite(const std::string& name, Problem failure)
{
    failure.file = name;
    return {name, {{.name = "open", .error = failure.text()}}};
}

int reportNotRun(const Problem& failure, const Arguments& arguments)
{
    if (!arguments.junit.empty()) {
        const JUnitSuite suite = unreadableSuite(namesInReports({&arguments.map, 1}).front(), failure);
        if (const Result<void> written = writeOutput(arguments.junit, FileKind::JUnit, writeJUnit({&suite, 1}));
            !written) {
            reportFailure(written.error());
        }
    }
    return reportFailure(failure);
}

Result<void> checkReports(const Arguments& arguments)
{
    std::vector<std::string> inputs = arguments.maps;
    inputs.insert(inputs.end(), {arguments.map, arguments.second, arguments.baseline});
    if (isSameFile(arguments.junit, arguments.html)) {
        return unwritable(arguments.junit, "two reports would be written to it");
    }
    const FileKind impacts = hasExtension(arguments.impacts, ".csv") ? FileKind::ImpactsCsv : FileKind::ImpactsJson;
    for (const auto& [path, kind] : {std::pair(arguments.junit, FileKind::JUnit),
                                     {arguments.html, FileKind::SurveyPage},
                                     {arguments.impacts, impacts}}) {
        const fs::path report = path;
        if (std::ranges::any_of(inputs, [&](const std::string& input) { return isSameFile(input, report); })) {
            return unwritable(report, "it is one of the input files");
        }
        if (Result<void> replaceable = checkReplaceable(report, kind); !replaceable) {
            return replaceable;
        }
    }
    return {};
}

} // namespace brushwalk::cli
