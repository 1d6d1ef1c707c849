#include "editor/document/Clipboard.h"
#include "editor/document/Grouping.h"
#include "editor/document/MaterialEdits.h"
#include "editor/document/Selecting.h"
#include "editor/document/TerrainEdits.h"
#include "editor/formats/Conversion.h"
#include "editor/formats/merge/MapMerge.h"
#include "editor/session/JournalFormat.h"
#include "editor/survey/Survey.h"
#include "editor/survey/report/Differences.h"
#include "editor/tools/Marks.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/map/Fingerprint.h"
#include "tests/editor/tools/ToolRig.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"
#include "tests/support/Terrains.h"

#include <QTemporaryDir>

namespace brushwalk::test::terrainToolSuite {
namespace {

using Mode = TerrainOptions::Mode;

/// Empty over a hole.
std::optional<double> groundIn(const CollisionWorld& world, double x, double z)
{
    const Trace met = world.sweep({.from = {x, 9000, z}, .to = {x, -9000, z}, .skin = 0});
    return met.hit ? std::optional(met.impact.y) : std::nullopt;
}

} // namespace

class TerrainToolTest : public QObject, ToolRig {
    Q_OBJECT

    const Map& map() const { return m_document->map(); }
    double groundAt(double x, double z) const { return groundIn(m_document->world(), x, z).value(); }

    /// Level, and centred on the origin.
    void startWith(int cells, const Map& level = {})
    {
        startAfresh();
        m_document->replace(level);
        addTerrain(*m_document, {{-16 * cells, 0, -16 * cells}}, LatticePoint{cells}, "grass").value();
        m_tools->choose(ToolKind::Terrain);
    }
    void stroke(Mode mode, const Vec3& from, const Vec3& to, double radius = 128, int keys = None)
    {
        m_tools->setTerrain({mode, radius, 1});
        drag(top, from, to, keys);
    }
    void selectTerrain() { m_document->select({map().patches().begin()->second->owner}); }
    void makeLandscape()
    {
        startWith(32);
        stroke(Mode::Raise, {-200, 0, -100}, {250, 0, 60});
        stroke(Mode::Hole, {100, 0, 250}, {160, 0, 250}, 50);
        m_tools->setMaterial("sand");
        stroke(Mode::Paint, {-100, 0, -200}, {-100, 0, 200});
    }

private slots:
    void itIsDrawnInEveryView()
    {
        for (const Viewpoint* view : {&top, &front, &perspective}) {
            startAfresh();
            m_tools->choose(ToolKind::Terrain);
            const double depth = view == &front ? 0 : 160;
            drag(*view, {-320, 0, -depth}, {256, 0, depth});
            QCOMPARE(map().terrainTileCount(), view == &front ? 4U : 2U);
            selectTerrain();
            QCOMPARE(selected().size(), Vec3(576, 0, view == &front ? 576 : 320));
            QCOMPARE(selected().min.x, -320.0);
            click(*view, {-128, 0, 0});
            QVERIFY(groundAt(-128, 0) > 4);
            QVERIFY(m_document->selection().empty());
            m_document->goToStep(0);
            QVERIFY(map().patches().empty() && map().entities().empty());
        }
    }

    void oneTooLargeIsRefused()
    {
        startAfresh();
        VERIFY_CONTAINS(errorOf(addTerrain(*m_document, {}, {513, 1}, "")), "from 1 to 512 cells");
        VERIFY_CONTAINS(errorOf(addTerrain(*m_document, {{65500, 0, 0}}, {4, 1}, "")), "leave the world");
        QVERIFY(map().patches().empty());
    }

