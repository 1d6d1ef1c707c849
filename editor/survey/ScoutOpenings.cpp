#include "editor/survey/Scout.h"

// How the Scout gets into the gaps that its steps could miss.
namespace brushwalk::surveying {

Expansion Scout::squeeze() &&
{
    enterOpenings(Which::OnDemand);
    return finish();
}

void Scout::enterOpenings(Which which)
{
    m_expansion.mouthsSought = mouthsNear(m_level, m_node);
    for (const int index : m_briefing.features.openingIndex.within(m_expansion.mouthsSought)) {
        const Opening& opening = m_briefing.features.openings[index];
        Key key = opening.key(m_level);
        key.context = m_node.key.context;
        if (which == Which::Usual && opening.length > 0 && key == m_node.key) {
            goThrough(opening);
        }
        // From one mouth to the next, a race would be run through every gap around its switch.
        const bool isIdle = m_node.key.opening >= 0 && m_node.window && m_node.window->parts.empty();
        if (which != Which::All && (isIdle || opening.isOnDemandFrom(m_node) != (which == Which::OnDemand))) {
            continue;
        }
        if (opening.isDrop(m_level)) {
            dropThrough(opening);
        } else if (const int known = which == Which::All && key != m_node.key ? noNode : m_briefing.graph.find(key);
                   known == noNode) {
            lineUpWith(opening);
        } else if (which != Which::All) {
            m_expansion.spared.push_back(known);
        }
    }
}

void Scout::dropThrough(const Opening& opening)
{
    // A swimmer lines up with one beside a barrier.
    if (opening.mouth.y - m_position.y <= m_level.cell &&
        (opening.side == Opening::Side::Solid || m_node.key.stance != Stance::Swimming)) {
        const Vec3 target = opening.middle - worldUp * (m_node.key.stance == Stance::Standing ? 0 : 2 * m_level.cell);
        attempt({.kind = Move::Kind::Go, .target = target, .crouch = !m_level.fixedBody().fitsAt(opening.mouth)});
    }
}

void Scout::lineUpWith(const Opening& opening)
{
    if (!opening.isInSightOf(m_level, m_node)) {
        return;
    }
    const Player& player = m_level.player();
    const bool stands = m_node.key.stance == Stance::Standing;
    const bool ducks = m_node.key.stance == Stance::Swimming && !m_level.fixedBody().fitsAt(opening.mouth);
    attempt({.kind = Move::Kind::Go, .target = opening.mouth, .crouch = ducks}, opening.inwards, [&](Key& reached) {
        const Vec3 miss = opening.mouth - m_bot.state().position;
        const Vec3 aside = miss - opening.inwards * glm::dot(miss, opening.inwards);
        const bool isInLine = glm::length(player.flies() ? aside : horizontal(aside)) < (stands ? 0.25 : 4);
        if (isInLine && glm::length(horizontal(miss)) < m_level.cell / 2 && miss.y > -m_level.cell &&
            miss.y <= player.jumpHeight + 2 && reached.ground == noId) {
            reached = opening.key(m_level);
        }
    });
}

void Scout::goThrough(const Opening& opening)
{
    Move move{Move::Kind::Go,
              m_node.key.stance == Stance::Swimming ? opening.end() : m_position + opening.inwards * opening.length};
    const auto getsThrough = [&] {
        return attempt(move, opening.inwards).end == Outcome::End::Arrived && m_bot.trail().worked.empty();
    };
    if (getsThrough() || m_level.player().flies()) {
        return;
    }
    move.crouch = true;
    if (!getsThrough() && m_node.key.stance == Stance::Standing && opening.length < m_level.jumpRange(0)) {
        // The top of the jump is in the middle of the gap.
        const double range = m_level.jumpRange(0);
        attempt({.kind = Move::Kind::Jump,
                 .target = m_position + opening.inwards * ((opening.length + range) / 2),
                 .runUp = 8,
                 .takeOff = static_cast<float>(range)},
                opening.inwards);
    }
}

} // namespace brushwalk::surveying
