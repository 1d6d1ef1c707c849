#include "editor/analysis/Checks.h"
#include "editor/document/Clipboard.h"
#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"
#include "editor/document/Grouping.h"
#include "editor/document/InstanceEdits.h"
#include "editor/document/SolidEdits.h"
#include "editor/formats/Conversion.h"
#include "editor/formats/RuntimeExport.h"
#include "editor/survey/Survey.h"
#include "runtime/map/Fingerprint.h"
#include "runtime/map/Instances.h"
#include "runtime/map/PropHull.h"
#include "runtime/map/Properties.h"
#include "tests/support/Corridor.h"
#include "tests/support/Editing.h"
#include "tests/support/InstanceSample.h"
#include "tests/support/Journals.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/ScriptedSession.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::instanceSuite {
namespace {

/// Apostrophes stand for quotation marks.
QByteArray mapOf(const QByteArray& entities, const QByteArray& brushes = {})
{
    return QByteArray("{'format': 'brushwalk-map', 'version': 2, 'brushes': [" + brushes + "], 'entities': [" +
                      entities + "]}")
        .replace('\'', '"');
}

QByteArray instanceOf(const QByteArray& file, const QByteArray& name = "inner")
{
    return "{'class': 'instance', 'name': '" + name + "', 'properties': {'file': '" + file + "'}}";
}

QString faultsOf(const Map& map)
{
    QStringList faults;
    for (const PlacingFault& fault : placingFaults(map)) {
        faults.append(QString::fromStdString(fault.message));
    }
    return faults.join('\n');
}

std::string needOf(const Map& map, std::string_view door)
{
    return Properties(entityNamed(map, door)).needs().at(0).name;
}

/// The height of what a ray from above meets first.
double groundAt(const CollisionWorld& world, double x, double z)
{
    return world.sweep({.from = {x, 300, z}, .to = {x, -100, z}, .filter = {.contents = contents::blocking}}).impact.y;
}

} // namespace

class InstanceTest : public QObject {
    Q_OBJECT

    std::unique_ptr<OwnDataFolder> m_data;
    std::unique_ptr<InstanceSample> m_sample;
    std::unique_ptr<ScriptedSession> m_editor;

    Document& document() const { return m_editor->document; }
    const Map& map() const { return document().map(); }
    Map onDisk() const { return openMap(m_sample->level.toStdString()).value().map; }
    void write(const QString& name, const QByteArray& bytes) const
    {
        writeFile(m_sample->folder.filePath(name), bytes);
    }
    Id memberNamed(std::string_view name) const { return entityNamed(map(), name).id; }

private slots:
    void aVersion1MapKeepsItsOwnClassesOfTheSameNames_data()
    {
        QTest::addColumn<QByteArray>("entity");
        const auto add = [](const char* name, const char* json) { QTest::newRow(name) << QByteArray(json); };
        add("collision", "'class': 'prop', 'properties': {'model': 'a.mdl', 'collision': 'box'}");
        add("scale", "'class': 'prop', 'properties': {'scale': '1 2 1'}");
        add("bound", "'class': 'prop', 'playsAs': 'item'");
        add("file", "'class': 'instance', 'properties': {'file': 'a.vmf', 'wiring': 'loose'}");
        add("brushes", "'class': 'instance', 'brushes': [{'box': {'min': [0, 0, 0], 'max': [8, 8, 8]}}]");
    }
    void aVersion1MapKeepsItsOwnClassesOfTheSameNames()
    {
        QFETCH(const QByteArray, entity);
        std::string text = QByteArray("{'format': 'brushwalk-map', 'version': 1, 'entities': [{" + entity + "}]}")
                               .replace('\'', '"')
                               .toStdString();
        // The second time it is read as it was saved, and raised to version 2.
        for (int time = 0; time < 2; ++time) {
            const LoadedMap loaded = parseMap(text, "old.bwmap").value();
            const Entity& kept = *loaded.map.entities().begin()->second;
            QVERIFY(loaded.faults.empty() && !kept.isProp() && !kept.isInstance());
            text = writeMap(loaded.map);
            QVERIFY(text.contains("\"version\": 1"));
            text.replace(text.find("\"version\": 1"), 12, "\"version\": 2");
        }
    }

