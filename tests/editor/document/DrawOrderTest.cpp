#include "runtime/map/DrawOrder.h"
#include "editor/document/Edits.h"
#include "editor/document/Grouping.h"
#include "editor/document/SolidEdits.h"
#include "editor/formats/mesh/MeshScene.h"
#include "editor/formats/quake/QuakeExport.h"
#include "editor/formats/quake/QuakeImport.h"
#include "editor/tools/Picking.h"
#include "runtime/map/Merging.h"
#include "runtime/map/Solids.h"
#include "tests/editor/tools/ToolRig.h"
#include "tests/support/Editing.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::drawOrderSuite {
namespace {

/// The material that shows from above at a point of the plane y = 0; empty where there is no floor.
std::string floorAt(const Map& map, const Vec3& point)
{
    std::string shown;
    for (const Brush* brush : inDrawOrder(map.brushes())) {
        for (const ConvexSolid::Side& side : brush->shape.solid()->sides()) {
            if (side.plane.coincidesWith({worldUp, 0}) && holds(*brush->shape.solid(), point)) {
                shown = brush->shape.faces()[side.face].material;
            }
        }
    }
    return shown;
}

Map reopened(const Map& map)
{
    Map opened = parseMap(writeMap(map), "saved").value().map;
    prepareForMerging(opened);
    return opened;
}

Map throughQuakeMap(const Map& map)
{
    Losses losses;
    return importQuakeMap(writeQuakeMap(map, {}, losses), "out.map").value().map;
}

/// In square units, of the faces in the plane y = 0 that look up.
double meshAreaOf(const Map& map, const std::string& material)
{
    Losses losses;
    const MeshScene scene = sceneOf(map, "level", losses, {});
    double area = 0;
    for (const MeshScene::Mesh& mesh : scene.meshes) {
        for (const MeshScene::Part& part : mesh.parts) {
            for (std::size_t first = 0; first < part.indices.size(); first += 3) {
                const auto corner = [&](std::size_t index) {
                    return Vec3(part.vertices[part.indices[first + index]].position) * unitsPerMetre(map);
                };
                const double upwards = glm::cross(corner(1) - corner(0), corner(2) - corner(0)).y / 2;
                const bool counts = scene.materials[part.material].name == material && corner(0).y == 0;
                area += counts ? std::max(upwards, 0.0) : 0;
            }
        }
    }
    return area;
}

Id drawSlab(Document& document, const Bounds& box, const std::string& material)
{
    addBrush(document, "Draw", BrushShape::box(box, material)).value();
    return *document.selection().begin();
}

const Bounds lawn{{-512, -64, -512}, {512, 0, 512}};
const Bounds tiles{{256, -16, 256}, {384, 0, 384}};
const Bounds poolCutter{{-128, -32, -128}, {0, 32, 0}};

} // namespace

/// Which of two flush faces shows.
class DrawOrderTest : public QObject, ToolRig {
    Q_OBJECT

private slots:
    void init()
    {
        startAfresh();
        m_document->replace({});
    }

    void aPoolInTheLawnLeavesTheTiles()
    {
        Document& document = *m_document;
        drawSlab(document, lawn, "grass");
        const Id floor = drawSlab(document, tiles, "tiles");
        document.replace(reopened(document.map()));
        drawSlab(document, poolCutter, {});
        VERIFY_OK(subtractSelection(document));
        const Vec3 middle{320, 0, 320};
        for (const Map& map : {document.map(), reopened(document.map()), throughQuakeMap(document.map())}) {
            QCOMPARE(floorAt(map, middle), "tiles");
            COMPARE_NEAR(meshAreaOf(map, "tiles"), 128.0 * 128, 1);
            COMPARE_NEAR(meshAreaOf(map, "grass"), 1024.0 * 1024 - 2 * 128 * 128, 1);
        }
        const Viewpoint above =
            Viewpoint::perspective({320, 300, 330}, Orientation::fromAngles(0, -80), 70, {800, 600});
        QCOMPARE(pickFirst(document, at(above, middle))->id, floor);
    }

