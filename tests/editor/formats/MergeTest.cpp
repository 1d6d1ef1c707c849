#include "editor/analysis/Checks.h"
#include "editor/formats/merge/ConflictedFile.h"
#include "editor/formats/merge/MapMerge.h"
#include "runtime/base/JsonWriter.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>
#include <QTemporaryDir>

namespace brushwalk::test::mergeSuite {
namespace {

constexpr const char* ancestor =
    R"({"format": "brushwalk-map", "version": 1, "player": {"preset": "default"},)"
    "\n"
    R"("look": {"textures": ["art"]},)"
    "\n"
    R"("brushes": [)"
    "\n"
    R"({"id": 1, "material": "floor", "box": {"min": [-512, -16, -512], "max": [512, 0, 512]}},)"
    "\n"
    R"({"id": 2, "material": "wall", "box": {"min": [0, 0, 0], "max": [16, 128, 256]}}],)"
    "\n"
    R"("entities": [)"
    "\n"
    R"({"id": 3, "class": "spawn", "name": "start", "position": [-99, 0, 0]},)"
    "\n"
    R"({"id": 4, "class": "door", "name": "gate", "properties": {"speed": 80}, "brushes": [{"id": 5, "box": {"min": [0, 0, -64], "max": [8, 99, 0]}}]},)"
    "\n"
    R"({"id": 6, "class": "group", "name": "lamps"},)"
    "\n"
    R"({"id": 7, "class": "group", "name": "props"}],)"
    "\n"
    R"("routes": [)"
    "\n"
    R"({"format": "brushwalk-walk", "name": "in", "inputs": [{"ticks": 10}]}]})";

/// Replacements in the ancestor's text: what is there, and what takes its place.
using Edit = QList<std::pair<QByteArray, QByteArray>>;

std::string edited(const Edit& edit, QByteArray text = ancestor)
{
    for (const auto& [before, after] : edit) {
        if (text.count(before) != 1) {
            throw std::runtime_error("the edit does not fit: " + before.toStdString());
        }
        text.replace(before, after);
    }
    return text.toStdString();
}

Edit adding(const QByteArray& entities)
{
    return {{"}],\n\"routes\"", "},\n" + entities + "],\n\"routes\""}};
}

Edit addingRoute(const QByteArray& name, int ticks, const QByteArray& start = "start")
{
    return {{"\"ticks\": 10}]}", "\"ticks\": 10}]},\n{\"format\": \"brushwalk-walk\", \"name\": \"" + name +
                                     "\", \"start\": {\"spawn\": \"" + start +
                                     "\"}, \"inputs\": [{\"ticks\": " + QByteArray::number(ticks) + "}]}"}};
}

Edit removingLine(const QByteArray& start)
{
    const QByteArray text = ancestor;
    const qsizetype from = text.indexOf(start);
    return {{text.mid(from, text.indexOf('\n', from) + 1 - from), ""}};
}

QByteArray wiredDoor(int id, const QByteArray& name, int x)
{
    return QString(
               R"({"id": %1, "class": "door", "name": "%2", "brushes": [{"id": %3, "box": {"min": [%4, 0, 0], "max": [400, 9, 9]}}]},)"
               R"({"id": %5, "class": "trigger", "properties": {"target": "%2"}, "brushes": [{"id": %6, "box": {"min": [%4, 0, 20], "max": [400, 9, 29]}}]})")
        .arg(id)
        .arg(QString(name))
        .arg(id + 1)
        .arg(x)
        .arg(id + 2)
        .arg(id + 3)
        .toUtf8();
}

MergedMap merged(const std::string& base, const std::string& ours, const std::string& theirs)
{
    return mergeMaps({base, "base"}, {ours, "ours"}, {theirs, "theirs"}).value();
}

Map mapOf(const std::string& text)
{
    return parseMap(text, "merged").value().map;
}

/// Without its routes, and without what is left out of play.
std::string inPlay(const std::string& text)
{
    Map map = mapOf(text);
    MapChange removal;
    for (const auto& [id, entity] : map.entities()) {
        if (entity->omitted) {
            removal.remove(map, id);
        }
    }
    map.apply(removal);
    map.routes.clear();
    return writeMap(map);
}

} // namespace

class MergeTest : public QObject {
    Q_OBJECT

