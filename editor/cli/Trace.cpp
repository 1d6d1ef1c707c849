#include "editor/cli/Commands.h"
#include "runtime/collision/CollisionWorld.h"
#include "runtime/collision/TraceText.h"
#include "runtime/map/JsonReader.h"
#include "runtime/map/Text.h"

#include <sstream>

namespace brushwalk::cli {
namespace {

using namespace std::string_view_literals;

/// A query may start well outside the world; past this, doubles would no longer hold the touching tolerance.
constexpr double queryLimit = 256 * worldLimit;

Filter readFilter(const JsonValue& query)
{
    Filter filter;
    if (const auto list = query.find("contents")) {
        filter.contents = contentsFlags().read(*list);
    }
    if (const auto list = query.find("collide")) {
        filter.collide = queryCollideFlags().read(*list);
    }
    if (const auto flags = query.find("userFlags")) {
        filter.userFlags = readUserFlags(*flags);
    }
    return filter;
}

Sweep readSweep(const JsonValue& query)
{
    if (const auto radius = query.find("radius")) {
        radius->fail(R"(a sphere cannot be swept; give "mins" and "maxs" for a box, or neither for a ray)");
    }
    query.allowOnlyOrNotes(std::array{"from"sv, "to"sv, "mins"sv, "maxs"sv, "contents"sv, "collide"sv, "userFlags"sv});
    Sweep sweep{.from = query.require("from").point(queryLimit),
                .to = query.require("to").point(queryLimit),
                .filter = readFilter(query)};
    if (query.find("mins") || query.find("maxs")) {
        sweep.box = {query.require("mins").point(), query.require("maxs").point()};
        if (!sweep.box.contains(sweep.box.min)) {
            query.fail(R"("mins" must not be above "maxs" on any axis)");
        }
    }
    return sweep;
}

std::string answer(const CollisionWorld& world, const JsonValue& query)
{
    const std::optional<JsonValue> at = query.find("at");
    if (!at) {
        return traceJson(world.sweep(readSweep(query))).text();
    }
    query.allowOnlyOrNotes(std::array{"at"sv, "collide"sv});
    const Contents found = world.contentsAt(at->point(queryLimit), readFilter(query).collide);
    return JsonObject().addRaw("contents", contentsFlags().toJson(found)).text();
}

/// `live` answers each line before it reads the next, so that another program can ask one query at a time.
int answerLines(const CollisionWorld& world, std::istream& lines, const std::string& file, bool live)
{
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        line = decodeText(line);
        if (line.find_first_not_of(" \t\r") == std::string::npos) {
            continue;
        }
        const Result<std::string> text =
            readingFile(file, [&] { return answer(world, JsonDocument(line, number).root()); });
        if (!text) {
            return reportFailure(text.error());
        }
        std::cout << *text << '\n';
        if (live && lines.rdbuf()->in_avail() <= 0) {
            std::cout.flush();
        }
    }
    return exitFine;
}

} // namespace

int trace(const LoadedMap& loaded, const Arguments& arguments)
{
    const CollisionWorld world(loaded.map);
    const bool piped = arguments.second == "-";
    const std::string file = piped ? "stdin" : arguments.second;
    // UTF-16, known by the first byte of its mark, cannot be split into lines before it is decoded.
    if (piped && std::cin.peek() < 0xFE) {
        return answerLines(world, std::cin, file, true);
    }
    const Result<std::string> text =
        piped ? decodeText(std::string(std::istreambuf_iterator<char>(std::cin), {})) : readTextFile(file);
    if (!text) {
        return reportFailure(text.error());
    }
    std::istringstream lines(*text);
    return answerLines(world, lines, file, false);
}

} // namespace brushwalk::cli
