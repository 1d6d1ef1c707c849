#include "editor/survey/Verdicts.h"

#include "editor/analysis/Checks.h"
#include "editor/analysis/LogicChecks.h"
#include "editor/analysis/Wiring.h"
#include "editor/survey/Assumptions.h"
#include "editor/survey/Obstacles.h"
#include "editor/survey/Softlocks.h"
#include "runtime/base/JsonReader.h"
#include "runtime/map/Instances.h"
#include "runtime/map/Properties.h"
#include "runtime/map/Text.h"

namespace brushwalk::surveying {
namespace {

class Judge {
public:
    Judge(const ReachabilityGraph& reachability, const Exploration& explored, ProofBook& book, ThreadPool& pool,
          Survey& survey)
        : m_reachability(reachability), m_level(*reachability.level), m_explored(explored), m_book(book), m_pool(pool),
          m_survey(survey), m_finish(m_level)
    {
    }

    std::vector<DeadEnd> run() &&
    {
        m_survey.findings = m_explored.badSpawns;
        if (m_level.start == noId) {
            m_survey.findings.push_back({.kind = FindingKind::BadSpawn, .message = "the map has no spawn"});
        }
        if (!m_reachability.provable) {
            leaveUnproved("Play cannot begin at the start, so no goal was judged.");
        }
        std::ranges::for_each(m_explored.gaps, [this](const std::string& gap) { leaveUnproved(gap); });
        noteWhatIsLeftOut(m_level);
        std::ranges::for_each(stalledFerriesOf(m_reachability), [this](const std::string& gap) { leaveUnproved(gap); });
        const std::span<const Witness> witnesses = m_explored.witnesses;
        suspect(m_level.isOpenSpace() ? std::vector<Suspicion>() : findHoles(m_reachability, witnesses));
        suspect(findSnags(m_reachability, witnesses));
        suspect(findTrespasses(m_reachability, witnesses));
        if (m_explored.complete) {
            suspect(findTraps(m_reachability, m_explored.safe));
        }
        if (m_reachability.provable) {
            judgeProgress();
        }
        proveFaults();
        if (!m_survey.complete) {
            m_survey.finishable.reset();
        }
        std::ranges::stable_sort(m_survey.findings, {}, [](const Finding& each) {
            return std::pair(-static_cast<int>(each.severity), each.kind);
        });
        markAccepted(m_level.map, m_survey.findings);
        return std::move(m_deadEnds);
    }

private:
    void leaveUnproved(std::string why)
    {
        m_survey.complete = false;
        m_survey.limits.insert(m_survey.limits.begin() + m_reasons++, std::move(why));
    }

    /// Later batches learn from the earlier ones. Their sizes must not depend on the number of threads.
    std::vector<std::optional<Proof>> proveAll(std::size_t count,
                                               const std::function<const Claim&(std::size_t)>& claimAt)
    {
        std::vector<std::optional<Proof>> proofs(count);
        for (std::size_t first = 0, size = 1; first < count; first += size, size *= 4) {
            std::vector failed(std::min(size, count - first), m_failed);
            m_pool.run(failed.size(), [&](std::size_t index, int) {
                proofs[first + index] = prove(m_reachability, claimAt(first + index), m_book, failed[index]);
            });
            std::ranges::for_each(failed, [&](std::set<const Edge*>& more) { m_failed.merge(more); });
        }
        for (std::size_t index = 0; index < count; ++index) {
            m_book.add(m_reachability, claimAt(index), proofs[index]);
        }
        return proofs;
    }

    void suspect(std::vector<Suspicion> more) { std::ranges::move(more, std::back_inserter(m_suspicions)); }

    void noteWhatIsLeftOut(const SurveyWorld& level)
    {
        // A misspelt goal or forbidden volume would otherwise go untested without notice.
        for (const MapProblem& slip : misspeltClasses(level.map)) {
            leaveUnproved("Not surveyed: " + slip.message);
        }
        for (const PlacingFault& fault : placingFaults(level.map)) {
            leaveUnproved("Not surveyed: " + fault.message);
        }
        for (const LogicFault& fault : invalidValues(level.map)) {
            leaveUnproved("Not surveyed: " + level.nameOf(fault.entity) + " " + fault.what);
        }
        const auto readPlayer = [&] { PlayerSettings::read(JsonDocument(level.map.playerSettings().toJson()).root()); };
        if (const Result<void> sound = readingFile({}, readPlayer); !sound) {
            leaveUnproved("Not surveyed: the player's " + sound.error().what);
        }
        if (const std::vector<std::string> classes = unsimulatedClassesOf(level); !classes.empty()) {
            leaveUnproved("Not simulated, so they could hide a fault: " + joined(classes, ", ") +
                          ". Choose what each plays as, or leave it out of play.");
        }
        constexpr std::array<std::string_view, 1> entityList{"entities"};
        for (const KeyValues::Entry& entry : level.map.unknownKeys.entries()) {
            if (!nearestName(entry.key, entityList).empty()) {
                leaveUnproved("Not surveyed: " + unknownNameMessage("key", entry.key, entityList));
            }
        }
        for (const auto& [id, entity] : level.map.entities()) {
            if (const std::optional<std::string> fault =
                    level.map.isOmitted(*entity) ? std::nullopt : placeFault(level.map, *entity)) {
                leaveUnproved("Not surveyed: " + level.nameOf(id) + " " + *fault + ".");
            }
        }
    }