    static void addEditColumns()
    {
        QTest::addColumn<Edit>("ours");
        QTest::addColumn<Edit>("theirs");
    }

private slots:
    void bothSidesArrive_data()
    {
        addEditColumns();
        QTest::newRow("two lights") << adding(R"({"id": 20, "class": "light", "position": [1, 2, 3]})")
                                    << adding(R"({"id": 30, "class": "light", "position": [4, 5, 6]})");
        QTest::newRow("two doors") << adding(wiredDoor(20, "east", 100)) << adding(wiredDoor(30, "west", 200));
        QTest::newRow("two keys of a door")
            << Edit{{"80", "90"}} << Edit{{R"(}, "brushes": [{"id": 5)", R"(, "wait": 9}, "brushes": [{"id": 5)"}};
        QTest::newRow("a door's brush and its speed") << Edit{{"80", "90"}} << Edit{{"[8, 99, 0]", "[8, 120, 0]"}};
        QTest::newRow("a brush resized and painted") << Edit{{"128", "192"}} << Edit{{"\"wall\"", "\"brick\""}};
        QTest::newRow("a deletion beside an edit") << removingLine(R"({"id": 4)") << Edit{{"-99", "-88"}};
        QTest::newRow("the player") << Edit{{"\"preset\"", "\"stepHeight\": 30, \"preset\""}}
                                    << Edit{{"\"default\"", "\"default\", \"jumpHeight\": 50"}};
        QTest::newRow("two texture sources")
            << Edit{{"\"art\"]", "\"art\", \"a\"]"}} << Edit{{"]},\n\"brushes\"", ", \"b\"]},\n\"brushes\""}};
        QTest::newRow("a route renamed and edited")
            << Edit{{"\"in\"", "\"indoors\""}} << Edit{{"10}]}", R"(10}], "expect": []})"}};
        QTest::newRow("a route and a wall") << addingRoute("out", 20) << Edit{{"128", "192"}};
    }
    void bothSidesArrive()
    {
        QFETCH(Edit, ours);
        QFETCH(Edit, theirs);
        const MergedMap result = merged(ancestor, edited(ours), edited(theirs));
        QCOMPARE(joined(result.conflicts, "; ") + joined(result.notes, "; "), std::string());
        QCOMPARE(result.text, writeMap(mapOf(edited(ours + theirs))));
    }

    void aTrueConflictKeepsOursInPlayAndTheirsBesideIt_data()
    {
        addEditColumns();
        QTest::addColumn<QString>("named");
        QTest::addColumn<QString>("theirWork");
        const Edit slower{{"80", "71"}};
        const Edit noDoor = removingLine(R"({"id": 4)");
        const auto carved = [](const QByteArray& id, const QByteArray& top) {
            return Edit{{R"("id": 2, )", R"("id": )" + id + ", "}, {"128", top}};
        };
        QTest::newRow("one key") << Edit{{"80", "90"}} << slower << R"("speed" of door 4)" << "71";
        QTest::newRow("one shape") << Edit{{"128", "192"}} << Edit{{"256", "271"}} << R"("shape" of brush 2)" << "271";
        QTest::newRow("we deleted") << noDoor << slower << "we deleted" << "[8, 99, 0]";
        QTest::newRow("they deleted") << slower << noDoor << "they deleted" << "they deleted";
        QTest::newRow("they added to what we deleted")
            << noDoor
            << Edit{{"[8, 99, 0]}}", R"([8, 99, 0]}}, {"id": 9, "box": {"min": [0, 0, 0], "max": [71, 1, 1]}})"}}
            << "door 4" << "71";
        QTest::newRow("both cut one brush")
            << carved("20", "50") << carved("30", "71") << "brush 2 into pieces" << "71";
        QTest::newRow("they cut what we painted")
            << Edit{{"\"wall\"", "\"brick\""}}
            << Edit{{"128, 256]}}", R"(50, 256]}}, {"id": 30, "box": {"min": [0, 71, 0], "max": [16, 128, 256]}})"}}
            << "brush 2 into pieces" << "71";
        QTest::newRow("the player") << Edit{{"\"default\"", "\"default\", \"jumpHeight\": 50"}}
                                    << Edit{{"\"default\"", "\"default\", \"jumpHeight\": 71"}} << "jumpHeight" << "71";
        QTest::newRow("one route") << Edit{{": 10}", ": 20}"}} << Edit{{": 10}", ": 71}"}} << R"(route "in")" << "71";
    }
    void aTrueConflictKeepsOursInPlayAndTheirsBesideIt()
    {
        QFETCH(Edit, ours);
        QFETCH(Edit, theirs);
        QFETCH(QString, named);
        QFETCH(QString, theirWork);
        const MergedMap result = merged(ancestor, edited(ours), edited(theirs));
        VERIFY_CONTAINS(QString::fromStdString(joined(result.conflicts, "; ")), named);
        QCOMPARE(inPlay(result.text), inPlay(edited(ours)));
        VERIFY_CONTAINS(QString::fromStdString(result.text), theirWork);
        const Map map = mapOf(result.text);
        QCOMPARE(std::ranges::count(checkMap(map, CollisionWorld(map)), CheckKind::MergeConflict, &MapProblem::kind),
                 1);
    }

