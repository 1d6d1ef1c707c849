#include "runtime/map/PlayerKeys.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

#include <QStringEncoder>

namespace brushwalk::test::mapFileSuite {
namespace {

std::string frozenSample()
{
    return readFile(projectFile("tests/samples/version1.bwmap")).toStdString();
}

/// The members begin on line 2.
Result<LoadedMap> parseMembers(const QByteArray& members)
{
    return parseMap("{\"format\": \"brushwalk-map\", \"version\": 1,\n" + members.toStdString() + "}", "a.bwmap");
}

} // namespace

class MapFileTest : public QObject {
    Q_OBJECT

private slots:
    void versionOneOpensWholeAndSavesUnchanged()
    {
        const Result<LoadedMap> loaded = parseMap(frozenSample(), "sample");
        VERIFY_OK(loaded);
        QVERIFY(loaded->warnings.empty());
        const Map& map = loaded->map;
        QCOMPARE(map.player().stepHeight, 20.0);
        QCOMPARE(map.player().eyeHeight, 46.0);
        QCOMPARE(map.brush(9)->contents, 0x8000000AU);
        COMPARE_NEAR(map.brush(9)->shape.solid()->volume(), 64.0 * 64 * 32 / 2, 1e-6);
        QCOMPARE(map.collideOf(*map.brush(1)), collide::meshes);
        QCOMPARE(map.collideOf(*map.brush(6)), collide::models);
        QCOMPARE(map.collideOf(*map.brush(2)), 0U);
        QCOMPARE(map.spawns().front()->name, std::string("entrée"));
        QCOMPARE(writeMap(map), frozenSample());
    }

    void randomBrushesSurviveASaveExactly()
    {
        Random random(3);
        Map map;
        for (int count = 0; count < 200; ++count) {
            const Bounds box = Bounds::between(random.offset(500), random.offset(500));
            addBrush(map, random.chance(0.5) ? BrushShape::box(box).moved(random.offset(60000)).withFacePushed(1, 0.1)
                                             : turnedBox(box, random.between(0, 360), random.offset(60000)));
        }
        const Map again = parseMap(writeMap(map), "").value().map;
        for (const auto& [id, brush] : map.brushes()) {
            for (const ConvexSolid::Side& side : brush->shape.solid()->sides()) {
                const Plane& reread = again.brush(id)->shape.solid()->sideOfFace(side.face)->plane;
                QVERIFY(reread.normal == side.plane.normal && reread.distance == side.plane.distance);
            }
            QVERIFY(again.brush(id)->shape.solid()->vertices() == brush->shape.solid()->vertices());
        }
        QCOMPARE(writeMap(again), writeMap(map));
    }

    void missingAndRepeatedIdsAreGivenFreeOnes()
    {
        const Result<LoadedMap> loaded = parseMembers(R"("entities": [{"class": "a"}, {"id": 1, "class": "b"},)"
                                                      "\n"
                                                      R"({"id": 1, "class": "c"}])");
        QCOMPARE(loaded->map.entity(1)->className, std::string("b"));
        QCOMPARE(loaded->map.entity(2)->className, std::string("a"));
        QCOMPARE(loaded->map.entity(3)->className, std::string("c"));
        QCOMPARE(loaded->warnings.at(0).text(), std::string("a.bwmap:3: id 1 is used twice; this object is now 3"));
    }

    void aGivenIdIsNotOneThatAStrayParentNames()
    {
        const Result<LoadedMap> loaded = parseMembers(
            R"("entities": [{"class": "layer", "omitted": true}, {"id": 8, "class": "spawn", "parent": 1}])");
        QCOMPARE(loaded->map.entity(2)->className, std::string("layer"));
        QCOMPARE(parseMap(writeMap(loaded->map), "saved")->map.spawns().size(), 1U);
    }