    /// That a walk from the start gets into one of the situations that `filter` leaves, and so touches the goals in it.
    std::optional<Claim> claimWhere(const std::function<Flow::Set(Flow::Set)>& filter,
                                    std::span<const Part* const> goals) const
    {
        Flow& flow = *m_reachability.provable;
        // A walk that stops a runner must hit the very moment, so one that leaves them all alone is surer.
        const auto leavingRunners = [&](Flow::Set set) {
            for (const Part& part : m_level.entityGraph().parts()) {
                if (const int latch = m_level.latches.latchOf(part);
                    latch != Latches::noLatch && m_level.latches.isPeriodic(part)) {
                    set = flow.sets().having(set, latch, [](LatchValue value) { return value == 0; });
                }
            }
            return set;
        };
        auto first = flow.firstWhere([&](Flow::Set set) { return leavingRunners(filter(set)); });
        first = first ? first : flow.firstWhere(filter);
        if (!first) {
            return std::nullopt;
        }
        Claim claim{.kind = Claim::Kind::ReachesGoals, .node = first->first, .spawn = m_level.start};
        for (const Part* goal : goals) {
            if (Latches::isTouchedGoal(first->second[m_level.latches.latchOf(*goal)])) {
                claim.goals.push_back(goal->id);
            }
        }
        claim.situation = std::make_shared<const Situation>(std::move(first->second));
        return claim;
    }

    void judgeProgress()
    {
        m_withRoutes = m_reachability.flowWithRoutes();
        Flow& flow = m_withRoutes ? *m_withRoutes : *m_reachability.provable;
        const std::vector<Vec3> wayToFinish = judgeGoals(flow);
        if (!m_explored.complete) {
            return;
        }
        if (m_explored.hasDoom || m_withRoutes) {
            const Prospects prospects(m_level, m_reachability.graph, flow, true);
            if (prospects.isFinishable() && m_survey.finishable != true && m_survey.complete) {
                leaveUnproved(
                    "The level can be finished only by joining pinned routes, and no single walk shows that.");
            }
            suspect(findSoftlocks(m_reachability, flow, prospects, wayToFinish));
        }
        findSkips();
        if (flow.isExhausted() || m_reachability.provable->isExhausted()) {
            leaveUnproved("The level's switches and items can be combined in more ways than a survey keeps.");
        }
    }