    void doorsWithOneIdAndOneNameStayApart()
    {
        const MergedMap result = merged(ancestor, edited(adding(wiredDoor(20, "door 1", 100))),
                                        edited(adding(wiredDoor(20, "door 1", 200))));
        QVERIFY(result.conflicts.empty());
        const Map map = mapOf(result.text);
        std::map<std::string, std::multiset<double>> placesByName;
        for (const auto& [id, entity] : map.entities()) {
            if (id >= 20) {
                placesByName[entity->properties.text("target").value_or(entity->name)].insert(
                    map.boundsOfMembers(id).min.x);
            }
        }
        QVERIFY(placesByName == (decltype(placesByName){{"door 1", {100, 100}}, {"door 2", {200, 200}}}));
    }

    void theirRouteFollowsTheirRenamedSpawn()
    {
        const auto side = [](int id) {
            return edited(adding(R"({"class": "spawn", "name": "yard", "id": )" + QByteArray::number(id) + "}") +
                          addingRoute("route 2", id, "yard"));
        };
        const MergedMap result = merged(ancestor, side(20), side(30));
        QVERIFY(result.conflicts.empty());
        const Map map = mapOf(result.text);
        QCOMPARE(map.spawns().front()->id, 3);
        QCOMPARE(map.entity(30)->name, std::string("yard 2"));
        VERIFY_CONTAINS(QString::fromStdString(map.routes.at(1).json), R"("route 2", "start": {"spawn": "yard"})");
        VERIFY_CONTAINS(QString::fromStdString(map.routes.at(2).json), R"("route 3", "start": {"spawn": "yard 2"})");
    }

    void newLinksFollowTheOtherSidesRenames()
    {
        const Edit renamed = Edit{{"\"gate\"", "\"portal\""}, {"\"start\"", "\"begin\""}} +
                             adding(R"({"id": 20, "class": "light", "name": "gate"})");
        const Edit linked =
            adding(R"({"id": 30, "class": "goal", "properties": {"target": "gate"}})") + addingRoute("out", 20);
        for (const auto& [ours, theirs] : {std::pair(renamed, linked), {linked, renamed}}) {
            const MergedMap result = merged(ancestor, edited(ours), edited(theirs));
            QVERIFY(result.conflicts.empty());
            QCOMPARE(mapOf(result.text).entity(30)->properties.text("target"), "portal");
            QVERIFY(mapOf(result.text).routes.at(1).json.contains("begin"));
        }
        const MergedMap broken = merged(ancestor, edited(removingLine("{\"id\": 4")), edited(linked));
        QVERIFY(broken.conflicts.at(0).contains("goal 30 aims at \"gate\""));
    }

    void aLinkThatBothSidesMayHaveMeantIsAConflict()
    {
        const Edit wired{{"\"speed\"", R"("target": "door 1", "speed")"}};
        const MergedMap result = merged(ancestor, edited(wired + adding(wiredDoor(20, "door 1", 100))),
                                        edited(wired + adding(wiredDoor(30, "door 1", 200))));
        QVERIFY(result.conflicts.at(0).contains("door 4 \"gate\" aims at ours"));
        QCOMPARE(mapOf(result.text).entity(4)->properties.text("target"), "door 1");
        QCOMPARE(mapOf(result.text).entity(32)->properties.text("target"), "door 2");
    }