    void aPathWithBackslashesMovesWithItsMap()
    {
        const std::string text = mapOf(instanceOf("..\\\\prefabs\\\\gate.bwmap")).toStdString();
        const Map moved = parseMap(text, "a.bwmap", "/game/maps").value().map;
        QCOMPARE(prefabFileOf(entityNamed(moved, "inner")).string(), std::string("/game/prefabs/gate.bwmap"));
    }

    void aMergeFollowsNamesInsideInstances()
    {
        const auto fileWith = [&](const char* name, const QByteArray& entities) {
            return writeFile(m_sample->folder.filePath(name), mapOf(entities));
        };
        const auto gate = [](const QByteArray& id, const QByteArray& name) {
            return "{'class': 'instance', 'id': " + id + ", 'name': '" + name + "', 'position': [" + id +
                   ", 0, 0], 'properties': {'file': 'gate.bwmap'}}";
        };
        const QByteArray relay = ", {'id': 9, 'class': 'relay', 'properties': {'target': 'a/door'}}";
        const auto merged = [&](const QByteArray& base, const QByteArray& ours, const QByteArray& theirs) {
            const QString result = fileWith("ours.bwmap", ours);
            const int code =
                cli({"merge", fileWith("base.bwmap", base), result, fileWith("theirs.bwmap", theirs)}).code;
            return QByteArray::number(code) + readFile(result);
        };
        VERIFY_CONTAINS(merged(gate("1", "a"), gate("1", "b"), gate("1", "a") + relay), "b/door");
        VERIFY_CONTAINS(merged("", gate("1", "a"), gate("2", "a") + relay), "a 2/door");
        QVERIFY(merged(gate("1", "a"), "", gate("1", "a") + relay).startsWith('1'));
    }

    void init()
    {
        m_data = std::make_unique<OwnDataFolder>();
        m_sample = std::make_unique<InstanceSample>();
        m_editor = std::make_unique<ScriptedSession>();
        QCOMPARE(m_editor->open(m_sample->level.toStdString()).value(), QStringList());
    }
    void cleanup()
    {
        m_editor.reset();
        m_data.reset();
    }

    void eachCopyHasItsOwnNamesAndWiring()
    {
        QCOMPARE(needOf(map(), "first/door"), std::string("red key"));
        QCOMPARE(needOf(map(), "second/door"), std::string("first/opened"));
        QCOMPARE(entityNamed(map(), "second/door").properties.text("target").value(), std::string("second/opened"));
        QCOMPARE(map().boundsOfMembers(entityNamed(map(), "second/door").id),
                 (Bounds{{-64, 0, -408}, {64, 320, -392}}));
        QCOMPARE(checkMap(map(), document().world()).size(), 0U);

        const std::string text = writeMap(map());
        QVERIFY(!text.contains("first/door") && text.contains("\"file\": \"prefabs/gate.bwmap\""));
        QVERIFY(text.contains("\"version\": 2"));
        QCOMPARE(fingerprintOf(onDisk()), fingerprintOf(map()));
    }

    void theSurveySeesThroughThem()
    {
        const Survey survey = surveyMap(map(), {.jobs = 1});
        QVERIFY2(survey.complete, survey.limits.empty() ? "" : survey.limits.front().c_str());
        QCOMPARE(survey.finishable, std::optional(true));
        VERIFY_OK(setEntityProperty(document(), InstanceSample::second, "wiring", R"({"key": "blue key"})"));
        QVERIFY(surveyMap(map(), {.jobs = 1}).finishable != true);
    }

    void anItemIsTheCopysOwnOnlyIfItsFileNeedsIt()
    {
        write("prefabs/gate.bwmap",
              mapOf("{'class': 'item', 'name': 'coin', 'position': [0, 9, 0]}, "
                    "{'class': 'item', 'name': 'card', 'position': [0, 9, 0]}, "
                    "{'class': 'relay', 'name': 'lock', 'properties': {'needs': ['card'], 'target': 'end'}}"));
        document().followSources();
        QCOMPARE(inventoryNameOf(entityNamed(map(), "first/coin")), std::string("coin"));
        QCOMPARE(inventoryNameOf(entityNamed(map(), "second/card")), std::string("second/card"));
        QCOMPARE(needOf(map(), "second/lock"), std::string("second/card"));
        QCOMPARE(entityNamed(map(), "first/lock").properties.text("target").value(), std::string("end"));
    }

