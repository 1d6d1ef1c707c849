#include "editor/analysis/Walkability.h"
#include "editor/survey/Survey.h"
#include "runtime/review/EncounterLog.h"
#include "tests/support/Levels.h"
#include "tests/support/Patches.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::curveSuite {
namespace {

/// Hills, hollows and level stretches, 4,096 wide and nowhere too steep.
Map rollingGround(Random& random, std::string_view preset)
{
    Map map = mapFrom(QString(R"("player": {"preset": "%1"})").arg(QString::fromUtf8(preset)).toStdString());
    addPatch(map, 33, 33, [&](int row, int column) {
        const bool isLevel = row / 4 % 3 == 1;
        return Vec3{128 * row - 2048, isLevel ? 0 : std::round(random.between(-35, 35)), 128 * column - 2048};
    });
    return map;
}

/// Of a walk straight ahead.
std::deque<Encounter> encountersIn(Map map)
{
    Trial trial(std::move(map));
    EncounterLog log;
    for (int tick = 0; tick < 120; ++tick) {
        const Vec3 from = trial.state().position;
        trial.run(1, {.forward = 1});
        log.add(trial.simulation, from);
    }
    return log.entries();
}

} // namespace

class CurveTest : public QObject {
    Q_OBJECT

private slots:
    void aCurvedFloorNeverSlowsAWalker()
    {
        Random random(1);
        for (const std::string_view preset : walkerPresets) {
            Trial trial(rollingGround(random, preset));
            for (int round = 0; round < 48; ++round) {
                // Half of the walks run along the seams.
                const bool isAligned = round % 2 == 0;
                const Vec3 start = isAligned ? glm::round(random.offset(2)) * 128.0 : random.offset(256);
                trial.simulation.restart(
                    {horizontal(start) + worldUp * 40.0, isAligned ? 45.0 * random.below(8) : random.between(0, 360)});
                trial.run(30);
                const Input input{.forward = 1, .run = round % 3 == 0};
                const double stride = glm::length(trial.run(40, input).velocity) * secondsPerTick;
                QVERIFY(stride > 3.9);
                for (int tick = 0; tick < 140; ++tick) {
                    const Vec3 from = trial.state().position;
                    const State& state = trial.run(1, input);
                    const std::string line = tickJson(state, trial.simulation.impacts());
                    QVERIFY2(state.motion == Motion::Standing, line.c_str());
                    QVERIFY2(glm::length(horizontal(state.position - from)) > 0.999 * stride, line.c_str());
                }
            }
            QVERIFY(trial.responded(Response::Ramp));
            QVERIFY(!trial.responded(Response::Slide) && !trial.responded(Response::Stop) &&
                    !trial.responded(Response::Step));
        }
    }

    void aCurvedWallIsSlidAlong_data()
    {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<bool>("inside");
        for (const char* preset : {"default", "quake", "drone"}) {
            QTest::addRow("%s inside", preset) << preset << true;
            QTest::addRow("%s outside", preset) << preset << false;
        }
    }
    void aCurvedWallIsSlidAlong()
    {
        QFETCH(QString, preset);
        QFETCH(bool, inside);
        Map map = floorOnly();
        setPlayer(map, QString(R"("response": "slide", "preset": "%1")").arg(preset).toStdString());
        addCylinder(map, 400, 512);
        Trial trial(map, {{inside ? 360 : 440, 40, 0}});
        trial.run(30);
        // Round and round, leaning on the wall.
        const auto steer = [&] {
            const Vec3 outwards = glm::normalize(horizontal(trial.state().position));
            const Vec3 way = glm::cross(worldUp, outwards) + outwards * (inside ? 0.4 : -0.4);
            return Input{.forward = 1, .yaw = wrapDegrees(yawOf(way) - trial.state().yaw)};
        };
        for (int tick = 0; tick < 1500; ++tick) {
            const Vec3 from = trial.state().position;
            const State& state = trial.run(1, steer());
            QVERIFY2(tick < 40 || glm::length(state.position - from) > 0.7 * map.player().walkSpeed * secondsPerTick,
                     tickJson(state, trial.simulation.impacts()).c_str());
            QCOMPARE(glm::length(horizontal(state.position)) < 410, inside);
        }
        std::set<long> headings;
        for (const Impact& impact : trial.impacts) {
            headings.insert(std::lround(yawOf(impact.trace.plane.normal)));
        }
        QVERIFY2(headings.size() >= 28, "it must have leant on most of the wall's 32 sides");
    }

