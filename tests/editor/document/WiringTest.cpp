#include "editor/analysis/LogicChecks.h"
#include "editor/analysis/Routes.h"
#include "editor/document/Clipboard.h"
#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"
#include "editor/document/RouteEdits.h"
#include "runtime/map/Properties.h"
#include "tests/support/Corridor.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::wiringSuite {
namespace {

const QString wiredSet = "item key; button b 'target': 'c', 'connections': [{'target': 'f', 'do': 'set'}, {'target': "
                         "'far', 'do': 'close'}]; "
                         "counter c 'target': 'gate'; flag f; door gate 'needs': ['key', '!f']; door far";

/// The names that the entity refers to, in order.
std::string wiresOf(const Map& map, std::string_view name)
{
    const Entity& entity = entityNamed(map, name);
    std::vector<std::string> wires{entity.properties.text("target").value_or("")};
    std::ranges::transform(Properties(entity).connections(), std::back_inserter(wires), &Connection::target);
    std::ranges::transform(Properties(entity).needs(), std::back_inserter(wires), &Need::name);
    std::erase(wires, "");
    return joined(wires, ", ");
}

void selectNamed(Document& document, std::initializer_list<std::string_view> names)
{
    Selection selection;
    for (const std::string_view name : names) {
        selection.insert(entityNamed(document.map(), name).id);
    }
    document.select(selection);
}

} // namespace