    void eachModeDoesItsWork()
    {
        startWith(32);
        const std::string level = writeMap(map());
        stroke(Mode::Raise, {-100, 0, 0}, {100, 0, 0});
        const double ridge = groundAt(0, 0);
        QVERIFY(ridge > 40);
        QCOMPARE(groundAt(0, 128), 0.0);
        QCOMPARE(m_document->history().undoText(), "Raise Terrain");
        stroke(Mode::Raise, {-100, 0, 0}, {100, 0, 0}, 128, Shift);
        QVERIFY(groundAt(0, 0) < ridge - 4 && groundAt(0, 0) > ridge / 4);
        for (int pass = 0; pass < 3; ++pass) {
            stroke(Mode::Flatten, {0, 0, 300}, {0, 0, -100});
        }
        QCOMPARE(groundAt(0, 0), 0.0);
        stroke(Mode::Lower, {0, 0, 300}, {50, 0, 300});
        QVERIFY(groundAt(20, 300) < -16);

        stroke(Mode::Hole, {-310, 0, 10}, {-310, 0, 10}, 4);
        QVERIFY(!groundIn(m_document->world(), -319, 1) && !groundIn(m_document->world(), -289, 31));
        QVERIFY(groundIn(m_document->world(), -321, 10) && groundIn(m_document->world(), -310, 33));
        stroke(Mode::Hole, {-310, 0, 10}, {-310, 0, 10}, 4, Control);
        QCOMPARE(groundAt(-310, 10), 0.0);
        QVERIFY(tilesAgree(map()));
        m_document->goToStep(1);
        QCOMPARE(writeMap(map()), level);
    }

    void paintNeedsASecondMaterial()
    {
        startWith(32);
        stroke(Mode::Paint, Vec3{0}, Vec3{0});
        VERIFY_CONTAINS(m_tools->hint(), "material to paint with");
        m_tools->setMaterial("sand");
        stroke(Mode::Paint, Vec3{0}, Vec3{0});
        const auto tile = [&] { return *map().patches().begin()->second->terrain; };
        QCOMPARE(tile().blend.back(), 255);
        QCOMPARE(tile().blend.front(), 0);
        QCOMPARE(materialUses(map()).at("sand").count, 4);
        QCOMPARE(replaceMaterial(*m_document, "SAND", "stone", false), 4);
        QCOMPARE(materialsInUse(map()), (std::vector<std::string>{"grass", "stone"}));
        stroke(Mode::Paint, Vec3{0}, Vec3{0}, 128, Control);
        QCOMPARE(std::ranges::max(tile().blend), 0);
    }

    void escapeTakesAStrokeBack()
    {
        startWith(32);
        const std::string before = writeMap(map());
        m_tools->press(at(top, {-300, 0, 0}));
        m_tools->move(at(top, Vec3{0}));
        m_tools->move(at(top, {300, 0, 0}));
        QVERIFY(groundAt(-200, 0) > 0 && groundAt(200, 0) > 0);
        m_tools->escape();
        QCOMPARE(writeMap(map()), before);
    }

    void whatStandsOnTheGroundRidesWithIt()
    {
        Map level;
        const Id spawn = addEntity(level, R"("class": "spawn", "position": [0, 0, 0])");
        const Id light = addEntity(level, R"("class": "light", "position": [0, 300, 0])");
        addBox(level, {40, 0, -20}, {100, 2, 20});
        const Id onSlab = addEntity(level, R"("class": "spawn", "position": [70, 2, 0])");
        startWith(32, level);
        for (const Mode mode : {Mode::Raise, Mode::Raise, Mode::Lower}) {
            stroke(mode, {-100, 0, 30}, {0, 0, 30});
            const Vec3 feet = map().entity(spawn)->origin();
            QVERIFY(feet.y > 16 && playerFitsAt(*m_document, feet) && !playerFitsAt(*m_document, feet - worldUp));
        }
        QCOMPARE(map().entity(light)->origin().y, 300.0);
        QCOMPARE(map().entity(onSlab)->origin().y, 2.0);
    }

    void aStrokeTouchesAsMuchOfALargeTerrainAsOfASmallOne()
    {
        std::vector<std::pair<std::size_t, std::size_t>> costs;
        for (const int cells : {32, 256}) {
            startWith(cells);
            std::size_t touches = 0;
            JournalRecord record;
            const QObject listener;
            connect(m_document.get(), &Document::swapped, &listener, [&](const MapChange& undo) {
                touches += undo.patches.size();
                record.change.fillFrom(undo);
            });
            stroke(Mode::Raise, {-250, 0, -100}, {250, 0, 100});
            costs.emplace_back(touches, journalRecordText(record).size());
        }
        QCOMPARE(costs[1].first, costs[0].first);
        QVERIFY(costs[0].first > 0 && costs[1].second < costs[0].second * 11 / 10);
    }

