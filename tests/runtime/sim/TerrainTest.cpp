#include "tests/support/Levels.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::terrainSuite {
namespace {

constexpr Input ahead{.forward = 1};

} // namespace

/// The shapes on which character controllers usually go wrong.
class TerrainTest : public QObject {
    Q_OBJECT

private slots:
    void flushTilesAreOneFloor()
    {
        for (const Vec3& origin : {Vec3{0}, Vec3{60000.3, -50000.7, 61000.1}}) {
            Map tiles;
            for (int x = -12; x < 12; ++x) {
                for (int z = -12; z < 12; ++z) {
                    addBrush(tiles, turnedBox(Bounds{{0, -16, 0}, {64, 0, 64}}.moved({x * 64, 0, z * 64}), 33, origin));
                }
            }
            Map slab;
            addBrush(slab, turnedBox({{-768, -16, -768}, {768, 0, 768}}, 33, origin));
            const Input circling{.forward = 1, .yaw = 1.3, .run = true, .jump = true};
            QCOMPARE(Trial(tiles, {origin}).run(600, circling).position,
                     Trial(slab, {origin}).run(600, circling).position);
            Trial walking(tiles, {origin});
            walking.run(600, {.forward = 1, .yaw = 1.3});
            QVERIFY(walking.impacts.empty() && walking.alwaysStood());
        }
    }

    void flushWallsAreOneWall()
    {
        for (const double turn : {0.0, 17.0, 45.0}) {
            Map pieces = floorOnly();
            Map whole = floorOnly();
            for (int piece = -8; piece < 56; ++piece) {
                addBrush(pieces, turnedBox({{piece * 64, 0, -96}, {piece * 64 + 64, 500, -40}}, turn));
            }
            addBrush(whole, turnedBox({{-512, 0, -96}, {3584, 500, -40}}, turn));
            for (int approach = 5; approach <= 85; approach += 10) {
                for (const bool jump : {false, true}) {
                    const Placement start{.yaw = turn - 90 + approach};
                    const Input input{.forward = 1, .run = true, .jump = jump};
                    Trial trial(pieces, start);
                    const Vec3 expected = Trial(whole, start).run(300, input).position;
                    trial.run(300, input);
                    COMPARE_NEAR(trial.state().position, expected, 1e-3);
                    QVERIFY(trial.responded(Response::Slide));
                }
            }
        }
    }

    void aCornerHoldsStillAndLetsGo()
    {
        for (const double angle : {5, 20, 60, 90, 120}) {
            for (const std::string_view preset : {"default", "quake"}) {
                Map map = floorOnly();
                map.apply({.player = PlayerSettings(preset)});
                addBrush(map, turnedBox({{0, 0, -100}, {64, 900, 3000}}, angle / 2, {0, 0, -800}));
                addBrush(map, turnedBox({{-64, 0, -100}, {0, 900, 3000}}, -angle / 2, {0, 0, -800}));
                Trial trial(map, {{3, 0, 0}, 1});
                const Vec3 wedged = trial.run(400, ahead).position;
                QVERIFY(wedged.z < -300);
                for (int tick = 0; tick < 30; ++tick) {
                    trial.run(1, ahead);
                    COMPARE_NEAR(trial.state().position, wedged, 1e-6);
                }
                trial.run(1, {.forward = 1, .jump = true});
                QCOMPARE(trial.run(90, ahead).motion, Motion::Standing);
                COMPARE_NEAR(trial.peak(), map.player().jumpHeight, 0.5);
                QVERIFY(trial.run(30, {.forward = -1}).position.z > wedged.z + 60);
            }
        }
    }

