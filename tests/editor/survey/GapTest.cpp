#include "tests/editor/survey/Halls.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

#include <numbers>

namespace brushwalk::test::gapSuite {
namespace {

/// Across the hall, but for a gap of this width.
std::vector<Bounds> barrierWith(std::string_view shape, double gap, bool flies)
{
    const auto slab = [](double west, double east, double north, double south) {
        return Bounds{{west, 0, north}, {east, 900, south}};
    };
    if (shape == "a lane by the wall") {
        return {slab(-150, 200, -200, 200 - gap)};
    }
    if (shape == "a lane by a pillar") {
        return {slab(-150, 200, -200, 11)};
    }
    if (shape == "a winding lane") {
        return {slab(-150, gap, -200, -113), slab(-150, 0, gap - 113, 200), slab(gap, 200, -200, 90),
                slab(0, 200, 90 + gap, 200)};
    }
    return {slab(0, 16, -200, 37),
            slab(0, 16, 37 + gap, 200),
            {{0, 0, 37}, {16, flies ? 137.0 : 20.0, 37 + gap}},
            {{0, flies ? 137 + gap : 400, 37}, {16, 900, 37 + gap}}};
}

Map hallWith(std::string_view preset, std::string_view barrier, std::string_view shape, double spare)
{
    Map map = hall(preset);
    const double gap = map.player().box().size().z + spare;
    addPoint(map, "flag", "alarm", {-300, 0, 0});
    addPoint(map, "destination", "back", {-300, 60, 0});
    addPoint(map, "goal", "", {350, 40, 0}, R"("needs": ["!alarm"])");
    if (shape == "a lane by a pillar") {
        addBox(map, {0, 0, 11 + gap}, {32, 900, 200});
    }
    const std::map<std::string_view, std::string> properties{{"kill", ""},
                                                             {"teleporter", R"("target": "back")"},
                                                             {"trigger", R"("target": "alarm")"},
                                                             {"push", R"("velocity": [-500, 100, 0])"},
                                                             {"door", R"("needs": ["alarm"])"}};
    for (const Bounds& box : barrierWith(shape, gap, map.player().flies())) {
        if (barrier == "lava") {
            addBox(map, box.min, box.max, contents::lava);
        } else {
            addBrushEntity(map, barrier, "", properties.at(barrier), box);
        }
    }
    return map;
}

} // namespace

class GapTest : public QObject {
    Q_OBJECT

private slots:
    void getsPastABarrier_data()
    {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<QString>("barrier");
        QTest::addColumn<QString>("shape");
        for (const char* preset : {"default", "drone", "ship"}) {
            for (const char* barrier : {"lava", "kill", "teleporter", "trigger", "push", "door"}) {
                for (const char* shape : {"a lane by the wall", "a lane by a pillar", "a winding lane", "a hole"}) {
                    QTest::addRow("%s, %s with %s", preset, barrier, shape) << preset << barrier << shape;
                }
            }
        }
    }
    void getsPastABarrier()
    {
        const QFETCH(QString, preset);
        const QFETCH(QString, barrier);
        const QFETCH(QString, shape);
        for (const double spare : {4, -4}) {
            const Map map = hallWith(preset.toStdString(), barrier.toStdString(), shape.toStdString(), spare);
            verifyVerdict(map, surveyMap(map), spare > 0);
        }
    }

    void findsTheDeadEndBeyondAGap()
    {
        Map map = hall("drone");
        addBrushEntity(map, "kill", "", "", {{-150, 0, -200}, {0, 900, 130}});
        addDoorway(map, 150, 0, "shop", R"("needs": ["coin"], "spends": true, "wait": -1, "range": 16)");
        addPoint(map, "item", "coin", {-300, 300, 0});
        addPoint(map, "goal", "", {-300, 700, 0}, R"("needs": ["coin"])");
        verifyFound(map, "softlock");
    }

    void ducksUnderLava()
    {
        Map map = hall();
        addGoal(map, 0);
        addBox(map, {-100, 100, -200}, {100, 900, 200}, contents::lava);
        verifyFound(map, "");
    }

    void getsPastADoorThatOpensByLittleMoreThanTheBody()
    {
        Map map = hall();
        addGoal(map, 0);
        addBrushEntity(map, "door", "gate", R"("move": [0, 0, -44], "wait": -1)", {{0, 0, -200}, {200, 900, 200}});
        verifyFound(map, "");
    }

    void findsTheRecessThatADoorSeals_data()
    {
        QTest::addColumn<QString>("preset");
        QTest::newRow("default") << "default";
        QTest::newRow("drone") << "drone";
    }
    void findsTheRecessThatADoorSeals()
    {
        const QFETCH(QString, preset);
        for (const double x : {100, 113, 129, 147}) {
            Map map = hall(preset.toStdString());
            addPoint(map, "goal", "", {-350, 40, 150});
            addDoorway(map, x, 0, "gate", R"("opens": "fired", "wait": 3)");
            addBox(map, {x + 20 + map.player().box().size().x, 0, -200}, {400, 900, 200});
            addBox(map, {x + 16, 0, -200}, {400, 900, -50});
            addBox(map, {x + 16, 0, 50}, {400, 900, 200});
            addBox(map, {x + 16, 200, -50}, {400, 900, 50});
            addButton(map, "gate", {-100, 60, -200});
            verifyFound(map, "trap");
        }
    }