    void itTurnsAndMirrorsExactlyButDoesNotTilt()
    {
        makeLandscape();
        const std::string before = writeMap(map());
        const CollisionWorld original(map());
        selectTerrain();
        Random random(1);
        for (const Affine& affine : {Affine::turning({10, 0, 0}, 1, 33), Affine::scaling(Vec3{0}, {-2, 0.5, 1})}) {
            m_tools->transform("Turn", affine);
            for (int count = 0; count < 200; ++count) {
                Vec3 point = random.offset(500);
                const std::optional<double> ground = groundIn(original, point.x, point.z);
                point.y = ground.value_or(0);
                const Vec3 moved = affine.apply(point);
                QCOMPARE(groundIn(m_document->world(), moved.x, moved.z).has_value(), ground.has_value());
                COMPARE_NEAR(groundIn(m_document->world(), moved.x, moved.z).value_or(0), moved.y, 1e-4);
            }
            m_document->undo();
        }
        m_tools->transform("Turn", Affine::turning(Vec3{0}, 0, 10));
        QCOMPARE(writeMap(map()), before);
    }

    void theFrozenSampleOpensAndOnlyTerrainNeedsVersion2()
    {
        const std::string text = readFile(projectFile("tests/samples/version2.terrain.bwmap")).toStdString();
        const Result<LoadedMap> loaded = parseMap(text, "a");
        VERIFY_OK(loaded);
        QVERIFY(loaded->warnings.empty());
        QCOMPARE(writeMap(loaded->map), text);
        const CollisionWorld world(loaded->map);
        COMPARE_NEAR(groundIn(world, 0, 0).value(), 24.5, 1e-9);
        QVERIFY(!groundIn(world, 80, 16));
        QVERIFY(writeMap(floorOnly()).contains(R"("version": 1,)"));
        const Map own = mapFrom(R"("patches": [{"rows": [], "terrain": "desert"}])");
        QVERIFY(own.terrainTileCount() == 0 && writeMap(own).contains(R"("terrain": "desert")"));
    }

    void aBadTileIsNamed_data()
    {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const char* from, const char* to, const char* message) {
            QTest::newRow(to) << QByteArray(from) << QByteArray(to) << QByteArray(message);
        };
        row(R"("cells": [2, 2])", R"("cells": [65, 2])", "64");
        row(R"("cells": [2, 2])", R"("cells": [2, 3])", "6 rows of 5 numbers");
        row(R"("cells": [2, 2])", R"("cells": [2])", "two whole numbers");
        row(R"("along": [0, 32])", R"("along": [32, 0])", "at least 1 unit wide");
        row("16.5", "70000", "within 65536");
        row("255", "256", "255");
        row("\"holes\"", "\"hole\"", "holes");
    }
    void aBadTileIsNamed()
    {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(QByteArray, message);
        QByteArray text = readFile(projectFile("tests/samples/version2.terrain.bwmap"));
        const Result<LoadedMap> loaded = parseMap(text.replace(from, to).toStdString(), "a");
        VERIFY_CONTAINS(errorOf(loaded), message);
        QVERIFY(loaded.error().line > 1);
    }

    void theFingerprintFollowsShapeAndNotPaint()
    {
        startWith(16);
        std::set<std::string> prints{fingerprintOf(map())};
        m_tools->setMaterial("sand");
        for (const Mode mode : {Mode::Raise, Mode::Hole, Mode::Paint}) {
            stroke(mode, Vec3{0}, Vec3{0}, 64);
            QCOMPARE(prints.insert(fingerprintOf(map())).second, mode != Mode::Paint);
        }
    }

    void twoPeopleMaySculptOneTile()
    {
        startWith(32);
        const std::string base = writeMap(map());
        const auto after = [&](Mode mode, const Vec3& place) {
            stroke(mode, place, place, 64);
            const std::string text = writeMap(map());
            m_document->undo();
            return MapVersion{text, "side"};
        };
        const MapVersion ours = after(Mode::Raise, {0, 0, 64});
        const MergedMap merged = mergeMaps({base, "base"}, ours, after(Mode::Lower, {0, 0, 256})).value();
        QVERIFY(merged.conflicts.empty());
        const Map both = parseMap(merged.text, "merged").value().map;
        COMPARE_NEAR(groundIn(CollisionWorld(both), 0, 64).value(), 8.0, 1e-9);
        COMPARE_NEAR(groundIn(CollisionWorld(both), 0, 256).value(), -8.0, 1e-9);
        QVERIFY(tilesAgree(both));

        const MergedMap clash = mergeMaps({base, "base"}, ours, after(Mode::Lower, {32, 0, 64})).value();
        QVERIFY(!clash.conflicts.empty() && clash.conflicts.front().contains("heights"));
        COMPARE_NEAR(groundIn(CollisionWorld(parseMap(clash.text, "merged").value().map), 0, 64).value(), 8.0, 1e-9);
    }

