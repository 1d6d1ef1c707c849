#include "editor/survey/Assumptions.h"

#include "editor/analysis/Digraph.h"
#include "editor/survey/Prospects.h"
#include "runtime/map/ImportRules.h"
#include "runtime/map/Text.h"
#include "runtime/parts/PartSource.h"
#include "runtime/parts/Unsimulated.h"
#include "runtime/parts/games/GameChange.h"
#include "runtime/parts/games/StockKeys.h"

namespace brushwalk::surveying {

namespace {

void addForeignRules(const SurveyWorld& level, std::vector<std::string>& sentences)
{
    if (level.map.worldspawn() == nullptr) {
        return;
    }
    if (&level.game == &genericGame()) {
        sentences.emplace_back("The map's game has no profile, so it was played by the generic rules.");
        return;
    }
    if (level.game.hasLevelScripts) {
        sentences.emplace_back("The level was taken to have no script file. One could move or fire anything.");
    }
    std::set<std::string> own;
    for (const Part& part : level.entityGraph().parts()) {
        if (const Entity& entity = *level.map.entity(part.id); entity.definition().form != Form::Imported) {
            own.insert(entity.className);
        }
    }
    if (!own.empty()) {
        sentences.push_back("These classes are Brushwalk's own and were played as they are here; " +
                            std::string(level.game.title) +
                            " may lack them: " + joined(std::vector(own.begin(), own.end()), ", ") + ".");
    }
}

/// A sentence for each class that Brushwalk knows no rule for, and that the player was stopped by or stood on.
void addUnknownSolids(const ReachabilityGraph& reachability, std::vector<std::string>& sentences)
{
    const SurveyWorld& level = *reachability.level;
    std::vector<const Entity*> suspects;
    std::vector<Bounds> boxes;
    const Body body(level.world, level.player());
    for (const auto& [id, entity] : level.map.entities()) {
        const StockClass* const known = level.game.find(*entity);
        const bool lacksRule =
            known != nullptr ? known->stock == Stock::Unsimulated : isUnknownClass(level.game, *entity);
        if (lacksRule &&
            std::ranges::any_of(level.map.membersOf(id), [&](Id member) { return body.isBlockedBy(member); })) {
            suspects.push_back(entity.get());
            boxes.push_back(level.map.boundsOfMembers(id));
        }
    }
    const BoxIndex index(boxes);
    std::map<std::string, std::set<int>> byClass;
    for (const Node& node : reachability.graph.nodes()) {
        const double reach = node.blocked != 0 ? level.cell : 1;
        for (const int suspect : index.within(level.player().box().moved(node.position).grown(Vec3{reach, 1, reach}))) {
            byClass[suspects[suspect]->className].insert(suspect);
        }
    }
    for (const auto& [className, met] : byClass) {
        sentences.push_back(
            "The class " + inQuotes(className) +
            " is not simulated, and was taken to be a solid that never moves: " + counted(met.size(), "is", "are") +
            " in the player's way, as at " + readable(glm::round(boxes[*met.begin()].center()) + 0.0) + ".");
    }
}

/// For each ferry that is ridden: the sets of places that lead to each other without a change of ferries, and that it
/// is in.
std::map<Id, std::set<int>> pocketsOfFerries(const SurveyWorld& level, const Graph& graph)
{
    std::vector<Id> ferries;
    for (const Node& node : graph.nodes()) {
        const Part* const ground = level.entityGraph().partOf(node.key.ground);
        ferries.push_back(ground != nullptr && level.latches.isPeriodic(*ground) ? ground->id : noId);
    }
    std::vector<Digraph::Arc> ways;
    for (const auto& [from, to, rule, dies] : graph.links()) {
        if (!dies && (ferries[from] == noId || ferries[to] == noId || ferries[to] == ferries[from])) {
            ways.emplace_back(graph.placeOf(from), graph.placeOf(to));
        }
    }
    const std::vector<int> components = Digraph(graph.size(), ways).components();
    std::map<Id, std::set<int>> pockets;
    for (int node = 0; node < graph.size(); ++node) {
        if (ferries[node] != noId) {
            pockets[ferries[node]].insert(components[graph.placeOf(node)]);
        }
    }
    return pockets;
}

/// Whether the same things fire both, or are needed by both.
bool startTogether(const EntityGraph& entityGraph, const Part& one, const Part& other)
{
    const auto sourcesOf = [&](const Part& part) {
        std::set<Id> sources;
        for (const EntityGraph::Link& link : entityGraph.links()) {
            if (link.to == part.id) {
                sources.insert(link.from);
            }
        }
        return sources;
    };
    return one.teammates == other.teammates ||
           (sourcesOf(one) == sourcesOf(other) && one.use == Part::Use::Never && !one.opensOnTouch);
}

} // namespace

std::vector<std::string> assumptionsOf(const ReachabilityGraph& reachability)
{
    const SurveyWorld& level = *reachability.level;
    const MeantToKill isMeantToKill(level);
    std::set<Id> worked;
    std::optional<Vec3> slime;
    for (const Node& node : reachability.graph.nodes()) {
        worked.insert(node.worked.begin(), node.worked.end());
        worked.insert(node.stoppedBy.begin(), node.stoppedBy.end());
        slime = !slime && isMeantToKill(node.position) ? node.position : slime;
    }
    std::vector<std::string> sentences;
    if (level.map.game().isAssumed) {
        sentences.push_back("The file does not name its game, and was taken to be for " +
                            std::string(level.game.title) + ".");
    }
    addForeignRules(level, sentences);
    addUnknownSolids(reachability, sentences);
    for (const Id id : worked) {
        const Part& part = *level.entityGraph().partOf(id);
        const std::string subject = level.nameOf(id) + " at " + readable(glm::round(part.drawn.center()) + 0.0);
        if (part.kind == Part::Kind::Monster) {
            sentences.push_back("The use key stood in for defeating " + subject + ".");
        } else if (part.use == Part::Use::FromAfar) {
            sentences.push_back("The use key stood in for a weapon, to shoot " + subject + ".");
        } else if (part.useStandsIn && !level.latches.isCheat(part)) {
            sentences.push_back("The use key stood in for the script that would activate " + subject + ".");
        }
    }
    const auto swims = [](const Node& node) { return node.key.stance == Stance::Swimming; };
    if (level.map.worldspawn() != nullptr && &level.game != &genericGame()) {
        if (std::ranges::any_of(reachability.graph.nodes(), swims)) {
            sentences.emplace_back("The player was taken never to drown.");
        }
        if (level.player().fatalFallSpeed > 0) {
            sentences.emplace_back("The player was taken to begin each fall with full health.");
        }
    }
    if (slime) {
        sentences.push_back("Slime and weak hurt volumes, as at " + readable(glm::round(*slime) + 0.0) +
                            ", were taken to kill a player who stays in them, and to be entered with full health.");
    }
    return sentences;
}

std::vector<std::string> unsimulatedClassesOf(const SurveyWorld& level)
{
    return unsimulatedIn(level.map, level.entityGraph(),
                         [&](const Part& part) { return level.latches.isRelevant(part); });
}

std::vector<std::string> stalledFerriesOf(const ReachabilityGraph& reachability)
{
    const SurveyWorld& level = *reachability.level;
    const Graph& graph = reachability.graph;
    std::set<Id> stalled;
    for (const Node& node : graph.nodes()) {
        std::ranges::copy_if(node.stalled, std::inserter(stalled, stalled.end()),
                             [&](Id id) { return level.latches.isPeriodic(*level.entityGraph().partOf(id)); });
    }
    // The player chooses when these start, too.
    std::set<Id> started;
    for (const Part& part : level.entityGraph().parts()) {
        if (level.latches.isPeriodic(part) &&
            (part.dormant || !part.startsOn || !part.needs.empty() || part.toggles || part.isClosable)) {
            started.insert(part.id);
        }
    }
    started.merge(std::set(stalled));
    std::map<Id, std::set<int>> pockets =
        started.empty() ? std::map<Id, std::set<int>>() : pocketsOfFerries(level, graph);
    std::vector<std::string> sentences;
    std::vector<const Part*> near;
    for (const Id id : started) {
        const Part& ferry = *level.entityGraph().partOf(id);
        level.entityGraph().findNear(ferry.range.grown(4 * level.cell), near);
        // Two of different periods come to every phase by themselves, and two that start together stay in step.
        const auto other = std::ranges::find_if(near, [&](const Part* each) {
            const bool areRidden = stalled.contains(id) ? !pockets[id].empty() && !pockets[each->id].empty()
                                                        : !pockets[id].empty() || !pockets[each->id].empty();
            return each->id != id && level.latches.isPeriodic(*each) && areRidden &&
                   (stalled.contains(id) || !startTogether(level.entityGraph(), ferry, *each)) &&
                   std::abs(each->track.duration() - ferry.track.duration()) < 1 &&
                   std::ranges::none_of(pockets[id], [&](int pocket) { return pockets[each->id].contains(pocket); });
        });
        if (other != near.end()) {
            sentences.push_back(
                stalled.contains(id)
                    ? "The player can hold up " + level.nameOf(id) + " and so put it out of step with " +
                          level.nameOf((*other)->id) +
                          ", which was not tried. Give it room to push the player aside, or let it crush."
                    : "The player can start " + level.nameOf(id) + " in or out of step with " +
                          level.nameOf((*other)->id) +
                          ", and only one moment was tried. Start both together, or give them different periods.");
        }
    }
    return sentences;
}

std::vector<std::string> limitsOf(const SurveyWorld& level)
{
    std::vector<std::string> limits;
    if (level.isOpenSpace()) {
        limits.emplace_back("The level is open space. It was explored as far as its bounds, and leaving those does not "
                            "count as a hole.");
    }
    std::set<std::string> inert;
    for (const auto& [id, entity] : level.map.entities()) {
        const bool isInert =
            level.game.find(*entity) == nullptr && entity->definition().name.starts_with(importRules().triggerStart);
        if (!level.map.isOmitted(*entity) && (isInert || mayBeScript(level.game, *entity))) {
            inert.insert(entity->className);
        }
    }
    if (!inert.empty()) {
        limits.push_back("These classes do nothing in play, so what they would activate is not tested: " +
                         joined(std::vector(inert.begin(), inert.end()), ", ") + ".");
    }
    for (const Part& part : level.entityGraph().parts()) {
        const auto stopsIt = [&](const EntityGraph::Link& link) {
            return link.to == part.id && link.connection &&
                   (part.toggles || link.connection->action == Action::Disable ||
                    link.connection->action == Action::Close);
        };
        if (level.latches.isPeriodic(part) && std::ranges::any_of(level.entityGraph().links(), stopsIt)) {
            limits.push_back(level.nameOf(part.id) + " can be stopped anywhere, and was tried at " +
                             std::to_string(level.latches.stopsOf(part)) + " moments of its round.");
        }
    }
    return limits;
}

} // namespace brushwalk::surveying
