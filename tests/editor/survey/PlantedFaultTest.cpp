#include "editor/formats/Formats.h"
#include "tests/editor/survey/Planting.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QFileInfo>

namespace brushwalk::test::plantedFaultSuite {
namespace {

struct Score {
    /// Softlocks and skips are for DungeonTest.
    std::array<int, static_cast<std::size_t>(FindingKind::Softlock)> plantedOfKind{};
    int planted = 0;
    int found = 0;
    /// Findings that are neither the sound level's own nor the first for a planted fault.
    int extra = 0;
    /// Those of them that are not snags on what was built for another fault, such as a booth's slanted doorway.
    int stray = 0;
    int unproved = 0;

    void add(const Map& level, const Survey& sound, Random& random, bool hasThinShell)
    {
        Map map = level;
        const std::vector<PlantedFault> faults = plantFaults(map, sound, random, hasThinShell);
        Survey survey = surveyMap(map);
        for (const Finding& finding : survey.findings) {
            unproved += isProved(map, finding) ? 0 : 1;
        }
        for (const PlantedFault& fault : faults) {
            ++planted;
            ++plantedOfKind.at(static_cast<std::size_t>(fault.kind));
            const auto shown =
                std::ranges::find_if(survey.findings, [&](const Finding& each) { return fault.isShownBy(each); });
            if (shown == survey.findings.end()) {
                qInfo("Missed, with the %s player: %s", map.playerSettings().preset().c_str(), fault.recipe.c_str());
            } else {
                ++found;
                survey.findings.erase(shown);
            }
        }
        std::erase_if(survey.findings, [&](const Finding& finding) {
            return std::ranges::any_of(sound.findings, [&](const Finding& old) {
                return old.kind == finding.kind && glm::length(old.position - finding.position) < 256;
            });
        });
        extra += static_cast<int>(survey.findings.size());
        for (const Finding& finding : survey.findings) {
            const bool isOnPlanted = finding.kind == FindingKind::Snag && level.brush(finding.subject) == nullptr;
            stray += isOnPlanted ? 0 : 1;
        }
        if (!survey.findings.empty()) {
            qInfo("Not planted: %s", listed(survey).c_str());
        }
    }

    void verify(int least) const
    {
        qInfo("Found %d of %d planted faults, with %d findings besides.", found, planted, extra);
        QVERIFY(planted >= least);
        QVERIFY(std::ranges::min(plantedOfKind) > 0);
        QVERIFY(found >= 0.98 * planted);
        QCOMPARE(unproved, 0);
    }
};

} // namespace

/// Faults of every kind, built into sound levels from a seed.
class PlantedFaultTest : public QObject {
    Q_OBJECT

private slots:
    void findsThemInRooms()
    {
        const int wanted = std::max(200, qEnvironmentVariableIntValue("BRUSHWALK_FAULTS"));
        Score score;
        for (int seed = 0; score.planted < wanted; ++seed) {
            Random random(seed);
            const Map level = roomsLevel(random, 3, 2, walkerPresets.at(seed % walkerPresets.size()));
            const Survey sound = surveyMap(level);
            QCOMPARE(listed(sound), std::string());
            score.add(level, sound, random, true);
        }
        score.verify(wanted);
        QCOMPARE(score.stray, 0);
    }

    void findsThemInPublishedLevels()
    {
        if (!QFileInfo::exists(corpusFile("levels"))) {
            QSKIP("The corpus is absent; set BRUSHWALK_CORPUS to its folder.");
        }
        const int rounds = std::max(1, qEnvironmentVariableIntValue("BRUSHWALK_FAULTS") / 200);
        Score score;
        for (const char* name : {"id/e1m1.map", "librequake/lqdm2.map", "librequake/lqdm8.map"}) {
            const Result<LoadedMap> loaded = openMap(corpusFile(QString("levels/") + name).toStdString());
            VERIFY_OK(loaded);
            const Survey sound = surveyMap(loaded->map);
            for (int seed = 0; seed < rounds; ++seed) {
                Random random(seed);
                score.add(loaded->map, sound, random, false);
            }
        }
        score.verify(10 * rounds);
    }
};

REGISTER_SUITE(PlantedFaultTest);

} // namespace brushwalk::test::plantedFaultSuite

#include "PlantedFaultTest.moc"