    void aQuakeMapGetsBrushesOfTheSameSurface()
    {
        makeLandscape();
        const QTemporaryDir folder;
        const std::filesystem::path path = folder.filePath("a.map").toStdString();
        VERIFY_OK(convertMap(map(), path).value().write());
        const LoadedMap exported = openMap(path).value();
        QVERIFY(exported.map.patches().empty() && exported.map.brushes().size() > 1024);
        QCOMPARE(exported.map.game().name, "quake");
        QCOMPARE(materialsInUse(exported.map), (std::vector<std::string>{"grass", "sand"}));
        const CollisionWorld world(exported.map);
        Random random(2);
        int holes = 0;
        for (int count = 0; count < 2000; ++count) {
            const Vec3 point = random.offset(500);
            const std::optional<double> ground = groundIn(m_document->world(), point.x, point.z);
            holes += ground ? 0 : 1;
            COMPARE_NEAR(groundIn(world, point.x, point.z).value_or(-999), ground.value_or(-999), 1e-4);
        }
        QVERIFY(holes > 10);
    }

    void aMeshGetsEveryTriangle()
    {
        makeLandscape();
        std::size_t triangles = 0;
        for (const auto& [id, patch] : map().patches()) {
            triangles += patch->terrain->triangles().size();
        }
        const QTemporaryDir folder;
        for (const char* name : {"a.obj", "a.glb"}) {
            VERIFY_OK(convertMap(map(), folder.filePath(name).toStdString()).value().write());
        }
        const QByteArray obj = readFile(folder.filePath("a.obj"));
        QCOMPARE(obj.count("\nf "), qsizetype(triangles));
        QVERIFY(obj.contains("usemtl grass") && obj.contains("usemtl sand"));
        QVERIFY(readFile(folder.filePath("a.glb")).contains("\"terrain_"));
    }

    void theLiveSurveyFollowsStrokes()
    {
        Map level;
        addEntity(level, R"("class": "spawn", "position": [-200, 0, 0])");
        addEntity(level, R"("class": "goal", "name": "end", "position": [200, 20, 0])");
        for (const int axis : {0, 2}) {
            for (const double side : {-1.0, 1.0}) {
                Bounds wall{{-304, -400, -304}, {304, 900, 304}};
                (side > 0 ? wall.min : wall.max)[axis] = 288 * side;
                addBox(level, wall.min, wall.max);
            }
        }
        startWith(18, level);
        Resurveyor resurveyor;
        const auto surveyed = [&] {
            const Survey update = resurveyor.survey(map());
            Survey cold = surveyMap(map());
            [&] {
                QCOMPARE(differencesOf(update, cold, map().player()), std::string());
                COMPARE_NEAR(update.reachableArea, cold.reachableArea, 0.01 * cold.reachableArea);
                QVERIFY(cold.complete);
            }();
            return cold;
        };
        const Survey flat = surveyed();
        QCOMPARE(flat.verdict(), Verdict::Fine);
        QVERIFY(flat.reachableArea > 0.95 * 576 * 576 && flat.coverage.floorArea >= flat.reachableArea);
        m_tools->setTerrain({Mode::Raise, 128, 0.5});
        drag(top, {0, 0, -200}, {0, 0, 200});
        QCOMPARE(surveyed().verdict(), Verdict::Fine);
        for (int pass = 0; pass < 8; ++pass) {
            stroke(Mode::Raise, {0, 0, -287}, {0, 0, 287}, 64);
            stroke(Mode::Raise, {0, 0, 287}, {0, 0, -287}, 64);
        }
        const Survey ridge = surveyed();
        QCOMPARE(ridge.finishable, std::optional(false));
        QVERIFY(ridge.reachableArea < 0.6 * flat.reachableArea);
        m_document->goToStep(1);
        stroke(Mode::Hole, {0, 0, 150}, {0, 0, 150}, 60);
        const Survey holed = surveyed();
        QCOMPARE(holed.finishable, std::optional(true));
        QCOMPARE(holed.verdict(), Verdict::Faulty);
    }