    void slopesUpToTheLimitAreClimbed()
    {
        for (const double degrees : {5.0, 30.0, 45.9, 46.0, 46.1, 60.0, 80.0}) {
            Map map = floorOnly();
            const BrushShape slope = ramp({0, 0, -50}, degrees, 120);
            addBrush(map, slope);
            addBox(map, {-2048, 0, -8000}, {2048, 120, slope.solid()->bounds().min.z});
            Trial trial(map, {.yaw = 20});
            trial.run(220, {.forward = 1, .run = true});
            COMPARE_NEAR(trial.state().position.y, degrees <= 46 ? 120.0 : 0.0, 1e-6);
            trial.run(260, {.forward = -1, .run = true});
            QCOMPARE(trial.state().position.y, 0.0);
            QVERIFY(trial.alwaysStood());
        }
    }

    void standingOnASlopeDoesNotCreep()
    {
        Map map;
        addBrush(map, ramp({0, 0, 200}, 44, 500));
        Trial trial(map, {{0, 400, 0}});
        const State landed = trial.run(90);
        QCOMPARE(landed.motion, Motion::Standing);
        QCOMPARE(horizontal(landed.position), Vec3(0));
        QCOMPARE(trial.run(600).position, landed.position);
    }

    void aSteepSlopeCannotBeHoppedUp()
    {
        for (const std::string_view preset : walkerPresets) {
            Map map = floorOnly();
            map.apply({.player = PlayerSettings(preset)});
            addBrush(map, ramp({0, 0, -50}, 47, 900));
            Trial trial(map);
            trial.run(600, {.forward = 1, .run = true, .jump = true});
            COMPARE_NEAR(trial.peak(), map.player().jumpHeight, 0.5);
        }
    }

    void stairsAreClimbedWithoutAStall()
    {
        for (const bool besideWall : {false, true}) {
            Map stairs = floorOnly();
            Map flat = floorOnly();
            for (int step = 1; step <= 12; ++step) {
                addBox(stairs, {-2000, 0, -2000}, {2000, step * 24, -40 - step * 28});
            }
            for (Map* map : {&stairs, &flat}) {
                addBox(*map, {besideWall ? 20 : 3000, 0, -3000}, {3100, 900, 100});
            }
            Trial trial(stairs, {.yaw = -30});
            const Vec3 expected = Trial(flat, {.yaw = -30}).run(200, ahead).position + worldUp * 288.0;
            trial.run(200, ahead);
            COMPARE_NEAR(trial.state().position, expected, 0.1);
            QCOMPARE(trial.run(220, {.forward = -1}).position.y, 0.0);
            QVERIFY(trial.alwaysStood());
        }
    }

    void aCeilingEndsTheRise()
    {
        Map map = floorOnly();
        addBox(map, {-500, 200, -500}, {500, 300, 500});
        Trial trial(map);
        trial.run(1, {.jump = true});
        QCOMPARE(trial.run(5).motion, Motion::Falling);
        COMPARE_NEAR(trial.peak(), 25.0, 1.0 / 16);
    }

    void aSlopingCeilingStopsWithoutSinking()
    {
        Map map = floorOnly();
        std::vector<Face> faces = BrushShape::box({{-500, 0, -900}, {500, 400, 100}}).faces();
        faces[2].points = {Vec3{0, 200, 0}, Vec3{0, 100, -800}, Vec3{64, 200, 0}};
        addBrush(map, BrushShape(faces));
        Trial trial(map);
        trial.run(200, ahead);
        COMPARE_NEAR(trial.state().position, Vec3(0, 0, -180), 0.5);
        QVERIFY(trial.alwaysStood());
    }

    void thinThingsHoldAtAnySpeed()
    {
        Map map;
        setPlayer(map, R"("walkSpeed": 20000)");
        addBox(map, {-9000, -1, -9000}, {9000, 0, 9000});
        addBox(map, {-9000, 0, -5001}, {9000, 900, -5000});
        Trial trial(map, {{0, 30000, 0}});
        QCOMPARE(trial.run(600).position.y, 0.0);
        trial.run(60, ahead);
        COMPARE_NEAR(trial.state().position.z, -4980.0, 1.0 / 16);
    }