    void aPatchInAPlatformCarriesThePlayer()
    {
        Map map;
        const Id lift = addEntity(map, R"("class": "platform", "properties": {"move": [0, 200, 0], "wait": 0})",
                                  Bounds{{-128, -64, -128}, {128, -48, 128}});
        const auto dome = [](int row, int column) {
            return Vec3{128 * row - 128, row == 1 && column == 1 ? 0 : -48, 128 * column - 128};
        };
        addPatch(map, 3, 3, dome, {}, lift);
        Trial trial(map, {{30, 0, 10}});
        const double before = trial.run(40).position.y - trial.poseOf(lift).offset.y;
        trial.run(60);
        QVERIFY(before > -40 && trial.poseOf(lift).offset.y > 100 && trial.state().motion == Motion::Standing);
        COMPARE_NEAR(trial.state().position.y - trial.poseOf(lift).offset.y, before, 1e-3);
    }

    void explanationsNameThePatch()
    {
        Map map = floorOnly();
        addScreen(map, -100, "liquids/fall");
        const Id wall = addScreen(map, -200);
        const std::deque<Encounter> met = encountersIn(map);
        QCOMPARE(met.size(), 2U);
        QVERIFY(met[0].isPassage() && met[0].first.trace.isPatch && met[0].why.text.contains("liquids/fall"));
        QCOMPARE(met[1].why.text, "patch " + std::to_string(wall) + ": wall is 512 high; a jump reaches 70");
        QVERIFY(met[1].collide == collide::meshes && met[1].site.face.size() == 3);
        COMPARE_NEAR(met[1].site.point.z, -200.0, 1e-9);

        const Id clip = addScreen(map, -50, "common/clip");
        QVERIFY(encountersIn(map).at(0).why.text.starts_with("invisible clip patch " + std::to_string(clip)));
    }

    void theRoomInsideOnePatchIsMeasured()
    {
        // A square duct 150 high, whose floor and ceiling are one patch.
        constexpr std::array<Vec2, 8> ring{
            {{-99, 10}, {0, 10}, {99, 10}, {99, 85}, {99, 160}, {0, 160}, {-99, 160}, {-99, 85}}};
        Map map = floorOnly();
        addPatch(map, 3, 9, [&](int row, int column) { return Vec3{ring.at(column % 8), -100 - 100 * row}; });
        QVERIFY(encountersIn(map).at(0).why.text.contains("step is 10 high, but ceiling at 150 above it"));
        QVERIFY(std::ranges::any_of(walkabilityOf(map, CollisionWorld(map)), [](const WalkabilityPatch& each) {
            return each.walkability == Walkability::CrouchOnly && each.polygon[0].y == 10;
        }));
    }

    void theSurveyWalksARoomOfPatches()
    {
        Map map;
        addCylinder(map, 256, 512);
        addPatch(map, 3, 3, [](int row, int column) {
            return Vec3{256 * row - 256, row == 1 && column == 1 ? 80 : 0, 256 * column - 256};
        });
        addEntity(map, R"("class": "spawn", "position": [0, 30, 0])");
        const Survey survey = surveyMap(map, {});
        QVERIFY(survey.complete && survey.findings.empty() && survey.limits.empty());
        // Four parabolic quarters enclose 10/3 of the radius squared.
        COMPARE_NEAR(survey.reachableArea / (256 * 256), 10.0 / 3, 0.35);
    }
};

REGISTER_SUITE(CurveTest);

} // namespace brushwalk::test::curveSuite

#include "CurveTest.moc"
