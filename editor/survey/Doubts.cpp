#include "editor/survey/Doubts.h"

#include "editor/survey/Acceptance.h"
#include "editor/survey/Obstacles.h"
#include "editor/survey/Softlocks.h"
#include "editor/survey/Tricks.h"
#include "runtime/map/Text.h"

namespace brushwalk::surveying {
namespace {

/// Whether each switch of the mover needs the item.
bool movesOnlyWith(const SurveyWorld& level, const Part& mover, const Part& item)
{
    const std::vector<const Part*> openers = openersOf(level, mover);
    const auto isIt = [&](const Condition& need) { return !need.absent && need.name == item.item; };
    return !openers.empty() &&
           std::ranges::all_of(openers, [&](const Part* opener) { return std::ranges::any_of(opener->needs, isIt); });
}

/// The flood takes any stepping stone to move. These are its landings that a player without the item cannot make.
std::set<const Edge*> landingsThatNeed(const ReachabilityGraph& reachability, const Part& item)
{
    const SurveyWorld& level = *reachability.level;
    std::set<const Edge*> landings;
    for (const Node& node : reachability.graph.nodes()) {
        for (const Edge& edge : node.edges) {
            const Part* const stone =
                edge.move.kind == Move::Kind::Place ? level.entityGraph().partOf(edge.move.part) : nullptr;
            if (stone != nullptr && movesOnlyWith(level, *stone, item)) {
                landings.insert(&edge);
            }
        }
    }
    return landings;
}

std::optional<Suspicion> skipOf(const ReachabilityGraph& reachability, Flow& flow, const Part& item)
{
    const SurveyWorld& level = *reachability.level;
    const Finish finish(level);
    for (int node = 0; node < reachability.graph.size() && !finish.goals.empty(); ++node) {
        if (flow.regionOf(node) != node) {
            continue;
        }
        if (const Flow::Set set = finish.without(flow.sets(), flow.at(node), level.latches, std::array{&item});
            set != SituationSets::none) {
            return Suspicion{{.kind = FindingKind::Skip,
                              .position = level.map.entity(item.id)->position.value_or(item.drawn.center()),
                              .message = "the level can be finished without " + nameOfOpener(level, item),
                              .subject = item.id},
                             {.node = node, .situation = std::make_shared<const Situation>(flow.sets().least(set))}};
        }
    }
    return std::nullopt;
}

std::vector<Suspicion> requiredSkipsIn(const ReachabilityGraph& reachability)
{
    const SurveyWorld& level = *reachability.level;
    std::vector<Suspicion> skips;
    for (const Part& part : level.entityGraph().parts()) {
        if (!isRequiredItem(level, part) || !skipOf(reachability, *reachability.provable, part)) {
            continue;
        }
        const std::unique_ptr<Flow> flow =
            reachability.flowFrom(level.start, false, landingsThatNeed(reachability, part));
        if (std::optional<Suspicion> skip = skipOf(reachability, *flow, part)) {
            skips.push_back(std::move(*skip));
        }
    }
    return skips;
}

std::vector<Suspicion> suspicionsIn(const ReachabilityGraph& reachability, const Exploration& explored)
{
    std::vector<Suspicion> all = findTraps(reachability, explored.safe);
    const auto add = [&](std::vector<Suspicion> more) { std::ranges::move(more, std::back_inserter(all)); };
    add(findTrespasses(reachability, explored.witnesses));
    add(requiredSkipsIn(reachability));
    if (!reachability.level->isOpenSpace()) {
        add(findHoles(reachability, explored.witnesses));
    }
    if (explored.hasDoom) {
        const std::unique_ptr<Flow> withRoutes = reachability.flowWithRoutes();
        Flow& flow = withRoutes ? *withRoutes : *reachability.provable;
        add(findSoftlocks(reachability, flow, Prospects(*reachability.level, reachability.graph, flow, true), {}));
    }
    return all;
}

bool isByHand(const Move& move)
{
    return move.kind == Move::Kind::Trick || move.kind == Move::Kind::Place;
}

std::string_view steeringNameAt(const Node& node)
{
    return node.key.stance == Stance::Swimming ? "A well-steered swim" : "A well-steered jump or fall";
}

/// The last trick on the way to what the claim shows, with its node; empty if that way has none, or is not found.
std::optional<std::pair<int, Move>> trickBefore(const ReachabilityGraph& reachability, const Claim& claim)
{
    if (!claim.moves.empty() && isByHand(claim.moves.back())) {
        return std::pair(claim.node, claim.moves.back());
    }
    const Destination destination{claim.node,
                                  claim.situation ? *claim.situation : *reachability.graph[claim.node].situation};
    const Itinerary way = Itineraries(reachability, reachability.level->start)
                              .to(destination, *reachability.provable, {})
                              .value_or(Itinerary());
    std::optional<std::pair<int, Move>> last;
    for (const Itinerary::Step& step : way.steps) {
        if (isByHand(step.edge->move)) {
            last = {step.from, step.edge->move};
        }
    }
    return last;
}

} // namespace

std::vector<std::string> doubtsAbout(const std::shared_ptr<const SurveyWorld>& level, Exploration withTricks)
{
    if (!withTricks.complete) {
        return {std::string(trickNameOf(*level, trickGainOf(*level) > 0)) +
                " may lead further, and not all that lies beyond was explored. " +
                (withTricks.gaps.empty() ? "Time or memory ran out." : withTricks.gaps.front())};
    }
    if (withTricks.witnesses.empty() && !withTricks.hasDoom && std::ranges::count(withTricks.safe, false) == 0 &&
        std::ranges::none_of(level->entityGraph().parts(),
                             [&](const Part& part) { return isRequiredItem(*level, part); })) {
        return {};
    }
    const ReachabilityGraph reachability(level, withTricks);
    const auto rounded = [](const Vec3& point) { return readable(glm::round(point) + 0.0); };
    std::vector<std::string> sentences;
    // One of each kind says enough until it is mended.
    std::set<FindingKind> reported;
    for (Suspicion& suspicion : suspicionsIn(reachability, withTricks)) {
        Finding& finding = suspicion.finding;
        finding.spacing = level->airCell;
        markAccepted(level->map, {&finding, 1});
        if (suspicion.takesRace || finding.acceptedBy != noId || reported.contains(finding.kind)) {
            continue;
        }
        const std::optional<std::pair<int, Move>> jump = trickBefore(reachability, suspicion.claim);
        if (jump && AcceptedSpace(level->map, finding.kind).distanceTo(jump->second.target) <= 0) {
            continue;
        }
        reported.insert(finding.kind);
        sentences.push_back(
            std::string(jump && jump->second.kind == Move::Kind::Place ? steeringNameAt(reachability.graph[jump->first])
                                                                       : trickNameOf(*level, jump.has_value())) +
            (jump ? " from " + rounded(reachability.graph[jump->first].position) + " to " + rounded(jump->second.target)
                  : "") +
            " may lead to a fault at " + rounded(finding.position) + ": " + finding.message +
            ". Close that way, pin a route that takes it, or cover the fault or the landing with an accepted entity of "
            "the kind " +
            std::string(nameOf(finding.kind)) + ".");
    }
    return sentences;
}

} // namespace brushwalk::surveying
