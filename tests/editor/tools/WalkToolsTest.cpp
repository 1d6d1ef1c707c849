#include "editor/document/RouteEdits.h"
#include "editor/tools/WalkMarks.h"
#include "tests/editor/tools/ToolRig.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::walkToolsSuite {

class WalkToolsTest : public QObject, ToolRig {
    Q_OBJECT

    Walk route() const { return parseWalk(m_document->map().routes.at(0), {}).value(); }

private slots:
    void init() { startAfresh(); }

    void theProbeAnswersForEachShape_data()
    {
        QTest::addColumn<ProbeOptions::Shape>("shape");
        QTest::addColumn<QString>("stop");
        QTest::newRow("ray") << ProbeOptions::Shape::Ray << "(-0.03, 16.03, 32)";
        QTest::newRow("box") << ProbeOptions::Shape::Box << "(-20.03, 0.03, 32)";
        QTest::newRow("sphere") << ProbeOptions::Shape::Sphere << "(-30.03, 30.03, 32)";
    }
    void theProbeAnswersForEachShape()
    {
        QFETCH(ProbeOptions::Shape, shape);
        QFETCH(QString, stop);
        m_tools->choose(ToolKind::Probe);
        m_tools->setProbe({.shape = shape});
        for (const Viewpoint& view : {top, perspective}) {
            drag(view, {-200, 0, 32}, {200, 0, 32});
            VERIFY_CONTAINS(m_tools->hint(), "brush 2 at ratio");
            VERIFY_CONTAINS(m_tools->hint(), "face 0, solid  ·  stops at " + stop + "  ·  normal (-1, 0, 0)");
            m_tools->escape();
        }
        QCOMPARE(m_document->history().count(), 0);
    }

    void theProbeFollowsItsEndsItsMasksAndTheMap()
    {
        m_tools->choose(ToolKind::Probe);
        drag(top, {-200, 0, 32}, {200, 0, 32});
        m_tools->setProbe({.filter = {.contents = contents::clip}});
        VERIFY_CONTAINS(m_tools->hint(), "no hit  ·  passes brush 2: solid is not in the probe's contents mask");
        m_tools->setProbe({});
        drag(top, {200, 0, 32}, {-100, 0, 32});
        QCOMPARE(m_tools->hint(), "no hit");
        MapChange change;
        change.put(Brush{{boxId}, noId, BrushShape::box(box.moved({-230, 0, 0}))});
        m_document->edit("Move", change);
        VERIFY_CONTAINS(m_tools->hint(), "starts inside brush 2");
    }

    void routeBoxesAreDrawnAndUndoneApartFromTheMap()
    {
        VERIFY_OK(pinRoute(*m_document, {}));
        QVERIFY(m_document->isModified());
        m_tools->choose(ToolKind::RouteBox);
        drag(perspective, {-192, 0, -64}, {-64, 0, 64});
        m_tools->setRouteBox({.reach = false});
        drag(top, {16, 64, 16}, {48, 64, 48});
        drag(top, {16, 64, 16}, {48, 64, 16});
        QCOMPARE(route().expectations.size(), 2U);
        QCOMPARE(route().expectations[0].box, (Bounds{{-192, -8, -64}, {-64, 175, 64}}));
        QCOMPARE(route().expectations[1].box, (Bounds{{16, 56, 16}, {48, 239, 48}}));
        QVERIFY(route().expectations[0].isAim() && !route().expectations[1].isAim());
        QCOMPARE(m_document->history().count(), 0);
        m_document->routeHistory().setIndex(0);
        QVERIFY(m_document->map().routes.empty() && !m_document->isModified());
    }

    void theCollisionViewGoesByThePlayersMasks()
    {
        Map map;
        addBox(map, {0, 0, 0}, {9, 9, 9}, contents::clip);
        addBox(map, {20, 0, 0}, {29, 9, 9}, contents::window);
        m_document->replace(map);
        QCOMPARE(collisionMarks(*m_document).fills.size(), 12U);
        m_document->edit("Player", {.player = PlayerSettings("classic")});
        const Overlay marks = collisionMarks(*m_document);
        QVERIFY(marks.fills.empty() && !marks.lines.empty());
        QVERIFY(std::ranges::all_of(marks.lines, [](const Overlay::Line& line) { return line.from.x >= 20; }));
    }

    void aPathKeepsItsCornersAndLeavesOutLeaps()
    {
        std::deque<Timeline::Sample> samples;
        for (int tick = 0; tick <= 200; ++tick) {
            samples.push_back({{100 - std::abs(tick - 100), 0, 0}});
        }
        samples.insert(samples.end(), {{.position = {0, 0, 900}, .leapt = true}, {{0, 0, 910}}});
        const std::vector<Overlay::Line> lines = pathMarks(samples, {}).lines;
        QCOMPARE(lines.size(), 3U);
        QCOMPARE(lines[0].to.x, 100.0);
        QCOMPARE(lines[2].from.z, 900.0);
    }
};

REGISTER_SUITE(WalkToolsTest);

} // namespace brushwalk::test::walkToolsSuite

#include "WalkToolsTest.moc"