    void linkedGroupsStayInStepOrComeApart()
    {
        const auto copying = [](const QByteArray& id) {
            return Edit{{"\"lamps\"", R"("lamps", "properties": {"link": LINK})"}, {"LINK", id}} +
                   adding(QByteArray(R"({"id": ID, "class": "group", "properties": {"link": ID}})").replace("ID", id));
        };
        const MergedMap both = merged(ancestor, edited(copying("20")), edited(copying("30")));
        QVERIFY(both.conflicts.empty());
        QCOMPARE(mapOf(both.text).entity(30)->properties.number("link"), 20);
        const MergedMap stale =
            merged(ancestor, edited(adding(R"({"id": 20, "class": "light", "parent": 6})")), edited(copying("30")));
        QCOMPARE(stale.conflicts.size(), 1U);
        QVERIFY(!mapOf(stale.text).entity(30)->properties.contains("link"));
    }

    void marksPutNoTwoVersionsOfOneObjectInPlay()
    {
        const QByteArray door =
            R"({"id": 20, "class": "door", "brushes": [{"id": 21, "box": {"min": [0, 0, 0], "max": [1, 1, 1]}}]})";
        for (const QByteArray& theirs :
             {QByteArray(door).replace("door", "platform"), QByteArray(door).replace("20", "30")}) {
            const std::string text =
                edited(adding("\n<<<<<<< ours\n" + door + "\n||||||| base\n" + R"({"id": 9, "class": "light"})" +
                              "\n=======\n" + theirs + "\n>>>>>>> theirs\n"));
            QCOMPARE(inPlay(writeMap(parseMapWithConflicts(text, "marked", {}).value().map)),
                     inPlay(edited(adding(door))));
        }
    }

    void groupsStayWhole()
    {
        const MergedMap kept = merged(ancestor, edited(removingLine(R"({"id": 6)")),
                                      edited(adding(R"({"id": 20, "class": "light", "parent": 6})")));
        QVERIFY(kept.conflicts.empty());
        QCOMPARE(mapOf(kept.text).holderOf(20), 6);
        const MergedMap ring = merged(ancestor, edited({{"\"lamps\"", "\"lamps\", \"parent\": 7"}}),
                                      edited({{"\"props\"", "\"props\", \"parent\": 6"}}));
        QCOMPARE(ring.conflicts.size(), 1U);
    }

    void objectsWithoutIdsAreMatchedByWhatTheyAre()
    {
        const QByteArray bare = QString(ancestor).remove(QRegularExpression("\"id\": \\d, ")).toUtf8();
        const Edit ours{{"\"brushes\": [\n", "\"brushes\": [\n{\"box\": {\"min\": [1, 1, 1], \"max\": [2, 2, 2]}},\n"}};
        const Edit theirs{{"\"wall\"", "\"brick\""}};
        const MergedMap result = merged(bare.toStdString(), edited(ours, bare), edited(theirs, bare));
        QVERIFY(result.conflicts.empty());
        const QRegularExpression ids("\"id\": \\d+");
        QCOMPARE(QString::fromStdString(result.text).remove(ids),
                 QString::fromStdString(writeMap(mapOf(edited(ours + theirs, bare)))).remove(ids));
        QCOMPARE(
            merged(bare.toStdString(), edited({{"\"wall\"", "\"wood\""}}, bare), edited(theirs, bare)).conflicts.size(),
            1U);
    }

