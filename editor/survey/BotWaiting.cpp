#include "editor/survey/Bot.h"

#include "editor/survey/Settling.h"

// The Bot's moves in which it stands still and the level acts.
namespace brushwalk::surveying {
namespace {

using Phase = PartState::Phase;

constexpr int longestWait = 90 * ticksPerSecond;

} // namespace

void Bot::wait(int ticks, bool crouch)
{
    constexpr int stride = 8;
    if (ticks > 0 && ticks >= ticksLeft()) {
        m_outcome.end = Outcome::End::Lost;
        return;
    }
    for (int left = ticks, nextLook = ticks - 1; left > 0; --left) {
        const Vec3 before = state().position;
        if (!tick({.crouch = crouch})) {
            return;
        }
        if (left <= stride || left > nextLook || m_walk != nullptr) {
            continue;
        }
        // A body that nothing touches need not be simulated, nor parts that only move or count down.
        const bool rests = state().position == before && state().velocity == Vec3{0} && state().slimeHarm == 0 &&
                           state().activity.contacts.empty();
        int skipped = rests ? ticksUntouched(left - 2) : 0;
        if (skipped > 0) {
            State later = state();
            skipped = coast(m_level, later.activity, skipped);
            later.tick += skipped;
            restore(later);
        }
        left -= skipped;
        nextLook = left - stride;
    }
}

/// For how many ticks, up to `most`, no part comes to a body that stays where it is, if each goes on as it does.
int Bot::ticksUntouched(int most) const
{
    constexpr int glance = 8;
    const Bounds box = m_level.player().box().moved(state().position).grown(2);
    const Activity& activity = state().activity;
    std::vector<const Part*> near;
    m_level.entityGraph().findNear(box, near);
    for (const Part* part : near) {
        if (part->zone && part->zone->meets(box)) {
            return 0;
        }
        const PartState doing = activity.stateOf(*part);
        const auto timeAfter = [&](int ticks) { return doing.timeAfter(*part, activity.tick, ticks); };
        for (int ticks = 0; part->isMover() && timeAfter(1) != timeAfter(0) && ticks < most; ticks += glance) {
            const auto [from, to] = std::minmax({timeAfter(ticks), timeAfter(ticks + glance + 1)});
            most = part->track.rangeOf(part->drawn, from, to).meets(box) ? ticks : most;
        }
    }
    return most;
}

void Bot::respawn()
{
    m_trail.reads.push_back(m_level.latches.checkpointLatch());
    for (int spent = 0; spent < longestWait && m_level.isOutside(state().position); ++spent) {
        play({});
    }
    play({});
    // What kills at the checkpoint may be about to be switched off.
    for (int spent = 0; spent < longestWait && !m_outcome.survives() && !isAtRest(m_level, state().activity); ++spent) {
        play({});
    }
}

void Bot::ride(const Part& part)
{
    const Vec3 start = state().position;

    // A ride on a spinning part is short, since near the hub of a turntable the body never gets anywhere.
    const int limit = part.track.duration() == 0 ? 2 * ticksPerSecond : longestWait;
    bool moved = false;
    for (int spent = 0; spent < limit && state().motion == Motion::Standing; ++spent) {
        const Vec3 before = state().position;
        if (!tick({}) || largestComponent(glm::abs(state().position - start)) >= m_level.wideCell()) {
            return;
        }
        const PartState doing = state().activity.stateOf(part);
        const bool willMove =
            part.kind == Part::Kind::Runner
                ? doing.phase == Phase::Usual || (!moved && isFiringDue())
                : isFiringDue() || doing.phase == Phase::Opening || doing.phase == Phase::Closing ||
                      (doing.phase == Phase::Open && doing.timer != endless && !part.zone && !part.opensOnTouch);
        if (state().position != before) {
            moved = true;
        } else if (moved || !willMove || (spent % ticksPerSecond == 0 && groundPart() != &part)) {
            return;
        }
    }
}

bool Bot::isFiringDue() const
{
    const auto firesLater = [&](const PartState& doing) {
        const bool isUnderWay = doing.phase == Phase::Opening || doing.phase == Phase::Closing ||
                                (doing.phase == Phase::Open && doing.timer != endless);
        const Part* const part = isUnderWay ? m_level.entityGraph().partOf(doing.id) : nullptr;
        return part != nullptr && ((doing.phase == Phase::Opening && part->firesWhenOpen) ||
                                   tellsOfArriving(m_level.entityGraph(), *part));
    };
    return !state().activity.firings.empty() || std::ranges::any_of(state().activity.parts, firesLater);
}

void Bot::await(const Part& part, Move::Until until)
{
    // Settling costs more than most waits.
    constexpr int shortWait = 5 * ticksPerSecond;
    for (int spent = 0, longest = shortWait; spent <= longest; ++spent) {
        longest += spent == shortWait ? settle(m_level, state().activity).patience() : 0;
        const PartState doing = state().activity.stateOf(part);
        const bool isUntouched = doing == PartState::atStart(part) && isFiringDue();
        const bool isHeldOpen = doing.phase == Phase::Open && (doing.timer == endless || spent > part.wait + 2);
        const bool waits = until == Move::Until::Opened
                               ? doing.phase == Phase::Opening || isUntouched
                               : doing.phase != Phase::Usual && doing.phase != Phase::Removed && !isHeldOpen &&
                                     spent < part.wait + 3 * part.track.duration();
        if (!waits || !tick({})) {
            return;
        }
    }
}

} // namespace brushwalk::surveying
