#include "tests/editor/survey/Dungeon.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::dungeonSuite {
namespace {

/// Sound levels, those with a dead end and those that cannot be finished take turns.
std::pair<Dungeon, Truth> dungeonOf(int seed)
{
    for (Random random(seed);;) {
        Dungeon dungeon = randomDungeon(random);
        const std::optional<Truth> truth = truthOf(dungeon);
        if (truth && (truth->isFinishable ? (truth->hasDeadEnd ? 1 : 0) : 2) == seed % 3) {
            return {std::move(dungeon), *truth};
        }
    }
}

unsigned skippedKeys(const Map& map, const Survey& survey)
{
    unsigned keys = 0;
    for (const Finding& finding : survey.findings) {
        keys |= finding.kind == FindingKind::Skip ? 1U << (map.entity(finding.subject)->name == "key 0" ? 0 : 1) : 0;
    }
    return keys;
}

} // namespace

/// The survey against an exhaustive search of a model. BRUSHWALK_DUNGEONS sets the number of levels.
class DungeonTest : public QObject {
    Q_OBJECT

private slots:
    void judgesGeneratedLevels()
    {
        const int count = std::max(45, qEnvironmentVariableIntValue("BRUSHWALK_DUNGEONS"));
        int wronglyPassed = 0;
        int falseAlarms = 0;
        int misjudged = 0;
        int unproved = 0;
        for (int seed = 0; seed < count; ++seed) {
            const auto [dungeon, truth] = dungeonOf(seed);
            const Map map = mapOf(dungeon);
            const Survey survey = surveyMap(map, {.jobs = 1});
            const bool isSound = truth.isFinishable && !truth.hasDeadEnd;
            const bool passes = survey.verdict() == Verdict::Fine;
            const bool agrees = survey.finishable == truth.isFinishable && skippedKeys(map, survey) == truth.skippable;
            wronglyPassed += passes && !isSound ? 1 : 0;
            falseAlarms += !passes && isSound ? 1 : 0;
            misjudged += agrees ? 0 : 1;
            unproved += static_cast<int>(
                std::ranges::count_if(survey.findings, [&](const Finding& each) { return !isProved(map, each); }));
            unproved += survey.finishable == true && !finishes(map, survey.finishingWalk.value()) ? 1 : 0;
            if (passes != isSound || !agrees) {
                qInfo("Seed %d: %s%s", seed, listed(survey).c_str(), joined(survey.limits, "\n").c_str());
            }
        }
        qInfo(
            "Of %d levels, %d passed wrongly, %d raised a false alarm, and %d were misjudged as to finishing or skips.",
            count, wronglyPassed, falseAlarms, misjudged);
        QCOMPARE(wronglyPassed, 0);
        QCOMPARE(unproved, 0);
        QVERIFY(falseAlarms <= count / 3 / 100);
        QVERIFY(misjudged <= count / 100);
    }
};

REGISTER_SUITE(DungeonTest);

} // namespace brushwalk::test::dungeonSuite

#include "DungeonTest.moc"
