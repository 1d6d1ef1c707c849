#include "editor/formats/RuntimeExport.h"
#include "runtime/assets/AssetWarnings.h"
#include "runtime/audio/Soundscape.h"
#include "runtime/map/Fingerprint.h"
#include "tests/runtime/audio/SampleWav.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

#include <QDir>
#include <QTemporaryDir>

namespace brushwalk::test::soundSuite {
namespace {

/// The root mean square of each ear.
struct Loudness {
    double left = 0;
    double right = 0;

    double both() const { return left + right; }
};

/// A play whose sound goes to a buffer.
struct Listener {
    explicit Listener(Map map, const Placement& start = {}) : trial(std::move(map), start) {}

    Loudness run(int ticks, const Input& input = {})
    {
        constexpr int framesPerTick = Mixer::loopbackRate / ticksPerSecond;
        Loudness sums;
        for (int tick = 0; tick < ticks; ++tick) {
            const State previous = trial.state();
            trial.run(1, input);
            soundscape.hear(trial.simulation, previous);
            std::ranges::copy(mixer->update(), std::back_inserter(damaged));
            const std::vector<float> samples = mixer->render(framesPerTick);
            for (std::size_t index = 0; index < samples.size(); ++index) {
                (index % 2 == 0 ? sums.left : sums.right) += samples[index] * samples[index];
            }
        }
        return {std::sqrt(sums.left / ticks / framesPerTick), std::sqrt(sums.right / ticks / framesPerTick)};
    }

    std::unique_ptr<Mixer> mixer = Mixer::loopback();
    Trial trial;
    Soundscape soundscape{*mixer, trial.simulation};
    std::vector<Problem> damaged;
};

constexpr double silence = 1e-4;
constexpr double audible = 5e-3;

Map withEntity(std::string_view members, const std::optional<Bounds>& box = std::nullopt)
{
    Map map = floorOnly();
    addEntity(map, members, box);
    return map;
}

QByteArray sampleOgg()
{
    return readFile(projectFile("tests/runtime/audio/tone.ogg"));
}

} // namespace

class SoundTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    /// A level with a sound at the player's left, and another at the right.
    Map levelPlaying(const QString& left, const QString& right, const QString& music = {}) const
    {
        const QString text = R"({"format": "brushwalk-map", "look": {"music": "%3"},
            "brushes": [{"box": {"min": [-512, -16, -512], "max": [512, 0, 512]}}], "entities": [
            {"class": "sound", "position": [-200, 170, 0], "properties": {"file": "%1"}},
            {"class": "sound", "position": [200, 170, 0], "properties": {"file": "%2"}}]})";
        return loadMap(put("src/level.bwmap", text.arg(left, right, music).toUtf8()).toStdString()).value().map;
    }
    QString put(const QString& name, const QByteArray& bytes) const
    {
        return writeFile(m_folder->filePath(name), bytes);
    }

