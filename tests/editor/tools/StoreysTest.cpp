#include "editor/tools/Storeys.h"
#include "editor/document/Clipboard.h"
#include "editor/document/Grouping.h"
#include "editor/document/InstanceEdits.h"
#include "editor/document/ModelEdits.h"
#include "editor/document/Selecting.h"
#include "editor/document/TerrainEdits.h"
#include "editor/tools/PlaceFile.h"
#include "tests/editor/tools/ToolRig.h"
#include "tests/support/Corridor.h"
#include "tests/support/InstanceSample.h"
#include "tests/support/Journals.h"
#include "tests/support/Suite.h"
#include "tests/support/Terrains.h"

namespace brushwalk::test::storeysSuite {

class StoreysTest : public QObject, ToolRig {
    Q_OBJECT

    /// Two storeys of 240 with floors of 16 between, a corridor to the south, and a bridge to the north.
    static Map house()
    {
        Map map;
        addFloor(map);
        addBox(map, {-200, 240, -200}, {200, 256, 200});
        addBox(map, {-200, 496, -200}, {200, 512, 200});
        for (const double side : {-200.0, 184.0}) {
            addBox(map, {side, 0, -200}, {side + 16, 496, 200});
            addBox(map, {-200, 0, side}, {200, 496, side + 16});
            addBox(map, {side / 2, 0, 200}, {side / 2 + 16, 240, 800});
            addBox(map, {side, 0, -500}, {side + 16, 240, -400});
        }
        addBox(map, {-100, 240, 200}, {108, 256, 800});
        addBox(map, {-200, 240, -500}, {200, 256, -400});
        return map;
    }

    Id place(const QString& file, const Vec3& position)
    {
        addInstance(*m_document, file.toStdString(), [&](const Bounds&) { return position; }).value();
        return *m_document->selection().begin();
    }

    /// Two tiles each way about the origin, rising by 1 in 4 along X from a height of 0.
    void startOnSlope()
    {
        Map map;
        addTerrainTo(map, {{-512, 0, -512}}, 32, [](const LatticePoint& point) { return 8.0 * point.x; });
        m_document->replace(map);
    }

    double bottomOf(Id id) const { return boundsOf(m_document->map(), {id}).min.y; }

private slots:
    void init() { startAfresh(); }

    void whatIsPlacedFromTheTopLandsOnTheStoreyInSight_data()
    {
        QTest::addColumn<double>("z");
        QTest::addColumn<double>("eye");
        QTest::addColumn<double>("cut");
        QTest::addColumn<double>("floor");
        QTest::newRow("from the ground floor") << 0.0 << 160.0 << 0.0 << 0.0;
        QTest::newRow("from upstairs") << 0.0 << 400.0 << 0.0 << 256.0;
        QTest::newRow("from above the roof") << 0.0 << 2000.0 << 0.0 << 256.0;
        QTest::newRow("from underground") << 0.0 << -500.0 << 0.0 << 0.0;
        QTest::newRow("a section outranks the eye") << 0.0 << 400.0 << 176.0 << 0.0;
        QTest::newRow("a section through the roof") << 0.0 << 160.0 << 688.0 << 512.0;
        QTest::newRow("a corridor with open ends") << 496.0 << 2000.0 << 0.0 << 0.0;
        QTest::newRow("a bridge is no roof") << -448.0 << 2000.0 << 0.0 << 256.0;
    }
    void whatIsPlacedFromTheTopLandsOnTheStoreyInSight()
    {
        QFETCH(double, z);
        QFETCH(double, eye);
        QFETCH(double, cut);
        QFETCH(double, floor);
        m_document->replace(house());
        m_tools->setEye({0, eye, 0});
        if (cut != 0) {
            m_document->setFilter({.section = Section{1, cut - 176, cut}});
        }
        m_tools->setPlacing("spawn");
        click(top, {0, 0, z});
        QCOMPARE(m_document->map().spawns().at(0)->origin(), Vec3(0, floor, z));
    }

