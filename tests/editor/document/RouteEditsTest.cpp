#include "editor/document/RouteEdits.h"
#include "editor/document/EntityEdits.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::routeEditsSuite {

class RouteEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aRouteKeepsItsNotesAndFollowsItsSpawnsName()
    {
        Map map;
        const Id spawn = addEntity(map, R"("class": "spawn", "name": "start", "position": [0, 0, 0])");
        map.routes = {{R"({"format": "brushwalk-walk", "start": {"spawn": "start"}, "inputs": [{"note": "wait"}]})"}};
        Document document;
        document.replace(map);
        const auto route = [&] { return parseWalk(document.map().routes.at(0), {}).value(); };
        VERIFY_OK(editRoute(document, 0, "Rename", [](Walk& walk) { walk.name = "in"; }));
        rename(document, spawn, "gate");
        QCOMPARE(route().spawn, std::string("gate"));
        document.undo();
        QCOMPARE(route().spawn, std::string("start"));
        QCOMPARE(route().name, std::string("in"));
        QVERIFY(document.map().routes.at(0).json.contains("wait"));
    }
};

REGISTER_SUITE(RouteEditsTest);

} // namespace brushwalk::test::routeEditsSuite

#include "RouteEditsTest.moc"
