#include "editor/document/Clipboard.h"
#include "editor/document/Grouping.h"
#include "editor/document/MaterialEdits.h"
#include "editor/modelling/Carving.h"
#include "editor/modelling/VertexEdits.h"
#include "runtime/map/Materials.h"
#include "runtime/map/Texturing.h"
#include "tests/editor/tools/ToolRig.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::textureLockSuite {
namespace {

/// In texels of an image that is 128 square.
Vec2 texelAt(const Face& face, const Vec3& point)
{
    return textureCoordinates(alignmentOf(face), point, Vec2{128}) * 128.0;
}

/// How far, in texels, any corner's image has slipped on the transformed shape. A built-in image may by whole images.
double slipOf(const BrushShape& before, const BrushShape& after, const Affine& affine)
{
    double worst = 0;
    for (const ConvexSolid::Side& side : before.solid()->sides()) {
        const Face& face = before.faces()[side.face];
        const Polygon corners = before.solid()->polygonOf(side);
        const auto twin = std::ranges::min_element(after.faces(), {}, [&](const Face& other) {
            return std::abs(planeOf(other).heightOf(affine.apply(averageOf(corners))));
        });
        const auto slipAt = [&](const Vec3& point) {
            return texelAt(*twin, affine.apply(point)) - texelAt(face, point);
        };
        const Vec2 allowed =
            isBuiltInMaterial(face.material) ? glm::round(slipAt(corners[0]) / 128.0) * 128.0 : Vec2{0};
        for (const Vec3& corner : corners) {
            worst = std::max(worst, twin->material == face.material ? glm::length(slipAt(corner) - allowed) : 1e9);
        }
    }
    return worst;
}

/// Positive for an image that reads the right way round from outside, and 1 where it is not stretched either.
double squarenessOf(const Face& face)
{
    const Alignment own = alignmentOf(face);
    return glm::dot(glm::normalize(glm::cross(own.vAxis / own.scale.y, own.uAxis / own.scale.x)), planeOf(face).normal);
}

} // namespace

class TextureLockTest : public QObject, ToolRig {
    Q_OBJECT

    Random m_random{7};

    const Map& map() const { return m_document->map(); }
    const BrushShape& shapeInHand() const { return brushesIn(map(), m_document->selection()).front()->shape; }

    BrushShape randomShape()
    {
        const std::string material = m_random.chance(0.5) ? "brick" : "base/plate";
        BrushShape shape = BrushShape::box(box.moved(glm::round(m_random.offset(2000))), material);
        if (m_random.chance(0.3)) {
            return shape;
        }
        shape = Affine::turning(Vec3{0}, m_random.below(3), m_random.between(0, 90)).apply(shape);
        std::vector<Face> faces = shape.faces();
        for (Face& face : faces) {
            Alignment own = turned(defaultAlignment(planeOf(face).normal), planeOf(face).normal, m_random.below(360));
            own.offset = Vec2(m_random.offset(200));
            own.scale = {m_random.between(0.25, 4), m_random.chance(0.3) ? -0.5 : 1};
            face.alignment = m_random.chance(0.3) ? inUnitsOf({.inImages = true}, own, Vec2{128}) : own;
            face.alignment = m_random.chance(0.2) ? std::nullopt : face.alignment;
        }
        return shape.withFaces(faces);
    }

    Affine randomTransform()
    {
        const Vec3 pivot = glm::round(m_random.offset(1000));
        const int axis = m_random.below(3);
        switch (m_random.below(7)) {
        case 0:
            return Affine::moving(m_random.offset(3000));
        case 1:
            return Affine::moving(axisVector(axis) * 64.0);
        case 2:
            return Affine::turning(pivot, axis, 90 * m_random.below(4));
        case 3:
            return Affine::turning(pivot, axis, m_random.between(0, 360));
        case 4:
            return Affine::scaling(pivot, 1.0 + m_random.offset(0.6));
        case 5:
            return Affine::shearing(pivot, axis, m_random.offset(0.8) * (1.0 - axisVector(axis)));
        default:
            return Affine::scaling(pivot, 1.0 - 2.0 * axisVector(axis));
        }
    }

