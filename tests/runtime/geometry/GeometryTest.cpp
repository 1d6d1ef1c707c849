#include "runtime/geometry/Angles.h"
#include "tests/support/Levels.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

#include <algorithm>

namespace brushwalk::test::geometrySuite {

class GeometryTest : public QObject {
    Q_OBJECT

private slots:
    void sineAndCosineMatchTheLibrary()
    {
        Random random(1);
        for (int trial = 0; trial < 10000; ++trial) {
            const double degrees = random.between(-720, 720);
            COMPARE_NEAR(sinDegrees(degrees), std::sin(degrees / degreesPerRadian), 4e-15);
            COMPARE_NEAR(cosDegrees(degrees), std::cos(degrees / degreesPerRadian), 4e-15);
        }
    }

    void aBoxIsTheSameAsIfItWereCut()
    {
        Random random(9);
        for (int trial = 0; trial < 5000; ++trial) {
            const Vec3 place = random.offset(random.chance(0.5) ? 66000 : 2);
            const Vec3 corner = random.chance(0.5) ? place : glm::round(place) + random.offset(2e-7);
            const Vec3 size = glm::pow(Vec3{10}, random.offset(5));
            const std::array<Plane, 6> sides =
                planesOf({corner, corner + (random.chance(0.3) ? glm::round(size) : size)});
            std::vector<std::optional<Plane>> planes(sides.begin(), sides.end());
            const auto quick = ConvexSolid::enclosedBy(planes);
            planes.emplace_back();
            const auto cut = ConvexSolid::enclosedBy(planes);
            QCOMPARE(quick.has_value(), cut.has_value());
            if (!cut) {
                continue;
            }
            QVERIFY(quick->vertices() == cut->vertices() && quick->bounds() == cut->bounds());
            QVERIFY(std::ranges::equal(quick->edges(), cut->edges(), [](const auto& a, const auto& b) {
                return a.vertices == b.vertices && a.sides == b.sides;
            }));
            QVERIFY(std::ranges::equal(quick->sides(), cut->sides(), [&](const auto& a, const auto& b) {
                return a.face == b.face && a.plane.normal == b.plane.normal && a.plane.distance == b.plane.distance &&
                       std::ranges::equal(quick->cornersOf(a), cut->cornersOf(b));
            }));
        }
    }

    void quarterTurnsAreExact()
    {
        QCOMPARE(Orientation::fromAngles(0).forward, Vec3(0, 0, -1));
        QCOMPARE(Orientation::fromAngles(90).forward, Vec3(-1, 0, 0));
        QCOMPARE(Orientation::fromAngles(-180).forward, Vec3(0, 0, 1));
        QCOMPARE(Orientation::fromAngles(270).right, Vec3(0, 0, 1));
        QCOMPARE(Orientation::fromAngles(0, 90).forward, Vec3(0, 1, 0));
        QCOMPARE(wrapDegrees(-180), 180.0);
        QCOMPARE(wrapDegrees(725), 5.0);
    }

    void boxHasItsCornersEdgesAndFaceOrder()
    {
        const Bounds box{{-1.5, 0, 2}, {3, 0.25, 60000}};
        const BrushShape shape = BrushShape::box(box);
        QCOMPARE(shape.solid()->bounds(), box);
        QCOMPARE(shape.solid()->vertices().size(), 8U);
        QCOMPARE(shape.solid()->edges().size(), 12U);
        for (int face = 0; face < 6; ++face) {
            QCOMPARE(shape.solid()->sideOfFace(face)->plane.normal,
                     axisVector(face / 2) * (face % 2 == 0 ? -1.0 : 1.0));
        }
    }

    void unusableShapesSayWhy()
    {
        QCOMPARE(BrushShape::box({{0, 0, 0}, {8, 0, 8}}).fault(), SolidFault::NoVolume);
        QCOMPARE(BrushShape::box({{8, 8, 0}, {0, 0, 8}}).fault(), SolidFault::NoVolume);
        QCOMPARE(BrushShape::box({{0, 0, 0}, {8, 8, 70000}}).fault(), SolidFault::OutsideWorld);
        std::vector<Face> faces = BrushShape::box({Vec3{0}, Vec3{8}}).faces();
        faces.pop_back();
        QCOMPARE(BrushShape(faces).fault(), SolidFault::Open);
        faces.resize(2000, faces.front());
        QCOMPARE(BrushShape(faces).fault(), SolidFault::TooManyPlanes);
    }

    void spareFacesKeepTheNumbering()
    {
        std::vector<Face> faces = BrushShape::box({Vec3{0}, Vec3{8}}).faces();
        faces.insert(faces.begin(), Face{.points = {Vec3{0}, Vec3{1}, Vec3{2}}});
        faces.push_back(faces[2]);
        const BrushShape shape(faces);
        QCOMPARE(shape.solid()->sides().size(), 6U);
        QCOMPARE(shape.solid()->sideOfFace(2)->plane.normal, Vec3(1, 0, 0));
        QCOMPARE(shape.withFacePushed(2, 8).solid()->bounds().max, Vec3(16, 8, 8));
    }

    void aRandomCutLeavesTwoClosedHalves()
    {
        Random random(2);
        for (int trial = 0; trial < 500; ++trial) {
            const Vec3 center = random.offset(60000);
            const BrushShape whole = turnedBox({Vec3{-32}, Vec3{32}}, random.between(0, 90), center);
            PlanePoints cut{center + random.offset(8), center + random.offset(500), center + random.offset(500)};
            double volume = 0;
            for (int half = 0; half < 2; ++half) {
                std::vector<Face> faces = whole.faces();
                faces.push_back({.points = cut});
                const BrushShape shape(faces);
                const ConvexSolid& solid = *shape.solid();
                QCOMPARE(solid.vertices().size() + solid.sides().size(), solid.edges().size() + 2);
                volume += solid.volume();
                std::swap(cut[1], cut[2]);
            }
            COMPARE_NEAR(volume, 64.0 * 64 * 64, 1e-2);
        }
    }

    void theArcTangentAgreesWithTheLibrary()
    {
        for (int tenths = -1799; tenths <= 1800; ++tenths) {
            const double radians = tenths / 10.0 / degreesPerRadian;
            COMPARE_NEAR(atan2Degrees(7 * std::sin(radians), 7 * std::cos(radians)), tenths / 10.0, 1e-12);
        }
        QVERIFY(atan2Degrees(3, 0) == 90 && atan2Degrees(0, -3) == 180 && atan2Degrees(0, 0) == 0);
    }
};

REGISTER_SUITE(GeometryTest);

} // namespace brushwalk::test::geometrySuite

#include "GeometryTest.moc"
