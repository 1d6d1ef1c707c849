#include "editor/analysis/Walkability.h"
#include "editor/tools/Picking.h"
#include "runtime/sim/Body.h"
#include "tests/editor/tools/ToolRig.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::toolsSuite {

class ToolsTest : public QObject, ToolRig {
    Q_OBJECT

    static constexpr double cube = 64 * 64 * 64;

    double volume() const { return volumeOf(m_document->map(), m_document->selection()); }

private slots:
    void init()
    {
        startAfresh();
        m_document->select({boxId});
    }

    void hull()
    {
        m_tools->choose(ToolKind::Hull);
        for (const Vec3& point : {Vec3{128, 0, 0}, Vec3{192, 0, 0}, Vec3{128, 0, 64}}) {
            click(perspective, point);
        }
        m_tools->confirm();
        QCOMPARE(m_document->map().brushes().size(), 2U);
        click(perspective, {32, 64, 32});
        m_tools->confirm();
        QCOMPARE(volume(), 64.0 * 64 * 64 / 6);
    }

    void clip()
    {
        m_tools->choose(ToolKind::Clip);
        m_tools->setClipKeep(ClipKeep::Both);
        drag(top, {0, 0, 0}, {64, 0, 64});
        m_tools->confirm();
        QCOMPARE(m_document->selection().size(), 2U);
        QCOMPARE(volume(), cube);
        m_document->undo();
        m_tools->setClipKeep(ClipKeep::Back);
        for (const Vec3& point : {Vec3{32, 64, 32}, Vec3{32, 64, 48}, Vec3{32, 32, 64}}) {
            click(perspective, point);
        }
        m_tools->confirm();
        QCOMPARE(volume(), cube / 2);
    }

    void verticesEdgesAndFaces()
    {
        m_tools->choose(ToolKind::Vertex);
        drag(perspective, {64, 64, 64}, {64, 0, 64}, Alt);
        QCOMPARE(volume(), cube * 5 / 6);
        m_document->undo();
        m_tools->choose(ToolKind::Edge);
        drag(front, {64, 64, 32}, {64, 32, 32});
        QCOMPARE(volume(), cube * 3 / 4);
        m_document->undo();
        m_tools->choose(ToolKind::Face);
        drag(perspective, {32, 64, 32}, {96, 64, 32});
        QCOMPARE(selected(), (Bounds{Vec3{0}, {128, 64, 64}}));
        QCOMPARE(volume(), cube);
    }

    void sharedVerticesMoveTogether()
    {
        m_tools->transform("Copy", Affine::moving({64, 0, 0}), true);
        m_document->select({boxId, *m_document->selection().begin()});
        m_tools->choose(ToolKind::Vertex);
        drag(front, {64, 64, 0}, {64, 128, 0});
        QCOMPARE(volume(), 3 * cube);
    }

    void rotateScaleAndShear()
    {
        m_tools->choose(ToolKind::Scale);
        drag(top, {64, 0, 32}, {128, 0, 32});
        QCOMPARE(selected(), (Bounds{Vec3{0}, {128, 64, 64}}));
        m_tools->choose(ToolKind::Rotate);
        m_tools->setPivot(Vec3{0});
        drag(top, {80, 0, 0}, {0, 0, -80});
        QCOMPARE(selected(), (Bounds{{0, 0, -128}, {64, 64, 0}}));
        m_tools->choose(ToolKind::Shear);
        drag(front, {32, 64, 0}, {64, 64, 0});
        QCOMPARE(selected().max.x, 96.0);
        QCOMPARE(volume(), 2 * cube);
    }

    void extrudeAndSplit()
    {
        drag(perspective, {32, 64, 32}, {32, 96, 32}, Control | Shift);
        QCOMPARE(selected(), (Bounds{{0, 64, 0}, {64, 96, 64}}));
        m_document->undo();
        drag(perspective, {32, 64, 32}, {32, 48, 32}, Control | Shift);
        QCOMPARE(m_document->map().brushes().size(), 3U);
        QCOMPARE(selected(), (Bounds{{0, 48, 0}, Vec3{64}}));
        QCOMPARE(volumeOf(m_document->map(), m_document->map().allIds()) - volumeOf(m_document->map(), {floorId}),
                 cube);
    }

    void turnsAndMirrorsComeBackToTheSameFile()
    {
        m_tools->transform("Skew", Affine::shearing(Vec3{0}, 1, {0.3, 0, 0.7}));
        const std::string before = writeMap(m_document->map());
        for (int turn = 0; turn < 4; ++turn) {
            m_tools->turnQuarter(worldUp);
            QCOMPARE(writeMap(m_document->map()) == before, turn == 3);
        }
        m_tools->mirror({1, 0, 0});
        QVERIFY(writeMap(m_document->map()) != before);
        m_tools->mirror({1, 0, 0});
        QCOMPARE(writeMap(m_document->map()), before);
    }

    void repeatMakesARow()
    {
        m_tools->transform("Duplicate", {}, true);
        drag(top, {32, 0, 32}, {160, 0, 32});
        m_tools->repeat();
        m_tools->repeat();
        QCOMPARE(m_document->map().brushes().size(), 5U);
        QCOMPARE(selected().min.x, 384.0);
    }

