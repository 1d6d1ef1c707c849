#include "tests/editor/survey/Corridors.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::swimmerSuite {
namespace {

/// Two banks, and a pool 400 deep between X = 600 and 1,000. The spawn is on the west bank.
Map poolWithWaterUpTo(double surface)
{
    Map map;
    addWallsAround(map, {{200, -600, 200}, {1400, 1000, 400}});
    addBox(map, {200, -600, 200}, {600, 0, 400});
    addBox(map, {600, -600, 200}, {1000, -400, 400});
    addBox(map, {1000, -600, 200}, {1400, 0, 400});
    addBox(map, {600, -400, 200}, {1000, surface, 400}, contents::empty | contents::water);
    addPoint(map, "spawn", "", {300, 0, 300});
    return map;
}

} // namespace

/// A swimmer does not stay where it is.
class SwimmerTest : public QObject {
    Q_OBJECT

private slots:
    void swimsOnAfterAPlungeFromAnyHeight()
    {
        for (int surface = -60; surface >= -200; surface -= 10) {
            Map map = poolWithWaterUpTo(surface);
            addBox(map, {994, -400, 260}, {1000, 0, 340}, contents::solid | contents::ladder);
            addPoint(map, "goal", "out", {1300, 0, 300}, R"("exit": true)");
            verifyFound(map, "");
        }
    }

    void provesAWaitUnderWater()
    {
        Map map = poolWithWaterUpTo(-30);
        addPoint(map, "goal", "out", {220, 0, 300}, R"("exit": true)");
        addBrushEntity(map, "button", "", R"("target": "hatch")", {{480, 90, 200}, {520, 130, 210}});
        addBox(map, {790, -160, 200}, {810, 1000, 400});
        addBox(map, {810, -160, 200}, {1400, 1000, 400});
        addBrushEntity(map, "door", "hatch", R"("wait": 12)", {{790, -400, 200}, {810, -160, 400}});
        verifyFound(map, "trap");
    }
};

REGISTER_SUITE(SwimmerTest);

} // namespace brushwalk::test::swimmerSuite

#include "SwimmerTest.moc"