    void noEditChangesWhatShows()
    {
        int cuts = 0;
        for (int seed = 0; seed < 40; ++seed) {
            Random random(seed);
            Document document;
            const auto anyBox = [&](double low, double high) {
                const Vec3 corner{random.below(8) * 32, low, random.below(8) * 32};
                return Bounds{corner, corner + Vec3{64 + random.below(6) * 32, high - low, 64 + random.below(6) * 32}};
            };
            for (int slab = 0; slab < 6; ++slab) {
                drawSlab(document, anyBox(-64, 0), "m" + std::to_string(slab));
            }
            for (int step = 0; step < 8; ++step) {
                const Map before = document.map();
                const Id chosen = std::next(before.brushes().begin(), random.below(before.brushes().size()))->first;
                const double x = before.boundsOf(chosen)->center().x;
                Bounds gone = Bounds::none();
                document.select({chosen});
                switch (random.below(6)) {
                case 0:
                    gone = Bounds::around(anyBox(-8, 8).center(), 16);
                    drawSlab(document, gone, {});
                    if (!subtractSelection(document)) {
                        deleteSelection(document);
                    }
                    break;
                case 1:
                    cuts += clipSelection(document, Plane{{1, 0, 0}, x}.points(), ClipKeep::Both) ? 1 : 0;
                    break;
                case 2:
                    cuts += hollowSelection(document, 8) ? 1 : 0;
                    break;
                case 3:
                    // Pieces of one brush come to overlap, in materials that tell them apart.
                    VERIFY_OK(moveSelection(document, {16, 0, 16}));
                    {
                        Brush brush = *document.map().brush(chosen);
                        brush.shape = BrushShape::box(brush.shape.solid()->bounds(), "step" + std::to_string(step));
                        MapChange change;
                        change.put(brush);
                        document.edit("Paint", change);
                    }
                    continue;
                case 4:
                    document.replace(reopened(before));
                    break;
                default:
                    // The copy of everything stands in for the original.
                    document.select(before.allIds());
                    VERIFY_OK(duplicateSelection(document));
                    document.select(before.allIds());
                    deleteSelection(document);
                }
                const Map exported = throughQuakeMap(document.map());
                for (int sample = 0; sample < 60; ++sample) {
                    const Vec3 point = random.within({{0, 0, 0}, {450, 0, 450}});
                    const std::string expected = gone.contains(point) ? "" : floorAt(before, point);
                    QCOMPARE(floorAt(document.map(), point), expected);
                    QCOMPARE(floorAt(exported, point), expected);
                }
            }
        }
        QVERIFY(cuts > 50);
    }

    void aMergedBrushGoesBetweenWhatCoveredItAndWhatItCovered()
    {
        Document& document = *m_document;
        const Id left = drawSlab(document, {{0, -16, 0}, {128, 0, 64}}, "grass");
        drawSlab(document, {{160, -16, 0}, {192, 0, 64}}, "buried");
        drawSlab(document, {{32, -16, 0}, {64, 0, 64}}, "tiles");
        const Id right = drawSlab(document, {{128, -16, 0}, {256, 0, 64}}, "grass");
        document.select({left, right});
        VERIFY_OK(mergeSelection(document));
        QCOMPARE(floorAt(document.map(), {48, 0, 32}), "tiles");
        QCOMPARE(floorAt(document.map(), {176, 0, 32}), "grass");
    }

    void anIntersectionKeepsTheFaceThatShowed()
    {
        Document& document = *m_document;
        const Id under = drawSlab(document, lawn, "grass");
        document.select({under, drawSlab(document, tiles, "tiles")});
        VERIFY_OK(intersectSelection(document));
        QCOMPARE(floorAt(document.map(), {320, 0, 320}), "tiles");
    }

    void splittingByAFaceLeavesTheTiles()
    {
        const Id under = drawSlab(*m_document, {{-256, -64, -256}, {256, 0, 256}}, "grass");
        drawSlab(*m_document, {{160, -16, 0}, {224, 0, 64}}, "tiles");
        m_document->select({under});
        drag(top, {255, 0, -128}, {127, 0, -128}, Shift | Control);
        QCOMPARE(m_document->map().brushes().size(), 3U);
        QCOMPARE(floorAt(m_document->map(), {192, 0, 32}), "tiles");
    }

    void aQuakeMapNamesWhatItsGroupsWouldCover()
    {
        Document& document = *m_document;
        const auto losses = [&] {
            Losses noted;
            writeQuakeMap(document.map(), {}, noted);
            return QString::fromStdString(joined(noted.sentences(), "\n"));
        };
        drawSlab(document, lawn, "grass");
        groupSelection(document);
        const Id floor = drawSlab(document, tiles, "tiles");
        VERIFY_CONTAINS(losses(), QString("will show in their place: brush %1").arg(floor));
        groupSelection(document);
        QVERIFY(!losses().contains("flush"));
    }

    void aCopyOfAPieceIsNew()
    {
        Document& document = *m_document;
        const Id under = drawSlab(document, lawn, "grass");
        drawSlab(document, tiles, "tiles");
        document.select({under});
        VERIFY_OK(clipSelection(document, Plane{{1, 0, 0}, 0}.points(), ClipKeep::Both));
        document.select({*document.selection().rbegin()});
        VERIFY_OK(duplicateSelection(document));
        QCOMPARE(floorAt(document.map(), {320, 0, 320}), "grass");
    }

    void aLinkedCopyIsCutAsItsTwinIs()
    {
        Document& document = *m_document;
        const Id under = drawSlab(document, lawn, "grass");
        document.select({under, drawSlab(document, tiles, "tiles")});
        duplicateLinked(document);
        VERIFY_OK(moveSelection(document, {2048, 0, 0}));
        drawSlab(document, tiles.moved({2048, 0, -512}), "rug");
        openGroup(document, document.map().holderOf(under));
        document.select({under});
        VERIFY_OK(clipSelection(document, Plane{{1, 0, 0}, 0}.points(), ClipKeep::Both));
        QCOMPARE(document.map().brushes().size(), 7U);
        QCOMPARE(floorAt(document.map(), {2048 + 320, 0, 320}), "tiles");
        QCOMPARE(floorAt(document.map(), {2048 + 320, 0, 320 - 512}), "rug");
    }
};

REGISTER_SUITE(DrawOrderTest);

} // namespace brushwalk::test::drawOrderSuite

#include "DrawOrderTest.moc"
