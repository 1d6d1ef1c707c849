#include "runtime/scene/OcclusionCulling.h"
#include "runtime/assets/LiveMaterials.h"
#include "runtime/render/SceneView.h"
#include "tests/support/Frames.h"
#include "tests/support/Levels.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

#include <QWindow>

namespace brushwalk::test::occlusionCullingSuite {
namespace {

constexpr int side = 256;

Silhouette opaque(const Bounds& box)
{
    return {noId, box, BrushShape::box(box), 0b111111};
}

int differingPixels(const QImage& a, const QImage& b)
{
    int count = 0;
    for (int pixel = 0; pixel < a.width() * a.height(); ++pixel) {
        count += a.pixel(pixel % a.width(), pixel / a.width()) != b.pixel(pixel % a.width(), pixel / a.width()) ? 1 : 0;
    }
    return count;
}

} // namespace

class OcclusionCullingTest : public QObject {
    Q_OBJECT

private slots:
    /// The eye looks along -Z at a wall 128 away, on which a unit is a pixel.
    void aWallHidesUnlessAPixelGetsThrough_data()
    {
        QTest::addColumn<double>("leftEnd");
        QTest::addColumn<double>("rightStart");
        QTest::addColumn<double>("nearPlane");
        QTest::addColumn<bool>("seen");
        QTest::newRow("a seam") << 0.5 << 0.5 << 2.0 << false;
        QTest::newRow("a crack between two pixels") << -0.2 << 0.2 << 2.0 << false;
        QTest::newRow("a slit over the middle of one") << 0.3 << 0.7 << 2.0 << true;
        QTest::newRow("a wall that the near plane cuts away") << 0.5 << 0.5 << 140.0 << true;
    }
    void aWallHidesUnlessAPixelGetsThrough()
    {
        QFETCH(double, leftEnd);
        QFETCH(double, rightStart);
        QFETCH(double, nearPlane);
        QFETCH(bool, seen);
        const std::array wall{opaque({{-500, -500, -129}, {leftEnd, 500, -128}}),
                              opaque({{rightStart, -500, -129}, {500, 500, -128}})};
        const std::array behind{opaque({{-20, -20, -600}, {20, 20, -560}})};
        const std::array clusters{Cluster{{{-500, -500, -129}, {500, 500, -128}}, wall},
                                  Cluster{behind[0].bounds, behind}};
        const Visibility sight = cullOccluded({.nearPlane = nearPlane, .pixels = {side, side}}, clusters);
        QCOMPARE(sight.clusters[0].objects.size(), 2U);
        QCOMPARE(sight.clusters[1].isSeen(), seen);
        QCOMPARE(sight.seesBackground, seen);
    }

    /// Slabs that do not touch, some turned, cut out or seen through, and then some of them gone.
    void leavingOutChangesNoPixel()
    {
        Random random(1);
        Map map;
        for (int cell = 0; cell < 14 * 14 * 3; ++cell) {
            const Vec3 middle = Vec3(glm::ivec3{cell % 14 - 7, cell / 196 - 1, cell / 14 % 14 - 7}) * 400.0;
            Vec3 half{random.between(150, 199), random.between(150, 199), random.between(150, 199)};
            half[static_cast<int>(random.below(3))] = 4;
            const BrushShape box = BrushShape::box({middle - half, middle + half},
                                                   cell % 7 == 0 ? "grate" : (cell % 2 == 0 ? "brick" : "wood"));
            std::vector<Face> faces = box.faces();
            if (cell % 3 == 0) {
                faces.push_back({Plane{glm::normalize(random.offset(1)), 0}.points(), "stone"});
                std::ranges::for_each(faces.back().points, [&](Vec3& point) { point += middle; });
            }
            addBrush(map, BrushShape(faces), cell % 23 == 0 ? contents::window : contents::solid);
        }
        LiveMaterials materials;
        materials.follow(map);
        SceneView view(materials);
        view.window()->resize(side, side);
        view.window()->show();
        QVERIFY(QTest::qWaitForWindowExposed(view.window()));
        view.setMode(SceneView::Mode::Play);
        view.showMap(map);
        int fewer = 0;
        int all = 0;
        for (int round = 0; round < 24; ++round) {
            MapChange change;
            change.remove(
                map, std::next(map.brushes().begin(), static_cast<int>(random.below(map.brushes().size())))->first);
            view.updateMap(map, map.touchedBy(change, map.apply(change)));
            view.setCamera({random.offset(1) * Vec3{2000, 300, 2000}, random.between(0, 360), random.between(-30, 30)});
            view.setDrawsEveryFace(false);
            const QImage culled = frameOf(view);
            fewer += view.drawCalls();
            view.setDrawsEveryFace(true);
            QCOMPARE(differingPixels(culled, frameOf(view)), 0);
            all += view.drawCalls();
        }
        QCOMPARE_LT(4 * fewer, all);
    }
};

REGISTER_SUITE(OcclusionCullingTest);

} // namespace brushwalk::test::occlusionCullingSuite

#include "OcclusionCullingTest.moc"