    void aSteepPitSettles()
    {
        Map map;
        addBrush(map, ramp(Vec3{0}, 70, 600));
        std::vector<Face> mirrored = ramp(Vec3{0}, 70, 600).faces();
        for (Face& face : mirrored) {
            std::ranges::for_each(face.points, [](Vec3& point) { point *= Vec3{-1, 1, -1}; });
        }
        addBrush(map, BrushShape(mirrored));
        Trial trial(map, {{0, 500, 60}});
        const Vec3 settled = trial.run(200).position;
        QCOMPARE(trial.run(60).position, settled);
        QCOMPARE(trial.state().velocity, Vec3(0));
    }

    void randomPlayInRubbleEarnsNoSpeed()
    {
        Random random(7);
        Map map = floorOnly();
        for (int count = 0; count < 300; ++count) {
            const Vec3 place = random.within({{-1500, -80, -1500}, {1500, 60, 1500}});
            std::vector<Face> faces =
                turnedBox(Bounds::around(Vec3{0}, random.between(20, 90)), random.between(0, 90), place).faces();
            faces.push_back({.points = {place, place + random.offset(99), place + random.offset(99)}});
            addBrush(map, BrushShape(faces));
        }
        for (int round = 0; round < 20; ++round) {
            Trial trial(map, {random.within({{-900, 300, -900}, {900, 400, 900}})});
            for (int stretch = 0; stretch < 100; ++stretch) {
                trial.run(1 + random.below(30), random.input());
            }
            for (std::size_t tick = 1; tick < trial.states.size(); ++tick) {
                const State& before = trial.states[tick - 1];
                const State& after = trial.states[tick];
                const double fastest = std::max(480.0, glm::length(before.velocity)) + 981 * secondsPerTick;
                QVERIFY(glm::length(horizontal(after.position - before.position)) <=
                        fastest * secondsPerTick + tolerance::skin);
                QVERIFY(after.velocity.y <= std::sqrt(2 * 981 * 70));
            }
            QVERIFY(trial.responded(Response::Slide));
        }
    }

    void aGapJustTooNarrowStopsAndAFunnelHolds()
    {
        for (const double width : {39.99, 40.0}) {
            Map map = floorOnly();
            for (const double side : {-1.0, 1.0}) {
                addBrush(map, BrushShape::box(Bounds::between({side * width / 2, 0, -300}, {side * 500, 900, -100})));
            }
            Trial trial(map);
            QCOMPARE(trial.run(120, ahead).position.z < -300, width == 40);
            QVERIFY(trial.alwaysStood());
        }
        Map funnel = floorOnly();
        addBrush(funnel, turnedBox({{0, 0, 0}, {64, 900, 900}}, 20, {15, 0, -400}));
        addBrush(funnel, turnedBox({{-64, 0, 0}, {0, 900, 900}}, -20, {-15, 0, -400}));
        Trial trial(funnel, {{40, 0, 0}});
        QVERIFY(trial.run(200, ahead).position.z > -400);
        QVERIFY(trial.alwaysStood() && trial.peak() == 0);
        trial.run(1, {.forward = 1, .jump = true});
        QCOMPARE(trial.run(90, ahead).position.y, 0.0);
        COMPARE_NEAR(trial.peak(), 70.0, 0.5);
    }

    void theStepLimitHoldsFromTiltedGround()
    {
        for (const double excess : {-0.1, 0.1}) {
            Map map = floorOnly();
            addBrush(map, ramp({0, 0, -30}, 20, 400));
            // The box rests on the slope by its front edge, which is what meets the step.
            const double top = 200 * sinDegrees(20) / cosDegrees(20) + 41 + excess;
            addBox(map, {-500, 0, -300}, {500, top, -230});
            Trial trial(map);
            QCOMPARE(trial.run(70, ahead).position.z < -215, excess < 0);
            QVERIFY(trial.alwaysStood());
        }
    }

    void stairsUnderALowCeilingAreWalkedSlowly()
    {
        Map map = floorOnly();
        for (int step = 1; step <= 8; ++step) {
            addBox(map, {-500, 0, -900}, {500, step * 16, -step * 48});
            addBox(map, {-500, step * 16 + 193, -step * 48 - 48}, {500, 900, -step * 48});
        }
        Trial trial(map);
        QCOMPARE(trial.run(520, {.forward = 0.2}).position.y, 128.0);
        QCOMPARE(trial.run(540, {.forward = -0.2}).position.y, 0.0);
        QVERIFY(trial.alwaysStood() && !trial.responded(Response::Slide));
    }