    void aStackFallsAsAStackInOneStep()
    {
        Map map = floorOnly();
        const Id lower = addBox(map, {0, 100.5, 0}, {64, 164.5, 64});
        const Id upper = addBox(map, {32, 300, 32}, {96, 332, 96});
        const Id sunk = addBox(map, {200, -8, 0}, {264, 56, 64});
        addBox(map, {400, 0, 0}, {416, 400, 200});
        const Id inWall = addBox(map, {412, 200, 64}, {444, 232, 96});
        const Id spawn = addEntity(map, R"("class": "spawn", "position": [-200, 90, 0])");
        m_document->replace(map);
        m_document->select({lower, upper, sunk, inWall, spawn});
        VERIFY_OK(dropToFloor(m_tools->bench()));
        QCOMPARE((std::array{bottomOf(lower), bottomOf(upper), bottomOf(sunk), bottomOf(inWall)}),
                 (std::array{0.0, 64.0, 0.0, 0.0}));
        QCOMPARE(m_document->map().entity(spawn)->origin(), Vec3(-200, 0, 0));
        m_document->undo();
        QCOMPARE(writeMap(m_document->map()), writeMap(map));
    }

    void nothingFallsIntoTheVoid()
    {
        m_document->select({floorId});
        VERIFY_CONTAINS(errorOf(dropToFloor(m_tools->bench())), "no floor below");
        QVERIFY(!m_document->isModified());
    }

    void aSelectedGroupShowsWholeInASection()
    {
        Map map = m_document->map();
        const Id high = addBox(map, {0, 400, 0}, {64, 464, 64});
        m_document->replace(map);
        m_document->select({boxId, high});
        groupSelection(*m_document);
        m_document->select({});
        m_document->setFilter({.section = Section{1, 16, 128}});
        QCOMPARE(m_document->presenceOf(high), Presence::Hidden);
        std::set<Id> announced;
        connect(m_document.get(), &Document::presenceChanged, m_tools.get(),
                [&](const Touched& touched) { announced = touched.ids; });
        selectAll(*m_document);
        QCOMPARE(m_document->presenceOf(high), Presence::Shown);
        QCOMPARE(m_document->presenceOf(floorId), Presence::Hidden);
        QCOMPARE(std::exchange(announced, {}), std::set{high});
        m_document->undo();
        QCOMPARE(m_document->presenceOf(high), Presence::Hidden);
        QCOMPARE(announced, std::set{high});
        m_document->disconnect(m_tools.get());
    }

    void aDoorwayDrawnAfterARoomSparesItsFloorAndCeiling()
    {
        m_tools->setShape({.kind = ShapeKind::Room});
        for (const double left : {-400.0, 100.0}) {
            m_document->select({});
            drag(top, {left, 0, 100}, {left + 300, 0, 300});
            QCOMPARE(std::pair(selected().min.y, selected().max.y), std::pair(0.0, 208.0));
        }
        m_tools->setShape({});
        drag(top, {60, 0, 150}, {140, 0, 250});
        QCOMPARE(std::pair(selected().min.y, selected().max.y), std::pair(16.0, 192.0));
    }

    void whatIsDrawnInASectionStaysInSight()
    {
        m_document->setFilter({.section = Section{1, 256, 512}});
        drag(top, {100, 0, 100}, {200, 0, 200});
        const Id drawn = *m_document->selection().begin();
        m_document->select({});
        QCOMPARE(bottomOf(drawn), 256);
        QVERIFY(m_document->isEditable(drawn));
    }

    void instancesAndPropsFallOntoEachOther()
    {
        const InstanceSample sample;
        const Id lower = place(sample.gate, {400, 100, 0});
        const Id upper = place(sample.gate, {400, 900, 0});
        addProp(*m_document, sample.wedge.toStdString(), "box", [](const Bounds&) {
            return Vec3{-300, 50, 0};
        }).value();
        const Id prop = *m_document->selection().begin();
        addProp(*m_document, sample.wedge.toStdString(), "none", [](const Bounds&) {
            return Vec3{-300, 500, 0};
        }).value();
        const Id scenery = *m_document->selection().begin();
        m_document->select({lower, upper, prop, scenery});
        VERIFY_OK(dropToFloor(m_tools->bench()));
        QCOMPARE((std::array{bottomOf(lower), bottomOf(upper), bottomOf(prop), bottomOf(scenery)}),
                 (std::array{0.0, 320.0, 0.0, boundsOf(m_document->map(), {prop}).max.y}));
    }

