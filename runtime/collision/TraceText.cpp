#include "runtime/collision/TraceText.h"

namespace brushwalk {
namespace {

template <typename Number>
std::optional<Number> unless(Number value, Number absent)
{
    return value == absent ? std::nullopt : std::optional(value);
}

} // namespace

JsonObject traceJson(const Trace& trace)
{
    constexpr std::array<std::string_view, 3> kindNames{"mesh", "model", "actor"};
    JsonObject object;
    object.add("hit", trace.hit).add("startSolid", trace.startSolid).add("ratio", trace.ratio);
    object.add("impact", trace.impact);
    if (trace.hit) {
        object.add("normal", trace.plane.normal).add("kind", kindNames.at(static_cast<std::size_t>(trace.kind)));
        object.add("brush", unless(trace.brush, noId)).add("entity", unless(trace.entity, noId));
        object.add("face", unless(trace.face, noFace)).addRaw("contents", contentsFlags().toJson(trace.contents));
        if (trace.isPatch) {
            object.add("patch", true);
        }
    }
    return object;
}

std::string nameOfHit(const Trace& trace)
{
    if (trace.kind == HitKind::Actor) {
        return "actor " + std::to_string(trace.entity);
    }
    if (trace.brush == noId) {
        return "entity " + std::to_string(trace.entity);
    }
    return (trace.isTerrain ? "terrain " : (trace.isPatch ? "patch " : "brush ")) + std::to_string(trace.brush) +
           (trace.entity == noId ? "" : " of entity " + std::to_string(trace.entity));
}

std::string nameOfFace(const Trace& trace)
{
    if (trace.face != noFace) {
        return std::to_string(trace.face);
    }
    if (trace.isPatch) {
        return "curved";
    }
    return trace.kind == HitKind::Actor ? "body" : "edge";
}

} // namespace brushwalk
