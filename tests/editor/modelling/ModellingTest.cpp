#include "editor/modelling/Carving.h"
#include "editor/modelling/Shapes.h"
#include "editor/modelling/VertexEdits.h"
#include "runtime/map/Affine.h"
#include "runtime/map/ConvexHull.h"
#include "runtime/map/Solids.h"
#include "tests/support/Levels.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::modellingSuite {
namespace {

double volumeIn(std::span<const BrushShape> shapes)
{
    double volume = 0;
    for (const BrushShape& shape : shapes) {
        volume += shape.solid()->volume();
    }
    return volume;
}

BrushShape randomRock(Random& random)
{
    std::vector<Vec3> points(6 + random.below(8));
    std::ranges::generate(points, [&] { return tidy(glm::round(random.offset(1000)) / 10.0); });
    return hullOf(points).value();
}

} // namespace

class ModellingTest : public QObject {
    Q_OBJECT

private slots:
    void shapesFillTheirBox_data()
    {
        QTest::addColumn<int>("kind");
        QTest::addColumn<int>("brushes");
        QTest::addColumn<double>("share");
        // With four sides the round shapes have volumes that are easy to work out by hand.
        QTest::newRow("box") << 0 << 1 << 1.0;
        QTest::newRow("wedge") << 1 << 1 << 0.5;
        QTest::newRow("cylinder") << 2 << 1 << 1.0;
        QTest::newRow("cone") << 3 << 1 << 1.0 / 3;
        QTest::newRow("sphere") << 4 << 1 << 1.0 / 3;
        QTest::newRow("arch") << 5 << 4 << 1 - (224.0 * 128 + 112 * 112) / (256 * 256);
        QTest::newRow("stairs") << 6 << 8 << 36.0 / 64;
        QTest::newRow("room") << 8 << 6 << 1 - 224.0 * 224 * 224 / (256 * 256 * 256);
    }

    void shapesFillTheirBox()
    {
        QFETCH(const int, kind);
        QFETCH(const int, brushes);
        QFETCH(const double, share);
        const Bounds box{{-64, 32, 0}, {192, 288, 256}};
        for (const Vec3& heading : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
            const auto shapes =
                makeShape({.kind = static_cast<ShapeKind>(kind), .sides = 4}, box, heading, Map().player(), "");
            VERIFY_OK(shapes);
            QCOMPARE(std::ssize(*shapes), brushes);
            COMPARE_NEAR(volumeIn(*shapes), share * 256 * 256 * 256, 1);
            Bounds filled = Bounds::none();
            std::ranges::for_each(*shapes, [&](const BrushShape& shape) { filled.include(shape.solid()->bounds()); });
            QCOMPARE(filled, box);
        }
    }

    void roundShapesAreClosedAtEveryCountOfSides()
    {
        for (int sides = ShapeOptions::fewestSides; sides <= ShapeOptions::mostSides; ++sides) {
            for (const ShapeKind kind : {ShapeKind::Cylinder, ShapeKind::Cone, ShapeKind::Sphere, ShapeKind::Arch}) {
                const auto shapes = makeShape({.kind = kind, .sides = sides, .lying = sides % 2 == 0},
                                              {Vec3{0}, {256, 192, 128}}, {0, 0, -1}, Map().player(), "");
                QVERIFY2(shapes, qPrintable(QString("%1 sides: %2").arg(sides).arg(errorOf(shapes))));
                QVERIFY(std::ranges::all_of(*shapes, [](const BrushShape& shape) { return isClosed(*shape.solid()); }));
            }
        }
    }

    void everyWalkerClimbsItsDefaultStairs()
    {
        for (const std::string_view preset : walkerPresets) {
            Map map = floorOnly(preset);
            const auto steps = makeShape({.kind = ShapeKind::Stairs}, {{-128, 0, -600}, {128, 200, -100}}, {0, 0, -1},
                                         map.player(), "");
            for (const BrushShape& step : steps.value()) {
                addBrush(map, step);
            }
            Trial trial(map);
            trial.run(600, {.forward = 1});
            COMPARE_NEAR(trial.peak(), 200.0, 0.1);
        }
    }

    void clippedAndCarvedPiecesAddUp()
    {
        Random random(11);
        int overlaps = 0;
        for (int round = 0; round < 1000; ++round) {
            const std::array rocks{randomRock(random), randomRock(random)};
            const double whole = rocks[0].solid()->volume();
            const PlanePoints plane{random.offset(60), random.offset(60), random.offset(60)};
            double parts = 0;
            for (const auto& part : {clipped(rocks[0], plane), clipped(rocks[0], flipped(plane))}) {
                parts += part ? part->solid()->volume() : 0;
            }
            COMPARE_NEAR(parts, whole, whole * 1e-5);
            const Result<BrushShape> common = intersected(rocks);
            overlaps += common ? 1 : 0;
            COMPARE_NEAR(volumeIn(subtracted(rocks[0], rocks[1])) + (common ? common->solid()->volume() : 0), whole,
                         whole * 1e-5);
        }
        QVERIFY(overlaps > 900);
    }

    void fourQuarterTurnsAndTwoMirrorsAreExact()
    {
        Random random(12);
        for (int round = 0; round < 300; ++round) {
            const BrushShape rock = randomRock(random);
            const Vec3 pivot = glm::round(random.offset(30000)) / 8.0;
            const Affine turn = Affine::turning(pivot, round % 3, 90);
            const Affine mirror = Affine::scaling(pivot, 1.0 - 2.0 * axisVector(round % 3));
            QVERIFY(turn.apply(rock) != rock);
            QVERIFY(turn.apply(turn.apply(turn.apply(turn.apply(rock)))) == rock);
            QVERIFY(mirror.apply(mirror.apply(rock)) == rock);
        }
    }

    void anEdgeIsNotPushedIntoTheBrush()
    {
        const BrushShape cube = BrushShape::box({Vec3{0}, Vec3{64}}, "");
        const std::array edge{Vec3{64, 64, 0}, Vec3{64, 64, 64}};
        QVERIFY(!withVerticesMoved(cube, edge, {-48, -48, 0}, true));
        QCOMPARE(withVerticesMoved(cube, edge, {0, -64, 0}, false).value().solid()->volume(), 64.0 * 64 * 32);
    }
};

REGISTER_SUITE(ModellingTest);

} // namespace brushwalk::test::modellingSuite

#include "ModellingTest.moc"
