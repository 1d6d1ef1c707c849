#include "editor/survey/Chores.h"

namespace brushwalk::surveying {
namespace {

using Phase = PartState::Phase;

/// In cells: how far away a thing that is made to be shot is looked for.
constexpr double shootingRange = 16;

} // namespace

std::vector<Chore> Chores::takeFor(const Node& node, const std::set<Id>& worked, bool again)
{
    std::vector<const Part*> parts;
    m_site.machinery().findNear(Bounds::around(node.position, shootingRange * m_site.cell), parts);
    const Vec3 cells = node.key.stance == Stance::Standing && node.key.ground == noId ? Vec3{4, 1, 4} : Vec3{8};
    const glm::ivec3 block = glm::floor(node.position / (cells * m_site.cell));
    std::vector<Chore> chores;
    for (const Part* part : parts) {
        const std::optional<Chore::Kind> kind = kindFor(node, *part, worked.contains(part->id), again);
        if (!kind) {
            continue;
        }
        const Id phase = static_cast<Id>(node.state->activity.stateOf(*part).phase);
        const std::array<Id, 8> what{part->id, static_cast<Id>(*kind), phase, again, node.key.errand, block.x, block.y,
                                     block.z};
        if (kind == Chore::Kind::SetOff || m_taken.insert(what).second) {
            chores.push_back({*kind, part});
        }
    }
    return chores;
}

std::optional<Chore::Kind> Chores::kindFor(const Node& node, const Part& part, bool isWorked, bool again) const
{
    using enum Chore::Kind;
    const Bounds box = m_site.player().box().moved(node.position);
    if (part.kind == Part::Kind::Teleporter) {
        return part.use != Part::Use::Never && part.drawn.meets(box) ? std::optional(SetOff) : std::nullopt;
    }
    if (part.isMover() && part.id != node.key.ground && node.key.awaited == noId) {
        const Phase phase = node.state->activity.stateOf(part).phase;
        const Bounds range = part.track.rangeOf(part.drawn);
        const bool isBeside = range.meets(box.grown(m_site.cell));
        if (part.kind == Part::Kind::Runner && phase == Phase::Usual) {
            if (m_site.player().flies() || m_site.map.entity(part.id)->role() == Role::Actor) {
                return std::nullopt;
            }
            if (isBeside) {
                return StepAboard;
            }
            return node.dropped != 0 && range.meets(box.grown(4 * m_site.cell)) ? std::optional(JumpAboard)
                                                                                : std::nullopt;
        }
        if (isBeside && (isFloor(m_site, part) || again || m_site.player().flies())) {
            return phase == Phase::Usual || phase == Phase::Halted ? Open : Wait;
        }
    }
    return part.use != Part::Use::Never && !isWorked && !part.zone ? std::optional(SetOff) : std::nullopt;
}

} // namespace brushwalk::surveying