    void aRingOfParentsStaysOneWhenAnIdInItIsChanged()
    {
        const Result<LoadedMap> loaded =
            parseMembers(R"("entities": [{"id": 2, "class": "layer"}, {"id": 2, "class": "group", "parent": 2},)"
                         R"({"id": 9, "class": "spawn", "parent": 2}])");
        const std::string saved = writeMap(loaded->map);
        QVERIFY(saved.contains(R"({"id": 1, "class": "group", "parent": 1})"));
        QCOMPARE(writeMap(parseMap(saved, "saved")->map), saved);
    }

    void aBadBrushIsReportedAndKept()
    {
        const Result<LoadedMap> loaded = parseMembers(R"("brushes": [{"box": {"min": [0, 0, 0], "max": [8, 8, 8]}},
            {"id": 7, "box": {"min": [0, 9, 0], "max": [8, 8, 8]}}])");
        QCOMPARE(loaded->warnings.size(), 1U);
        QVERIFY(loaded->warnings[0].text().starts_with("a.bwmap:3: brush 7 has no volume"));
        QCOMPARE(loaded->map.bounds().max, Vec3(8));
        QVERIFY(writeMap(loaded->map).contains(R"({"id": 7, "box": {"min": [0, 9, 0], "max": [8, 8, 8]}})"));
    }

    void aMisspeltKeyIsKeptWithAWarning()
    {
        const Result<LoadedMap> loaded = parseMembers(R"("player": {"stepHieght": 5})");
        QCOMPARE(loaded->warnings.at(0).what, std::string(R"(unknown key "stepHieght"; did you mean "stepHeight"?)"));
        QVERIFY(writeMap(loaded->map).contains("stepHieght"));
    }

    void aMisspeltClassIsKeptWithAWarning()
    {
        const Result<LoadedMap> loaded =
            parseMembers(R"("entities": [{"class": "Spawn"}, {"class": "spawn "}, {"class": "floor"}])");
        QCOMPARE(loaded->map.spawns().size(), 1U);
        QCOMPARE(loaded->warnings.size(), 1U);
        QCOMPARE(loaded->warnings[0].what, std::string(R"(unknown class "spawn "; did you mean "spawn"?)"));
    }

