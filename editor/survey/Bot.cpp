#include "editor/survey/Bot.h"

#include "editor/survey/Aiming.h"
#include "editor/survey/InputSolver.h"
#include "runtime/sim/Replay.h"
#include "runtime/sim/Usable.h"

namespace brushwalk::surveying {
namespace {

using Phase = PartState::Phase;

constexpr int longestFall = 30 * ticksPerSecond;

void note(std::vector<Id>& list, Id part)
{
    if (std::ranges::count(list, part) == 0) {
        list.push_back(part);
    }
}

} // namespace

const Part* Bot::groundPart() const
{
    if (state().motion != Motion::Standing || m_level.entityGraph().parts().empty()) {
        return nullptr;
    }
    const std::optional<Trace> ground = m_simulation.body().groundBelow(state().position, 4 * tolerance::skin);
    const Part* const part = ground ? m_level.entityGraph().partOf(ground->entity) : nullptr;
    if (part != nullptr && part->isMover()) {
        return part;
    }
    // A lift that has sunk flush with the floor will carry the body up again.
    const Bounds soles = m_level.player().box().moved(state().position);
    for (const PartState& doing : state().activity.parts) {
        if ((doing.phase != Phase::Open && doing.phase != Phase::Closing) || doing.timer == endless) {
            continue;
        }
        const Part& lift = *m_level.entityGraph().partOf(doing.id);
        const Bounds box = state().activity.poseOf(lift).pose.apply(lift.drawn);
        if (lift.isMover() && std::abs(box.max.y - soles.min.y) < 1 && lift.drawn.max.y > box.max.y + 1 &&
            m_level.isFloor(lift) && box.meets(soles.grown(Vec3{-1, 1, -1}))) {
            return &lift;
        }
    }
    return nullptr;
}

const Outcome& Bot::perform(const Move& move)
{
    m_outcome = {};
    m_flight.assign(1, state().position);
    m_toPress = m_level.entityGraph().partOf(move.presses);
    m_aim.reset();
    wait(move.kind != Move::Kind::Route ? move.delay : 0, move.kind == Move::Kind::Wait && move.crouch);
    const Part* const part = m_level.entityGraph().partOf(move.part);
    switch (m_outcome.survives() ? move.kind : Move::Kind::Wait) {
    case Move::Kind::Go:
    case Move::Kind::Run:
    case Move::Kind::Jump:
        m_level.player().flies() ? fly(move) : travel(move);
        if (m_outcome.thrown) {
            keepHopping(move.hops);
        }
        break;
    case Move::Kind::Pass:
        fly(move);
        return m_outcome;
    case Move::Kind::Trick:
        jumpByTrick(move.target);
        break;
    case Move::Kind::Place:
        place(move, part);
        break;
    case Move::Kind::Ride:
        ride(*part);
        break;
    case Move::Kind::Fling:
        fling(*part, move.target);
        break;
    case Move::Kind::Traverse:
        traverse(*part, move);
        break;
    case Move::Kind::Use:
        use(*part, move);
        break;
    case Move::Kind::Hop:
        hop(move);
        break;
    case Move::Kind::Descend:
        descend();
        break;
    case Move::Kind::Steer:
        steer(move);
        break;
    case Move::Kind::Glide:
        travel({Move::Kind::Go, move.target});
        if (m_outcome.teleported && m_outcome.survives()) {
            steer(
                {.target = state().position + Orientation::fromAngles(45 * move.veer).forward, .crouch = move.crouch});
        }
        break;
    case Move::Kind::Slip:
        slip(move);
        break;
    case Move::Kind::Respawn:
        respawn();
        break;
    case Move::Kind::Route:
        playRoute(move);
        break;
    case Move::Kind::Wait:
        break;
    }
    comeToRest();
    if (move.until != Move::Until::Nothing && m_outcome.survives()) {
        await(*part, move.until);
        comeToRest();
    }
    // A body that has stopped on the very rim of a plate is found to have left it only in the next tick.
    if (m_outcome.survives() && std::ranges::any_of(state().activity.contacts, &Activity::Contact::awaitsLeave)) {
        tick({});
    }
    m_toPress = nullptr;
    return m_outcome;
}

void Bot::use(const Part& part, const Move& move)
{
    if (move.crouch && !tick({.crouch = true})) {
        return;
    }
    const Vec3 eye = state().position + worldUp * m_simulation.body().eyeHeight();
    Input look = lookInput(m_level.player(), state(), move.target - eye);
    look.crouch = move.crouch;
    if (!tick(look)) {
        return;
    }
    const Input press{.crouch = move.crouch, .use = true};
    // A cover that opens for anyone is opened first.
    if (const Part* const cover = m_level.entityGraph().partOf(screenOf(m_simulation, eye, move.target, part));
        cover != nullptr && m_level.latches.obliges(*cover, state().activity)) {
        if (aims(*cover, eye, move.target)) {
            tick(press);
        }
        while (state().activity.stateOf(*cover).phase == Phase::Opening && m_trail.stalled.empty() &&
               tick({.crouch = move.crouch})) {
        }
    }
    if (m_outcome.survives() && aims(part, eye, move.target) && tick(press)) {
        tick({});
    }
}

void Bot::hop(const Move& move)
{
    m_aim = move.target;
    if ((!move.crouch || tick({.crouch = true})) && tick({.jump = true, .crouch = move.crouch})) {
        while (move.crouch && m_toPress != nullptr && state().motion == Motion::Jumping && tick({.crouch = true})) {
        }
    }
}

/// Whether the use key would activate the part. It would otherwise go to whatever else is in reach, and so depend on
/// all of that.
bool Bot::aims(const Part& part, const Vec3& eye, const Vec3& aim)
{
    m_trail.sightLines.emplace_back(eye, aim);
    m_reach.include(aim);
    const Part* const used = usablePart(m_level.entityGraph(), m_simulation.body(), state());
    if (used != nullptr && used->teammates == part.teammates) {
        return true;
    }
    if (const Id screen = screenOf(m_simulation, eye, aim, part); screen != noId) {
        note(m_trail.stoppedBy, screen);
    }
    return false;
}

Vec3 Bot::pointOfExit() const
{
    if (m_level.player().flies()) {
        return glm::clamp(state().position, m_level.bounds.min, m_level.bounds.max);
    }
    const Body body = m_level.fixedBody(true);
    const auto hasGround = [&](const Vec3& point) {
        const Trace below = body.sweep(point, worldUp * (m_level.bounds.min.y - body.box().max.y - 1 - point.y));
        return below.hit;
    };
    const auto last = std::find_if(m_flight.rbegin() + 1, m_flight.rend(), hasGround);
    return *(last - 1);
}

Input Bot::pressing(const Input& input)
{
    const Part& part = *m_toPress;
    const Vec3 eye = state().position + worldUp * m_simulation.body().eyeHeight();
    const Vec3 aim = m_aim.value_or(state().activity.poseOf(part).pose.apply(part.drawn).center());
    // The key acts before a tick's turn, so this turn is for the next tick's press.
    Input turned = facing(m_level.player(), state(), input, aim - eye - state().velocity * secondsPerTick);
    turned.use = aims(part, eye, aim);
    m_toPress = turned.use ? nullptr : m_toPress;
    return turned;
}

void Bot::step(const Input& input)
{
    const auto levelTickAt = [&](std::int64_t tick) { return std::floor(static_cast<double>(tick) / m_haste); };
    const bool holds = m_haste > 1 && levelTickAt(state().tick + 1) == levelTickAt(state().tick) && !state().thrown &&
                       (m_level.player().flies() ? state().velocity : horizontal(state().velocity)) != Vec3{0} &&
                       groundPart() == nullptr;
    std::optional<Activity> held = holds ? std::optional(state().activity) : std::nullopt;
    m_simulation.step(input);
    if (held && m_simulation.logic().empty() && m_simulation.events().empty()) {
        State slowed = state();
        slowed.activity = std::move(*held);
        restore(slowed);
    }
}

bool Bot::tick(Input input)
{
    if (m_toPress != nullptr && isAirborne()) {
        input = pressing(input);
    }
    const Vec3 from = state().position;
    const Vec3 fall = state().velocity * secondsPerTick;
    const bool couldJump = state().motion == Motion::Standing || state().motion == Motion::Climbing;
    std::vector<Activity::Contact> met;
    std::ranges::copy_if(state().activity.contacts, std::back_inserter(met), &Activity::Contact::awaitsLeave);
    step(input);
    ++m_ticks;
    // What a leaving fires may come long after the move.
    for (const Activity::Contact& contact : met) {
        if (std::ranges::count(state().activity.contacts, contact.part, &Activity::Contact::part) == 0) {
            note(m_trail.worked, contact.part);
            m_trail.hasLogic = true;
        }
    }
    // A body that dies begins anew elsewhere, which is of account only if it goes on from there.
    m_reach.include(from);
    m_reach.include(std::ranges::any_of(m_simulation.events(), &Event::isDeath) ? from + fall : state().position);
    if (m_walk != nullptr) {
        m_walk->append(input);
    }
    m_outcome.jumped = m_outcome.jumped || (input.jump && couldJump && state().motion == Motion::Jumping);
    m_outcome.wasAirborne = m_outcome.wasAirborne || isAirborne();
    watch(from);
    if (m_deadline && state().tick >= *m_deadline) {
        m_outcome.end = Outcome::End::Lost;
    }
    return m_outcome.survives();
}

void Bot::watch(const Vec3& from)
{
    const State& now = state();
    const bool leapt = std::ranges::any_of(m_simulation.events(), &Event::movesPlayer);
    extendTrail(leapt ? now.position : from);
    for (const Event& event : m_simulation.events()) {
        if (event.kind == Event::Kind::Teleport) {
            m_outcome.teleported = true;
            m_flight.clear();
        } else if (event.isDeath()) {
            m_outcome.end = event.kind == Event::Kind::FellOut ? Outcome::End::LeftWorld : Outcome::End::Died;
            m_flight.push_back(from);
            return;
        }
    }
    m_outcome.thrown = m_outcome.thrown || (now.thrown && !m_outcome.teleported);
    if (!isAirborne()) {
        m_flight.clear();
    }
    m_flight.push_back(now.position);
    const Vec3 start = leapt ? now.position : from;
    Bounds swept = m_level.player().box().moved(start);
    swept.include(m_level.player().box().moved(now.position));
    m_level.landmarkIndex.forEachWithin(swept, [&](int landmark) {
        const Part* const goal = m_level.entityGraph().partOf(m_level.landmarks[landmark].entity);
        if ((goal == nullptr || now.activity.stateOf(*goal).phase == Phase::Resting) &&
            std::ranges::count(m_outcome.touches, landmark, &Outcome::Touch::landmark) == 0 &&
            m_level.landmarks[landmark].isTouched(m_simulation.body(), start, now.position)) {
            m_outcome.touches.push_back({landmark, now.position});
        }
    });
    if (m_level.isOutside(now.position)) {
        m_outcome.end = Outcome::End::LeftWorld;
    }
}

void Bot::forgetTrail()
{
    m_trail.boxes.clear();
    m_trail.sightLines.clear();
    m_trail.flight.clear();
    m_trail.reads.clear();
    forgetActivations();
}

void Bot::forgetActivations()
{
    m_trail.worked.clear();
    m_trail.stoppedBy.clear();
    m_trail.stalled.clear();
    m_trail.hasLogic = false;
    m_trail.cheats = false;
}

void Bot::play(const Input& input)
{
    m_outcome = {};
    m_flight.clear();
    tick(input);
}

void Bot::extendTrail(const Vec3& from)
{
    const EntityGraph& entityGraph = m_level.entityGraph();
    if (entityGraph.parts().empty()) {
        return;
    }
    const Bounds box = m_level.player().box();
    Bounds step = box.moved(from);
    step.include(box.moved(state().position));
    Bounds joined = m_trail.boxes.empty() ? step : m_trail.boxes.back();
    joined.include(step);
    if (m_trail.boxes.empty() || largestComponent(joined.size() - box.size()) > 2 * m_level.cell) {
        m_trail.boxes.push_back(step);
    } else {
        m_trail.boxes.back() = joined;
    }
    if (isAirborne()) {
        m_trail.flight.push_back(state().position);
    }
    for (const LogicStep& logic : m_simulation.logic()) {
        const Part& part = *entityGraph.partOf(logic.target);
        m_level.latches.read(logic, state().activity, m_trail.reads);
        m_trail.hasLogic = true;
        const bool isOwn = logic.source == noId && logic.reaction == Reaction::Acted;
        const bool leadsOn = part.hasEffects() || part.givesItem() || part.spends || part.kind == Part::Kind::Goal ||
                             part.breaks || (part.isMover() && !m_level.latches.obliges(part, state().activity));
        if (isOwn && leadsOn) {
            note(m_trail.worked, part.id);
        } else if (logic.reaction == Reaction::Locked || logic.reaction == Reaction::Disabled) {
            note(m_trail.stoppedBy, part.id);
        }
        if (isOwn && std::ranges::count(m_shunned, part.id) > 0) {
            m_outcome.end = Outcome::End::Lost;
        }
        m_trail.cheats = m_trail.cheats || isCheat(m_level, logic);
        m_outcome.thrower = isOwn && (part.kind == Part::Kind::Push || part.kind == Part::Kind::Teleporter)
                                ? part.id
                                : m_outcome.thrower;
    }
    for (const Impact& impact : m_simulation.impacts()) {
        if ((impact.response == Response::Slide || impact.response == Response::Stop) && impact.trace.entity != noId &&
            entityGraph.partOf(impact.trace.entity) != nullptr) {
            note(m_trail.stoppedBy, impact.trace.entity);
        } else if (impact.response == Response::Blocked &&
                   entityGraph.partOf(impact.trace.entity)->blocked != Part::Blocked::Crush) {
            note(m_trail.stalled, impact.trace.entity);
        }
    }
}

void Bot::steer(const Move& move)
{
    constexpr int longestTry = 12 * ticksPerSecond;
    const Vec3 lean = directionOf(horizontal(move.target - state().position)) * m_level.topSpeed();
    for (int spent = 0; spent < longestTry && (spent == 0 || isAirborne() || state().thrown); ++spent) {
        Input input = walkerInput(m_level.player(), state(), horizontal(state().velocity) + lean);
        input.crouch = move.crouch;
        if (!tick(input)) {
            return;
        }
    }
}

void Bot::playRoute(const Move& move)
{
    restart(state().start);
    if (m_walk != nullptr) {
        m_walk->inputs.clear();
    }
    Replay replay(parseWalk(m_level.map.routes.at(move.part), {}).value());
    while (state().tick < move.delay) {
        play(replay.nextInput());
        replay.observe(m_simulation);
    }
}

void Bot::descend()
{
    const double bottom = state().position.y - m_level.cell;
    for (int spent = 0; spent < ticksPerSecond && state().motion == Motion::Climbing && state().position.y > bottom &&
                        tick({.crouch = true});
         ++spent) {
    }
}

void Bot::comeToRest()
{
    const Player& player = m_level.player();
    // A body that hangs between two steep faces is at rest too.
    constexpr int wedgedAfter = 12;
    bool hasTriedToStand = !state().crouched;
    int bounces = 0;
    for (int spent = 0, still = 0; m_outcome.survives() && !state().trapped && still < wedgedAfter; ++spent) {
        const bool slow = glm::length(state().velocity) < 3;
        // What lies at a teleporter's exit acts in the next tick.
        const bool hasJustArrived = std::ranges::count(m_simulation.events(), Event::Kind::Teleport, &Event::kind) > 0;
        if (hasTriedToStand && !hasJustArrived && !isAirborne() &&
            (slow || state().motion == Motion::Swimming || state().motion == Motion::Climbing)) {
            return;
        }
        if (spent == longestFall || bounces > 2) {
            m_outcome.end = Outcome::End::Lost;
            return;
        }
        const State& now = state();
        const Vec3 before = now.position;
        const bool wasFalling = now.motion == Motion::Falling;
        const bool brakes = now.motion == Motion::Standing && !slow;
        tick(player.flies() ? flierInput(player, now, Vec3{0}, now.look().forward)
                            : (brakes ? walkerInput(player, now, Vec3{0}) : Input{}));
        hasTriedToStand = true;
        bounces += wasFalling && now.motion == Motion::Jumping ? 1 : 0;
        still = std::abs(now.position.y - before.y) < 0.01 && isAirborne() ? still + 1 : 0;
    }
}

} // namespace brushwalk::surveying
