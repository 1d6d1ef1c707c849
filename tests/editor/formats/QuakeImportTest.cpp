#include "editor/document/Edits.h"
#include "editor/document/Grouping.h"
#include "runtime/collision/CollisionWorld.h"
#include "tests/editor/formats/QuakeSamples.h"
#include "tests/support/Editing.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::quakeImportSuite {
namespace {

Brush onlyBrush(const QString& text)
{
    return *imported(text).value().map.brushes().begin()->second;
}

} // namespace

class QuakeImportTest : public QObject {
    Q_OBJECT

private slots:
    void dialects_data()
    {
        QTest::addColumn<QString>("brush");
        QTest::addColumn<QString>("material");
        QTest::newRow("standard") << box() << "stone";
        QTest::newRow("valve") << box("{fence [ 1 0 0 -0. ] [ 0 -1 0 6.1e-17 ] 0 1 1") << "{fence";
        QTest::newRow("mixed") << box("666 [1 0 0 0] [0 -1 0 0] 0 1 1", "+0btn 0 0 0 1 1") << "666";
        QTest::newRow("hexen 2") << box("a 0 0 0 1 1 -1") << "a";
        QTest::newRow("daikatana") << box("a/b 0 0 0 1 1 0 0 0 255 128 0") << "a/b";
        QTest::newRow("quoted") << box("\"two words\" 0 0 0 1 1") << "two words";
        QTest::newRow("quark") << box("a 0 0 0 1 1//TX1\n; note }") << "a";
        QTest::newRow("no texture") << box("__TB_empty 0 0 0 1 1") << "";
        QTest::newRow("crlf") << box().replace("\n", "\r\n") << "stone";
        QTest::newRow("brushDef") << "{ brushDef " + box("( ( 1 0 0 ) ( 0 1 0 ) ) a/b 0 0 0") + "}" << "a/b";
        QTest::newRow("brushDef3") << boxOfEquations() << "a/b";
    }
    void dialects()
    {
        QFETCH(QString, brush);
        QFETCH(QString, material);
        const Brush read = onlyBrush(entity("worldspawn", brush));
        QCOMPARE(read.shape.solid()->bounds(), (Bounds{{0, 0, -32}, {16, 64, 0}}));
        QCOMPARE(read.shape.solid()->sideOfFace(0)->plane.normal, worldUp);
        QCOMPARE(read.shape.faces()[0].material, material.toStdString());
        QCOMPARE(read.contents, contents::solid);
        QCOMPARE(read.owner, noId);
    }