    void findsTheRecessThatALidComesDownOn_data()
    {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<double>("yaw");
        QTest::addColumn<bool>("hasLever");
        QTest::newRow("a walker, after a delay") << "default" << 0.0 << false;
        QTest::newRow("a drone, by a lever inside, at a slant") << "drone" << 30.0 << true;
        QTest::newRow("a ship, after a delay, at a slant") << "ship" << 30.0 << false;
    }
    void findsTheRecessThatALidComesDownOn()
    {
        const QFETCH(QString, preset);
        const QFETCH(double, yaw);
        const QFETCH(bool, hasLever);
        Map map = hall(preset.toStdString());
        const double width = map.player().box().size().x + 4;
        addGoal(map, 0);
        addBox(map, {-200, 0, 100}, {7, 900, 200});
        addBox(map, {7 + width, 0, 100}, {200, 900, 200});
        addBox(map, {7, 0, 116 + width}, {7 + width, 900, 200});
        addBox(map, {7, 200, 100}, {7 + width, 900, 200});
        addBrushEntity(map, "door", "lid", R"("move": [0, -200, 0], "opens": "fired", "wait": -1, "speed": 2000)",
                       {{7, 200, 100}, {7 + width, 400, 116}});
        if (hasLever) {
            addBrushEntity(map, "button", "", R"("target": "lid", "wait": -1)",
                           {{17, 30, 114 + width}, {27, 120, 116 + width}});
        } else {
            addBrushEntity(map, "trigger", "", R"("target": "lid", "delay": 4, "once": true)",
                           {{-230, 0, -30}, {-170, 160, 30}});
        }
        map = turned(std::move(map), yaw);
        const Survey survey = surveyMap(map);
        verifyVerdict(map, survey, true);
        QVERIFY2(kindsOf(survey) == "softlock" || kindsOf(survey) == "trap", listed(survey).c_str());
    }

    void fliesBetweenTwoCorners()
    {
        for (const double gap : {70, 56}) {
            Map map = hall("drone");
            addGoal(map, 20);
            const double offset = gap / std::numbers::sqrt2;
            addBrushEntity(map, "kill", "", "", {{-100, 0, -200}, {0, 900, 13}});
            addBrushEntity(map, "kill", "", "", {{offset, 0, 13 + offset}, {200, 900, 200}});
            verifyVerdict(map, surveyMap(map), gap > 60);
        }
    }

    void givesNoAllClearWhereASwimmerFitsThroughASlot_data()
    {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<double>("slot");
        QTest::newRow("crouched, with room") << "default" << 100.0;
        QTest::newRow("with two units above and below") << "quake" << 60.0;
    }
    void givesNoAllClearWhereASwimmerFitsThroughASlot()
    {
        const QFETCH(QString, preset);
        const QFETCH(double, slot);
        Map map = hall(preset.toStdString());
        setPlayer(map, preset == "quake" ? R"("preset": "quake", "crouchFactor": 1)" : R"("preset": "default")");
        addGoal(map, 20);
        addBox(map, {-400, 0, -200}, {400, 900, 200}, contents::water);
        addPoint(map, "item", "key", {-350, 30, 150}, R"("required": true)");
        addBox(map, {-100, 0, 60}, {100, 900, 80});
        addBrushEntity(map, "door", "", R"("needs": ["key"], "wait": -1)", {{0, 0, 80}, {20, 900, 200}});
        addBrushEntity(map, "kill", "", "", {{-100, 0, -200}, {100, 73, 60}});
        addBrushEntity(map, "kill", "", "", {{-100, 73 + slot, -200}, {100, 900, 60}});
        const Survey survey = surveyMap(map);
        QVERIFY(survey.complete ? survey.openFindings(Severity::Error) == 1 && kindsOf(survey) == "skip"
                                : joined(survey.limits, " ").contains("without the key"));
    }

    void racesPastAKillVolumeInATimedDoorway()
    {
        Map map = hall("drone");
        addGoal(map, 20);
        addDoorway(map, 100, 0, "gate", R"("opens": "fired", "wait": 3)");
        addBrushEntity(map, "kill", "", "", {{60, 0, -200}, {160, 900, -16}});
        addButton(map, "gate", {-200, 60, -200});
        verifyVerdict(map, surveyMap(map), true);
    }

    void fallsThroughAHoleInAKillVolume()
    {
        Map map = shell();
        addSlab(map, -400, -200, 0);
        addSlab(map, -200, 400, -580);
        addPoint(map, "goal", "", {350, -560, 0});
        for (const Bounds& box :
             {Bounds{{-200, -380, -200}, {-63, -360, 200}}, Bounds{{-13, -380, -200}, {400, -360, 200}},
              Bounds{{-63, -380, -200}, {-13, -360, 77}}, Bounds{{-63, -380, 127}, {-13, -360, 200}}}) {
            addBrushEntity(map, "kill", "", "", box);
        }
        verifyFound(map, "");
    }
};

REGISTER_SUITE(GapTest);

} // namespace brushwalk::test::gapSuite

#include "GapTest.moc"
