#include "editor/formats/quake/QuakeExport.h"
#include "editor/document/Clipboard.h"
#include "editor/document/Edits.h"
#include "editor/document/Grouping.h"
#include "runtime/map/Lights.h"
#include "runtime/parts/EntityGraph.h"
#include "tests/editor/formats/QuakeComparison.h"
#include "tests/editor/formats/QuakeSamples.h"
#include "tests/support/Editing.h"
#include "tests/support/Levels.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::quakeExportSuite {
namespace {

/// A map written as a `.map`, and read again.
struct Trip {
    explicit Trip(const Map& source)
    {
        Losses noted;
        text = QByteArray::fromStdString(writeQuakeMap(source, "/maps/out", noted));
        losses = QByteArray::fromStdString(joined(noted.sentences(), "\n"));
        parsed = parseQuakeEntities(text.toStdString());
        map = importQuakeMap(text.toStdString(), "out.map").value().map;
    }

    const Entity& first(std::string_view className) const
    {
        for (const Entity* entity : inFileOrder(map.entities())) {
            if (entity->className == className) {
                return *entity;
            }
        }
        throw std::runtime_error("no entity is a " + std::string(className));
    }

    QByteArray text;
    QByteArray losses;
    std::vector<QuakeEntity> parsed;
    Map map;
};

template <typename Change>
void changeFirstBrush(Map& map, const Change& change)
{
    Brush brush = *map.brushes().begin()->second;
    std::vector<Face> faces = brush.shape.faces();
    change(brush, faces);
    brush.shape = BrushShape(std::move(faces));
    MapChange edit;
    edit.put(std::move(brush));
    map.apply(edit);
}

const Bounds slab{{0, 0, 0}, {64, 16, 128}};

} // namespace

class QuakeExportTest : public QObject {
    Q_OBJECT

private slots:
    void comesBackOutAsItCame_data()
    {
        QTest::addColumn<QString>("text");
        const QString world = entity("worldspawn");
        const QString patch = "{ %1 { %2 ( 1 1 %3 ) ( ( ( 1 2 3 0.5 -4 ) ) ) } }";
        QTest::newRow("standard") << entity("worldspawn", box("{a 3 -4.5 33 0.5 -2", "__TB_empty 0 0 0 1 1"));
        QTest::newRow("valve") << entity("worldspawn", box("\"two words\" [ 1 2 0 3 ] [ 0 0 0 4 ] 5 6 7 1 2 3 4 5 6"));
        QTest::newRow("brushDef") << entity("worldspawn", "{ brushDef " + box("( ( 1 2 3 ) ( 4 5 6 ) ) a 0 0 0") + "}" +
                                                              patch.arg("patchDef2", "a", "0 0 0"));
        QTest::newRow("both") << entity("worldspawn", "{ brushDef " + box("( ( 1 2 3 ) ( 4 5 6 ) ) a") + "}" +
                                                          box("a [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1"));
        QTest::newRow("doom 3") << "Version 2" + world +
                                       entity("func_static", R"("origin" "1 2.5 3")" + boxOfEquations() +
                                                                 patch.arg("patchDef3", "\"a\"", "4 4 0 0 0"));
        QTest::newRow("values") << entity("worldspawn",
                                          "\"wad\" \"c:\\a\\\"\n\"message\" \"a \\\"b\\\" \\n é\" \"\" \"\"");
        QTest::newRow("places") << world + entity("info_player_start", R"("origin" "0.10 0 0.1" "angle" "0")") +
                                       entity("info_player_start", R"("origin" "1 2 3" "angles" "0 45 0")") +
                                       entity("info_player_start", R"("origin" "far" "angle" "-90")") +
                                       entity("light", R"("origin" "1 2 3" "color" "1 0 0" "range" "9")");
        QTest::newRow("repeated keys")
            << world + entity("func_button", R"("OnUse" "a" "wait" "1" "OnUse" "b" "OnUse" "a" "wait" "")" + box()) +
                   entity("info_player_start", R"("origin" "1 2 3" "angle" "5" "origin" "4 5 6" "angle" "45")");
        QTest::newRow("a class of ours") << world + entity("door", R"("speed" "9")" + box());
        QTest::newRow("omitted default layer")
            << entity("worldspawn", R"("_tb_layer_omit_from_export" "1")" + box()) + entity("light");
        QTest::newRow("groups") << world + trenchBroom("layer", 4, R"("_tb_layer_locked" "1" "_tb_layer_hidden" "0")") +
                                       trenchBroom("group", 2,
                                                   R"("_tb_layer" "4" "_tb_linked_group_id" "{a}" "_phong" "1")") +
                                       trenchBroom("group", 3, R"("_tb_group" "3")") +
                                       entity("light", R"("_tb_group" "99")");
    }
    void comesBackOutAsItCame()
    {
        QFETCH(QString, text);
        const Trip trip(parseMap(writeMap(imported(text).value().map), "saved").value().map);
        QCOMPARE(differenceBetween(parseQuakeEntities(text.toStdString()), trip.parsed), "");
        QCOMPARE(trip.losses, "");
    }