    void drillMarqueeAndFaces()
    {
        m_tools->drill(at(perspective, {32, 64, 32}), 1);
        QCOMPARE(m_document->selection(), Selection{floorId});
        m_document->select({});
        drag(front, {-40, 120, 0}, {100, -8, 0}, Control);
        QCOMPARE(m_document->selection(), Selection{boxId});
        m_document->select({});
        click(perspective, {32, 64, 32}, Shift);
        QCOMPARE(m_document->focus().faces.size(), 1U);
    }

    void theRulerKnowsThePlayer_data()
    {
        QTest::addColumn<double>("height");
        QTest::addColumn<QString>("verdict");
        QTest::newRow("low") << 32.0 << "step";
        QTest::newRow("higher") << 64.0 << "needs a jump";
        QTest::newRow("too high") << 256.0 << "out of reach";
    }

    void theRulerKnowsThePlayer()
    {
        QFETCH(const double, height);
        QFETCH(const QString, verdict);
        m_tools->transform("Scale", Affine::scaling(Vec3{0}, {1, height / 64, 1}));
        m_tools->choose(ToolKind::Ruler);
        drag(top, {-64, 0, 32}, {32, 0, 32});
        VERIFY_CONTAINS(m_tools->hint().section('(', 0, 0), verdict);
    }

    void footing()
    {
        Map map = floorOnly();
        addBrush(map, ramp({500, 0, 0}, 60, 100));
        addBox(map, {0, 40, 0}, {64, 56, 64});
        addBox(map, {-200, 160, 0}, {-136, 176, 64});
        std::map<Walkability, int> counts;
        for (const WalkabilityPatch& patch : walkabilityOf(map, CollisionWorld(map))) {
            ++counts[patch.walkability];
        }
        QCOMPARE(counts[Walkability::Walkable], 3);
        QCOMPARE(counts[Walkability::TooSteep], 1);
        QVERIFY(counts[Walkability::TooLow] > 0);
        QVERIFY(counts[Walkability::CrouchOnly] > 0);
    }

    void noToolOutlivesItsMap()
    {
        const Map map = m_document->map();
        for (int kind = 0; kind <= static_cast<int>(ToolKind::Ruler); ++kind) {
            m_document->select({boxId});
            m_tools->nudge({0, 0, 1}, false);
            m_tools->choose(static_cast<ToolKind>(kind));
            click(top, {64, 0, 16});
            m_tools->press(at(top, {0, 0, 16}));
            m_tools->move(at(top, {100, 0, 100}));
            m_document->replace(map);
            m_tools->release(at(top, {200, 0, 100}));
            m_tools->leave();
            QCOMPARE(m_tools->kind(), ToolKind::Select);
            QVERIFY(m_tools->overlay() == Overlay());
            m_document->select({boxId});
            m_tools->confirm();
            m_tools->repeat();
            QCOMPARE(writeMap(m_document->map()), writeMap(map));
        }
    }

    void anArchFacesTheViewItIsDrawnIn()
    {
        m_document->select({floorId});
        m_tools->setShape({.kind = ShapeKind::Arch});
        drag(front, {-400, 1, 0}, {-208, 255, 0});
        QCOMPARE(selected().size().y, 256.0);
        QVERIFY(Body(m_document->world(), m_document->map().player()).fitsAt({-304, 1, selected().min.z}));
    }

    void aRoomIsHighEnoughToStandIn()
    {
        for (const Viewpoint& view : {top, perspective}) {
            m_tools->setShape({.kind = ShapeKind::Room});
            drag(view, {-100, 0, 100}, {-300, 0, -100});
            QCOMPARE(selected().size().y, 208.0);
            QVERIFY(Body(m_document->world(), m_document->map().player()).fitsAt({-200, 16.5, 0}));
            m_document->undo();
        }
    }

    void theHintFollowsTheView()
    {
        m_document->select({});
        m_tools->move(at(top, Vec3{0}));
        VERIFY_CONTAINS(m_tools->hint(), "Right drag: pan");
        m_tools->move(at(perspective, Vec3{0}));
        VERIFY_CONTAINS(m_tools->hint(), "Right drag: look");
    }

    void theFirstPickIsTheFirstOfAll()
    {
        Random random(1);
        Map map;
        Focus focus;
        std::set<Id> locked;
        for (int index = 0; index < 400; ++index) {
            // On a coarse grid, many faces are flush.
            const Vec3 corner = glm::round(random.offset(4)) * 64.0;
            if (const Id id = addBox(map, corner, corner + 64.0); index % 3 == 0) {
                locked.insert(id);
            }
        }
        focus.locked = Focus::Ids(locked);
        m_document->replace(map);
        m_document->edit("Lock", {}, std::nullopt, focus);
        int hits = 0;
        for (int round = 0; round < 2000; ++round) {
            const Pointer pointer{perspective, {random.between(0, 1000), random.between(0, 700)}};
            const std::vector<Pick> all = pickAll(*m_document, pointer);
            QCOMPARE(pickFirst(*m_document, pointer).value_or(Pick{}).id, all.empty() ? noId : all.front().id);
            hits += all.size() > 1 ? 1 : 0;
        }
        QCOMPARE_GT(hits, 300);
    }
};

REGISTER_SUITE(ToolsTest);

} // namespace brushwalk::test::toolsSuite

#include "ToolsTest.moc"
