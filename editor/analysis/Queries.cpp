#include "editor/analysis/Queries.h"

#include "runtime/base/JsonReader.h"
#include "runtime/collision/TraceText.h"
#include "runtime/parts/Activity.h"

#include <array>

namespace brushwalk {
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

} // namespace

QueryScene::QueryScene(const Map& map) : m_world(map)
{
    const EntityGraph entityGraph(map);
    m_poses = Activity::atStart(entityGraph).poses(entityGraph);
}

Result<std::string> QueryScene::answer(const std::string& query, const std::string& file, int line) const
{
    return readingFile(file, [&] {
        const JsonDocument document(query, line);
        const JsonValue root = document.root();
        const std::optional<JsonValue> at = root.find("at");
        if (!at) {
            return traceJson(m_world.sweep(readSweep(root), m_poses)).text();
        }
        root.allowOnlyOrNotes(std::array{"at"sv, "collide"sv});
        const Contents found = m_world.contentsAt(at->point(queryLimit), readFilter(root).collide, m_poses);
        return JsonObject().addRaw("contents", contentsFlags().toJson(found)).text();
    });
}

} // namespace brushwalk