class WiringTest : public QObject {
    Q_OBJECT

private slots:
    void checks_data()
    {
        QTest::addColumn<QString>("entities");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const char* entities, const char* kind, const char* words) {
            QTest::newRow(name) << entities << kind << words;
        };
        row("sound",
            "item key; door - 'needs': ['key']; button - 'target': 'c'; counter c 'count': 9, 'target': 'f'; flag f; "
            "goal - 'needs': ['f']",
            "", "");
        row("an unknown need", "item key; door - 'needs': ['kye']", "unmetNeed", "kye");
        row("an unknown absence", "door - 'needs': ['!idol']", "unmetNeed", "!idol");
        row("too few items", "item c; door - 'needs': ['c', 'c']", "unmetNeed", "has only 1");
        row("a flag that nothing sets", "flag power; door - 'needs': ['power']", "unmetNeed", "nothing sets it");
        row("a flag that only a dead relay sets", "relay - 'target': 'power'; flag power; door - 'needs': ['power']",
            "unmetNeed", "nothing sets it");
        row("a flag that nothing clears", "flag alarm 'on': true; door - 'needs': ['!alarm']", "unmetNeed",
            "nothing clears it");
        row("a flag that only what needs it sets", "trigger - 'needs': ['f'], 'target': 'f'; flag f", "unmetNeed",
            "nothing sets it");
        row("a name that reads as an absence", "item !key", "invalidValue", "begins with");
        row("an unknown shape", "item key 'shape': 'cube'", "invalidValue", "cube");
        row("both at once", "item a; door - 'needs': ['a', '!a']", "unmetNeed", "both present and absent");
        row("a key door without its key", "func_door - 'spawnflags': '8'", "unmetNeed", "gold key");
        row("a counter that is one short",
            "button - 'target': 'c', 'wait': -1; item - 'target': 'c'; counter c 'count': 3", "unfilledCounter",
            "only 2 times");
        row("a counter behind a once", "button - 'connections': [{'target': 'c', 'once': true}]; counter c",
            "unfilledCounter", "only once");
        row("a counter that nothing fires", "counter c", "unfilledCounter", "nothing fires it");
        row("a ring of relays", "trigger - 'target': 'a'; relay a 'target': 'b', 'delay': 2; relay b 'target': 'a'",
            "endlessRing", "for ever");
        row("a relay that fires itself", "relay a 'target': 'a'", "endlessRing", "for ever");
        row("a door that reopens itself",
            "door d 'opens': 'near', 'connections': [{'target': 'd', 'do': 'open', 'on': 'closed'}]", "endlessRing",
            "for ever");
        row("two leaves that open each other", "door a 'target': 'b', 'opens': 'near'; door b 'target': 'a'", "", "");
        row("a ring with a once", "relay a 'target': 'b', 'once': true; relay b 'target': 'a'", "", "");
        row("a ring with a brake", "relay a 'target': 'a'; button - 'connections': [{'target': 'a', 'do': 'disable'}]",
            "", "");
        row("an unknown target", "trigger - 'connections': [{'target': 'gaet'}]; door gate", "missingTarget", "gaet");
        row("an action that does not suit", "trigger - 'connections': [{'target': 'd', 'do': 'set'}]; door d",
            "looseWiring", "means nothing to door");
        row("an event that does not happen",
            "trigger - 'connections': [{'target': 'd', 'do': 'open', 'on': 'opened'}]; door d", "looseWiring",
            "never happens");
        row("never enabled", "door - 'enabled': false", "looseWiring", "nothing enables it");
        row("an unknown action", "trigger - 'connections': [{'target': 'd', 'do': 'explode'}]; door d", "invalidValue",
            "explode");
        row("an unknown event", "trigger - 'connections': [{'target': 'd', 'on': 'touch'}]; door d", "invalidValue",
            "touch");
        row("a misspelt key of a connection", "trigger - 'connections': [{'target': 'd', 'dealy': 1}]; door d",
            "invalidValue", "dealy");
        row("needs as text", "item key; door - 'needs': 'key'", "invalidValue", "needs");
        row("a misspelt key", "item key; door - 'need': ['key']", "invalidValue", "need");
        row("half a count", "button - 'target': 'c'; counter c 'count': 2.5", "invalidValue", "count");
    }
    void checks()
    {
        QFETCH(QString, entities);
        QFETCH(QString, kind);
        QFETCH(QString, words);
        const Map map = corridorWith(entities);
        QStringList kinds;
        QString messages;
        for (const MapProblem& problem : checkMap(map, CollisionWorld(map))) {
            if (problem.kind != CheckKind::NoSpawn) {
                kinds.append(QString::fromUtf8(nameOf(problem.kind)));
                messages += QString::fromStdString(problem.message);
            }
        }
        QCOMPARE(kinds.join(' '), kind);
        VERIFY_CONTAINS(messages, words);
    }

    void aStoredKeyOfTheAuthorsOwnDoesNotStopTheMapFromPlaying()
    {
        const LoadedMap loaded = parseMap(writeMap(corridorWith("door - 'needs': 'a new texture'")), "old").value();
        QVERIFY(loaded.faults.empty());
        QVERIFY(loaded.warnings.at(0).what.contains("needs"));
    }

    void renamingFollowsIntoConnectionsAndNeeds()
    {
        Document document;
        document.replace(corridorWith(wiredSet));
        rename(document, entityNamed(document.map(), "f").id, "alarm");
        rename(document, entityNamed(document.map(), "key").id, "brass key");
        QCOMPARE(wiresOf(document.map(), "b"), "c, alarm, far");
        QCOMPARE(wiresOf(document.map(), "gate"), "brass key, alarm");
        VERIFY_OK(setEntityProperty(document, entityNamed(document.map(), "brass key").id, "item", R"("pass")"));
        QCOMPARE(wiresOf(document.map(), "gate"), "pass, alarm");
        QVERIFY(Properties(entityNamed(document.map(), "gate")).needs().back().absent);
    }

    void aCopiedSetIsWiredToItself()
    {
        for (const bool pastes : {false, true}) {
            Document document;
            document.replace(corridorWith(wiredSet));
            selectNamed(document, {"key", "b", "c", "f", "gate"});
            const Vec3 offset{512, 0, 0};
            VERIFY_OK(pastes ? paste(document, parsePasted(selectionAsText(document), "").value(), offset)
                             : duplicateSelection(document, offset));
            QCOMPARE(wiresOf(document.map(), "b 2"), "c 2, f 2, far");
            QCOMPARE(wiresOf(document.map(), "c 2"), "gate 2");
            QCOMPARE(wiresOf(document.map(), "gate 2"), "key 2, f 2");
            QCOMPARE(inventoryNameOf(entityNamed(document.map(), "key 2")), "key 2");
            QCOMPARE(wiresOf(document.map(), "b"), "c, f, far");
        }
    }

    void aCopyByItselfStaysWiredToTheRest()
    {
        Document document;
        document.replace(corridorWith(wiredSet));
        for (const std::string_view name : {"b", "key", "gate"}) {
            selectNamed(document, {name});
            VERIFY_OK(duplicateSelection(document, {512, 0, 0}));
        }
        QCOMPARE(wiresOf(document.map(), "b 2"), "c, f, far");
        QCOMPARE(
            std::ranges::count(document.map().entities(), "gate", [](const auto& entry) { return entry.second->name; }),
            2);
        QCOMPARE(inventoryNameOf(entityNamed(document.map(), "key 2")), "key");
    }

    void pinningProposesTheGoalTheTimeAndSurvival()
    {
        Document document;
        document.replace(corridorWith("item key; goal out"));
        Timeline timeline(document.map(), document.world(), {});
        while (timeline.tick() < 120) {
            timeline.play({.forward = 1});
        }
        VERIFY_OK(pinRoute(document, routeFrom(timeline, document.map(), document.world()).value()));
        rename(document, entityNamed(document.map(), "out").id, "exit");
        QVERIFY(document.map().routes.at(0).json.contains(
            R"("expect": [{"goal": "exit", "within": 120}, {"survive": true}])"));
        QVERIFY(runRoute(document.map(), document.world(), 0, "").passed());

        timeline.intervene({.item = ItemName("key")});
        QVERIFY(routeFrom(timeline, document.map(), document.world()).error().what.contains("changed by hand"));
    }
};

REGISTER_SUITE(WiringTest);

} // namespace brushwalk::test::wiringSuite

#include "WiringTest.moc"
