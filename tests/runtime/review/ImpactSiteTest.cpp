#include "runtime/review/ImpactSite.h"
#include "runtime/collision/CollisionWorld.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::impactSiteSuite {
namespace {

ImpactSite siteAhead(const Map& map)
{
    const Bounds box = Player{}.box();
    return siteOf(map, CollisionWorld(map).sweep({Vec3{0}, {0, 0, -500}, box}), box);
}

} // namespace

class ImpactSiteTest : public QObject {
    Q_OBJECT

private slots:
    void onAFaceItIsTheMiddleOfWhatTouches()
    {
        Map map;
        addBox(map, {10, 0, -200}, {300, 30, -100});
        const ImpactSite site = siteAhead(map);
        COMPARE_NEAR(site.point, Vec3(15, 15, -100), 0.1);
        QCOMPARE(averageOf(site.face), Vec3(155, 15, -100));
    }

    void onAnEdgeItIsThatEdge()
    {
        Map map;
        addBrush(map, turnedBox({{-50, 0, -50}, {0, 100, 0}}, -45, {5, 0, -100}));
        const ImpactSite site = siteAhead(map);
        COMPARE_NEAR(site.point, Vec3(5, 50, -100), 0.2);
        QVERIFY(site.face.empty());
    }

    void onAnActorItIsItsBox()
    {
        const ImpactSite site = siteAhead(mapFrom(R"("entities": [{"class": "actor", "position": [0, 0, -100]}])"));
        COMPARE_NEAR(site.point, Vec3(0, 87.5, -80), 0.1);
        QCOMPARE(site.face.size(), 4U);
    }
};

REGISTER_SUITE(ImpactSiteTest);

} // namespace brushwalk::test::impactSiteSuite

#include "ImpactSiteTest.moc"
