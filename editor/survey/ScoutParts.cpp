#include "editor/survey/Aiming.h"
#include "editor/survey/Follow.h"
#include "editor/survey/Scout.h"
#include "editor/survey/SteppingStones.h"
#include <ranges>

namespace brushwalk::surveying {
namespace {

using Phase = PartState::Phase;

/// The first fixed floor on the line, past `end` and the further parts that follow it like tiles; empty without any.
std::optional<Vec3> bankBeyond(const SurveyWorld& level, const Vec3& from, const Vec3& end)
{
    constexpr int longest = 96;
    const Body body = level.fixedBody();
    const Vec3 stride = directionOf(end - from) * level.cell;
    std::vector<const Part*> near;
    for (int step = 0; step < longest && stride != Vec3{0}; ++step) {
        const Vec3 position = end + stride * static_cast<double>(step);
        if (body.groundBelow(position + worldUp, level.player().stepHeight)) {
            return step > 0 && !body.sweep(from + worldUp, position - from).hit ? std::optional(position + stride)
                                                                                : std::nullopt;
        }
        level.entityGraph().findNear(body.box().moved(position - worldUp), near);
        if (std::ranges::none_of(near, &Part::hasBody)) {
            break;
        }
    }
    return std::nullopt;
}

/// The first point from `point` towards the middle of the runner at which all of the body is over it. Its box says too
/// little of one that is round or built aslant.
Vec3 pointOver(const SurveyWorld& level, const Part& runner, const Pose& pose, const Vec3& point)
{
    const Vec3 above = horizontal(pose.undo(point)) + worldUp * (runner.drawn.max.y + 1);
    const Vec3 way = horizontal(runner.drawn.center() - above);
    const double half = 0.6 * level.cell;
    const std::array<Vec3, 4> corners{{{half, 0, half}, {half, 0, -half}, {-half, 0, half}, {-half, 0, -half}}};
    for (int step = 0; step * level.cell / 2 < glm::length(way); ++step) {
        const Vec3 middle = above + directionOf(way) * (step * level.cell / 2);
        const auto isOver = [&](const Vec3& corner) {
            const Vec3 from = middle + corner;
            return level.sweepAgainst(runner, {from, from - worldUp * (runner.drawn.size().y + 1)}).hit;
        };
        if (std::ranges::all_of(corners, isOver)) {
            return step == 0 ? point : pose.apply(middle);
        }
    }
    return point;
}

} // namespace

void Scout::rideOn(const Part& part)
{
    attempt({.kind = Move::Kind::Ride, .part = part.id});
    dodgeOnRide(part);
    const PartState doing = m_traveller.state().activity.stateOf(part);
    const bool rests = part.kind == Part::Kind::Runner ? doing.phase == Phase::Halted
                                                       : doing.phase == Phase::Usual || doing.timer == endless;
    if (rests && part.use != Part::Use::Never && !m_level.latches.isCheat(part)) {
        attempt({.kind = Move::Kind::Use, .target = m_position - worldUp, .part = part.id});
    }
}

void Scout::doInteractions()
{
    for (const auto& [kind, part, use] : m_interactions) {
        switch (kind) {
        case Interaction::Kind::StepAboard:
        case Interaction::Kind::JumpAboard:
            board(*part);
            catchRising(*part);
            break;
        case Interaction::Kind::Cross:
            cross(*part);
            break;
        case Interaction::Kind::Traverse:
            traverse(*part);
            break;
        case Interaction::Kind::Obstruct:
            attempt({.delay = static_cast<int>(periodOf(*part)) + ticksPerSecond, .part = part->id});
            break;
        case Interaction::Kind::Climb:
            climbOnto(m_traveller.state().activity.poseOf(*part).pose.apply(part->drawn), part->zone.has_value());
            break;
        case Interaction::Kind::Wait:
            waitFor(*part);
            break;
        case Interaction::Kind::Open:
        case Interaction::Kind::SetOff:
            attempt(use);
            break;
        }
    }
}

Expansion Scout::interact() &&
{
    doInteractions();
    return std::move(m_expansion);
}

/// A switch behind a hatch or at the end of the reach may be usable from only a small part of a cell.
void Scout::seekVantages()
{
    if (m_node.window || m_node.key.opening != -1 || m_node.key.stance != Stance::Standing) {
        return;
    }
    const Bounds reach = m_level.player().box().moved(m_position).grown(m_level.player().useReach + m_level.cell);
    m_bot.extendReach(reach);
    std::vector<const Part*> parts;
    m_level.entityGraph().findNear(reach, parts);
    for (const Part* part : parts) {
        if (const std::optional<Vec3> spot = isUsableInAir(m_level, *part, m_traveller.state().activity)
                                                 ? vantageBeside(m_level, m_node, *part)
                                                 : std::nullopt) {
            attempt({Move::Kind::Go, *spot}, Vec3{0}, [](Key& reached) { reached.opening = Key::vantage; });
        }
    }
}

/// No node of the wide cells around need be near enough to use a part, or to wait for it.
void Scout::flyUpToParts()
{
    if (!m_node.key.isWide || m_node.window) {
        return;
    }
    const Body body = m_level.fixedBody();
    const Bounds reach = body.box().moved(m_position).grown(1.25 * m_level.airCell);
    m_bot.extendReach(reach);
    std::vector<const Part*> parts;
    m_level.entityGraph().findNear(reach, parts);
    for (const Part* part : parts) {
        const Bounds box = part->kind == Part::Kind::Runner ? part->track.rangeOf(part->drawn) : part->drawn;
        const Vec3 way = glm::clamp(m_position, box.min, box.max) - m_position;
        const double gap = glm::length(way) - m_level.player().radius;
        const bool matters = (part->isMover() || part->use == Part::Use::WithinReach) &&
                             m_level.latches.isRelevant(*part) && m_level.map.entity(part->id)->role() != Role::Actor;
        if (!matters || gap < m_level.cell / 2 || !box.meets(reach)) {
            continue;
        }
        const Vec3 spot = body.sweep(m_position, directionOf(way) * (gap - m_level.cell / 4)).impact;
        if (distanceBetween(box, spot) < m_level.player().radius + std::max(m_level.cell, m_level.player().useReach)) {
            attempt({Move::Kind::Go, spot}, Vec3{0}, [&](Key& reached) {
                reached = {.cell = glm::floor(m_bot.state().position / m_level.cell),
                           .stance = Stance::Flying,
                           .opening = Key::vantage};
            });
        }
    }
}

void Scout::noteSwitchesPassed(const Move& move)
{
    const std::vector<Vec3>& flight = m_bot.trail().flight;
    const State& start = m_traveller.state();
    const Bounds around = boundsAround(flight);
    const Bounds reach = m_level.player().box().grown(m_level.player().useReach);
    std::vector<const Part*> parts;
    m_level.entityGraph().findNear({around.min + reach.min, around.max + reach.max}, parts);
    for (const Part* part : parts) {
        const auto isInReach = [&](const Vec3& position) { return aimAt(m_level, start, position, *part).has_value(); };
        if (!isUsableInAir(m_level, *part, start.activity)) {
            continue;
        }
        m_bot.extendReach(part->drawn);
        if (!isInReach(m_position) && !(m_outcome.survives() && isInReach(m_bot.state().position)) &&
            std::ranges::any_of(flight, isInReach)) {
            m_encores.push_back(move);
            m_encores.back().presses = part->id;
        }
    }
}

void Scout::noteRunnersHalted(const Move& move, const Rule& rule)
{
    for (const Part* runner :
         move.delay == 0 && !m_node.window ? runnersSwitchedBy(m_level, rule) : std::vector<const Part*>()) {
        const int moments = m_level.latches.stopsOf(*runner);
        for (int moment = 1; moment < moments && m_traveller.state().activity.stateOf(*runner).phase == Phase::Usual;
             ++moment) {
            m_encores.push_back(move);
            m_encores.back().delay = static_cast<int>(periodOf(*runner) * moment / moments);
        }
    }
}

void Scout::noteOutages(const Move& move, std::span<const Stir> stirs)
{
    constexpr int lead = ticksPerSecond / 3;
    constexpr std::size_t mostFirings = 2;
    if (move.delay > 0 || !m_node.window || m_node.window->headway == 0 ||
        std::ranges::none_of(stirs, &Stir::switches)) {
        return;
    }
    const Settling before = settle(m_level, m_traveller.state().activity);
    const Settling after = settle(m_level, m_bot.state().activity);
    const auto moved = static_cast<int>(m_bot.state().tick - m_traveller.state().tick);
    // The switch acts at once, or when it has been pushed in.
    std::set<int> onsets{0};
    const auto next = std::ranges::find_if(after.acts, [&](const auto& act) {
        return std::ranges::count(before.acts, std::pair(act.first, act.second + moved)) == 0;
    });
    onsets.insert(next != after.acts.end() ? next->second : 0);
    for (const Stir& firing : std::span(before.late).first(std::min(before.late.size(), mostFirings))) {
        for (const int onset : onsets) {
            if (const int delay = firing.ticks - moved - onset - lead; delay > lead) {
                m_encores.push_back(move);
                m_encores.back().delay = delay;
            }
        }
    }
}

Expansion Scout::finish()
{
    for (const Move& move : std::exchange(m_encores, {})) {
        attempt(move);
    }
    return std::move(m_expansion);
}

/// Stands in a mover's way, or keeps it open by staying near, while the other things that are under way go on.
void Scout::stall()
{
    const Bounds box = m_level.player().box().moved(m_position);
    const auto canBeHeld = [&](const Part* part) {
        return part->isMover() && part->id != m_node.key.ground &&
               ((part->blocked != Part::Blocked::Crush && part->track.rangeOf(part->drawn).meets(box)) ||
                (part->zone && part->zone->meets(box) && tellsOfArriving(m_level.entityGraph(), *part)));
    };
    const auto held = std::ranges::find_if(m_node.window->parts, canBeHeld);
    if (held == m_node.window->parts.end() || m_node.window->isStalled) {
        return;
    }
    const Part& mover = **held;
    const Settling settling = settle(m_level, m_traveller.state().activity);
    // Unless the mover tells others what it does, waiting beside it is as good, where there is room for that.
    const bool tells = tellsOfArriving(m_level.entityGraph(), mover);
    // Its closing may call off what would else go on for longer than settling shows.
    if (tells && !m_traveller.state().activity.firings.empty()) {
        constexpr int longestHold = 180 * ticksPerSecond;
        attempt({.delay = std::min(m_level.latches.longestSettling(), longestHold), .part = mover.id});
    }
    const auto matters = [&](const Part& part) {
        return part.teammates != mover.teammates && (tells || part.range.meets(box.grown(4 * m_level.cell)));
    };
    std::set<int> moments;
    for (const auto& [part, ticks] : settling.acts) {
        if (matters(*part)) {
            moments.insert(ticks);
        }
    }
    for (const Stir& stir : settling.stirs) {
        if (!matters(*stir.part)) {
            continue;
        }
        moments.insert(stir.ticks);
        if (stir.part->kind == Part::Kind::Door && !stir.lasts) {
            waitFor(*stir.part);
        }
    }
    // A hold that ends before the mover has come to the body holds nothing up.
    constexpr int apart = ticksPerSecond / 2;
    constexpr int mostHolds = 12;
    int holds = 0;
    int later = std::numeric_limits<int>::max();
    for (const int moment : moments | std::views::reverse) {
        if (moment <= std::min(later - apart, settling.patience())) {
            later = moment;
            attempt({.delay = moment + 2, .part = mover.id});
            if (m_bot.trail().stalled.empty() || ++holds == mostHolds) {
                return;
            }
        }
    }
}

/// A death is a move to the checkpoint, which may be behind a door that has shut for good.
void Scout::awaitCrushers()
{
    if (m_level.player().onDeath != OnDeath::Respawn) {
        return;
    }
    const Bounds box = m_level.player().box().moved(m_position).grown(-1);
    const Activity& activity = m_traveller.state().activity;
    std::vector<const Part*> near;
    m_level.entityGraph().findNear(box, near);
    for (const Part* part : near) {
        if (!part->isMover() || (part->blocked != Part::Blocked::Crush && part->killsAfter == 0) ||
            !part->track.rangeOf(part->drawn).meets(box)) {
            continue;
        }
        const int ticks = m_level.latches.isPeriodic(*part)
                              ? static_cast<int>(std::min<double>(periodOf(*part), m_level.latches.longestSettling()))
                          : activity.stateOf(*part).phase != Phase::Usual ? settle(m_level, activity).patience()
                                                                          : 0;
        if (ticks > 1) {
            attempt({.delay = ticks + part->killsAfter + 2, .part = part->id});
        }
    }
}

void Scout::waitOut(bool insists)
{
    const Settling settling = settle(m_level, m_traveller.state().activity);
    const Bounds box = m_level.player().box().moved(m_position);
    const auto touches = [&](const Stir& stir) { return stir.part->range.meets(box); };
    // Standing in the way of a door that comes back takes long, and stepping aside first comes to the same.
    const auto isWorthIt = [&](const Stir& stir) {
        return touches(stir) && (stir.lasts || !stir.part->hasBody()) && stir.part->id != m_node.key.ground;
    };
    if (std::ranges::none_of(settling.stirs, touches) && m_node.key.ground == noId) {
        keep(m_traveller.waitOut());
    } else if (insists || std::ranges::any_of(settling.stirs, isWorthIt)) {
        attempt({.delay = settling.patience() + 2});
    }
    // A push that comes on under the body may be off again before any step.
    const auto comesOn = std::ranges::find_if(settling.acts, [&](const auto& act) {
        const Part& part = *act.first;
        return part.kind == Part::Kind::Push && part.drawn.meets(box) && !m_traveller.state().activity.isOn(part);
    });
    if (!insists && comesOn != settling.acts.end()) {
        steerOut(comesOn->second + 1);
    }
}

/// A bridge that is about to fall leaves no time to stop in every cell.
void Scout::dashAcross()
{
    const Window* const before = m_node.parent != noNode ? m_briefing.graph[m_node.parent].window.get() : nullptr;
    for (const Part* part : m_node.window->parts) {
        const auto isOpenAt = [&](const Node& node) {
            return node.state->activity.stateOf(*part).phase == Phase::Open;
        };
        const bool isFirst = before == nullptr || std::ranges::count(before->parts, part) == 0 ||
                             (isOpenAt(m_node) && !isOpenAt(m_briefing.graph[m_node.parent]));
        const Bounds beyond = m_traveller.state().activity.poseOf(*part).pose.apply(part->drawn).grown(m_level.cell);
        for (const int axis : {0, 2}) {
            const auto isInLine = [&](const Vec3& position) {
                return glm::abs(position - beyond.center())[2 - axis] <=
                       beyond.size()[2 - axis] / 2 - 1.5 * m_level.cell;
            };
            if (!isFirst &&
                (part->hasBody() || !isInLine(m_position) || isInLine(m_briefing.graph[m_node.parent].position))) {
                continue;
            }
            for (const double end : {beyond.min[axis], beyond.max[axis]}) {
                Vec3 target = m_position;
                target[axis] = end;
                if (std::min(planDistance(target, m_position), beyond.size()[axis] - 2 * m_level.cell) >
                    4 * m_level.cell) {
                    attempt({.kind = Move::Kind::Go, .target = target, .hurry = true});
                }
                if (const std::optional<Vec3> bank = bankBeyond(m_level, m_position, target)) {
                    m_bot.extendReach({*bank, *bank});
                    attempt({.kind = Move::Kind::Go, .target = *bank, .hurry = true});
                }
            }
        }
    }
}

void Scout::waitFor(const Part& door)
{
    attempt({.until = Move::Until::Opened, .part = door.id});
}

void Scout::catchRising(const Part& runner)
{
    constexpr double longestWait = 120 * ticksPerSecond;
    const Bounds box = m_level.player().box().moved(m_position);
    if (m_node.key.ground != noId || runner.track.rangeOf(runner.drawn).min.y + runner.drawn.size().y >= box.min.y) {
        return;
    }
    const Activity& activity = m_traveller.state().activity;
    const PartState doing = activity.stateOf(runner);
    const auto boxAfter = [&](int ticks) {
        return runner.track.poseAt(doing.timeAt(runner, activity.tick + ticks)).apply(runner.drawn);
    };
    for (int ticks = 0; ticks < std::min(2 * periodOf(runner), longestWait); ++ticks) {
        const Bounds platform = boxAfter(ticks + 1);
        if (platform.max.y < box.min.y || boxAfter(ticks).max.y >= box.min.y ||
            gapBetween(box, platform) > 2 * m_level.cell) {
            continue;
        }
        const Vec3 target = horizontal(platform.center()) + worldUp * m_position.y;
        const auto lead = static_cast<int>(glm::length(target - m_position) /
                                           std::max(m_level.player().walkSpeed, 1.0) * ticksPerSecond);
        if (lead <= ticks) {
            attempt({.kind = Move::Kind::Go, .target = target, .delay = ticks - lead});
            return;
        }
    }
}

/// Waits for the moment, from `earliest` ticks on, at which the platform is nearest, and steps or jumps onto it.
void Scout::board(const Part& runner, int earliest)
{
    const Player& player = m_level.player();
    const double reach = m_node.dropped != 0 ? std::max(4 * m_level.cell, m_level.jumpRange(0)) : 1.5 * m_level.cell;
    const Activity& activity = m_traveller.state().activity;
    const auto poseAfter = [&](const Part& part, int ticks) {
        const PartState doing = activity.stateOf(part);
        return part.track.poseAt(doing.timeAt(part, activity.tick + ticks));
    };
    // A rider of another runner is carried along meanwhile, and may wait many rounds for the two to meet.
    const Part* const carrier = m_level.entityGraph().partOf(m_node.key.ground);
    const bool rides = carrier != nullptr && carrier->kind == Part::Kind::Runner;
    const auto positionAfter = [&](int ticks) {
        return rides ? poseAfter(*carrier, ticks).apply(poseAfter(*carrier, 0).undo(m_position)) : m_position;
    };
    const auto boxAfter = [&](int ticks) { return poseAfter(runner, ticks).apply(runner.drawn); };
    std::optional<int> best;
    double least = std::numeric_limits<double>::infinity();
    const double longestWait = (m_node.window ? 5 : 120) * ticksPerSecond;
    const double latest = rides ? longestWait : std::min(earliest + runner.track.duration(), longestWait);
    for (int ticks = earliest; ticks < latest; ticks += 4) {
        const Bounds platform = boxAfter(ticks);
        const Bounds body = player.box().moved(positionAfter(ticks));
        const double gap = gapBetween(body, platform);
        const double rise = platform.max.y - body.min.y;
        if (gap <= (rides ? 4 * m_level.cell : reach) && platform.min.y <= body.min.y + player.jumpHeight &&
            gap + std::abs(rise) < least - (rides ? m_level.cell / 4 : 1)) {
            least = gap + std::abs(rise);
            best = ticks;
        }
    }
    if (!best) {
        return;
    }
    const Bounds box = player.box().moved(positionAfter(*best));
    const Bounds platform = boxAfter(*best + 10);
    const Vec3 inset = glm::min(platform.size() * 0.49, Vec3{m_level.cell});
    Vec3 target = pointOver(m_level, runner, poseAfter(runner, *best + 10),
                            glm::clamp(positionAfter(*best), platform.min + inset, platform.max - inset));
    target.y = platform.max.y - player.box().min.y;
    const bool steps = gapBetween(box, platform) < m_level.cell;
    if (steps) {
        attempt({.kind = Move::Kind::Go, .target = target, .delay = *best});
    }
    if (!steps || m_bot.groundPart() != &runner) {
        attempt({.kind = Move::Kind::Jump, .target = target, .delay = std::max(0, *best - 10)});
    }
    if (const double gap = gapBetween(box, platform); gap > 4 * m_level.cell && m_bot.groundPart() != &runner) {
        // A long jump takes a run-up, and must set off that much sooner.
        const auto lead = static_cast<int>((gap + 4 * m_level.runUp()) / m_level.topSpeed() * ticksPerSecond);
        const int delay = *best - lead + (*best < lead ? static_cast<int>(runner.track.duration()) : 0);
        attempt({.kind = Move::Kind::Jump, .target = target, .runUp = 8, .delay = std::max(0, delay)});
    }
    // One that was there already may have been about to leave.
    if (const auto half = static_cast<int>(runner.track.duration() / 2);
        *best == 0 && half > 0 && !rides && m_bot.groundPart() != &runner) {
        board(runner, half);
    }
}

} // namespace brushwalk::surveying
