#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"
#include "editor/document/EntityFields.h"
#include "editor/formats/quake/QuakeExport.h"
#include "runtime/map/Fingerprint.h"
#include "runtime/map/Lights.h"
#include "runtime/parts/EntityGraph.h"
#include "tests/editor/formats/QuakeComparison.h"
#include "tests/editor/formats/QuakeSamples.h"
#include "tests/support/Levels.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::importedEditsSuite {
namespace {

/// The id of the entity after the worldspawn.
constexpr Id firstEntity = 2;

std::vector<QuakeEntity> entitiesWritten(const Map& map)
{
    Losses losses;
    return parseQuakeEntities(writeQuakeMap(parseMap(writeMap(map), "saved").value().map, {}, losses));
}

/// The keys that an entity is written with, other than its class and its origin: "a=1; b=2".
QString keysWritten(const Map& map, std::size_t number = 1)
{
    const std::vector<QuakeEntity> entities = entitiesWritten(map);
    QStringList keys;
    for (const auto& [key, value] : entities.at(number).keys) {
        if (key != "classname" && key != "origin") {
            keys.append(QString::fromStdString(key) + "=" + QString::fromStdString(value));
        }
    }
    return keys.join("; ");
}

void openEntities(Document& document, const QString& entities)
{
    document.replace(imported(entity("worldspawn") + entities).value().map);
    document.select({firstEntity});
}

QString pointEntity(const QString& className, const QString& keys = {})
{
    return entity(className, R"("origin" "0 0 0" )" + keys);
}

} // namespace