    void whatCannotBePlacedIsNamedAndNeverPasses_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("fault");
        const QString gate = "prefabs/gate.bwmap";
        QTest::newRow("missing") << gate << QByteArray() << "gate.bwmap is missing";
        QTest::newRow("cut short") << gate << QByteArray("{\n\"format\"") << "gate.bwmap:2:";
        QTest::newRow("holds itself") << gate << mapOf(instanceOf("gate.bwmap")) << "gate.bwmap holds itself";
        QTest::newRow("holds the level") << gate << mapOf(instanceOf("../level.bwmap")) << "holds itself";
        QTest::newRow("nested missing") << gate << mapOf(instanceOf("gone.bwmap")) << "gone.bwmap is missing";
        QTest::newRow("no map") << gate << mapOf(instanceOf("../models/wedge.obj")) << "is not a .bwmap";
        QTest::newRow("invalid value") << gate << mapOf(R"({"class": "door", "properties": {"speed": -1}})") << "speed";
        QTest::newRow("misspelt list") << gate << mapOf("").replace("entities", "entitys") << "did you mean";
        QTest::newRow("model missing") << "models/wedge.obj" << QByteArray() << "wedge.obj cannot be found";
    }
    void whatCannotBePlacedIsNamedAndNeverPasses()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, fault);
        const std::string text = writeMap(map());
        const std::string fingerprint = fingerprintOf(map());
        const QByteArray sound = readFile(m_sample->folder.filePath(file));
        bytes.isEmpty() ? static_cast<void>(std::filesystem::remove(m_sample->pathOf(file))) : write(file, bytes);
        document().followSources();
        VERIFY_CONTAINS(faultsOf(map()), fault);
        QCOMPARE(writeMap(map()), text);
        QVERIFY(!document().isModified() && fingerprintOf(map()) != fingerprint);

        const Survey survey = surveyMap(m_editor->session.snapshots.current(), {.jobs = 1});
        QVERIFY(!survey.complete && !survey.finishable);
        QVERIFY(std::ranges::count(checkMap(map(), document().world()), CheckKind::MissingSource, &MapProblem::kind) >
                0);
        QVERIFY(!openMap(m_sample->level.toStdString())->faults.empty());
        VERIFY_CONTAINS(errorOf(exportMap(map(), m_sample->pathOf("out"))), fault.toUtf8());
        VERIFY_CONTAINS(errorOf(convertMap(map(), m_sample->pathOf("out.map"))), fault.toUtf8());
        VERIFY_CONTAINS(errorOf(convertMap(map(), m_sample->pathOf("out.glb"))), fault.toUtf8());

        write(file, sound);
        document().followSources();
        QCOMPARE(fingerprintOf(map()), fingerprint);
    }

    void theCommandLineRefusesAMissingInstance()
    {
        QCOMPARE(cli({"check", m_sample->level}).code, 0);
        QFile::remove(m_sample->gate);
        for (const char* command : {"check", "survey", "test"}) {
            const Outcome outcome = cli({command, m_sample->level});
            QCOMPARE(outcome.code, 2);
            VERIFY_CONTAINS(outcome.errors + outcome.output, "gate.bwmap is missing");
        }
    }

    void pathsMayBeTypedAsOnWindows()
    {
        const std::string fingerprint = fingerprintOf(map());
        m_sample->replaceIn(m_sample->level, "prefabs/gate.bwmap", R"(Prefabs\\GATE.bwmap)");
        writeFile(m_sample->gate, "\xEF\xBB\xBF" + readFile(m_sample->gate).replace("\n", "\r\n"));
        QCOMPARE(fingerprintOf(onDisk()), fingerprint);
    }

    void nestingHasLimits()
    {
        const QByteArray brush = R"({"box": {"min": [0, 0, 0], "max": [8, 8, 8]}})";
        const auto nest = [&](int depth, int copies) {
            for (int level = 1; level < depth; ++level) {
                const QByteArrayList inner(copies, instanceOf(QByteArray::number(level + 1) + ".bwmap"));
                write(QString::number(level) + ".bwmap", mapOf(inner.join(',')));
            }
            write(QString::number(depth) + ".bwmap",
                  mapOf(R"({"class": "flag", "name": "deep", "position": [0, 0, 0]})", brush));
            write("level.bwmap", mapOf(instanceOf("1.bwmap", "top")));
            return onDisk();
        };
        QCOMPARE(entityNamed(nest(3, 1), "top/inner/inner/deep").className, std::string("flag"));
        QCOMPARE(nest(deepestInstance, 1).brushes().size(), 1U);
        VERIFY_CONTAINS(faultsOf(nest(deepestInstance + 1, 1)), "nested more than 8 deep");
    }

    void aMapHoldsOnlySoManyPlacedObjects()
    {
        const QByteArray patches = QByteArrayList(mostDerivedObjects / 2 + 1, "{'rows': []}").join(',');
        write("many.bwmap", mapOf("", patches).replace("brushes", "patches"));
        write("level.bwmap", mapOf(instanceOf("many.bwmap", "a") + "," + instanceOf("many.bwmap", "b")));
        VERIFY_CONTAINS(faultsOf(onDisk()), "at most 250000 objects");
    }

    void exportsNeedNoOtherFileAndPlayTheSame()
    {
        VERIFY_OK(exportMap(map(), m_sample->pathOf("out")));
        const Result<Conversion> quake = convertMap(map(), m_sample->pathOf("out.map"));
        VERIFY_OK(quake);
        VERIFY_OK(quake->write());
        std::filesystem::remove_all(m_sample->pathOf("prefabs"));
        std::filesystem::remove_all(m_sample->pathOf("models"));
        // As another program reads it, with no reader of models.
        const Result<LoadedMap> exported = loadMap(m_sample->pathOf("out"));
        VERIFY_OK(exported);
        QCOMPARE(exported->faults.size(), 0U);
        QCOMPARE(fingerprintOf(exported->map), fingerprintOf(map()));
        const Map back = openMap(m_sample->pathOf("out.map")).value().map;
        QVERIFY(std::ranges::count(back.entities(), "second/opened",
                                   [](const auto& each) { return each.second->targetName(); }) == 1);
        COMPARE_NEAR(groundAt(CollisionWorld(back), 128, -688), 32.0, 0.1);
    }

    void aPrefabOutsideTheHomeIsPackedOnlyByConsent()
    {
        const QTemporaryDir elsewhere;
        const QString file = writeFile(elsewhere.filePath("gate.bwmap"), readFile(m_sample->gate));
        m_sample->replaceIn(m_sample->level, "prefabs/gate.bwmap", file.toUtf8());
        const Map level = onDisk();
        VERIFY_CONTAINS(errorOf(exportMap(level, m_sample->pathOf("out"))), "outside the map's home");
        VERIFY_CONTAINS(errorOf(convertMap(level, m_sample->pathOf("out.map"))), "outside the map's home");
        const std::array<std::filesystem::path, 1> allowed{elsewhere.path().toStdString()};
        VERIFY_OK(convertMap(level, m_sample->pathOf("out.map"), {}, allowed));
    }

    void aPropCollidesAsItIsTold_data()
    {
        QTest::addColumn<QString>("collision");
        QTest::addColumn<double>("yaw");
        QTest::addColumn<double>("height");
        QTest::newRow("none") << "none" << 0.0 << 0.0;
        QTest::newRow("box") << "box" << 0.0 << 64.0;
        QTest::newRow("hull") << "hull" << 0.0 << 48.0;
        QTest::newRow("turned hull") << "hull" << 180.0 << 16.0;
    }
    void aPropCollidesAsItIsTold()
    {
        QFETCH(QString, collision);
        QFETCH(double, yaw);
        QFETCH(double, height);
        document().select({InstanceSample::ramp});
        VERIFY_OK(transformSelection(document(), "Turn", Affine::turning({128, 0, -688}, 1, yaw)));
        VERIFY_OK(setEntityProperty(document(), InstanceSample::ramp, "collision", toJson(collision.toStdString())));
        COMPARE_NEAR(groundAt(document().world(), 128, -704), height, 0.05);
        QVERIFY(m_editor->session.files.save());
        QCOMPARE(fingerprintOf(onDisk()), fingerprintOf(map()));
        QCOMPARE(loadMap(m_sample->level.toStdString())->faults.size(), collision == "none" ? 0U : 1U);
    }

    void theHullOfARoundModelIsClose_data()
    {
        QTest::addColumn<Vec3>("radii");
        QTest::newRow("a ball in metres") << Vec3{0.5};
        QTest::newRow("a pole") << Vec3{6, 300, 6};
        QTest::newRow("a slab in millimetres") << Vec3{4000, 200, 3000};
    }
    void theHullOfARoundModelIsClose()
    {
        QFETCH(Vec3, radii);
        for (int seed = 0; seed < 5; ++seed) {
            Random random(seed);
            std::vector<Vec3> points(2000);
            std::ranges::generate(points, [&] { return glm::normalize(random.offset(1)) * radii; });
            const Bounds box{-radii, radii};
            const Result<BrushShape> hull = propHullOf(points, box);
            VERIFY_OK(hull);
            const Vec3 scaled = radii * hullScaleFor(box);
            const double share = hull->solid()->volume() / (4.18879 * scaled.x * scaled.y * scaled.z);
            QVERIFY2(share > 0.8 && share <= 1.01, qPrintable(QString::number(share)));
        }
    }

    void editsPassOverWhatAnInstanceHolds()
    {
        const std::string before = writeMap(map());
        const std::string fingerprint = fingerprintOf(map());
        document().select({*map().membersOf(InstanceSample::first).begin()});
        QCOMPARE(document().selection(), Selection{InstanceSample::first});
        VERIFY_CONTAINS(errorOf(transformSelection(document(), "Mirror", Affine::scaling(Vec3{0}, {-1, 1, 1}))),
                        "unique");
        MapChange cutter;
        const Identity identity = document().newIdentity();
        cutter.put(Brush{identity, noId, BrushShape::box({{80, 16, -200}, {120, 64, -100}})});
        document().edit("Draw", cutter, Selection{identity.id});
        VERIFY_CONTAINS(errorOf(subtractSelection(document())), "overlaps no brush");
        document().select({InstanceSample::first, InstanceSample::ramp, identity.id});
        deleteSelection(document());
        QCOMPARE(map().derivedCount(), 6U);
        document().goToStep(0);
        QCOMPARE(writeMap(map()), before);
        QCOMPARE(fingerprintOf(map()), fingerprint);
    }

    void wiringFollowsRenamesAndCopies()
    {
        rename(document(), InstanceSample::first, "outer");
        QCOMPARE(needOf(map(), "second/door"), std::string("outer/opened"));
        rename(document(), memberNamed("red key"), "ruby");
        QCOMPARE(needOf(map(), "outer/door"), std::string("ruby"));
        document().select({InstanceSample::first, InstanceSample::second});
        VERIFY_OK(paste(document(), parsePasted(selectionAsText(document()), "the clipboard").value(), {1024, 0, 0}));
        QCOMPARE(needOf(map(), "outer 2/door"), std::string("ruby"));
        QCOMPARE(needOf(map(), "second 2/door"), std::string("outer 2/opened"));
    }

    void copiesGetDistinctNames()
    {
        document().select({memberNamed("end"), 1});
        groupSelection(document());
        const std::string group = map().entity(*document().selection().begin())->name;
        VERIFY_OK(duplicateSelection(document()));
        QVERIFY(map().entity(*document().selection().begin())->name != group);
        document().select({memberNamed("red key")});
        VERIFY_OK(duplicateSelection(document()));
        const Entity& copy = *map().entity(*document().selection().begin());
        QCOMPARE(inventoryNameOf(copy), std::string("red key"));
        QCOMPARE(copy.name, std::string("red key 2"));
    }

    void anEditInPlaceReachesEveryCopyAndUndoes()
    {
        const QByteArray file = readFile(m_sample->gate);
        const std::string level = writeMap(map());
        const std::string fingerprint = fingerprintOf(map());
        VERIFY_OK(openInstance(document(), InstanceSample::second));
        closeGroup(document());
        QCOMPARE(readFile(m_sample->gate), file);

        VERIFY_OK(openInstance(document(), InstanceSample::second));
        VERIFY_CONTAINS(faultsOf(map()), "being edited");
        document().select({memberNamed("opened")});
        VERIFY_OK(moveSelection(document(), {32, 0, 0}));
        VERIFY_OK(addEntity(document(), "destination", {0, 0, -300}, 0));
        QVERIFY(m_editor->session.files.save());
        QCOMPARE(writeMap(map()), level);
        QCOMPARE(entityNamed(map(), "second/opened").origin(), Vec3(32, 340, -400));
        QCOMPARE(entityNamed(map(), "first/opened").origin(), Vec3(-32, 340, -160));
        QCOMPARE(entityNamed(map(), "first/destination 1").origin(), Vec3(0, 0, -260));
        const std::string edited = fingerprintOf(map());
        QCOMPARE(fingerprintOf(onDisk()), edited);

        const int steps = document().history().index();
        document().goToStep(0);
        QCOMPARE(readFile(m_sample->gate), file);
        QCOMPARE(fingerprintOf(map()), fingerprint);
        document().goToStep(steps);
        QCOMPARE(fingerprintOf(map()), edited);
    }

    void anotherProgramsChangeIsNeverOverwritten()
    {
        VERIFY_OK(openInstance(document(), InstanceSample::first));
        VERIFY_OK(addEntity(document(), "destination", Vec3{0}, 0));
        VERIFY_OK(finishInstance(document(), InstanceSample::first));
        m_sample->replaceIn(m_sample->gate, "light", "sign");
        const QByteArray theirs = readFile(m_sample->gate);
        document().undo();
        VERIFY_CONTAINS(errorOf(finishInstance(document(), InstanceSample::first)), "has changed since");
        abandonInstance(document(), InstanceSample::first);
        QCOMPARE(readFile(m_sample->gate), theirs);
        QCOMPARE(faultsOf(map()), QString());
    }

    void aFileCannotBeMadeToHoldItself()
    {
        const auto here = [](const Bounds&) { return Vec3{0}; };
        VERIFY_CONTAINS(errorOf(addInstance(document(), m_sample->level.toStdString(), here)), "of itself");
        VERIFY_OK(openInstance(document(), InstanceSample::first));
        VERIFY_OK(addInstance(document(), m_sample->gate.toStdString(), here));
        VERIFY_CONTAINS(errorOf(finishInstance(document(), InstanceSample::first)), "would hold itself");
    }

    void aUniqueCopyKeepsItsWiringAndFollowsNoFile()
    {
        document().select({InstanceSample::first});
        VERIFY_OK(makeInstancesUnique(document()));
        m_sample->replaceIn(m_sample->gate, R"(["key"])", R"(["gem"])");
        document().followSources();
        QVERIFY(map().entity(InstanceSample::first)->isGroup() && !entityNamed(map(), "first/door").isDerived());
        QCOMPARE(needOf(map(), "first/door"), std::string("red key"));
        QCOMPARE(needOf(map(), "second/door"), std::string("gem"));
        document().undo();
        QCOMPARE(needOf(map(), "first/door"), std::string("gem"));
    }

    void theJournalKeepsThem()
    {
        document().select({InstanceSample::first});
        VERIFY_OK(duplicateSelection(document(), {1024, 0, 0}));
        document().select({InstanceSample::second});
        deleteSelection(document());
        QTRY_COMPARE(keptText(), writeMap(map()));
        VERIFY_OK(openInstance(document(), InstanceSample::first));
        QTRY_COMPARE(keptText(), writeMap(map()));
    }

    void aProjectsVerdictFollowsThePrefab()
    {
        write("brushwalk-project.json",
              R"({"format": "brushwalk-project", "version": 1, "start": "level.bwmap", "prefabs": "prefabs"})");
        LevelRunner& levels = m_editor->session.levels;
        m_editor->session.project.reread();
        constexpr int patience = 300'000;
        QTRY_VERIFY_WITH_TIMEOUT(levels.isProvedFine(), patience);
        m_sample->replaceIn(m_sample->gate, R"(["key"])", R"(["key", "gem"])");
        QTRY_VERIFY_WITH_TIMEOUT(!levels.isBusy() && levels.rows().at(0).hasBroken(), patience);
    }

    void aMergeTakesWiringKeyByKey_data()
    {
        QTest::addColumn<QByteArrayList>("wirings");
        QTest::addColumn<int>("code");
        const auto add = [](const char* name, int code, const QByteArrayList& sides) {
            QTest::newRow(name) << sides << code;
        };
        // The base, ours, theirs and the result.
        add("changed", 0, {"'a': 'x', 'b': 'x'", "'a': 'y', 'b': 'x'", "'a': 'x', 'b': 'z'", "a=y b=z"});
        add("both new", 0, {"", "'a': 'y'", "'b': 'z'", "a=y b=z"});
        add("the last removed", 0, {"'a': 'x'", "", "'a': 'x', 'b': 'z'", "b=z"});
        add("all removed", 0, {"'a': 'x', 'b': 'x'", "'a': 'x'", "'b': 'x'", ""});
        add("the same key", 1, {"'a': 'x'", "'a': 'y'", "'a': 'z', 'b': 'z'", "a=y"});
    }
    void aMergeTakesWiringKeyByKey()
    {
        QFETCH(const QByteArrayList, wirings);
        QFETCH(const int, code);
        QStringList arguments{"merge"};
        for (const QByteArray& wiring : wirings.first(3)) {
            const QByteArray gate =
                "{'id': 1, 'class': 'instance', 'name': 'gate', 'properties': {'file': 'prefabs/gate.bwmap'" +
                (wiring.isEmpty() ? QByteArray() : ", 'wiring': {" + wiring + "}") + "}}";
            arguments.append(
                writeFile(m_sample->folder.filePath(QString("%1.bwmap").arg(arguments.size())), mapOf(gate)));
        }
        QCOMPARE(cli(arguments).code, code);
        const Map merged = openMap(arguments[2].toStdString()).value().map;
        QByteArrayList wired;
        for (const auto& [inner, outer] : Properties(*merged.entity(1)).wiring()) {
            wired.append(QByteArray::fromStdString(inner) + '=' + QByteArray::fromStdString(outer));
        }
        QCOMPARE(wired.join(' '), wirings.last());
    }

    void instancesOfOneNameAreAProblem()
    {
        const auto shared = [this] {
            std::vector<MapProblem> problems = checkMap(map(), document().world());
            std::erase_if(problems, [](const MapProblem& each) { return each.kind != CheckKind::SharedName; });
            return problems;
        };
        rename(document(), InstanceSample::second, "first");
        QCOMPARE(shared().size(), 1U);
        VERIFY_CONTAINS(QString::fromStdString(shared().front().message), "first/door");
        document().edit("Fix", shared().front().fix->change);
        QCOMPARE(map().entity(InstanceSample::second)->name, std::string("first 2"));
        QCOMPARE(shared().size(), 0U);

        write("prefabs/leaf.bwmap", readFile(m_sample->gate));
        write("prefabs/gate.bwmap", mapOf(instanceOf("leaf.bwmap") + ',' + instanceOf("leaf.bwmap")));
        document().followSources();
        QCOMPARE(shared().size(), 1U);
        VERIFY_CONTAINS(QString::fromStdString(shared().front().message), "in gate.bwmap");

        // Those that hold no names share nothing.
        write("prefabs/leaf.bwmap", mapOf("", "{'box': {'min': [0, 0, 0], 'max': [8, 8, 8]}}"));
        document().followSources();
        QCOMPARE(shared().size(), 0U);
    }

    void anUnresolvedMergeInAPrefabFailsTheCheck()
    {
        write("prefabs/leaf.bwmap",
              mapOf("{'class': 'layer', 'name': 'Theirs', 'omitted': true, 'mergeConflicts': []}"));
        m_sample->replaceIn(m_sample->gate, R"("version": 1)", R"("version": 2)");
        m_sample->replaceIn(m_sample->gate, R"("entities": [)",
                            R"("entities": [{"class": "instance", "properties": {"file": "leaf.bwmap"}},)");
        const Outcome outcome = cli({"check", m_sample->level});
        QCOMPARE(outcome.code, 1);
        VERIFY_CONTAINS(outcome.output, "mergeConflict: in leaf.bwmap");
        VERIFY_CONTAINS(outcome.output, "1 problem");
    }

    void aSelectionThatBecomesAnInstancePlaysAsBefore()
    {
        document().select({InstanceSample::first, memberNamed("red key")});
        const Bounds before = boundsOf(map(), document().selection());
        const std::string text = writeMap(map());
        write("prefabs/entrance.bwmap",
              QByteArray::fromStdString(selectionAsPrefab(document(), m_sample->pathOf("prefabs"))));
        VERIFY_OK(replaceWithInstance(document(), m_sample->pathOf("prefabs/entrance.bwmap")));
        QCOMPARE(boundsOf(map(), document().selection()), before);
        QCOMPARE(needOf(map(), "entrance 1/first/door"), std::string("entrance 1/red key"));
        QVERIFY(entityNamed(map(), "first/opened").isDerived());
        QCOMPARE(surveyMap(map(), {.jobs = 1}).finishable, std::optional(true));
        document().undo();
        QCOMPARE(writeMap(map()), text);
    }
};

REGISTER_SUITE(InstanceTest);

} // namespace brushwalk::test::instanceSuite

#include "InstanceTest.moc"