    void contents_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* first, const char* bits, const QString& expected, const char* rest = nullptr,
                            const char* className = "worldspawn") {
            const auto face = [&](const char* name) { return QString("%1 0 0 0 1 1 %2").arg(name, bits); };
            QTest::addRow("%s %s %s %s", className, first, rest != nullptr ? rest : "", bits)
                << entity(className, box(face(first), face(rest != nullptr ? rest : first))) << expected;
        };
        const QString liquid = "empty, translucent, wavy, ";
        row("*WATER1", "", liquid + "water");
        row("*slime", "", liquid + "water");
        row("*lava1", "", liquid + "lava");
        row("!cur_0", "", liquid + "water");
        row("skip", "", liquid + "water", "*water");
        row("skip", "", "solid");
        row("skip", "", "hint", "hint");
        row("hint", "", "solid", "stone");
        row("CLIP", "", "clip");
        row("sky1", "", "solid");
        row("trigger", "", "solid");
        row("origin", "", "none");
        row("a", "", "empty", "a", "func_illusionary");
        row("a", "", "solid, detail", "a", "func_detail_wall");
        row("e1u1/clip", "", "clip");
        row("a", "2 0 0", "window, translucent");
        row("a", "0 16 0", "window, translucent");
        row("a", "32 0 0", liquid + "water");
        row("a", "64 0 0", "empty");
        row("e1u1/clip", "131072 128 0", "none");
        row("a", "196608 128 0", "clip");
        row("a", "671088640 0 0", "solid, detail, ladder");
        row("a", "0 256 0", "hint");
        row("a", "1024 0 0", "solid");
        row("common/caulk", "536870912 256 0", "solid, translucent");
        row("common/full_clip", "0 0 0", "clip");
        row("common/botclip", "0 0 0", "none");
        row("common/donotenter", "0 0 0", "none");
        row("common/nodraw", "0 0 0", liquid + "lava", "liquids/lavahell");
    }
    void contents()
    {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        QCOMPARE(contentsFlags().describe(onlyBrush(text).contents), expected.toStdString());
    }

    void alignmentGivesQuakesTextureCoordinates()
    {
        const auto at = [](const QString& brush) {
            const Alignment alignment = *onlyBrush(entity("worldspawn", brush)).shape.faces()[0].alignment;
            const Vec3 point{3, 64, -5};
            return Vec2{glm::dot(point, alignment.uAxis), glm::dot(point, alignment.vAxis)} / alignment.scale +
                   alignment.offset;
        };
        QCOMPARE(at(box("a 10 20 0 0.5 0")), Vec2(16, 15));
        QCOMPARE(at(box("a 0 0 90 1 1")), Vec2(5, 3));
        QCOMPARE(at(box("a [ 0 2 0 1 ] [ 0 0 1 0 ] 45 1 2")), Vec2(11, 32));
        QCOMPARE(at("{ brushDef " + box("( ( 1 0 7 ) ( 0 2 0 ) ) a") + "}"), Vec2(12, 6));
        // The first point is (0, 0), and the others are one unit along Y and along X.
        QCOMPARE(at(box("a 9 9 9 9 9 //TX1")), Vec2(3 * 128, -5 * 128));
        QCOMPARE(at(box("a 9 9 9 9 9 0 0 0 //TX2")), Vec2(5 * 128, -3 * 128));
        QCOMPARE(at(box("a 0 0 0 1 1\n//TX1")), Vec2(3, -5));
    }

    void doom3sBrushesLieAboutTheirEntitysOrigin()
    {
        const QString text = "Version 2\n" + entity("worldspawn") +
                             entity("func_static", R"("origin" "100 200 300")" + boxOfEquations());
        const Brush brush = onlyBrush(text);
        QCOMPARE(brush.shape.solid()->bounds(), (Bounds{{100, 300, -232}, {116, 364, -200}}));
        QCOMPARE(brush.shape.faces()[0].alignment->offset, Vec2(0));
    }

    void trenchBroomsGroupsAndLayersBecomeOurs()
    {
        Document document;
        document.replace(imported(entity("worldspawn") + entity("light", R"("origin" "0 0 0" "_tb_group" "8")") +
                                  trenchBroom("layer", 7, R"("_tb_layer_hidden" "1" "_tb_layer_locked" "1")") +
                                  trenchBroom("group", 8, R"("_tb_group" "9")") +
                                  trenchBroom("group", 9, R"("_tb_layer" "7")") +
                                  trenchBroom("group", 10, R"("_tb_group" "10")"))
                             .value()
                             .map);
        const Map& map = document.map();
        QCOMPARE(map.entity(3)->name, std::string("layer 7"));
        QVERIFY(layerHas(document, 3, LayerFlag::Hidden) && layerHas(document, 3, LayerFlag::Locked));
        QVERIFY(!layerHas(document, 3, LayerFlag::Omitted));
        QCOMPARE((std::array{map.holderOf(2), map.holderOf(4), map.holderOf(5), map.holderOf(6)}),
                 (std::array<Id, 4>{4, 5, 3, noId}));
        QVERIFY(map.entity(2)->properties.empty() && map.entity(4)->isGroup());
        QCOMPARE(document.presenceOf(2), Presence::Hidden);
    }

    void linkedGroupsEchoThroughTheirTransformation()
    {
        // The second is turned a quarter about Quake's Z, and moved.
        const QString link = R"("_tb_linked_group_id" "{a}" )";
        Document document;
        document.replace(
            imported(
                entity("worldspawn") + trenchBroom("group", 1, link + box()) +
                trenchBroom("group", 2, link + R"("_tb_transformation" "0 -1 0 100 1 0 0 0 0 0 1 8 0 0 0 1")" + box()))
                .value()
                .map);
        openGroup(document, 2);
        document.select({3});
        VERIFY_OK(moveSelection(document, {16, 0, 0}));
        QCOMPARE(document.map().boundsOfMembers(4), (Bounds{{68, 8, -32}, {100, 72, -16}}));
    }

    void keysThatWouldShutTheSavedMapAreSetAside()
    {
        const Map map = imported(entity("actor", R"("mins" "9 999 9" "userFlags" "many")")).value().map;
        VERIFY_OK(parseMap(writeMap(map), "saved"));
        QCOMPARE(map.entity(1)->properties.text("_userFlags").value(), std::string("many"));
    }

    void aValueMayGoOverTwoLines()
    {
        for (const char* ending : {"\n", "\r\n"}) {
            const Map map =
                imported(entity("worldspawn", "\"message\" \"one\ntwo\"\n" + box()).replace("\n", ending)).value().map;
            QCOMPARE(map.worldspawn()->properties.text("message").value(), std::string("one\ntwo"));
        }
        VERIFY_CONTAINS(errorOf(imported("{\n\"a\" \"b\n\"c\" \"d\"\n}")), "a.map:2: a quotation mark is not closed");
    }

    void aBrokenFaceCostsAWarning_data()
    {
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("material");
        QTest::newRow("stone 0 0 nan 1 1") << "alignment" << "stone";
        QTest::newRow("stone [ 1 0 0 -nan(ind) ] [ 0 1 0 0 ] 0 1.#INF 1") << "alignment" << "stone";
        QTest::newRow("0 0 0 1 1") << "no texture" << "";
        QTest::newRow("[ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1") << "no texture" << "";
        QTest::newRow("7 0 0 0 1 1") << "" << "7";
    }
    void aBrokenFaceCostsAWarning()
    {
        QFETCH(QString, words);
        QFETCH(QString, material);
        const LoadedMap loaded =
            imported(entity("worldspawn", box(QTest::currentDataTag(), "stone 0 0 0 1 1"))).value();
        const BrushShape& shape = loaded.map.brushes().begin()->second->shape;
        QVERIFY(shape.solid() != nullptr);
        QCOMPARE(shape.faces().front().material, material.toStdString());
        QCOMPARE(loaded.warnings.size(), words.isEmpty() ? 0U : 1U);
        QVERIFY(words.isEmpty() || loaded.warnings.front().what.contains(words.toStdString()));
    }

    void aBrokenPlaneCostsItsBrushAlone()
    {
        const LoadedMap loaded = imported(entity("worldspawn", box().replace("16 1 0", "16 nan 0") + box())).value();
        QCOMPARE(loaded.map.brushes().size(), 2U);
        QCOMPARE(loaded.warnings.front().line, 7);
    }

    void spawnsAndKeys()
    {
        const Map map = imported(entity("worldspawn", "\"wad\" \"c:\\maps\\\""
                                                      "\n"
                                                      "\"message\" \"say \\\"hi\\\" // now\"") +
                                 entity("info_player_deathmatch", R"("origin" "1 2 3" "angles" "0 45 0")") +
                                 entity("info_player_start", R"("origin" "10 20 24" "angle" "270")"))
                            .value()
                            .map;
        QCOMPARE(map.playerSettings().toJson(),
                 R"({"preset": "quake", "crouchFactor": 1, "crouchSpeedFactor": 1, "swimDepth": 0.5, )"
                 R"("airStep": "inWater", "onDeath": "restart"})");
        QCOMPARE(map.entity(1)->properties.text("wad").value(), std::string("c:\\maps\\"));
        QCOMPARE(map.entity(1)->properties.text("message").value(), std::string("say \"hi\" // now"));
        QCOMPARE(map.spawns().at(0)->origin(), Vec3(10, 1, -20));
        QCOMPARE(map.spawns().at(0)->yaw, 180.0);
        QCOMPARE(map.spawns().at(1)->yaw, -45.0);
    }

    void whatIsInPlay_data()
    {
        QTest::addColumn<QString>("entities");
        QTest::addColumn<int>("kind");
        constexpr int none = -1;
        const QString layer =
            entity("func_group", R"("_tb_type" "_tb_layer" "_tb_id" "1" "_tb_layer_omit_from_export" "1")") +
            entity("func_group", R"("_tb_type" "_tb_group" "_tb_id" "2" "_tb_layer" "1")");
        QTest::newRow("group") << entity("func_group", box()) << static_cast<int>(HitKind::Mesh);
        QTest::newRow("door") << layer + entity("func_door", box()) << static_cast<int>(HitKind::Model);
        QTest::newRow("trigger") << entity("trigger_once", box()) << none;
        QTest::newRow("omitted layer") << layer + entity("func_door", R"("_tb_group" "2")" + box()) << none;
        QTest::newRow("deathmatch only") << entity("func_wall", R"("spawnflags" "1792")" + box()) << none;
        QTest::newRow("single player only")
            << entity("func_wall", R"("spawnflags" "2048")" + box()) << static_cast<int>(HitKind::Model);
        QTest::newRow("group in itself") << entity("func_group", R"("_tb_id" "2" "_tb_group" "2")" + box())
                                         << static_cast<int>(HitKind::Mesh);
    }
    void whatIsInPlay()
    {
        QFETCH(QString, entities);
        QFETCH(int, kind);
        const Map map = imported(entity("worldspawn") + entity("info_player_start") + entities).value().map;
        const Trace trace = CollisionWorld(map).sweep({{8, 99, -8}, {8, 0, -8}});
        QCOMPARE(trace.hit ? static_cast<int>(trace.kind) : -1, kind);
        QCOMPARE(map.brushes().size(), 1U);
    }

    void badBrushesAreWarningsWithTheirLines()
    {
        const QString flat = box().replace("64", "0");
        const QString collinear = box().replace("}", "( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) a 0 0 0 1 1\n}");
        const LoadedMap loaded = imported(entity("worldspawn", flat + collinear)).value();
        QCOMPARE(loaded.map.brushes().size(), 2U);
        QVERIFY(loaded.warnings.at(0).text().starts_with("a.map:3: brush 2 has no volume"));
        QVERIFY(loaded.warnings.at(1).text().starts_with("a.map:11: face 6 of brush 3"));
        QCOMPARE(loaded.map.bounds().max, Vec3(16, 64, 0));
    }

    void errorsNameTheLine()
    {
        VERIFY_CONTAINS(errorOf(imported("")), "a.map:1: expected '{' to begin an entity, found the end of the file");
        VERIFY_CONTAINS(errorOf(imported("{\n\"a\" \"b\n}")), "a.map:2: a quotation mark is not closed");
        VERIFY_CONTAINS(errorOf(imported("{\n\"a\" \"b\"\n\n\n")), "a.map:2: expected a key, a brush or the '}'");
        VERIFY_CONTAINS(errorOf(imported(entity("a", box().replace("16 1 0", "16 one 0")))),
                        R"(a.map:7: expected a number, found "one")");
        VERIFY_CONTAINS(errorOf(imported(entity("a", "{ patchDef2 { a\n( 3 3 0 0 0 ) ( ) } }"))),
                        "a.map:4: the patch does not have");
    }

    void damagedFilesAreReadOrRefusedWithALine()
    {
        Random random(9);
        const std::string sample = (entity("worldspawn", box() + box("a [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 8 0 0")) +
                                    entity("info_player_start", R"("origin" "1 2 3")"))
                                       .toStdString();
        for (int trial = 0; trial < 3000; ++trial) {
            std::string text = sample;
            text.insert(random.below(text.size()),
                        std::array{"9", "e300", "-", "\"", "}", "(", "\n", "//"}.at(random.below(8)));
            if (const Result<LoadedMap> loaded = importQuakeMap(text, "a")) {
                VERIFY_OK(parseMap(writeMap(loaded->map), "saved"));
            } else {
                QVERIFY(loaded.error().line > 0);
            }
        }
    }
};

REGISTER_SUITE(QuakeImportTest);

} // namespace brushwalk::test::quakeImportSuite

#include "QuakeImportTest.moc"
