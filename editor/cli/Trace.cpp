#include "editor/cli/Commands.h"
#include "runtime/collision/CollisionWorld.h"
#include "runtime/collision/TraceText.h"
#include "runtime/map/JsonReader.h"
#include "runtime/map/Text.h"
#include "runtime/parts/Activity.h"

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
    query.allowOnlyOrNotes(
        std::array{"from"sv, "to"sv, "mins"sv, "maxs"sv, "radius"sv, "contents"sv, "collide"sv, "userFlags"sv});
    Sweep sweep{.from = query.require("from").point(queryLimit),
                .to = query.require("to").point(queryLimit),
                .filter = readFilter(query)};
    if (query.find("mins") || query.find("maxs")) {
        sweep.box = {query.require("mins").point(), query.require("maxs").point()};
        if (!sweep.box.contains(sweep.box.min)) {
            query.fail(R"("mins" must not be above "maxs" on any axis)");
        }
    }
    if (const auto radius = query.find("radius")) {
        if (query.find("mins")) {
            radius->fail(R"(give "radius" for a sphere or "mins" and "maxs" for a box, not both)");
        }
        sweep.radius = radius->number(0, worldLimit);
    }
    return sweep;
}

/// A world with its movers as they stand when play starts.
struct Scene {
    CollisionWorld world;
    std::vector<PosedEntity> poses;
};

std::string answer(const Scene& scene, const JsonValue& query)
{
    const std::optional<JsonValue> at = query.find("at");
    if (!at) {
        return traceJson(scene.world.sweep(readSweep(query), scene.poses)).text();
    }
    query.allowOnlyOrNotes(std::array{"at"sv, "collide"sv});
    const Contents found = scene.world.contentsAt(at->point(queryLimit), readFilter(query).collide, scene.poses);
    return JsonObject().addRaw("contents", contentsFlags().toJson(found)).text();
}

/// `live` answers each line before it reads the next, so that another program can ask one query at a time.
int answerLines(const Scene& scene, std::istream& lines, const std::string& file, bool live)
{
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        line = decodeText(line);
        if (line.find_first_not_of(" \t\r") == std::string::npos) {
            continue;
        }
        const Result<std::string> text =
            readingFile(file, [&] { return answer(scene, JsonDocument(line, number).root()); });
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
    const Machinery machinery(loaded.map);
    const Scene scene{CollisionWorld(loaded.map), Activity::atStart(machinery).poses(machinery)};
    const bool piped = arguments.second == "-";
    const std::string file = piped ? "stdin" : arguments.second;
    // UTF-16, known by the first byte of its mark, cannot be split into lines before it is decoded.
    if (piped && std::cin.peek() < 0xFE) {
        return answerLines(scene, std::cin, file, true);
    }
    const Result<std::string> text =
        piped ? decodeText(std::string(std::istreambuf_iterator<char>(std::cin), {})) : readTextFile(file);
    if (!text) {
        return reportFailure(text.error());
    }
    std::istringstream lines(*text);
    return answerLines(scene, lines, file, false);
}

} // namespace brushwalk::cli
