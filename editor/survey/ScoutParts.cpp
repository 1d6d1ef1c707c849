#include "editor/survey/Scout.h"

namespace brushwalk::surveying {
namespace {

using Phase = PartState::Phase;

double gapBetween(const Bounds& a, const Bounds& b)
{
    return glm::length(horizontal(glm::max(glm::max(a.min - b.max, b.min - a.max), Vec3{0})));
}

} // namespace

void Scout::rideOn(const Part& part)
{
    attempt({.kind = Move::Kind::Ride, .part = part.id});
    const PartState doing = m_node.state->activity.stateOf(part);
    const bool rests = part.kind == Part::Kind::Runner ? doing.phase == Phase::Halted
                                                       : doing.phase == Phase::Usual || doing.timer == endless;
    if (rests && part.use != Part::Use::Never) {
        attempt({Move::Kind::Use, m_position - worldUp});
    }
}

void Scout::doInteractions()
{
    for (const auto& [kind, part, aim] : m_interactions) {
        switch (kind) {
        case Interaction::Kind::StepAboard:
        case Interaction::Kind::JumpAboard:
            board(*part);
            break;
        case Interaction::Kind::Open:
            attempt({.kind = Move::Kind::Use, .target = aim, .until = Move::Until::Opened, .part = part->id}, Vec3{0},
                    markAwaited(*part));
            break;
        case Interaction::Kind::Wait:
            waitFor(*part);
            break;
        case Interaction::Kind::SetOff:
            attempt({.kind = Move::Kind::Use, .target = aim, .part = part->id});
            break;
        }
    }
}

std::function<void(Key&)> Scout::markAwaited(const Part& part) const
{
    return [this, &part](Key& key) {
        if (key.ground == noId) {
            key.awaited = part.id;
            key.phase = static_cast<std::uint8_t>(m_bot.state().activity.stateOf(part).phase);
        }
    };
}

void Scout::waitFor(const Part& door)
{
    const PartState doing = m_node.state->activity.stateOf(door);
    if (doing.phase == Phase::Opening) {
        attempt({.until = Move::Until::Opened, .part = door.id}, Vec3{0}, markAwaited(door));
    }
    if (door.wait != endless && doing.timer != endless && doing.phase != Phase::Removed &&
        (door.needsRider || !door.zone)) {
        attempt({.until = Move::Until::Closed, .part = door.id}, Vec3{0}, markAwaited(door));
    }
}

/// Waits for the moment at which the platform is nearest, and steps or jumps onto it.
void Scout::board(const Part& runner)
{
    const Player& player = m_level.player();
    const Bounds box = player.box().moved(m_position);
    const double reach = (m_node.dropped != 0 ? 4 : 1.5) * m_level.cell;
    const Activity& activity = m_node.state->activity;
    const double way = activity.stateOf(runner).mirrored ? -1 : 1;
    const auto boxAfter = [&](int ticks) {
        return runner.track.poseAt(activity.timeOf(runner) + way * ticks).apply(runner.drawn);
    };
    std::optional<int> best;
    double least = std::numeric_limits<double>::infinity();
    // A rider will be somewhere else by then.
    const double longestWait = (m_node.key.isWide ? 5 : 120) * ticksPerSecond;
    for (int ticks = 0; ticks < std::min(runner.track.duration(), longestWait); ticks += 4) {
        const Bounds platform = boxAfter(ticks);
        const double gap = gapBetween(box, platform);
        const double rise = platform.max.y - box.min.y;
        if (gap <= reach && platform.min.y <= box.min.y + player.jumpHeight && gap + std::abs(rise) < least - 1) {
            least = gap + std::abs(rise);
            best = ticks;
        }
    }
    if (!best) {
        return;
    }
    const Bounds platform = boxAfter(*best + 10);
    const Vec3 inset = glm::min(platform.size() * 0.49, Vec3{m_level.cell});
    Vec3 target = glm::clamp(m_position, platform.min + inset, platform.max - inset);
    target.y = platform.max.y - player.box().min.y;
    const bool steps = gapBetween(box, platform) < m_level.cell;
    if (steps) {
        attempt({.kind = Move::Kind::Go, .target = target, .delay = *best});
    }
    if (!steps || m_bot.groundPart() != &runner) {
        attempt({.kind = Move::Kind::Jump, .target = target, .delay = std::max(0, *best - 10)});
    }
}

} // namespace brushwalk::surveying
