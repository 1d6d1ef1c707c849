#include "runtime/sim/FreeMove.h"

#include "runtime/sim/Contacts.h"

namespace brushwalk {

void moveFreely(const Body& body, State& state, WallResponse response, std::vector<Impact>& impacts)
{
    const bool stops = response == WallResponse::Stop;
    Vec3 wanted = state.velocity * secondsPerTick;
    Contacts contacts;
    for (int sweeps = 0; sweeps < Contacts::most; ++sweeps) {
        const Vec3 move = contacts.allowed(wanted);
        if (glm::length(move) < tolerance::touching) {
            break;
        }
        const Trace trace = body.glide(state.position, move);
        state.position = trace.impact;
        if (!trace.hit || trace.startSolid) {
            break;
        }
        impacts.push_back({state.tick, trace, stops ? Response::Stop : Response::Slide, state.velocity});
        if (stops) {
            state.velocity = Vec3{0};
            return;
        }
        contacts.add(trace.plane.normal);
        wanted *= 1 - trace.ratio;
    }
    state.velocity = contacts.allowed(state.velocity);
}

} // namespace brushwalk