/// An edit changes only what was edited, and all of it reaches the `.map`.
class ImportedEditsTest : public QObject {
    Q_OBJECT

private slots:
    void directionsTurn_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<Affine>("affine");
        QTest::addColumn<QString>("keys");
        const Affine left = Affine::turning(Vec3{0}, 1, 90);
        const Affine tipped = Affine::turning(Vec3{0}, 2, 90);
        const Affine mirror = Affine::scaling(Vec3{0}, {-1, 1, 1});
        const auto row = [](const char* name, const QString& text, const Affine& affine, const char* keys) {
            QTest::newRow(name) << text << affine << keys;
        };
        row("monster", pointEntity("monster_dog", R"("angle" "270")"), left, "angle=0");
        row("no angle", pointEntity("monster_dog"), left, "angle=90");
        row("negative", pointEntity("monster_dog", R"("angle" "-45")"), left, "angle=45");
        row("moved", pointEntity("monster_dog"), Affine::moving({8, 0, 0}), "");
        row("mirrored", pointEntity("monster_dog", R"("angle" "30")"), mirror, "angle=150");
        row("stays upright", pointEntity("monster_dog", R"("angle" "90")"), tipped, "angle=90");
        row("up", pointEntity("trap_shooter", R"("angle" "-1")"), left, "angle=-1");
        row("angles", pointEntity("misc_model", R"("angles" "10.0 20 5")"), left, "angles=10.0 110 5");
        row("angles in a mirror", pointEntity("misc_model", R"("angles" "10 20 5")"), mirror, "angles=10 160 -5");
        row("angles tipped", pointEntity("misc_model", R"("angles" "0 90 0")"), tipped, "angles=0 90 -90");
        row("both", pointEntity("misc_model", R"("angle" "20" "angles" "0 20 0")"), left, "angle=110; angles=0 110 0");
        row("mangle", pointEntity("info_intermission", R"("mangle" "20 45 0")"), left, "mangle=20 135 0");
        row("no mangle", pointEntity("info_intermission"), left, "mangle=0 90 0");
        row("rotation", pointEntity("func_static", R"("rotation" "1 0 0 0 1 0 0 0 1")"), left,
            "rotation=0 1 0 -1 0 0 0 0 1");
        row("spawn", pointEntity("info_player_start"), left, "angle=90");
        row("spawn's angles", pointEntity("info_player_start", R"("angles" "0 200 0")"), left, "angles=0 290 0");
        row("lamp", pointEntity("light", R"("light" "150")"), left, "light=150");
        row("spotlight", pointEntity("light", R"("mangle" "0 -60 0" "angle" "40")"), left, "mangle=90 -60 0; angle=40");
        row("aimed spotlight", pointEntity("light_fluoro", R"("target" "a" "angle" "40")"), left, "target=a; angle=40");
        row("door", entity("func_door", box()), left, "angle=90");
        row("door tipped", entity("func_door", box()), tipped, "angle=-1");
        row("rising door tipped", entity("func_door", R"("angle" "-1")" + box()), tipped, "angle=180");
        row("trigger", entity("trigger_once", box()), left, "");
        row("one-way trigger", entity("trigger_once", R"("angle" "270")" + box()), left, "angle=360");
        row("and again", entity("trigger_once", R"("angle" "360")" + box()), left, "angle=90");
        row("wall", entity("func_wall", R"("angles" "0 0 0")" + box()), left, "angles=0 0 0");
        row("model with an origin", pointEntity("script_model", box()), left, "");
    }
    void directionsTurn()
    {
        QFETCH(QString, text);
        QFETCH(Affine, affine);
        QFETCH(QString, keys);
        Document document;
        openEntities(document, text);
        VERIFY_OK(transformSelection(document, "Turn", affine));
        QCOMPARE(keysWritten(document.map()), keys);
    }

    void aTurnedMoverGoesTheTurnedWay()
    {
        std::vector<Map> maps;
        for (const char* members :
             {R"("class": "door")", R"("class": "button")", R"("class": "door", "properties": {"motion": "swing"})",
              R"("class": "animated", "properties": {"move": [0, 9, 0], "turns": "70"})", R"("class": "func_button")",
              R"("class": "func_door", "properties": {"angle": "-2", "lip": "-20"})"}) {
            addEntity(maps.emplace_back(), members, Bounds{{0, 0, 0}, {64, 96, 16}});
        }
        Random random(5);
        for (const Map& map : maps) {
            const Id id = map.entities().begin()->first;
            const auto moved = [&](const Map& within, const Vec3& point) {
                return EntityGraph(within).partOf(id)->track.poseAt(0.1 * ticksPerSecond).apply(point);
            };
            Document document;
            document.replace(map);
            document.select({id});
            Affine all;
            for (int step = 0; step < 12; ++step) {
                const int axis = random.below(3);
                const Affine affine = random.chance(0.3) ? Affine::scaling(Vec3{0}, 1.0 - 2.0 * axisVector(axis))
                                                         : Affine::turning(Vec3{0}, axis, 90);
                VERIFY_OK(transformSelection(document, "Turn", affine));
                all = affine.after(all);
                const Vec3 corner{64, 96, 16};
                COMPARE_NEAR(moved(document.map(), all.apply(corner)), all.apply(moved(map, corner)), 1e-6);
            }
        }
    }

    void recolouringLeavesTheStrength_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("white") << R"("light" "150")" << "light=150; _color=1 0.502 0";
        QTest::newRow("bytes") << R"("_color" "9 9 255" "wait" "2")" << "_color=255 128 0; wait=2";
        QTest::newRow("color") << R"("color" "1 1 1" "range" "9")" << "color=1 0.502 0; range=9";
        QTest::newRow("half-life") << R"("_light" "255 255 255 80")" << "_light=255 128 0 80";
        QTest::newRow("no keys") << "" << "_color=1 0.502 0";
    }
    void recolouringLeavesTheStrength()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        Document document;
        openEntities(document, pointEntity("light", before));
        const PointLight was = lightOf(*document.map().entity(firstEntity)).value();
        QVERIFY(!setEntityProperty(document, firstEntity, "brightness", "2"));
        recolorLight(document, firstEntity, {255, 128, 0});
        QCOMPARE(keysWritten(document.map()), after);
        const PointLight now = lightOf(*document.map().entity(firstEntity)).value();
        QCOMPARE(now.range, was.range);
        QCOMPARE(largestComponent(now.color), largestComponent(was.color));
    }

    void aLightPlacedInAnImportedMapIsOurs()
    {
        Document document;
        openEntities(document, pointEntity("info_null"));
        VERIFY_OK(addEntity(document, "light", Vec3{0}, 0));
        QCOMPARE(keysWritten(document.map(), 2), "light=195; wait=0.4875; _color=1 0.957 0.878");
    }

    void repeatedKeysOutliveOtherEdits()
    {
        Document document;
        openEntities(document, pointEntity("logic_relay", R"("origin" "8 0 0" "On" "a" "On" "b" "wait" "1" "On" "c")"));
        VERIFY_OK(setEntityProperty(document, firstEntity, "wait", R"("2")"));
        rename(document, firstEntity, "relay");
        VERIFY_OK(duplicateSelection(document, {8, 0, 0}));
        QCOMPARE(keysWritten(document.map(), 2), "On=a; On=b; On=c; wait=2; targetname=relay");
        QCOMPARE(allValuesOf(entitiesWritten(document.map())[2], "origin"), std::vector<std::string>{"16 0 0"});
        setRepeatedValue(document, firstEntity, "On", 0, "z");
        setRepeatedValue(document, firstEntity, "On", 2, std::nullopt);
        QCOMPARE(keysWritten(document.map()), "On=z; On=b; wait=2; targetname=relay");
    }

    void aNewNameTakesEveryLinkAlong()
    {
        Document document;
        openEntities(document,
                     pointEntity("monster_dog", R"("targetname" "rex")") +
                         pointEntity("trigger_relay", R"("target" "rex" "killtarget" "rex" "message" "rex")"));
        rename(document, firstEntity, "fido");
        QCOMPARE(keysWritten(document.map()), "targetname=fido");
        QCOMPARE(keysWritten(document.map(), 2), "target=fido; killtarget=fido; message=rex");
    }

    void aMapSavedWithAnglesAmongItsPropertiesIsAsItWas()
    {
        Map saved = mapFrom(R"("player": {"preset": "quake"}, "entities": [{"id": 1, "class": "worldspawn"},
            {"id": 2, "class": "monster_dog", "position": [0, 0, 0], "properties": {"angle": "270", "On": "b"}}])");
        QCOMPARE(facingOf(*saved.entity(2)).yaw, 180.0);
        const Map fresh =
            imported(entity("worldspawn") + pointEntity("monster_dog", R"("angle" "270" "On" "a" "On" "b")"))
                .value()
                .map;
        migrateImport(saved);
        QVERIFY(hasFingerprint(fresh, fingerprintOf(saved)));
        // This one was placed from a definition, and given a yaw but no key.
        QCOMPARE(keysWritten(mapFrom(R"("entities": [{"class": "monster_dog", "position": [0, 0, 0], "yaw": 45}])")),
                 "angle=135");
    }

    void aKeyThatExportReplacesIsNamed()
    {
        Map map;
        addEntity(map, R"("class": "door", "properties": {"lip": "3", "sounds": "1"})", Bounds{Vec3{0}, Vec3{64}});
        Losses losses;
        writeQuakeMap(map, {}, losses);
        const QString said = QString::fromStdString(joined(losses.sentences(), "\n"));
        QVERIFY2(said.contains("\"lip\"") && !said.contains("sounds"), qPrintable(said));
    }

    void aBoxOnTheGridKeepsWholePlanePoints()
    {
        Random random(2);
        for (int trial = 0; trial < 100; ++trial) {
            Document document;
            openEntities(document, entity("func_wall", box("stone 0 0 0 1 1", "brick 0 0 0 1 1")));
            for (int step = 0; step < 4; ++step) {
                // Every other box is off the grid, so that the next is brought back onto it.
                const Vec3 corner = glm::round(random.offset(900)) + (step % 2 == 0 && random.chance(0.5) ? 0.5 : 0);
                const Bounds wanted{corner, corner + glm::round(random.within({Vec3{1}, Vec3{300}}))};
                Affine affine = Affine::fitting(document.map().bounds(), wanted);
                affine.carriesTextures = random.chance(0.5);
                VERIFY_OK(transformSelection(document, "Scale", affine));
                QCOMPARE(document.map().bounds(), wanted);
                for (const Face& face : document.map().brushes().begin()->second->shape.faces()) {
                    for (const Vec3& point : face.points) {
                        QVERIFY(corner != glm::round(corner) || point == glm::round(point));
                    }
                }
            }
        }
    }
};

REGISTER_SUITE(ImportedEditsTest);

} // namespace brushwalk::test::importedEditsSuite

#include "ImportedEditsTest.moc"