    void anyAlignmentKeepsItsPlaceOnTheFace()
    {
        Random random(3);
        int standard = 0;
        for (int trial = 0; trial < 300; ++trial) {
            QuakeFace face{.points = {random.offset(500), random.offset(500), random.offset(500)},
                           .offset = Vec2(random.offset(64)),
                           .scale = {random.between(0.2, 3), random.between(-3, -0.2)},
                           .rotation = random.between(-360, 360)};
            // Adding to an axis along the normal changes nothing on the face; any other addition shears.
            const bool shears = trial % 3 == 0;
            Alignment alignment = alignmentOf(face);
            alignment.uAxis += shears ? random.offset(1) : fromQuakeAxes(planeOf(face)->normal) * random.between(-2, 2);
            QuakeFace exact = face;
            alignAsValve(exact, alignment);
            QCOMPARE(alignAsStandard(face, alignment), !shears);
            if (!shears) {
                ++standard;
                QCOMPARE(differenceBetween(exact, face, false, false), "");
            }
            const Vec2 size{64, 256};
            alignAsMatrix(face, recounted(alignment, true, size));
            alignAsValve(face, recounted(alignmentOf(face), false, size));
            QCOMPARE(differenceBetween(exact, face, false, false), "");
        }
        QCOMPARE(standard, 200);
    }

    void standardStaysStandardUntilATextureIsSheared()
    {
        Map map = imported(entity("worldspawn", box())).value().map;
        addBrush(map, turnedBox(slab, 30));
        QVERIFY(!Trip(map).text.contains('['));
        changeFirstBrush(map, [](Brush&, std::vector<Face>& faces) { faces[0].alignment->uAxis.z = 1; });
        const Trip trip(map);
        QCOMPARE(trip.text.count('['), 24);
        QCOMPARE(trip.parsed[0].value("mapversion"), "220");
        VERIFY_CONTAINS(trip.losses, "Valve 220");
    }

    void editedContents_data()
    {
        QTest::addColumn<QString>("face");
        QTest::addColumn<QString>("className");
        QTest::addColumn<Contents>("flags");
        QTest::addColumn<bool>("holds");
        using namespace contents;
        constexpr Contents liquid = empty | translucent | wavy;
        const auto rows = [](const char* texture, const char* bits, std::initializer_list<Contents> all,
                             bool holds = true, const char* className = "worldspawn") {
            for (const Contents flags : all) {
                QTest::addRow("%s %s %s to %s", className, texture, bits, contentsFlags().describe(flags).c_str())
                    << QString("%1 0 0 0 1 1 %2").arg(texture, bits) << className << flags << holds;
            }
        };
        for (const char* texture : {"stone", "*lava1", "clip"}) {
            rows(texture, "", {solid, clip, hint, empty, solid | detail, liquid | water, liquid | lava});
        }
        rows("stone", "", {window | translucent, solid | ladder}, false);
        rows("stone", "", {solid}, true, "func_illusionary");
        rows("stone", "", {solid, empty | detail}, true, "func_detail_wall");
        for (const char* bits : {"0 0 0", "32 24 7", "65536 0 0"}) {
            rows("e1u1/a", bits,
                 {solid, clip, hint, empty, area, 0, solid | detail | ladder, window | translucent, liquid | lava});
        }
        rows("textures/a", "0 0 0", {clip, hint, area, 0, solid | detail, solid | translucent, liquid | water});
        rows("common/clip", "0 0 0", {solid});
    }
    void editedContents()
    {
        QFETCH(QString, face);
        QFETCH(QString, className);
        QFETCH(Contents, flags);
        QFETCH(bool, holds);
        const QString header = face.startsWith("textures/") ? "// Game: Quake 3\n" : "";
        Map map = imported(header + entity(className, box(face))).value().map;
        changeFirstBrush(map, [&](Brush& brush, std::vector<Face>&) { brush.contents = flags; });
        const Trip trip(map);
        QCOMPARE(trip.map.brushes().size(), 1U);
        QCOMPARE(contentsFlags().describe(trip.map.brushes().begin()->second->contents),
                 contentsFlags().describe(holds ? flags : contents::solid));
        QCOMPARE(trip.losses.contains("The contents"), !holds);
        QVERIFY(std::ranges::none_of(trip.parsed.begin() + 1, trip.parsed.end(),
                                     [](const QuakeEntity& each) { return each.brushes.empty(); }));
    }

