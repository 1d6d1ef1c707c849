#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::ledgeSuite {

/// What a jump gets onto. The games' rules are from Quake 2's pmove.c, Quake 3's bg_slidemove.c and Half-Life's
/// pm_shared.c.
class LedgeTest : public QObject {
    Q_OBJECT

private slots:
    void climbsUpToItsLedgeHeight_data()
    {
        QTest::addColumn<bool>("crouches");
        QTest::addColumn<double>("highest");
        QTest::newRow("default") << true << 70.0;
        QTest::newRow("quake") << false << 45.0;
        QTest::newRow("quake2") << false << 63.0;
        QTest::newRow("quake3") << false << 63.0;
        QTest::newRow("halflife") << true << 63.0;
    }
    void climbsUpToItsLedgeHeight()
    {
        QFETCH(bool, crouches);
        QFETCH(double, highest);
        for (const double height : {highest - 2, highest + 2}) {
            Map map = floorOnly(QTest::currentDataTag());
            QCOMPARE(map.player().ledgeHeight(), highest);
            addBox(map, {-200, 0, -2000}, {200, height, -24});
            Trial trial(map);
            trial.run(1, {.forward = 1, .jump = true});
            const State& end = trial.run(90, {.forward = 1, .crouch = crouches});
            COMPARE_NEAR(end.position.y, height < highest ? height : 0, 0.1);
        }
    }
};

REGISTER_SUITE(LedgeTest);

} // namespace brushwalk::test::ledgeSuite

#include "LedgeTest.moc"