    void errorsNameTheLine_data()
    {
        QTest::addColumn<QByteArray>("members");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const char* name, const QByteArray& members, const QByteArray& message) {
            QTest::newRow(name) << members << message;
        };
        row("syntax", "\"brushes\": [\n\n{,}]", "a.bwmap:4: not valid JSON");
        row("overflow", "\"a\": 1e999", "a.bwmap:2: not valid JSON: number overflow");
        row("nesting", "\"a\": " + QByteArray(500, '['), "a.bwmap:2: nested more than");
        row("list", "\"brushes\": 7\n\n", "a.bwmap:2: \"brushes\" must be a list");
        row("shape", "\"brushes\": [\n{}]", R"(a.bwmap:3: a brush needs either "box" or "faces")");
        row("vector", R"("brushes": [{"box": {"min": [0, 0], "max": [1, 1, 1]}}])",
            R"(:2: "min" must be three numbers)");
        row("flag", "\"brushes\": [{\"faces\": [],\n\"contents\": [\"soild\"]}]",
            R"(:3: unknown contents flag "soild"; did you mean "solid"?)");
        row("repeat", "\"brushes\": [],\n\"brushes\": []", R"(:3: "brushes" is given twice)");
        row("class", R"("entities": [{"id": 1}])", R"(:2: "class" is missing)");
        row("id", R"("entities": [{"id": 1.5, "class": "a"}])", R"("id" must be a whole number)");
        row("far", R"("entities": [{"class": "a", "position": [0, 1e6, 0]}])", R"("position" must be within 65536)");
        row("actor", R"("entities": [{"class": "actor", "properties": {"mins": [90, 0, 0]}}])",
            R"(actor's "mins" must be below)");
        row("preset", R"("player": {"preset": "quak"})", R"(did you mean "quake"?)");
        row("negative", R"("player": {"stepHeight": -1})", R"("stepHeight" must be from 0 to)");
        row("text", R"("player": {"gravity": "9"})", R"("gravity" must be a number, not "9")");
        row("box", R"("player": {"mins": [30, 0, 0]})", R"("mins" (30, 0, 0) must be below)");
    }
    void errorsNameTheLine()
    {
        QFETCH(QByteArray, members);
        QFETCH(QByteArray, message);
        VERIFY_CONTAINS(errorOf(parseMembers(members)), message);
    }

    void otherFilesAreRefused()
    {
        VERIFY_CONTAINS(errorOf(parseMap(R"({"format": "brushwalk-map", "version": 4})", "a")),
                        "a:1: version 4 is newer");
        VERIFY_CONTAINS(errorOf(parseMap(R"({"format": "brushwalk-walk"})", "a")), R"(must be "brushwalk-map")");
        VERIFY_CONTAINS(errorOf(parseMap("", "a")), "a:1: not valid JSON");
        VERIFY_CONTAINS(errorOf(loadMap("/no/such.bwmap")), "/no/such.bwmap: cannot be read: No such file");
    }

    void damagedFilesAreReadOrRefusedWithALine()
    {
        Random random(4);
        const std::string sample = frozenSample();
        for (int trial = 0; trial < 2000; ++trial) {
            std::string text = sample;
            text[random.below(text.size())] = "0-9e.\"[]{},x"[random.below(12)];
            if (const Result<LoadedMap> loaded = parseMap(decodeText(text), "a")) {
                VERIFY_OK(parseMap(writeMap(loaded->map), "saved"));
            } else {
                QVERIFY(loaded.error().line > 0);
            }
        }
    }

    void textIsDecodedFromEveryEncoding()
    {
        const QString text = "é😀 a";
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            const QByteArray bytes = QStringEncoder(encoding, QStringEncoder::Flag::WriteBom).encode(text);
            QCOMPARE(decodeText(bytes.toStdString()), text.toStdString());
        }
        QCOMPARE(decodeText("it\x92s \xE9 \xC0\x80"), std::string("it’s é À€"));
        QCOMPARE(decodeText("é \xE9 \x81 \xC3"), std::string("é é \u0081 Ã"));
        QCOMPARE(decodeText("\xF4\x91\x80\x80\xED\xA1\x80"), std::string("ô‘€€í¡€"));
        QCOMPARE(decodeText(std::string_view("\xFF\xFE\x00\xD8z\x00z", 7)), std::string("\uFFFDz"));
        const QString lengthy = text.repeated(30000);
        QCOMPARE(decodeText(lengthy.toStdString()), lengthy.toStdString());
    }

    void overridesComeAndGo()
    {
        const PlayerKey& key = *std::ranges::find(playerKeys(), "stepHeight", &PlayerKey::name);
        const PlayerSettings lowered = PlayerSettings().with(key, "10").value().withPreset("quake2").value();
        QCOMPARE(lowered.toJson(), std::string(R"({"preset": "quake2", "stepHeight": 10})"));
        QCOMPARE(lowered.with(key, "18").value(), PlayerSettings("quake2"));
        QCOMPARE(lowered.without(key).value().values().stepHeight, 18.0);
    }

    void keysCarryEverythingInWhichPresetsDiffer()
    {
        for (const std::string_view name : playerPresetNames()) {
            const Player wanted = PlayerSettings(name).values();
            std::vector<std::string> members;
            for (const PlayerKey& key : playerKeys()) {
                members.push_back(inQuotes(key.name) + ": " + key.toJson(wanted));
            }
            Map map;
            setPlayer(map, joined(members, ", "));
            QCOMPARE(map.player(), wanted);
        }
    }

    void everyPlayerKeyIsDocumented()
    {
        const QByteArray page = readFile(projectFile("docs/player.md"));
        for (const PlayerKey& key : playerKeys()) {
            QVERIFY2(page.contains("`" + QByteArrayView(key.name).toByteArray() + "`"), std::string(key.name).c_str());
        }
    }
};

REGISTER_SUITE(MapFileTest);

} // namespace brushwalk::test::mapFileSuite

#include "MapFileTest.moc"