    /// Returns the path of the walk that finishes the level.
    std::vector<Vec3> judgeGoals(Flow& flow)
    {
        SituationSets& sets = m_reachability.provable->sets();
        std::vector<std::pair<const Part*, Claim>> claims;
        for (const Part& goal : m_level.entityGraph().parts()) {
            if (goal.kind != Part::Kind::Goal || placeFault(m_level.map, *m_level.map.entity(goal.id))) {
                continue;
            }
            const auto touched = [&](Flow::Set set) {
                return sets.having(set, m_level.latches.latchOf(goal), Latches::isTouchedGoal);
            };
            // In a game, play ends at the first exit.
            const auto touchedFirst = [&](Flow::Set set) {
                for (const Part* other : m_finish.needsAll ? std::span<const Part* const>() : m_finish.goals) {
                    set = other == &goal
                              ? set
                              : sets.having(set, m_level.latches.latchOf(*other), std::not_fn(Latches::isTouchedGoal));
                }
                return touched(set);
            };
            std::optional<Claim> claim = claimWhere(touchedFirst, std::array{&goal});
            claim = claim ? claim : claimWhere(touched, std::array{&goal});
            if (claim) {
                claims.emplace_back(&goal, std::move(*claim));
            } else if (m_explored.complete) {
                blameUnreachable(flow, goal);
            }
        }
        const std::size_t reached = claims.size();
        const std::optional<Claim> finishing =
            claimWhere([&](Flow::Set set) { return m_finish.within(sets, set); }, m_finish.goals);
        auto last = std::ranges::find_if(
                        claims, [&](const auto& each) { return finishing && each.second.goals == finishing->goals; }) -
                    claims.begin();
        if (finishing && last == std::ssize(claims)) {
            claims.emplace_back(nullptr, *finishing);
        }
        std::vector<std::optional<Proof>> proofs =
            proveAll(claims.size(), [&](std::size_t index) -> const Claim& { return claims[index].second; });
        for (std::size_t index = 0; index < claims.size(); ++index) {
            const Part* const goal = claims[index].first;
            if (!proofs[index] && goal != nullptr) {
                proofs[index] = retraceTo(*goal);
            }
            if (!proofs[index]) {
                leaveUnproved("The way that was found " +
                              (goal != nullptr ? "to " + m_level.nameOf(goal->id) : "through all the goals") +
                              " did not replay. Walk it yourself, and pin that as a route.");
            } else if (goal != nullptr) {
                m_survey.goals.push_back(
                    {goal->id, m_level.nameOf(goal->id), goal->drawn.center(), proofs[index]->walk});
            }
        }
        if (finishing && proofs[last]) {
            m_survey.finishable = true;
            m_survey.finishingWalk = proofs[last]->walk;
            return proofs[last]->path;
        }
        if (!m_finish.goals.empty() && !finishing) {
            m_survey.finishable = false;
            if (m_finish.needsAll && reached == m_finish.goals.size() && m_explored.complete) {
                m_suspicions.push_back(
                    {{.kind = FindingKind::Softlock,
                      .message =
                          "each goal can be reached, but no single run touches them all; make one of them an exit",
                      .subject = claims.front().first->id},
                     claims.front().second});
            }
        }
        return {};
    }

    /// The way by which exploring first touched the goal.
    std::optional<Proof> retraceTo(const Part& goal) const
    {
        for (const Witness& witness : m_explored.witnesses) {
            if (witness.kind == Witness::Kind::Landmark && m_level.landmarks[witness.subject].entity == goal.id &&
                witness.spawn == m_level.start) {
                return proveAsFound(m_reachability, {.kind = Claim::Kind::ReachesGoals,
                                                     .node = witness.node,
                                                     .moves = witness.moves,
                                                     .spawn = m_level.start,
                                                     .goals = {goal.id}});
            }
        }
        return std::nullopt;
    }

    void blameUnreachable(Flow& flow, const Part& goal)
    {
        const auto touch = std::ranges::find_if(m_explored.witnesses, [&](const Witness& witness) {
            return witness.kind == Witness::Kind::Landmark && m_level.landmarks[witness.subject].entity == goal.id &&
                   witness.spawn != m_level.start;
        });
        const std::string other =
            touch != m_explored.witnesses.end() ? ", though there is one from " + m_level.nameOf(touch->spawn) : "";
        m_survey.findings.push_back({.kind = FindingKind::Unreachable,
                                     .position = goal.drawn.center(),
                                     .message = "no way was found from the start to " + m_level.nameOf(goal.id) +
                                                other + "; " + whyUnreachable(m_reachability, flow, goal),
                                     .subject = goal.id,
                                     .spawn = m_level.start});
    }

    void findSkips()
    {
        const EntityGraph& entityGraph = m_level.entityGraph();
        std::map<std::string_view, std::vector<const Part*>> byName;
        for (const Part& part : entityGraph.parts()) {
            if (part.kind == Part::Kind::Item && m_level.latches.latchOf(part) != Latches::noLatch) {
                byName[part.item.text()].push_back(&part);
            }
        }
        for (const auto& [name, items] : byName) {
            const auto needsIt = [&, item = items.front()->item](const Part& part) {
                return std::ranges::any_of(part.needs,
                                           [&](const Condition& need) { return need.name == item && !need.absent; });
            };
            const auto lock = std::ranges::find_if(entityGraph.parts(), needsIt);
            const std::string needed =
                lock != entityGraph.parts().end() ? ", which " + m_level.nameOf(lock->id) + " needs" : "";
            bool isRequired = false;
            for (const Part* item : items) {
                if (isRequiredItem(m_level, *item)) {
                    isRequired =
                        suspectSkip({&item, 1}, Severity::Error, needed.empty() ? ", which is required" : needed) ||
                        isRequired;
                }
            }
            if (!isRequired && !needed.empty()) {
                suspectSkip(items, Severity::Note, needed);
            }
        }
    }

