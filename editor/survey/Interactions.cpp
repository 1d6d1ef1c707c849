#include "editor/survey/Interactions.h"
#include "runtime/sim/Usable.h"

namespace brushwalk::surveying {
namespace {

using Phase = PartState::Phase;

/// In cells: how far away a thing that is made to be shot is looked for.
constexpr double shootingRange = 16;
constexpr std::size_t shotsAtOnce = 8;

/// The top of a jump on the spot; empty for a body that cannot jump there.
std::optional<Vec3> peakAbove(const SurveyWorld& level, const Node& node)
{
    if (node.key.stance != Stance::Standing || node.state->crouched || level.player().jumpHeight < 2) {
        return std::nullopt;
    }
    return level.fixedBody().sweep(node.position, worldUp * (level.player().jumpHeight - 1)).impact;
}

} // namespace

bool isSwitch(const SurveyWorld& level, const Part& part, const Activity& activity)
{
    const bool leadsOn = part.hasEffects() || part.givesItem() || level.latches.isPhysical(part);
    const bool isOnlyADoor = (part.zone && !part.dormant && !part.toggles) || level.latches.obliges(part, activity);
    return part.use != Part::Use::Never && leadsOn && !isOnlyADoor;
}

bool isUsableInAir(const SurveyWorld& level, const Part& part, const Activity& activity)
{
    return part.use == Part::Use::WithinReach && !part.useStandsIn && isSwitch(level, part, activity) &&
           (!part.opensOnTouch || level.map.entity(part.id)->definition().form != Form::Imported);
}

std::optional<Vec3> aimAt(const SurveyWorld& level, const State& state, const Vec3& position, const Part& part)
{
    const Player& player = level.player();
    const Bounds box = part.hasBody() ? state.activity.poseOf(part).pose.apply(part.drawn) : part.drawn;
    if (part.use == Part::Use::Never || level.latches.isCheat(part) ||
        (part.use == Part::Use::WithinReach && !player.box().moved(position).grown(player.useReach).meets(box))) {
        return std::nullopt;
    }
    const Vec3 eye = position + worldUp * Body(level.world, player, nullptr, state.crouched).eyeHeight();
    const Vec3 inset = box.size() / 8.0;
    for (const Vec3& target : {glm::clamp(eye, box.min + inset, box.max - inset), box.center()}) {
        const Trace sight = level.world.sweep(
            {eye, target, {}, {.contents = contents::solid | contents::window, .accepts = &level.isFixed}});
        if (!sight.hit || box.grown(1).contains(sight.impact)) {
            return target;
        }
    }
    return std::nullopt;
}

Interactions::Site Interactions::siteOf(const Node& node, Id part) const
{
    const Vec3 cells = node.key.stance == Stance::Standing && node.key.ground == noId ? Vec3{4, 1, 4} : Vec3{8};
    const glm::ivec3 block = glm::floor(node.position / (cells * m_level.cell));
    return {part, static_cast<Id>(node.key.context), block.x, block.y, block.z};
}

std::vector<Interaction> Interactions::takeFor(const Node& node, bool again)
{
    std::vector<const Part*> parts;
    m_level.entityGraph().findNear(Bounds::around(node.position, shootingRange * m_level.cell), parts);
    std::vector<Interaction> interactions;
    for (const Part* part : parts) {
        for (const Interaction::Kind kind : kindsFor(node, *part, again)) {
            const Site site = siteOf(node, part->id);
            const bool isTriedByAll = kind == Interaction::Kind::SetOff || kind == Interaction::Kind::Climb;
            if (kind == Interaction::Kind::SetOff ? !again && m_worked.contains(site)
                                                  : m_taken.contains({site, kind, again})) {
                continue;
            }
            const bool uses = kind == Interaction::Kind::Open || kind == Interaction::Kind::SetOff;
            if (const std::optional<Vec3> aim = uses ? aimAt(m_level, *node.state, node.position, *part) : Vec3{0}) {
                interactions.push_back({kind, part, *aim});
                if (!isTriedByAll && kind != Interaction::Kind::Cross) {
                    m_taken.emplace(site, kind, again);
                }
            } else if (kind == Interaction::Kind::SetOff && isUsableInAir(m_level, *part, node.state->activity)) {
                if (const std::optional<Vec3> peak = peakAbove(m_level, node);
                    peak && aimAt(m_level, *node.state, *peak, *part)) {
                    interactions.push_back({Interaction::Kind::SetOffInAir, part});
                }
            }
        }
    }
    return interactions;
}

std::vector<std::pair<int, Interaction>> Interactions::takeLongShots(const Graph& graph)
{
    std::vector<std::pair<int, Interaction>> shots;
    for (const Part& part : m_level.entityGraph().parts()) {
        if (part.use != Part::Use::FromAfar || m_everWorked.contains(part.id) || !m_level.latches.isRelevant(part)) {
            continue;
        }
        for (; m_lookedAt < graph.size(); ++m_lookedAt) {
            if (const Node& node = graph[m_lookedAt];
                !node.window && !node.key.isHelpless() && m_blocks.insert(siteOf(node, noId)).second) {
                m_lookouts.push_back(m_lookedAt);
            }
        }
        const std::size_t before = shots.size();
        for (std::size_t& next = m_sought[part.id]; next < m_lookouts.size() && shots.size() < before + shotsAtOnce;
             ++next) {
            const Node& node = graph[m_lookouts[next]];
            if (glm::length(part.drawn.center() - node.position) > longestShot) {
                continue;
            }
            if (const std::optional<Vec3> aim = aimAt(m_level, *node.state, node.position, part)) {
                shots.push_back({m_lookouts[next], {Interaction::Kind::SetOff, &part, *aim}});
            } else if (const std::optional<Vec3> peak = peakAbove(m_level, node);
                       peak && aimAt(m_level, *node.state, *peak, part)) {
                shots.push_back({m_lookouts[next], {Interaction::Kind::SetOffInAir, &part}});
            }
        }
    }
    return shots;
}

std::vector<Interaction::Kind> Interactions::kindsFor(const Node& node, const Part& part, bool again) const
{
    using enum Interaction::Kind;
    const Player& player = m_level.player();
    const Bounds box = player.box().moved(node.position);
    const bool stands = node.key.stance == Stance::Standing;
    if (node.key.isHelpless() || (part.kind == Part::Kind::Teleporter && !part.drawn.meets(box))) {
        return {};
    }
    std::vector<Interaction::Kind> kinds;
    const Phase phase = node.state->activity.stateOf(part).phase;
    if (part.isMover() && part.id != node.key.ground && m_level.latches.isPhysical(part)) {
        const Bounds range = part.track.rangeOf(part.drawn);
        const bool isBeside = range.meets(box.grown(m_level.cell));
        if (part.kind == Part::Kind::Runner && phase == Phase::Usual) {
            const Part* const carrier = m_level.entityGraph().partOf(node.key.ground);
            const bool isAcrossAGap =
                (node.dropped != 0 || (carrier != nullptr && carrier->kind == Part::Kind::Runner)) &&
                range.meets(box.grown(4 * m_level.cell));
            if (stands && isBeside && m_level.latches.isPeriodic(part) && node.key.ground == noId &&
                m_level.map.entity(part.id)->role() != Role::Actor) {
                kinds.push_back(Cross);
            }
            if (stands && (isBeside || isAcrossAGap)) {
                kinds.push_back(isBeside ? StepAboard : JumpAboard);
            }
            return kinds;
        }
        const Bounds now = node.state->activity.poseOf(part).pose.apply(part.drawn);
        const double rise = now.max.y - box.min.y;
        const bool isInReach = rise > player.stepHeight ? now.meets(box.grown(m_level.cell))
                                                        : node.dropped != 0 && now.meets(box.grown(4 * m_level.cell));
        if (stands && isInReach && rise <= player.ledgeHeight() && phase != Phase::Removed) {
            kinds.push_back(Climb);
        }
        // The bot opens a door that is merely in its way by walking into it.
        const bool isFloor = std::min(part.drawn.size().x, part.drawn.size().z) > m_level.cell;
        if (isBeside && (phase == Phase::Opening || phase == Phase::Usual) && node.window &&
            std::ranges::count(node.window->parts, &part) > 0) {
            kinds.push_back(Wait);
        } else if (isBeside && (isFloor || again || player.flies()) &&
                   (phase == Phase::Usual || phase == Phase::Halted)) {
            kinds.push_back(Open);
        }
    }
    if (isSwitch(m_level, part, node.state->activity) &&
        (!node.window || part.use == Part::Use::WithinReach || node.window->errand == part.id)) {
        kinds.push_back(SetOff);
    }
    return kinds;
}

} // namespace brushwalk::surveying
