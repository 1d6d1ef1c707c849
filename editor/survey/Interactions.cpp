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
    if (part.use == Part::Use::Never ||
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

std::vector<Interaction> Interactions::takeFor(const Node& node, const std::set<Id>& worked, bool again)
{
    std::vector<const Part*> parts;
    m_level.entityGraph().findNear(Bounds::around(node.position, shootingRange * m_level.cell), parts);
    const Vec3 cells = node.key.stance == Stance::Standing && node.key.ground == noId ? Vec3{4, 1, 4} : Vec3{8};
    const glm::ivec3 block = glm::floor(node.position / (cells * m_level.cell));
    std::vector<Interaction> interactions;
    for (const Part* part : parts) {
        const std::optional<Interaction::Kind> kind = kindFor(node, *part, worked.contains(part->id), again);
        const bool uses = kind == Interaction::Kind::Open || kind == Interaction::Kind::SetOff;
        const std::optional<Vec3> aim = uses ? aimAt(m_level, node, *part) : Vec3{0};
        if (!kind || !aim) {
            continue;
        }
        const Id phase = static_cast<Id>(node.state->activity.stateOf(*part).phase);
        const std::array<Id, 8> what{part->id, static_cast<Id>(*kind), phase, again, node.key.errand, block.x, block.y,
                                     block.z};
        if (kind == Interaction::Kind::SetOff || m_taken.insert(what).second) {
            interactions.push_back({*kind, part, *aim});
        }
    }
    return interactions;
}

std::optional<Interaction::Kind> Interactions::kindFor(const Node& node, const Part& part, bool isWorked,
                                                       bool again) const
{
    using enum Interaction::Kind;
    const Bounds box = m_level.player().box().moved(node.position);
    if (part.kind == Part::Kind::Teleporter) {
        return part.use != Part::Use::Never && part.drawn.meets(box) ? std::optional(SetOff) : std::nullopt;
    }
    if (part.isMover() && part.id != node.key.ground && node.key.awaited == noId) {
        const Phase phase = node.state->activity.stateOf(part).phase;
        const Bounds range = part.track.rangeOf(part.drawn);
        const bool isBeside = range.meets(box.grown(m_level.cell));
        if (part.kind == Part::Kind::Runner && phase == Phase::Usual) {
            if (node.key.stance != Stance::Standing || m_level.map.entity(part.id)->role() == Role::Actor) {
                return std::nullopt;
            }
            if (isBeside) {
                return StepAboard;
            }
            return node.dropped != 0 && range.meets(box.grown(4 * m_level.cell)) ? std::optional(JumpAboard)
                                                                                 : std::nullopt;
        }
        // The bot opens a door that is merely in its way by walking into it.
        const bool isFloor = std::min(part.drawn.size().x, part.drawn.size().z) > m_level.cell;
        if (isBeside && (isFloor || again || m_level.player().flies())) {
            return phase == Phase::Usual || phase == Phase::Halted ? Open : Wait;
        }
    }
    return part.use != Part::Use::Never && !isWorked && !part.zone ? std::optional(SetOff) : std::nullopt;
}

} // namespace brushwalk::surveying
