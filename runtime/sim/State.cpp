#include "runtime/sim/State.h"

#include "runtime/collision/TraceText.h"

#include <bit>

namespace brushwalk {
namespace {

/// FNV-1a over the bytes of doubles, lowest first.
class Hasher {
public:
    void add(double number)
    {
        // Adding zero turns -0 into 0, which files do not tell apart.
        const auto bits = std::bit_cast<std::uint64_t>(number + 0.0);
        for (int shift = 0; shift < 64; shift += 8) {
            m_hash = (m_hash ^ ((bits >> shift) & 0xFFU)) * 0x100000001B3U;
        }
    }
    void add(const Vec3& vector) { addAll(vector.x, vector.y, vector.z); }
    template <typename Whole>
    void add(Whole value)
    {
        add(static_cast<double>(value));
    }
    template <typename... Values>
    void addAll(const Values&... values)
    {
        (add(values), ...);
    }

    std::string digits() const
    {
        std::string text;
        for (int shift = 60; shift >= 0; shift -= 4) {
            text += "0123456789abcdef"[(m_hash >> shift) & 0xFU];
        }
        return text;
    }

private:
    std::uint64_t m_hash = 0xCBF29CE484222325U;
};

} // namespace

std::string_view nameOf(Motion motion)
{
    constexpr std::array<std::string_view, 3> names{"standing", "jumping", "falling"};
    return names.at(static_cast<std::size_t>(motion));
}

std::string_view nameOf(Response response)
{
    constexpr std::array<std::string_view, 5> names{"slide", "stop", "step", "ramp", "land"};
    return names.at(static_cast<std::size_t>(response));
}

std::string State::hash() const
{
    Hasher hasher;
    hasher.addAll(tick, start.position, start.yaw, start.pitch, position, velocity, yaw, pitch, motion, trapped,
                  jumpSpent, resetSpent, swapSpent, cameraMode, camera, stepLag);
    return hasher.digits();
}

std::string tickJson(const State& state, std::span<const Impact> impacts)
{
    const Orientation look = state.look();
    JsonObject line;
    line.add("tick", state.tick).add("position", state.position).add("velocity", state.velocity);
    line.add("yaw", state.yaw).add("pitch", state.pitch).add("forward", look.forward).add("up", look.up);
    line.add("state", nameOf(state.motion)).add("camera", state.camera);
    line.addRaw("impacts", jsonArray(impacts, [](const Impact& impact) {
                    return traceJson(impact.trace).add("response", nameOf(impact.response)).text();
                }));
    return line.add("hash", state.hash()).text();
}

} // namespace brushwalk
