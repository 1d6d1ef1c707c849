#include "editor/survey/SituationSets.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

#include <set>

namespace brushwalk::test::situationSetsSuite {
namespace {

using namespace surveying;
using Set = SituationSets::Set;
using Listed = std::set<Situation>;

constexpr int latchCount = 5;
constexpr LatchValue valueCount = 3;

/// Mostly 0, which the diagrams leave out.
LatchValue randomValue(Random& random)
{
    return static_cast<LatchValue>(random.below(2) * random.below(valueCount));
}

Rule randomRule(Random& random)
{
    Rule rule;
    for (int latch = 0; latch < latchCount; ++latch) {
        Clause clause{latch, randomValue(random), randomValue(random)};
        clause.leeway = static_cast<LatchValue>(random.below(valueCount - std::max(clause.before, clause.after)));
        if (random.below(3) == 0) {
            rule.push_back(clause);
        }
    }
    return rule;
}

Listed allWhere(const std::function<bool(const Situation&)>& isWanted)
{
    Listed listed;
    Situation situation(latchCount);
    for (std::size_t latch = 0; latch < latchCount;) {
        if (isWanted(situation)) {
            listed.insert(situation);
        }
        for (latch = 0; latch < latchCount && ++situation[latch] == valueCount; ++latch) {
            situation[latch] = 0;
        }
    }
    return listed;
}

Listed membersOf(const SituationSets& sets, Set set)
{
    return allWhere([&](const Situation& each) { return sets.contains(set, each); });
}

std::pair<Set, Listed> randomSet(SituationSets& sets, Random& random)
{
    std::pair<Set, Listed> made;
    for (std::size_t count = random.below(30); count > 0; --count) {
        Situation situation(latchCount);
        std::ranges::generate(situation, [&] { return randomValue(random); });
        made.first = sets.unite(made.first, sets.only(situation));
        made.second.insert(situation);
    }
    return made;
}

} // namespace

/// Holds the diagrams to plain lists of situations.
class SituationSetsTest : public QObject {
    Q_OBJECT

private slots:
    void eachOperationGivesWhatItDoesOnLists()
    {
        Random random(1);
        RuleTable rules;
        SituationSets sets(rules);
        std::map<Listed, Set> numbers;
        const auto holds = [&](Set set, const std::function<bool(const Situation&)>& isWanted) {
            const Listed wanted = allWhere(isWanted);
            return membersOf(sets, set) == wanted && numbers.try_emplace(wanted, set).first->second == set &&
                   (wanted.empty() ? set == SituationSets::none : sets.least(set) == *wanted.begin());
        };
        for (int round = 0; round < 500; ++round) {
            const std::pair<Set, Listed> one = randomSet(sets, random);
            const std::pair<Set, Listed> other = randomSet(sets, random);
            const Set a = one.first;
            const Set b = other.first;
            const auto inA = [&](const Situation& each) { return one.second.contains(each); };
            const auto inB = [&](const Situation& each) { return other.second.contains(each); };
            const Rule rule = randomRule(random);
            const int number = rules.numberOf(rule);
            const auto takes = [&](const Situation& each) { return holdsIn(rule, each); };
            const auto latch = static_cast<int>(random.below(latchCount));
            const LatchValue value = randomValue(random);

            QVERIFY(holds(sets.unite(a, b), [&](const Situation& each) { return inA(each) || inB(each); }));
            QVERIFY(holds(sets.intersect(a, b), [&](const Situation& each) { return inA(each) && inB(each); }));
            QVERIFY(holds(sets.subtract(a, b), [&](const Situation& each) { return inA(each) && !inB(each); }));
            QVERIFY(holds(sets.where(a, number), [&](const Situation& each) { return inA(each) && takes(each); }));
            QVERIFY(holds(sets.except(a, number), [&](const Situation& each) { return inA(each) && !takes(each); }));
            QVERIFY(holds(sets.before(a, number),
                          [&](const Situation& each) { return takes(each) && inA(situationAfter(rule, each)); }));
            QVERIFY(holds(sets.after(a, number), [&](const Situation& each) {
                const Situation before = situationBefore(rule, each);
                return takes(before) && inA(before);
            }));
            QVERIFY(holds(sets.having(a, latch, [&](LatchValue each) { return each != value; }),
                          [&](const Situation& each) { return inA(each) && each[latch] != value; }));
        }
    }

    void aCopyAndWhatWasHandedOverKeepTheirSets()
    {
        Random random(2);
        const RuleTable rules;
        SituationSets first(rules);
        const auto [early, members] = randomSet(first, random);
        SituationSets copy = first;
        SituationSets next = first.handOver();
        std::vector<std::tuple<const SituationSets*, Set, Listed>> made{
            {&first, early, members}, {&copy, early, members}, {&next, early, members}};
        for (int round = 0; round < 200; ++round) {
            SituationSets& sets = round % 2 == 0 ? copy : next;
            auto [set, listed] = randomSet(sets, random);
            made.emplace_back(&sets, set, std::move(listed));
        }
        for (const auto& [sets, set, listed] : made) {
            QVERIFY(membersOf(*sets, set) == listed);
        }
    }
};

REGISTER_SUITE(SituationSetsTest);

} // namespace brushwalk::test::situationSetsSuite

#include "SituationSetsTest.moc"