    void startWith(const BrushShape& shape)
    {
        Map start;
        const Id id = test::addBrush(start, shape);
        m_document->replace(start);
        m_document->select({id});
    }

private slots:
    void init() { startAfresh(); }

    void imagesStayOnTheirPointsThroughTransformsCopiesAndAReload()
    {
        double worst = 0;
        for (int trial = 0; trial < 500; ++trial) {
            const BrushShape first = randomShape();
            startWith(first);
            Affine all;
            for (int step = 0; step < 4; ++step) {
                Affine affine = randomTransform();
                if (affine.isMove() && m_random.chance(0.5)) {
                    VERIFY_OK(
                        paste(*m_document, parsePasted(selectionAsText(*m_document), "copy").value(), affine.offset));
                } else {
                    m_tools->transform("Transform", affine, m_random.chance(0.3));
                }
                all = affine.after(all);
            }
            const Id id = *m_document->selection().begin();
            const Map reloaded = parseMap(writeMap(map()), "saved").value().map;
            worst = std::max({worst, slipOf(first, shapeInHand(), all), slipOf(first, reloaded.brush(id)->shape, all)});
        }
        qInfo("The worst slip is %g texels", worst);
        QVERIFY(worst < 1e-4);
    }

    void aDragAndARepeatFollowTheLock()
    {
        for (const bool locked : {true, false}) {
            const BrushShape first = BrushShape::box(box, "brick");
            startWith(first);
            m_tools->setLocks({.texture = locked});
            drag(top, {32, 0, 32}, {80, 0, 32});
            m_tools->repeat();
            QCOMPARE(selected(), box.moved({96, 0, 0}));
            QCOMPARE(slipOf(first, shapeInHand(), Affine::moving({96, 0, 0})), locked ? 0.0 : 128.0 - 96);
            QCOMPARE(shapeInHand().asBox().has_value(), !locked);
        }
    }

    void aBoxKeepsItsShortFormWhereNothingShows()
    {
        for (const auto& [material, distance, isBox] :
             {std::tuple{"", 16.0, true}, {"brick", 256, true}, {"brick", 16, false}, {"base/plate", 128, false}}) {
            startWith(BrushShape::box(box, material));
            const std::string before = writeMap(map());
            m_tools->transform("Move", Affine::moving({distance, 0, 0}));
            QCOMPARE(shapeInHand().asBox().has_value(), isBox);
            m_tools->transform("Move", Affine::moving({-distance, 0, 0}));
            QCOMPARE(writeMap(map()), before);
            for (int quarter = 0; quarter < 4; ++quarter) {
                m_tools->turnQuarter(worldUp);
            }
            m_tools->mirror({1, 0, 0});
            m_tools->mirror({1, 0, 0});
            QCOMPARE(writeMap(map()), before);
        }
    }

    void aFaceWithNoMaterialStaysAlignedToTheWorld()
    {
        m_document->select({boxId});
        m_tools->transform("Turn", Affine::turning({5, 0, 0}, 1, 30));
        QVERIFY(
            std::ranges::none_of(shapeInHand().faces(), [](const Face& face) { return face.alignment.has_value(); }));
    }

    void linkedGroupsLookAlikeWhateverTheLock()
    {
        m_tools->setLocks({.texture = false});
        m_document->select({boxId});
        m_tools->applyMaterial("base/plate");
        duplicateLinked(*m_document);
        const Affine apart = Affine::moving({200, 0, 8}).after(Affine::turning(Vec3{0}, 1, 30));
        m_tools->transform("Turn", apart);
        const Id twin = brushesIn(map(), m_document->selection()).front()->id;
        QVERIFY(slipOf(map().brush(boxId)->shape, map().brush(twin)->shape, apart) < 1e-6);
        m_document->selectFaces({{boxId, 3}});
        VERIFY_OK(m_tools->aligner().set(AlignmentNumber::Turn, 20));
        QVERIFY(slipOf(map().brush(boxId)->shape, map().brush(twin)->shape, apart) < 1e-6);
    }

