#include "editor/survey/Interactions.h"
#include "editor/survey/Aiming.h"
#include "editor/survey/SteppingStones.h"
#include "runtime/sim/Usable.h"

namespace brushwalk::surveying {
namespace {

using Phase = PartState::Phase;

/// In cells: how far away a thing that is made to be shot is looked for.
constexpr double shootingRange = 16;

/// Whether a door that the switch moves shuts between the two positions, or on one of them.
bool hasDoorBetween(const SurveyWorld& level, Id lever, const Vec3& one, const Vec3& other)
{
    const Body body = level.fixedBody();
    std::vector<const Part*> near;
    level.entityGraph().findNear(body.query(one, other - one).region(), near);
    return std::ranges::any_of(near, [&](const Part* door) {
        if (door->kind != Part::Kind::Door || door->id == lever || !level.latches.leadsTo(lever, *door)) {
            return false;
        }
        const Pose shut = level.shutPoseOf(*door);
        return level.sweepAgainst(*door, body.query(shut.undo(one), other - one)).hit;
    });
}

} // namespace

Site siteOf(const SurveyWorld& level, const Node& node, Id part)
{
    const Vec3 cells = node.key.stance == Stance::Standing && node.key.ground == noId ? Vec3{4, 1, 4} : Vec3{8};
    const glm::ivec3 block = glm::floor(node.position / (cells * level.cell));
    return {part, static_cast<Id>(node.key.context), block.x, block.y, block.z};
}

bool Interactions::isWorkedBeside(const Site& site, const Vec3& position) const
{
    const auto worked = m_worked.find(site);
    const Vec3 knee = worldUp * (m_level.player().box().min.y + m_level.player().stepHeight + 1);
    return worked != m_worked.end() && std::ranges::any_of(worked->second, [&](const Vec3& other) {
               return !m_level.fixedRay(position + knee, other + knee).hit &&
                      !hasDoorBetween(m_level, site.front(), position, other);
           });
}

std::vector<Interaction> Interactions::takeFor(const Node& node, bool again)
{
    std::vector<const Part*>& parts = m_near;
    Bounds range = Bounds::around(node.position, shootingRange * m_level.cell);
    range.include(
        m_level.player().box().moved(node.position).grown(m_level.player().useReach + m_level.player().jumpHeight));
    m_level.entityGraph().findNear(range, parts);
    const Part* const errand = node.window ? m_level.entityGraph().partOf(node.window->errand) : nullptr;
    if (errand != nullptr && std::ranges::count(parts, errand) == 0) {
        parts.push_back(errand);
    }
    std::vector<Interaction> interactions;
    for (const Part* part : parts) {
        for (const Interaction::Kind kind : kindsFor(node, *part, again)) {
            const Site site = siteOf(m_level, node, part->id);
            if (kind == Interaction::Kind::SetOff) {
                const bool isDue = again || !isWorkedBeside(site, node.position);
                if (const std::optional<Shot> shot =
                        isDue ? shotFrom(m_level, node, *part, part == errand || part->use == Part::Use::WithinReach)
                              : std::nullopt) {
                    interactions.push_back({kind, part, shot->move});
                }
                continue;
            }
            // One who waits in a runner's way may be crushed, and must not speak for those beside it.
            const bool isInTheWay =
                kind == Interaction::Kind::StepAboard &&
                part->track.rangeOf(part->drawn).meets(m_level.player().box().moved(node.position).grown(-1));
            if (m_taken.contains({site, kind, again, isInTheWay})) {
                continue;
            }
            const bool uses = kind == Interaction::Kind::Open;
            if (const std::optional<Vec3> aim = uses ? aimAt(m_level, *node.state, node.position, *part) : Vec3{0}) {
                interactions.push_back(
                    {kind,
                     part,
                     {.kind = Move::Kind::Use, .target = *aim, .until = Move::Until::Opened, .part = part->id}});
                if (kind != Interaction::Kind::Climb && kind != Interaction::Kind::Cross) {
                    m_taken.emplace(site, kind, again, isInTheWay);
                }
            }
        }
    }
    return interactions;
}

bool Interactions::beginsChain(const Part& part)
{
    const auto [known, isNew] = m_beginsChain.try_emplace(part.id);
    return known->second = isNew ? isStone(m_level, part) && !chainsFrom(m_level, part).empty() : known->second;
}

std::vector<Interaction::Kind> Interactions::kindsFor(const Node& node, const Part& part, bool again)
{
    using enum Interaction::Kind;
    const Player& player = m_level.player();
    const Bounds box = player.box().moved(node.position);
    const bool stands = node.key.stance == Stance::Standing;
    if (node.key.isHelpless() || (part.kind == Part::Kind::Teleporter && !part.drawn.meets(box))) {
        return {};
    }
    std::vector<Interaction::Kind> kinds;
    const bool isNear = part.zone || part.range.meets(box.grown(m_furthestJump));
    if (isNear && part.isMover() && part.id != node.key.ground && m_level.latches.isPhysical(part)) {
        const Phase phase = node.state->activity.stateOf(part).phase;
        const Bounds range = part.track.rangeOf(part.drawn);
        const bool isBeside = range.meets(box.grown(m_level.cell));
        if (stands && node.key.ground == noId && (node.dropped != 0 || isBeside) && !player.flies() &&
            range.meets(box.grown(m_furthestJump)) && range.max.y >= box.min.y - m_level.cell &&
            range.min.y + part.drawn.size().y <= box.min.y + player.ledgeHeight() && beginsChain(part)) {
            kinds.push_back(Traverse);
        }
        if (part.kind == Part::Kind::Runner && phase == Phase::Usual) {
            const Part* const carrier = m_level.entityGraph().partOf(node.key.ground);
            const bool isAcrossAGap =
                (node.dropped != 0 || (carrier != nullptr && carrier->kind == Part::Kind::Runner)) &&
                range.meets(box.grown(carrier == nullptr ? m_furthestJump : 4 * m_level.cell));
            if ((stands || player.flies()) && range.meets(box.grown(Vec3{2.25, 1, 2.25} * m_level.cell)) &&
                m_level.latches.isPeriodic(part) && node.key.ground == noId &&
                m_level.map.entity(part.id)->role() != Role::Actor) {
                kinds.push_back(Cross);
            }
            if (stands && !node.window && node.key.ground == noId && m_level.latches.canPin(part) &&
                m_level.latches.mayRestIn(part, box.grown(-1))) {
                kinds.push_back(Obstruct);
            }
            if (stands && (isBeside || isAcrossAGap)) {
                kinds.push_back(isBeside ? StepAboard : JumpAboard);
            }
            return kinds;
        }
        const Bounds now = node.state->activity.poseOf(part).pose.apply(part.drawn);
        const double rise = now.max.y - box.min.y;
        // One that opens as the player comes near has to be jumped at from outside its zone.
        const bool shies = part.zone && !part.needsRider && phase == Phase::Usual && range.max.y > now.max.y;
        const bool isInReach = shies || rise > player.stepHeight
                                   ? now.meets(box.grown(shies ? m_level.jumpRange(rise) : m_level.cell))
                                   : node.dropped != 0 && now.meets(box.grown(m_furthestJump));
        if (stands && isInReach && rise <= player.ledgeHeight() && phase != Phase::Removed) {
            kinds.push_back(Climb);
        }
        // The bot opens a door that is merely in its way by walking into it.
        if (isBeside && (phase == Phase::Opening || phase == Phase::Usual) && node.window &&
            std::ranges::count(node.window->parts, &part) > 0) {
            kinds.push_back(Wait);
        } else if (isBeside && (m_level.isFloor(part) || again || player.flies()) &&
                   (phase == Phase::Usual || phase == Phase::Halted)) {
            kinds.push_back(Open);
        }
    }
    const bool mayReach = part.use == Part::Use::WithinReach
                              ? part.range.meets(box.grown(player.useReach + player.jumpHeight))
                              : !node.window || node.window->errand == part.id;
    if (mayReach && isSwitch(m_level, part, node.state->activity)) {
        kinds.push_back(SetOff);
    }
    return kinds;
}

} // namespace brushwalk::surveying
