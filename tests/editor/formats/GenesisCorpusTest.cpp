#include "editor/formats/Formats.h"
#include "runtime/sim/Start.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

#include <QFileInfo>

#include <sstream>

namespace brushwalk::test::genesisCorpusSuite {
namespace {

QString genesisFile(const QString& name)
{
    return corpusFile("../genesis/" + name);
}

const LoadedMap& level(const QString& name)
{
    static std::map<QString, LoadedMap> opened;
    if (!opened.contains(name)) {
        opened.emplace(name, openMap(genesisFile(name + ".3dt").toStdString()).value());
    }
    return opened.at(name);
}

std::vector<const Entity*> ofClass(const Map& map, std::string_view className)
{
    std::vector<const Entity*> found = inFileOrder(map.entities());
    std::erase_if(found, [&](const Entity* entity) { return entity->className != className; });
    return found;
}

/// Where the player comes to stand, from the lowest place above `from` in which it fits.
std::optional<Vec3> footingAbove(const Trial& trial, Vec3 from, double reach)
{
    const Body body(trial.world, trial.map.player());
    for (const double top = from.y + reach; from.y <= top; from.y += 8) {
        if (body.fitsAt(from)) {
            const std::optional<Trace> ground = body.groundBelow(from, 256);
            return ground ? std::optional(ground->impact) : std::nullopt;
        }
    }
    return std::nullopt;
}

/// Where the player stands on the model, in its middle if it can.
std::optional<Vec3> placeOn(const Trial& trial, const Entity& model)
{
    const Bounds deck = trial.map.boundsOfMembers(model.id);
    for (const double share : {0.5, 0.25, 0.75}) {
        Vec3 above = glm::mix(deck.min, deck.max, share);
        above.y = deck.max.y + 1;
        const Trace ground = Body(trial.world, trial.map.player()).sweep(above, -worldUp * deck.size().y);
        if (!ground.startSolid && ground.entity == model.id) {
            return ground.impact;
        }
    }
    return std::nullopt;
}

/// Onto other ground at much the same height. Some lifts end a running jump away from it.
bool getsOff(Trial& trial, State top, const Bounds& deck)
{
    const Bounds shaft = deck.grown(Vec3{20, worldLimit, 20});
    for (int jumpTick = 100; jumpTick > 0; jumpTick -= 10) {
        for (int yaw = 0; yaw < 360; yaw += 45) {
            top.yaw = wrapDegrees(yaw);
            trial.simulation.restore(top);
            for (int tick = 0; tick < 150; ++tick) {
                const State& now = trial.run(1, {.forward = 1, .run = true, .jump = tick == jumpTick});
                if (now.motion == Motion::Standing && !shaft.contains(now.position) &&
                    now.position.y > top.position.y - 64) {
                    return true;
                }
            }
        }
    }
    return false;
}

/// From one side of a door to the other, on foot. With it shut, the way must be barred.
bool walksThrough(Trial& trial, const Entity& door, double side)
{
    const Bounds leaf = trial.map.boundsOfMembers(door.id);
    if (leaf.size().y < std::min(leaf.size().x, leaf.size().z)) {
        // A hatch is only fallen through.
        trial.simulation.restart({placeOn(trial, door).value()});
        trial.run(70);
        trial.run(1, {.yaw = yawOf(-door.properties.vec3("move").value())});
        return trial.run(90, {.forward = 1}).position.y < leaf.min.y - 100;
    }
    const int across = leaf.size().x < leaf.size().z ? 0 : 2;
    const Vec3 way = axisVector(across) * side;
    const Vec3 sill{leaf.center().x, leaf.min.y, leaf.center().z};
    const double clear = leaf.size()[across] / 2 + 24;
    const std::optional<Vec3> start = footingAbove(trial, sill - way * clear, leaf.size().y);
    if (!start || !Body(trial.world, trial.map.player()).sweep(*start + worldUp * 41.0, way * (2 * clear)).hit) {
        return false;
    }
    trial.simulation.restart({*start, yawOf(way)});
    for (int tick = 0; tick < 300; ++tick) {
        if (glm::dot(trial.run(1, {.forward = 1}).position - sill, way) > clear) {
            return true;
        }
    }
    return false;
}

} // namespace

/// The two levels that came with the engine.
class GenesisCorpusTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("spawns");
        QTest::addColumn<int>("doors");
        QTest::addColumn<int>("lifts");
        QTest::addColumn<int>("loops");
        QTest::newRow("genvs") << "genvs" << 11 << 6 << 6 << 2;
        QTest::newRow("genvs2") << "genvs2" << 8 << 14 << 7 << 4;
    }

    void initTestCase()
    {
        if (!QFileInfo::exists(genesisFile("genvs2.3dt"))) {
            QSKIP("The Genesis3D levels are absent. BRUSHWALK_CORPUS names the folder that holds them.");
        }
    }

    void everyPointOfTheCompiledLevelAgrees()
    {
        const CollisionWorld world(level("genvs2").map);
        std::istringstream lines(readFile(genesisFile("genvs2.points")).toStdString());
        int count = 0;
        std::string kind;
        for (Vec3 point; lines >> point.x >> point.y >> point.z >> kind; ++count) {
            const bool blocks = (world.contentsAt(point, collide::meshes) & contents::blocking) != 0;
            QVERIFY2(blocks == (kind == "solid"), readable(point).c_str());
        }
        QCOMPARE(count, 1000);
    }

    void itSurvivesBeingSaved()
    {
        QFETCH_GLOBAL(QString, name);
        const auto& [map, warnings, faults] = level(name);
        QVERIFY2(warnings.empty(), warnings.empty() ? "" : warnings.front().text().c_str());
        QCOMPARE(map.look().textures.size(), 1U);
        const Result<LoadedMap> again = parseMap(writeMap(map), "saved", map.folder);
        VERIFY_OK(again);
        QVERIFY2(again->warnings.empty(), again->warnings.empty() ? "" : again->warnings.front().text().c_str());
        QCOMPARE(again->map.look(), map.look());
        QCOMPARE(again->map.allIds(), map.allIds());
        for (const auto& [id, brush] : map.brushes()) {
            const Brush& read = *again->map.brush(id);
            QVERIFY(read.shape == brush->shape && read.contents == brush->contents && read.owner == brush->owner);
        }
        QVERIFY(writeMap(again->map) == writeMap(map));
    }

    void everyStartLeadsToAFloor()
    {
        QFETCH_GLOBAL(QString, name);
        QFETCH_GLOBAL(int, spawns);
        Trial trial(level(name).map);
        QCOMPARE(std::ssize(trial.map.spawns()), spawns);
        for (const Entity* spawn : trial.map.spawns()) {
            trial.simulation.restart(placementAt(*spawn));
            QCOMPARE(noticeAboutStart(trial.state()).value_or(""), "");
            QCOMPARE(trial.run(90).motion, Motion::Standing);
        }
    }

    void everyDoorLetsThePlayerThrough()
    {
        QFETCH_GLOBAL(QString, name);
        QFETCH_GLOBAL(int, doors);
        Trial trial(level(name).map);
        QCOMPARE(std::ssize(ofClass(trial.map, "door")), doors);
        std::string shut;
        for (const Entity* door : ofClass(trial.map, "door")) {
            shut += walksThrough(trial, *door, 1) && walksThrough(trial, *door, -1) ? "" : door->name + " ";
        }
        QCOMPARE(shut, "");
    }

    void everyLiftCarriesThePlayerToAWayOff()
    {
        QFETCH_GLOBAL(QString, name);
        QFETCH_GLOBAL(int, lifts);
        Trial trial(level(name).map);
        QCOMPARE(std::ssize(ofClass(trial.map, "platform")), lifts);
        std::string failed;
        for (const Entity* lift : ofClass(trial.map, "platform")) {
            const Bounds deck = trial.map.boundsOfMembers(lift->id);
            const std::optional<Vec3> start = placeOn(trial, *lift);
            QVERIFY2(start, lift->name.c_str());
            trial.simulation.restart({*start});
            const Vec3 move = lift->properties.vec3("move").value();
            const State top = trial.run(6 * ticksPerSecond);
            COMPARE_NEAR(top.position, *start + move, 0.5);
            failed += getsOff(trial, top, deck.moved(move)) ? "" : lift->name + " ";
        }
        QCOMPARE(failed, "");
    }

    void theLoopingModelsMove()
    {
        QFETCH_GLOBAL(QString, name);
        QFETCH_GLOBAL(int, loops);
        const Map& map = level(name).map;
        Trial trial(map, placementAt(*map.spawns().front()));
        trial.run(100);
        QCOMPARE(std::ranges::count_if(ofClass(map, "animated"),
                                       [&](const Entity* model) { return !trial.poseOf(model->id).isAtRest(); }),
                 loops);
    }
};

REGISTER_SUITE(GenesisCorpusTest);

} // namespace brushwalk::test::genesisCorpusSuite

#include "GenesisCorpusTest.moc"