    void whatFallsOrIsPlacedRestsOnTerrain()
    {
        const InstanceSample sample;
        startOnSlope();
        const Id gate = place(sample.gate, {0, 900, 0});
        VERIFY_OK(dropToFloor(m_tools->bench()));
        // On its uphill edge.
        QCOMPARE(bottomOf(gate), (512 + 160) / 4.0);
        m_tools->setPlacing("spawn");
        click(top, {-256, 0, 256});
        COMPARE_NEAR(m_document->map().spawns().at(0)->origin().y, (256 + 20) / 4.0, 0.1);
    }

    void whatFallsWithATerrainStaysOnIt()
    {
        Map map = m_document->map();
        addBox(map, {240, 0, 240}, {256, 32, 256});
        m_document->replace(map);
        addTerrain(*m_document, {{128, 200, 128}}, {4, 4}, "grass").value();
        const Id terrain = m_document->map().patches().begin()->second->owner;
        m_document->select({boxId});
        m_tools->transform("Move", Affine::moving({128, 400, 128}));
        m_document->select({terrain, boxId});
        VERIFY_OK(dropToFloor(m_tools->bench()));
        QCOMPARE((std::array{bottomOf(terrain), bottomOf(boxId)}), (std::array{32.0, 32.0}));
    }

    void aSectionTakesInstancesAndTerrainPartByPart()
    {
        const InstanceSample sample;
        startOnSlope();
        const Id low = place(sample.gate, {-256, 0, 0});
        const Id high = place(sample.gate, {256, 600, 0});
        m_document->select({});
        m_document->setFilter({.section = Section{1, 0, 100}});
        const Map& map = m_document->map();
        for (const auto& [id, patch] : map.patches()) {
            QCOMPARE(m_document->isEditable(id), patch->terrain->first.x == 0);
        }
        QCOMPARE(m_document->presenceOf(entityNamed(map, "gate 1/opened").id), Presence::Hidden);
        click(top, {256 + 112, 0, 0});
        QVERIFY(m_document->selection().empty());
        click(top, {-256 + 112, 0, 0});
        QCOMPARE(m_document->selection(), Selection{low});
        QCOMPARE(m_document->presenceOf(entityNamed(map, "gate 1/opened").id), Presence::Shown);
        selectAll(*m_document);
        QVERIFY(m_document->selection().contains(low) && !m_document->selection().contains(high));
    }

    void aPrefabOfOneItemIsSetDownOnTheFloor()
    {
        const OwnDataFolder data;
        const QTemporaryDir folder;
        m_tools->addEntityAt(at(top, {-200, 0, 0}), "item");
        const QString file =
            writeFile(folder.filePath("coin.bwmap"), QByteArray::fromStdString(selectionAsPrefab(*m_document, {})));
        placeFileAt(*m_tools, at(top, {200, 0, 0}), file.toStdString(), "none");
        QCOMPARE(selected().min.y, 0.0);
        QCOMPARE(instancesIn(*m_document).at(0)->origin().y, 0.0);
    }

    void whatIsPushedOutOfAWallStaysOnWholeNumbers()
    {
        Map map = floorOnly();
        addBox(map, {-200, 0, -100}, {200, 400, -4});
        m_document->replace(map);
        m_tools->addEntityAt(at(top, {0, 0, 2}), "sign");
        QCOMPARE(m_document->map().entity(*m_document->selection().begin())->origin().z, 16.0);
    }

    void aSpeckIsClickedFromBesideIt()
    {
        m_tools->addEntityAt(at(top, {-208, 0, 0}), "light");
        const Selection light = m_document->selection();
        const Viewpoint far = Viewpoint::flat(1, Vec3{0}, 0.1, {1000, 700});
        m_document->select({});
        click(far, {-240, 0, 0});
        QCOMPARE(m_document->selection(), light);
        click(far, {-300, 0, 0});
        QCOMPARE(m_document->selection(), Selection{floorId});
        click(top, {-240, 0, 0});
        QCOMPARE(m_document->selection(), Selection{floorId});
    }
};

REGISTER_SUITE(StoreysTest);

} // namespace brushwalk::test::storeysSuite

#include "StoreysTest.moc"