    bool suspectSkip(std::span<const Part* const> items, Severity severity, const std::string& why)
    {
        SituationSets& sets = m_reachability.provable->sets();
        const auto finishesWithout = [&](Flow::Set set) { return m_finish.without(sets, set, m_level.latches, items); };
        std::optional<Claim> claim = claimWhere(finishesWithout, m_finish.goals);
        if (claim) {
            const Part& item = *items.front();
            claim->accepts = [&latches = m_level.latches,
                              skipped = std::vector(items.begin(), items.end())](const Situation& end) {
                return std::ranges::none_of(
                    skipped, [&](const Part* each) { return Latches::isTakenItem(end[latches.latchOf(*each)]); });
            };
            m_suspicions.push_back(
                {{.kind = FindingKind::Skip,
                  .position = m_level.map.entity(item.id)->position.value_or(item.drawn.center()),
                  .message = "the level can be finished without " + nameOfOpener(m_level, item) + why,
                  .subject = item.id,
                  .severity = severity},
                 *claim});
        }
        return claim.has_value();
    }

    void proveFaults()
    {
        const auto wasProved = [&](const Suspicion& each) {
            const ProofBook::Entry* const known = m_book.find(m_reachability, each.claim);
            return known != nullptr && known->proof;
        };
        for (Suspicion& suspicion : m_suspicions) {
            std::vector<Suspicion>& others = suspicion.fallbacks;
            if (const auto known = std::ranges::find_if(others, wasProved);
                known != others.end() && !wasProved(suspicion)) {
                std::swap(suspicion.finding, known->finding);
                std::swap(suspicion.claim, known->claim);
            }
        }
        std::vector<std::optional<Proof>> proofs =
            proveAll(m_suspicions.size(), [&](std::size_t index) -> const Claim& { return m_suspicions[index].claim; });
        for (std::size_t index = 0; index < proofs.size(); ++index) {
            std::vector<Suspicion> fallbacks = std::move(m_suspicions[index].fallbacks);
            for (; !proofs[index] && !fallbacks.empty(); fallbacks.pop_back()) {
                m_suspicions[index] = std::move(fallbacks.back());
                proofs[index] =
                    proveAll(1, [&](std::size_t) -> const Claim& { return m_suspicions[index].claim; }).front();
            }
            auto& [finding, claim, entrance, takesRace, unused] = m_suspicions[index];
            if (!proofs[index]) {
                leaveUnproved("A finding of the kind " + std::string(nameOf(finding.kind)) + " at " +
                              readable(finding.position) + " is left out, since its walk did not replay.");
                continue;
            }
            if (takesRace) {
                m_survey.hasRace = true;
                m_survey.limits.push_back("Not counted as a softlock, since it takes a race through a closing door "
                                          "with less than half a second to spare: at " +
                                          readable(glm::round(proofs[index]->end) + 0.0) + ", " + finding.message +
                                          ".");
                continue;
            }
            finding.walk = std::move(proofs[index]->walk);
            finding.spacing = m_level.airCell;
            finding.spawn = claim.spawn != noId ? claim.spawn : m_reachability.graph[claim.node].spawn;
            finding.severity = finding.kind == FindingKind::Snag ? Severity::Warning : finding.severity;
            finding.message += finding.spawn == m_level.start ? "" : ", coming from " + m_level.nameOf(finding.spawn);
            if (claim.kind == Claim::Kind::Strands || finding.kind == FindingKind::Softlock) {
                finding.position = proofs[index]->end;
            }
            if (claim.kind == Claim::Kind::Strands && finding.spawn == m_level.start) {
                m_deadEnds.emplace_back(entrance != noNode ? entrance : claim.node, claim.node);
            }
            m_survey.findings.push_back(std::move(finding));
        }
    }

    const ReachabilityGraph& m_reachability;
    const SurveyWorld& m_level;
    const Exploration& m_explored;
    ProofBook& m_book;
    ThreadPool& m_pool;
    Survey& m_survey;
    Finish m_finish;
    /// Null without a route that leads somewhere new. Claims refer to its sets.
    std::unique_ptr<Flow> m_withRoutes;
    /// The edges that have failed a walk.
    std::set<const Edge*> m_failed;
    /// How many of the limits, which come first, say why the survey is not complete.
    std::ptrdiff_t m_reasons = std::ssize(m_survey.limits);
    std::vector<Suspicion> m_suspicions;
    std::vector<DeadEnd> m_deadEnds;
};

} // namespace

std::vector<DeadEnd> judge(const ReachabilityGraph& reachability, const Exploration& explored, ProofBook& book,
                           ThreadPool& pool, Survey& survey)
{
    return Judge(reachability, explored, book, pool, survey).run();
}

} // namespace brushwalk::surveying