    void aSlopeIsSkirtedAndItsCrestCrossed()
    {
        for (const double degrees : {40.0, 50.0}) {
            Map map = floorOnly();
            addBrush(map, ramp({0, 0, -50}, degrees, 200));
            Trial trial(map, {.yaw = 80});
            trial.run(200, ahead);
            COMPARE_NEAR(trial.state().position.x, -240 * sinDegrees(80) * 200 / 60, 20.0);
            QCOMPARE(trial.state().position.y > 0, degrees < 46);
            QVERIFY(trial.alwaysStood());
        }
        Map map = floorOnly();
        std::vector<Face> roof = ramp({0, 0, -50}, 45, 600).faces();
        roof.push_back({.points = {Vec3{0, 0, -450}, Vec3{-64, 0, -450}, Vec3{0, 200, -250}}});
        addBrush(map, BrushShape(roof));
        Trial trial(map);
        QCOMPARE(trial.run(90, {.forward = 1, .run = true}).position.y, 0.0);
        COMPARE_NEAR(trial.peak(), 200.0, 0.1);
        QVERIFY(trial.alwaysStood());
    }

    void aJumpAtAnEdgeLandsOrFalls()
    {
        for (const bool sloped : {false, true}) {
            Map map = floorOnly();
            std::vector<Face> faces = BrushShape::box({{-100, 0, -900}, {100, 60, -100}}).faces();
            if (sloped) {
                faces[3].points = {Vec3{0, 50, -100}, Vec3{64, 60, -100}, Vec3{0, 90, -300}};
            }
            addBrush(map, BrushShape(faces));
            int landings = 0;
            for (int x = 100; x <= 124; x += 2) {
                for (int z = -78; z < 120; z += 7) {
                    Trial trial(map, {{x - 0.01, 0, z}});
                    trial.run(1, {.forward = 1, .jump = true});
                    trial.run(50, ahead);
                    QCOMPARE(trial.run(30).motion, Motion::Standing);
                    COMPARE_NEAR(trial.state().position.x, x - 0.01, 0.25);
                    landings += trial.state().position.y > 0 ? 1 : 0;
                }
            }
            QVERIFY(landings > 20 && landings < 300);
        }
    }

    void aSharpWedgeEndsWhereItIsDrawn()
    {
        for (const double side : {-20.1, -19.9}) {
            Map map = floorOnly();
            setPlayer(map, R"("walkSpeed": 20000)");
            std::vector<Face> faces = BrushShape::box({{-900, 0, -2100}, {900, 900, -2000}}).faces();
            faces.push_back({.points = {Vec3{0, 0, -2000}, Vec3{0, 64, -2000}, Vec3{900, 0, -2010}}});
            addBrush(map, BrushShape(faces));
            Trial trial(map, {{side, 0, 0}});
            trial.run(15, ahead);
            QCOMPARE(trial.impacts.empty(), side < -20);
            QCOMPARE(trial.state().position.z < -2000, side < -20);
        }
    }

    void aLipTooThinToSeeCatchesNothing()
    {
        Map map = floorOnly();
        addBox(map, {20, 0, -100}, {99, 200, 100});
        addBox(map, {19.99, 0, -900}, {99, 200, -100});
        addBox(map, {19.99, 200, -100}, {99, 900, 100});
        Trial trial(map);
        trial.run(1, {.jump = true});
        trial.run(60);
        COMPARE_NEAR(trial.peak(), 70.0, 0.5);
        Trial walking(map);
        QVERIFY(walking.run(60, ahead).position.z < -200 && walking.impacts.empty());
    }
};

REGISTER_SUITE(TerrainTest);

} // namespace brushwalk::test::terrainSuite

#include "TerrainTest.moc"