    void hiddenAndSkyFacesAreSaidInEachGame()
    {
        for (const char* face : {"a 0 0 0 1 1", "a 0 0 0 1 1 0 0 0", "textures/a 0 0 0 1 1"}) {
            Map map = imported(entity("worldspawn", box(face))).value().map;
            changeFirstBrush(map, [](Brush&, std::vector<Face>& faces) {
                faces[0].surface = Surface::Sky;
                faces[1].surface = Surface::Hidden;
            });
            const std::vector<Face> faces = Trip(map).map.brushes().begin()->second->shape.faces();
            QCOMPARE((std::array{faces[0].surface, faces[1].surface, faces[2].surface}),
                     (std::array{Surface::Sky, Surface::Hidden, Surface::Normal}));
        }
    }

    void ourMoversGoTheSameWay_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("className");
        QTest::addColumn<std::string>("game");
        const auto row = [](const char* ours, const char* properties, const char* theirs) {
            for (const char* game : {"quake", "quake2", "quake3", "halflife"}) {
                // Quake has nothing that turns, and Quake 3 only a fan that turns one way.
                const bool turns = std::string_view(game) == "quake2" || std::string_view(game) == "halflife";
                if (turns || !std::string_view(theirs).ends_with("rotating")) {
                    QTest::addRow("%s: %s %s", game, ours, properties)
                        << QString(R"("class": "%1", "properties": {%2})").arg(ours, properties) << theirs
                        << std::string(game);
                }
            }
        };
        row("door", "", "func_door");
        row("door", R"("move": [0, 0, -50], "speed": 25)", "func_door");
        row("door", R"("move": [30, -40, 20])", "func_door");
        row("door", R"("motion": "swing", "angle": -70, "bothWays": false)", "func_door_rotating");
        row("door", R"("motion": "swing", "axis": "z", "bothWays": false)", "func_door_rotating");
        row("button", R"("move": [4, 0, 0])", "func_button");
        row("platform", R"("move": [0, 200, 0], "runs": "ridden")", "func_plat");
        row("platform", R"("path": [[100, 0, 0], [100, 50, 70]], "wait": 0)", "func_train");
        row("platform", R"("spin": -30)", "func_rotating");
    }
    void ourMoversGoTheSameWay()
    {
        QFETCH(QString, members);
        QFETCH(QString, className);
        QFETCH(std::string, game);
        Map map;
        map.apply({.game = GameChoice{game}});
        const Id id = addEntity(map, members.toStdString(), slab);
        const Trip trip(map);
        const Part ours = *EntityGraph(map).partOf(id);
        const Part theirs = *EntityGraph(trip.map).partOf(trip.first(className.toStdString()).id);
        for (const double seconds : {0.0, 0.1, 0.4, 1.3}) {
            const auto corner = [&](const Part& part) {
                return part.track.poseAt(seconds * ticksPerSecond).apply(part.drawn.max);
            };
            COMPARE_NEAR(corner(theirs), corner(ours), 0.01);
        }
    }

    void aTrainThatSpinsIsSaidToLoseItsSpin()
    {
        Map map;
        addEntity(map, R"("class": "platform", "properties": {"move": [64, 0, 0], "spin": 30})", slab);
        VERIFY_CONTAINS(Trip(map).losses, "both travels and spins");
    }

    void aSpotLightHasTheKeysOfItsGame_data()
    {
        QTest::addColumn<QString>("key");
        QTest::newRow("quake") << "mangle";
        QTest::newRow("hexen2") << "mangle";
        QTest::newRow("quake2") << "_cone";
        QTest::newRow("halflife") << "_cone2";
        QTest::newRow("quake3") << "radius";
    }

    void aSpotLightHasTheKeysOfItsGame()
    {
        QFETCH(QString, key);
        const Trip trip(mapFrom(R"("game": ")" + std::string(QTest::currentDataTag()) + R"(", "entities": [
            {"class": "light", "position": [0, 90, 0], "yaw": 30, "properties": {"cone": 50, "pitch": -40}}])"));
        QVERIFY(trip.first("light").properties.contains(key.toStdString()));
        const PointLight light = LightAiming(trip.map).lightOf(trip.first("light")).value();
        COMPARE_NEAR(light.cone, 50.0, 0.01);
        COMPARE_NEAR(light.direction, Orientation::fromAngles(30, -40).forward, 0.001);
    }

    void ourOtherClassesBecomeQuakes()
    {
        Map map = mapFrom(R"("look": {"textures": ["/maps/base.wad", "/maps/images"]}, "entities": [
            {"class": "spawn", "position": [1, 2, 3], "yaw": 30},
            {"class": "light", "position": [0, 9, 0], "properties": {"color": [255, 0, 255], "range": 250}},
            {"class": "destination", "name": "there", "position": [7, 8, 9], "yaw": 90},
            {"class": "goal", "position": [0, 0, 0]},
            {"class": "actor", "position": [5, 0, 0], "yaw": 10, "properties": {"spheres": [{"center": [0, 1, 0], "radius": 2}]}},
            {"class": "sign", "omitted": true, "position": [0, 0, 0]}])");
        addEntity(map, R"("class": "teleporter", "name": "gate", "properties": {"target": "there"})", slab);
        addEntity(map, R"("class": "push", "properties": {"velocity": [300, 400, 0]})", slab);
        addEntity(map, R"("class": "trigger", "properties": {"once": true, "target": "x", "message": "Hi"})", slab);
        addEntity(map, R"("class": "kill")", slab);
        const Trip trip(map);
        const EntityGraph entityGraph(trip.map);
        const auto partOf = [&](const char* className) { return *entityGraph.partOf(trip.first(className).id); };
        QVERIFY(trip.text.startsWith("// Game: Quake\n// Format: Valve\n"));
        QCOMPARE(trip.parsed[0].value("wad"), "../base.wad");
        QCOMPARE(trip.first("info_player_start").origin(), Vec3(1, 2, 3));
        QCOMPARE(trip.first("info_player_start").yaw, 30.0);
        QCOMPARE(lightOf(trip.first("light")), (PointLight{{0, 9, 0}, {1.5, 0, 1.5}, 250}));
        QCOMPARE(partOf("trigger_teleport").exit->position, Vec3(7, 8, 9));
        QVERIFY(!partOf("trigger_teleport").dormant);
        COMPARE_NEAR(partOf("trigger_push").velocity, Vec3(300, 400, 0), 0.01);
        QCOMPARE(partOf("trigger_once").message, std::string("Hi"));
        QCOMPARE(partOf("trigger_hurt").kind, Part::Kind::Kill);
        QCOMPARE(partOf("trigger_changelevel").volume.size(), 1U);
        QCOMPARE(actorBounds(trip.first("actor")), actorBounds(*map.entity(5)));
        QVERIFY(!trip.text.contains("sign"));
        VERIFY_CONTAINS(trip.losses, "do nothing in the game: actor 5");
        VERIFY_CONTAINS(trip.losses, "is not written: sign 6");
    }

    void ourGroupsAndLayersBecomeTrenchBrooms()
    {
        Document document;
        document.replace(imported(entity("worldspawn") + trenchBroom("group", 1, box())).value().map);
        document.select({2});
        duplicateLinked(document);
        VERIFY_OK(moveSelection(document, {64, 8, -16}));
        const Id layer = addLayer(document);
        moveSelectionToLayer(document, layer);
        setLayerFlag(document, layer, LayerFlag::Omitted, true);
        const Trip trip(document.map());
        QCOMPARE(trip.parsed.size(), 4U);
        QCOMPARE(
            std::set({trip.parsed[1].value("_tb_id"), trip.parsed[2].value("_tb_id"), trip.parsed[3].value("_tb_id")})
                .size(),
            3U);
        QVERIFY(trip.parsed[1].has("_tb_linked_group_id"));
        QCOMPARE(trip.parsed[2].value("_tb_linked_group_id"), trip.parsed[1].value("_tb_linked_group_id"));
        QCOMPARE(trip.parsed[2].value("_tb_transformation"), "1 0 0 64 0 1 0 16 0 0 1 8 0 0 0 1");
        QCOMPARE(trip.parsed[2].value("_tb_layer"), trip.parsed[3].value("_tb_id"));
        QCOMPARE(trip.parsed[3].value("_tb_layer_omit_from_export"), "1");
    }

    void trenchBroomsClippingsPasteAndCopyBack()
    {
        const QString grouped =
            trenchBroom("group", 5, box()) + entity("func_door", R"("_tb_group" "5" "spawnflags" "2048")" + box());
        for (const QString& text : {"// brush 0\n" + box() + box(), entity("worldspawn", box() + box()), grouped}) {
            Document document;
            VERIFY_OK(paste(document, parsePasted(text.toStdString(), "text").value(), Vec3{0}));
            QCOMPARE(document.map().brushes().size(), 2U);
            QCOMPARE(document.selection().size(), text == grouped ? 1U : 2U);
            const std::string expected =
                (text == grouped ? entity("worldspawn") + grouped : entity("worldspawn", box() + box())).toStdString();
            QCOMPARE(differenceBetween(parseQuakeEntities(expected), parseQuakeEntities(selectionAsQuakeText(document)),
                                       false),
                     "");
        }
        VERIFY_CONTAINS(errorOf(parsePasted("// brush 0\n{\n( 1 2 x", "text")), "text:3: expected a number");
    }
};

REGISTER_SUITE(QuakeExportTest);

} // namespace brushwalk::test::quakeExportSuite

#include "QuakeExportTest.moc"