    /// Each side edits, deletes and adds at random, and git's own merge by lines is opened too.
    void noRandomEditIsLost()
    {
        const QTemporaryDir folder;
        int marked = 0;
        for (int seed = 0; seed < 60; ++seed) {
            Random random(seed);
            Map base;
            for (int index = 0; index < 6; ++index) {
                addBox(base, {100.0 * index, 0, 0}, {100.0 * index + 50, 50, 50});
                addEntity(base, "\"class\": \"door\", \"name\": \"d" + toJson(index) + "\"",
                          Bounds{{100.0 * index, 0, 99}, {100.0 * index + 9, 9, 199}});
            }
            // Each edit leaves a word of its own.
            std::vector<std::string> words;
            const auto side = [&] {
                Map map = base;
                for (int count = 0; count < 3; ++count) {
                    Brush brush = *std::next(map.brushes().begin(), random.below(map.brushes().size()))->second;
                    MapChange change;
                    if (const Id victim = brush.owner == noId ? brush.id : brush.owner; random.chance(0.3)) {
                        change.remove(map, victim);
                    } else {
                        brush.shape = BrushShape::box(brush.shape.solid()->bounds(),
                                                      words.emplace_back("w" + toJson(words.size()) + "w"));
                        static_cast<Identity&>(brush) = random.chance(0.5) ? map.newIdentity() : brush;
                        change.put(brush);
                    }
                    map.apply(change);
                }
                return writeMap(map);
            };
            const std::array texts{side(), writeMap(base), side()};
            std::erase_if(
                words, [&](const std::string& word) { return !texts[0].contains(word) && !texts[2].contains(word); });

            std::vector<std::string> results{merged(texts[1], texts[0], texts[2]).text};
            QStringList files;
            for (const std::string& text : texts) {
                files.append(
                    writeFile(folder.filePath(QString::number(files.size())), QByteArray::fromStdString(text)));
            }
            for (const char* style : {"--quiet", "--diff3"}) {
                const std::string text =
                    run("git", QStringList{"merge-file", "--stdout", style} + files).output.toStdString();
                marked += hasConflictMarks(text) ? 1 : 0;
                const Result<LoadedMap> loaded = parseMapWithConflicts(text, "seed " + toJson(seed), {});
                VERIFY_OK(loaded);
                results.push_back(writeMap(loaded->map));
            }
            for (const std::string& result : results) {
                for (const std::string& word : words) {
                    QVERIFY2(result.contains(word), (word + " is lost with seed " + toJson(seed)).c_str());
                }
            }
        }
        QVERIFY(marked > 30);
    }

    void theCommandWritesOursAndSaysHowItWent()
    {
        const QTemporaryDir folder;
        const auto file = [&](const char* name, const std::string& text) {
            return writeFile(folder.filePath(name), QByteArray::fromStdString(text));
        };
        const QString base = file("base", ancestor);
        const QString ours = file("ours", edited({{"80", "90"}}));
        const Outcome refused = cli({"merge", base, ours, file("theirs", "{\n\"format\": ")});
        QCOMPARE(refused.code, 2);
        VERIFY_CONTAINS(refused.errors, "theirs:2:");
        QCOMPARE(readFile(ours).toStdString(), edited({{"80", "90"}}));
        QCOMPARE(cli({"merge", base, ours, file("theirs", edited({{"128", "192"}}))}).code, 0);
        QCOMPARE(readFile(ours).toStdString(), writeMap(mapOf(edited({{"80", "90"}, {"128", "192"}}))));
        const Outcome conflicted = cli({"merge", base, ours, file("theirs", edited({{"80", "70"}}))});
        QCOMPARE(conflicted.code, 1);
        VERIFY_CONTAINS(conflicted.errors, R"(door 4 "gate")");
    }

    void aFileWithConflictMarksOpensButPassesNoGate()
    {
        const QTemporaryDir folder;
        const std::string text = edited(adding("\n<<<<<<< HEAD\n{\"id\": 20, \"class\": \"light\"}\n=======\n{\"id\": "
                                               "30, \"class\": \"light\"}\n>>>>>>> theirs\n"));
        const QString map =
            writeFile(folder.filePath("a.bwmap"), QByteArray::fromStdString(text).replace("\n", "\r\n"));
        QCOMPARE(cli({"info", map, "--json"}).lines().at(0)["entities"], 6);
        const Outcome refused = cli({"check", map});
        QCOMPARE(refused.code, 2);
        VERIFY_CONTAINS(refused.errors, "a.bwmap:12: a merge conflict starts here");
        QCOMPARE(cli({"convert", map, map}).code, 0);
        QCOMPARE(loadMap(map.toStdString()).value().map.entities().size(), 6U);
        VERIFY_CONTAINS(errorOf(parseMapWithConflicts(text.substr(0, text.find(">>>")), "cut", {})),
                        "cut:12: a merge conflict");
    }
};

REGISTER_SUITE(MergeTest);

} // namespace brushwalk::test::mergeSuite

#include "MergeTest.moc"
