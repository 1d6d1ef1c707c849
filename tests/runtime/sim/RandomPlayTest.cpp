#include "editor/formats/Formats.h"
#include "runtime/map/PatchSurface.h"
#include "runtime/sim/Start.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

#include <QDirIterator>

namespace brushwalk::test::randomPlaySuite {
namespace {

/// Whether the body was stopped by the end of a brush that is flush with the surface it was moving along: it would
/// pass if it were a hair further out from one of that brush's faces, and that face carries on another one.
bool caughtOnSeam(const Map& map, const Body& body, const Impact& impact)
{
    constexpr double hair = 1.0 / 256;
    const Trace& hit = impact.trace;
    const Brush* const brush = map.brush(hit.brush);
    if ((impact.response != Response::Slide && impact.response != Response::Stop) || brush == nullptr) {
        return false;
    }
    return std::ranges::any_of(brush->shape.solid()->sides(), [&](const ConvexSolid::Side& side) {
        const Vec3& outwards = side.plane.normal;
        if (glm::dot(outwards, hit.plane.normal) > 0.99) {
            return false;
        }
        const Trace beside = body.sweep(hit.impact, -outwards * (2 * tolerance::skin));
        const Vec3 onwards = glm::normalize(outwards * glm::dot(outwards, hit.plane.normal) - hit.plane.normal);
        return beside.hit && beside.brush != hit.brush && glm::dot(beside.plane.normal, outwards) > 0.9999 &&
               body.sweep(hit.impact, onwards).brush == hit.brush &&
               !body.sweep(hit.impact + outwards * hair, onwards).hit;
    });
}

/// The spawns, and seeded places near parts, patches and brushes, so that play gets everywhere.
Placement randomStart(Trial& trial, Random& random)
{
    const std::vector<const Entity*> spawns = trial.map.spawns();
    const std::vector<const Brush*> brushes = inFileOrder(trial.map.brushes());
    const std::vector<const Patch*> patches = inFileOrder(trial.map.patches());
    const std::vector<Part>& parts = trial.simulation.entityGraph().parts();
    const std::vector<PosedEntity> poses =
        Activity::atStart(trial.simulation.entityGraph()).poses(trial.simulation.entityGraph());
    const Body body(trial.world, trial.map.player(), &poses);
    for (int attempt = 0; attempt < 1000 && !random.chance(0.01); ++attempt) {
        Bounds near = !parts.empty() && random.chance(0.5)
                          ? parts[random.below(parts.size())].drawn.grown(64)
                          : trial.map.boundsOf(brushes[random.below(brushes.size())]->id).value_or(Bounds{}).grown(32);
        if (!patches.empty() && random.chance(0.5)) {
            near = PatchSurface(*patches[random.below(patches.size())]).bounds.grown(32);
        }
        const Vec3 place = random.within(near);
        if (body.groundBelow(place, 256) && body.sweep(place, worldUp * 4096.0).hit) {
            return {place, random.between(0, 360)};
        }
    }
    return placementAt(*spawns.at(random.below(spawns.size())));
}

} // namespace

/// `BRUSHWALK_PLAY_MINUTES` sets how long each level is played.
class RandomPlayTest : public QObject {
    Q_OBJECT

private slots:
    void neverEndsInsideOrCatchesOnASeam_data()
    {
        QTest::addColumn<QString>("path");
        for (const QString& folder : {projectFile("maps"), corpusFile("levels")}) {
            for (QDirIterator files(folder, {"*.bwmap", "*.map"}, QDir::Files, QDirIterator::Subdirectories);
                 files.hasNext();) {
                const QFileInfo file(files.next());
                QTest::newRow(qPrintable(file.baseName())) << file.filePath();
            }
        }
        if (!QFileInfo::exists(corpusFile("levels"))) {
            qInfo("The corpus is absent, so only the samples are played; set BRUSHWALK_CORPUS to its folder.");
        }
    }
    void neverEndsInsideOrCatchesOnASeam()
    {
        QFETCH(QString, path);
        const int minutes = qEnvironmentVariable("BRUSHWALK_PLAY_MINUTES", "20").toInt();
        Trial trial(openMap(path.toStdString()).value().map);
        Random random(static_cast<std::uint64_t>(trial.map.brushes().size()));
        std::map<std::string_view, int> counts;
        for (int round = 0; round < 3 * minutes; ++round) {
            trial.simulation.restart(randomStart(trial, random));
            State placed = trial.state();
            placed.start = findSpawn(trial.map).value();
            trial.simulation.restore(placed);
            for (int stretch = 0; stretch < ticksPerSecond; ++stretch) {
                const Input input = random.anyInput();
                for (int tick = 0; tick < 20; ++tick) {
                    trial.simulation.step(input);
                    const auto line = [&] {
                        return tickJson(trial.state(), trial.simulation.impacts(), trial.simulation.events(),
                                        trial.simulation.cues());
                    };
                    QVERIFY2(trial.fits(), line().c_str());
                    ++counts[nameOf(trial.state().motion)];
                    for (const Impact& impact : trial.simulation.impacts()) {
                        QVERIFY2(!caughtOnSeam(trial.map, trial.simulation.body(), impact),
                                 tickJson(trial.state(), std::array{impact}).c_str());
                        ++counts[nameOf(impact.response)];
                        counts["on patches"] += impact.trace.isPatch ? 1 : 0;
                    }
                }
            }
        }
        QStringList summary;
        for (const auto& [name, count] : counts) {
            summary.append(QString::number(count) + " " + QString::fromUtf8(name));
        }
        qInfo("%s", qPrintable(summary.join(", ")));
        QVERIFY(counts["slide"] + counts["stop"] > 0);
        QCOMPARE(counts["on patches"] > 0, !trial.map.patches().empty());
    }

    void theSeamCheckSeesALipTooSmallToSee()
    {
        Map map = mapFrom(R"("brushes": [{"box": {"min": [20, -9, -100], "max": [99, 900, 100]}},
            {"box": {"min": [19.999, -9, -300], "max": [99, 900, -100]}}])");
        const CollisionWorld world(map);
        const Body body(world, map.player());
        QVERIFY(caughtOnSeam(map, body, {1, body.sweep(Vec3{0}, {0, 0, -200})}));
    }
};

REGISTER_SUITE(RandomPlayTest);

} // namespace brushwalk::test::randomPlaySuite

#include "RandomPlayTest.moc"