    void randomEditsKeepTilesJoinedAndUndoToTheSameBytes()
    {
        Random random(5);
        startWith(20);
        m_tools->setMaterial("sand");
        Document& document = *m_document;
        const std::string first = writeMap(map());
        for (int count = 1; count <= 300; ++count) {
            if (const int roll = random.below(16); roll < 11 || map().patches().empty()) {
                m_tools->setTerrain(
                    {static_cast<Mode>(random.below(7)), random.between(1, 200), random.between(0, 1), 64});
                const Viewpoint view = std::array{top, front, perspective}.at(random.below(3));
                const Pointer from{view, Vec2{500, 350} + Vec2(random.offset(250)), random.chance(0.1),
                                   random.chance(0.2)};
                m_tools->press(from);
                m_tools->release({view, from.pixel + Vec2(random.offset(random.chance(0.3) ? 0 : 120))});
                continue;
            }
            selectTerrain();
            const std::array<std::function<void()>, 5> edits{
                [&] { m_tools->transform("Turn", Affine::turning(Vec3{0}, random.below(3), random.between(0, 360))); },
                [&] { m_tools->mirror(axisVector(random.below(3))); },
                [&] { m_tools->transform("Scale", Affine::scaling(Vec3{0}, 1.0 + random.offset(0.3))); },
                [&] {
                    m_tools->pasteAt(at(top, random.offset(200)), parsePasted(selectionAsText(document), "a").value());
                },
                [&] { duplicateLinked(document); }};
            map().patches().size() > 12 ? m_tools->remove() : edits.at(random.below(edits.size()))();
            QVERIFY(tilesAgree(map()));
            const std::string text = writeMap(map());
            QCOMPARE(writeMap(parseMap(text, "a").value().map), text);
        }
        const std::string last = writeMap(map());
        const int steps = document.history().index();
        QVERIFY(steps > 150);
        document.goToStep(1);
        QCOMPARE(writeMap(map()), first);
        document.goToStep(steps);
        QCOMPARE(writeMap(map()), last);
    }

    void aStrokeSparesTilesThatAreHiddenOrLocked_data()
    {
        QTest::addColumn<QString>("way");
        for (const char* way : {"hidden", "locked", "outside the section"}) {
            QTest::newRow(way) << way;
        }
    }
    void aStrokeSparesTilesThatAreHiddenOrLocked()
    {
        QFETCH(const QString, way);
        startWith(32);
        m_tools->setMaterial("sand");
        stroke(Mode::Paint, {-400, 0, -300}, {-380, 0, -300}, 32);
        Selection east;
        for (const auto& [id, patch] : map().patches()) {
            east.insert(patch->terrain->first.x > 0 ? id : noId);
        }
        east.erase(noId);
        if (way == "outside the section") {
            m_document->setFilter({.section = Section{0, -512, 0}});
        } else {
            openGroup(*m_document, map().patch(*east.begin())->owner);
            m_document->select(east);
            way == "hidden" ? hideSelection(*m_document) : lockSelection(*m_document);
        }
        const Objects<Patch> before = map().patches();
        for (const Mode mode : {Mode::Raise, Mode::Paint, Mode::Smooth}) {
            stroke(mode, {-200, 0, 0}, {200, 0, 0});
            QVERIFY(groundAt(-100, 0) > (mode == Mode::Smooth ? 0 : 16));
            QVERIFY(tilesAgree(map()));
        }
        stroke(Mode::Hole, {-40, 0, 200}, {200, 0, 200});
        QVERIFY(!groundIn(m_document->world(), -40, 200));
        for (const Id id : east) {
            QVERIFY(*map().patch(id) == *before.at(id));
        }
    }
};

REGISTER_SUITE(TerrainToolTest);

} // namespace brushwalk::test::terrainToolSuite

#include "TerrainToolTest.moc"