    void aPatchTakesItsImageAlongWithItsGroup()
    {
        m_document->replace(mapFrom(R"("entities": [{"id": 1, "class": "group", "patches": [{"id": 2, "rows": [
            [[0, 0, 0, 0, 0], [8, 0, 0, 0.5, 0], [16, 0, 0, 1, 0]], [[0, 4, 8, 0, 1], [8, 4, 8, 0.5, 1], [16, 4, 8, 1, 1]],
            [[0, 0, 16, 0, 2], [8, 0, 16, 0.5, 2], [16, 0, 16, 1, 2]]]}]}])"));
        const Patch before = *map().patch(2);
        m_document->select({1});
        const Affine affine = Affine::turning({9, 0, 0}, 1, 40).after(Affine::scaling(Vec3{0}, {-2, 1, 1}));
        m_tools->transform("Mirror", affine);
        for (std::size_t row = 0; row < 3; ++row) {
            for (const Patch::ControlPoint& point : before.rows[row]) {
                QCOMPARE(std::ranges::count(map().patch(2)->rows[row],
                                            Patch::ControlPoint{affine.apply(point.position), point.uv}),
                         1);
            }
        }
    }

    void newFacesInheritAnImageThatIsNeitherSmearedNorMirrored()
    {
        for (int trial = 0; trial < 100; ++trial) {
            const Affine place = Affine::turning(m_random.offset(50), m_random.below(3), m_random.between(0, 90));
            const BrushShape shape = place.apply(BrushShape::box(box, "base/plate"));
            const Vec3 middle = shape.solid()->bounds().center();
            const BrushShape cutter = BrushShape::box(Bounds::around(middle + m_random.offset(30), 20));
            std::vector<BrushShape> made = hollowed(shape, 8).value();
            std::ranges::copy(subtracted(shape, cutter), std::back_inserter(made));
            made.push_back(clipped(shape, {middle, middle + m_random.offset(9), middle + m_random.offset(9)}).value());
            made.push_back(extruded(shape, m_random.below(6), 16).value());
            made.push_back(merged(std::array{shape, Affine::moving(m_random.offset(99)).apply(shape)}).value());
            for (const BrushShape& piece : made) {
                for (const Face& face : piece.faces()) {
                    QCOMPARE(face.material, "base/plate");
                    QVERIFY2(squarenessOf(face) > 0.56, QByteArray::number(squarenessOf(face)));
                }
            }
            // What stays in a face's plane goes on lining up with it.
            for (const Face& face : made[0].faces()) {
                for (const Face& old : shape.faces()) {
                    QVERIFY(!planeOf(old).coincidesWith(planeOf(face)) ||
                            glm::length(texelAt(old, middle) - texelAt(face, middle)) < 1e-6);
                }
            }
        }
    }

    void vertexEditsKeepEachFacesMaterialAndStretchItOnlyUnderTheUvLock()
    {
        std::vector<Face> faces = BrushShape::box(box, "brick").faces();
        faces[3].material = "grass";
        const Polygon edge{{64, 64, 0}, {64, 64, 64}};
        const Vec3 lift{0, 200, 0};
        for (const bool locked : {false, true}) {
            // The top is left steeper than it is level.
            const BrushShape shape = withVerticesMoved(BrushShape(faces), edge, lift, true, locked).value();
            QCOMPARE(std::ranges::count(shape.faces(), "grass", &Face::material), 1);
            const Face& slope = *std::ranges::find(shape.faces(), "grass", &Face::material);
            QCOMPARE(slope.alignment.has_value(), locked);
            for (const Vec3& corner : locked ? Polygon{edge[0], edge[1], {0, 64, 0}} : Polygon()) {
                const Vec3 now = corner.x > 0 ? corner + lift : corner;
                QVERIFY(glm::length(texelAt(slope, now) - texelAt(faces[3], corner)) < 1e-6);
            }
        }
    }
};

REGISTER_SUITE(TextureLockTest);

} // namespace brushwalk::test::textureLockSuite

#include "TextureLockTest.moc"