private slots:
    void init()
    {
        m_folder.emplace();
        QVERIFY(QDir(m_folder->path()).mkpath("src/sounds"));
    }

    void aDoorOnTheLeftIsLouderOnTheLeft()
    {
        const Map map = withEntity(R"("class": "door", "properties": {"range": 400, "wait": -1})",
                                   Bounds{{-316, 0, -64}, {-300, 256, 64}});
        Listener ahead(map);
        const Loudness opening = ahead.run(30);
        QVERIFY2(opening.left > audible && opening.left > 2 * opening.right,
                 qPrintable(QString("%1 %2").arg(opening.left).arg(opening.right)));
        ahead.run(90);
        QVERIFY(ahead.run(30).both() < silence);
        const Loudness turned = Listener(map, {.yaw = 180}).run(30);
        QVERIFY(turned.right > 2 * turned.left);
    }

    void whatHappensIsHeard_data()
    {
        QTest::addColumn<QString>("entity");
        QTest::addColumn<bool>("hasBrush");
        QTest::newRow("pickup") << R"("class": "item", "position": [0, 80, 0])" << false;
        QTest::newRow("checkpoint") << R"("class": "checkpoint", "position": [0, 0, 0])" << false;
        QTest::newRow("lift") << R"("class": "platform", "properties": {"move": [0, 900, 0], "wait": 0})" << true;
        for (const char* name : {"hum", "wind", "water", "fire", "chime"}) {
            QTest::newRow(name)
                << QString(R"("class": "sound", "position": [0, 170, -60], "properties": {"builtIn": "%1"})").arg(name)
                << false;
        }
    }
    void whatHappensIsHeard()
    {
        QFETCH(QString, entity);
        QFETCH(bool, hasBrush);
        const std::optional<Bounds> box = hasBrush ? std::optional(Bounds{{100, 0, 0}, {200, 16, 100}}) : std::nullopt;
        QVERIFY(Listener(withEntity(entity.toStdString(), box)).run(30).both() > audible);
    }

    void theBodyIsHeardOnlyWhenItMoves()
    {
        QVERIFY(Listener(floorOnly()).run(60).both() < silence);
        QVERIFY(Listener(floorOnly()).run(60, {.forward = 1}).both() > audible);
        Map pool = floorOnly();
        addBox(pool, {-500, 0, -500}, {500, 400, 500}, contents::water);
        for (const auto& [map, height] : {std::pair(floorOnly(), 100.0), {pool, 380.0}}) {
            Listener falling(map, {{0, height, 0}});
            QVERIFY(falling.run(20).both() < silence);
            QVERIFY(falling.run(30).both() > audible);
        }
    }

    void aSoundFadesToNothingAtItsRange()
    {
        const Map map = withEntity(R"("class": "sound", "position": [0, 170, 0], "properties": {"range": 500})");
        const auto at = [&](double distance) { return Listener(map, {{0, 0, distance}}).run(20).both(); };
        QVERIFY(at(100) > 1.5 * at(300) && at(300) > 2 * at(450) && at(450) > audible);
        QVERIFY(at(501) < silence);
    }

    void aSoundThatDoesNotLoopPlaysAtEachApproach()
    {
        Listener listener(withEntity(
            R"("class": "sound", "position": [0, 170, 0], "properties": {"builtIn": "chime", "loop": false, "range": 300})"));
        QVERIFY(listener.run(60).both() > audible);
        listener.run(120);
        QVERIFY(listener.run(30).both() < silence);
        listener.run(120, {.forward = 1});
        listener.run(1, {.reset = true});
        listener.run(30);
        QVERIFY(listener.run(30).both() > audible);
    }

    void musicLoopsEverywhereAtItsOwnVolume()
    {
        put("src/tune.ogg", sampleOgg());
        Listener listener(levelPlaying("none.wav", "none.wav", "tune.ogg"), {.yaw = 180});
        listener.run(90);
        listener.mixer->setVolumes(0, 1);
        // The sample's left channel has an amplitude of 0.5, and its right one of 0.1.
        const Loudness heard = listener.run(60);
        COMPARE_NEAR(heard.left, 0.5 / std::sqrt(2.0), 0.02);
        COMPARE_NEAR(heard.right, 0.1 / std::sqrt(2.0), 0.01);
        QCOMPARE(Soundscape(*listener.mixer, listener.trial.simulation).music(), listener.soundscape.music());
        listener.mixer->setVolumes(1, 0);
        listener.run(5);
        QVERIFY(listener.run(20).both() < silence);
    }

    void aDamagedSoundIsNamedAndTheOthersPlay_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("reason");
        QTest::newRow("missing") << QByteArray() << "cannot be read";
        QTest::newRow("text") << QByteArray("not a sound") << "neither a WAV nor an Ogg";
        QTest::newRow("short WAV") << sampleWav(800).chopped(500) << "cut short";
        QTest::newRow("short Ogg") << sampleOgg().chopped(500) << "cut short";
        QTest::newRow("spoilt Ogg") << sampleOgg().replace(200, 50, QByteArray(50, 'x')) << "is damaged";
        QTest::newRow("surround") << sampleWav(800, 6) << "has 6 channels";
    }
    void aDamagedSoundIsNamedAndTheOthersPlay()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, reason);
        if (!bytes.isEmpty()) {
            put("src/bad.wav", bytes);
        }
        put("src/sounds/Good.wav", sampleWav(800, 2));
        const Map map = levelPlaying("bad.wav", R"(sounds\\good.WAV)");
        const std::vector<Problem> warnings = assetWarnings(map, {});
        QCOMPARE(warnings.size(), 1U);
        QVERIFY(warnings[0].file.ends_with("bad.wav"));
        VERIFY_CONTAINS(QString::fromStdString(warnings[0].what), reason);
        Listener listener(map);
        const Loudness heard = listener.run(30);
        QVERIFY(heard.right > audible && heard.right > 2 * heard.left);
        QVERIFY(listener.damaged.empty());
    }

    void anExportPacksTheSoundsInUse()
    {
        put("src/sounds/drip.wav", sampleWav(800));
        put("src/sounds/spare.wav", sampleWav(800));
        put("src/tune.ogg", sampleOgg());
        put("src/diary.txt", "not for others");
        const Map map = levelPlaying("sounds/drip.wav", "diary.txt", "tune.ogg");
        const std::filesystem::path out = m_folder->filePath("out").toStdString();
        std::vector<Problem> warnings;
        VERIFY_OK(exportMap(map, out, {}, &warnings));
        QCOMPARE(warnings.size(), 1U);
        QCOMPARE(QDir(m_folder->filePath("out/sounds")).entryList(QDir::Files), (QStringList{"drip.wav", "tune.ogg"}));
        QVERIFY(!readFile(m_folder->filePath("out/map.bwmap")).contains(m_folder->path().toUtf8()));
        QVERIFY(QDir(m_folder->filePath("src")).removeRecursively());
        const Map exported = loadMap(out).value().map;
        QCOMPARE(fingerprintOf(exported), fingerprintOf(map));
        QCOMPARE(decodeSound(readSoundFile(musicPathOf(exported)).value(), {})->seconds(), 1.0);
        QVERIFY(Listener(exported).run(30).both() > audible);
    }

    void aSoundFromOutsideTheMapsHomeNeedsConsent()
    {
        put("private.wav", sampleWav(800));
        for (const Map& map : {levelPlaying("../private.wav", ""), levelPlaying("", "", "../private.wav")}) {
            VERIFY_CONTAINS(errorOf(exportMap(map, m_folder->filePath("out").toStdString())), "private.wav");
            QVERIFY(!QDir(m_folder->filePath("out")).exists());
        }
    }

    void loopsHaveNoSeamAndOneShotsEndInSilence()
    {
        using enum BuiltInSound;
        for (int index = 0; index <= static_cast<int>(Teleport); ++index) {
            const auto kind = static_cast<BuiltInSound>(index);
            const std::vector<std::int16_t> samples = synthesize(kind).samples;
            int steepest = 0;
            for (std::size_t each = 1; each < samples.size(); ++each) {
                steepest = std::max(steepest, std::abs(samples[each] - samples[each - 1]));
            }
            if (kind <= Lift && kind != Chime) {
                QVERIFY2(std::abs(samples.front() - samples.back()) <= steepest, qPrintable(QString::number(index)));
            } else {
                QVERIFY2(samples.front() == 0 && std::abs(samples.back()) < 20, qPrintable(QString::number(index)));
            }
        }
    }
};

REGISTER_SUITE(SoundTest);

} // namespace brushwalk::test::soundSuite

#include "SoundTest.moc"
