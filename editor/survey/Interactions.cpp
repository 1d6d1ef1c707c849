#include "editor/survey/Interactions.h"

namespace brushwalk::surveying {
namespace {

using Phase = PartState::Phase;

/// In cells: how far away a thing that is made to be shot is looked for.
constexpr double shootingRange = 16;

/// A point of the part that is in reach and in sight.
std::optional<Vec3> aimAt(const SurveyWorld& level, const Node& node, const Part& part)
{
    const Player& player = level.player();
    const Bounds box = part.hasBody() ? node.state->activity.poseOf(part).pose.apply(part.drawn) : part.drawn;
    if (part.use == Part::Use::Never || level.latches.isCheat(part) ||
        (part.use == Part::Use::WithinReach && !player.box().moved(node.position).grown(player.useReach).meets(box))) {
        return std::nullopt;
    }
    const Vec3 eye = node.position + worldUp * Body(level.world, player, nullptr, node.state->crouched).eyeHeight();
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

} // namespace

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
            if (const std::optional<Vec3> aim = uses ? aimAt(m_level, node, *part) : Vec3{0}) {
                interactions.push_back({kind, part, *aim});
                if (!isTriedByAll && kind != Interaction::Kind::Cross) {
                    m_taken.emplace(site, kind, again);
                }
            }
        }
    }
    return interactions;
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
    const bool leadsOn = part.hasEffects() || part.givesItem() || m_level.latches.isPhysical(part);
    const bool isOnlyADoor =
        (part.zone && !part.dormant && !part.toggles) || m_level.latches.obliges(part, node.state->activity);
    if (part.use != Part::Use::Never && leadsOn && !isOnlyADoor &&
        (!node.window || part.use == Part::Use::WithinReach || node.window->errand == part.id)) {
        kinds.push_back(SetOff);
    }
    return kinds;
}

} // namespace brushwalk::surveying
