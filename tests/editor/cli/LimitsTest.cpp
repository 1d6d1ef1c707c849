#include "runtime/base/Limits.h"
#include "tests/editor/formats/GenesisText.h"
#include "tests/runtime/assets/SampleFiles.h"
#include "tests/support/Programs.h"
#include "tests/support/Sanitized.h"
#include "tests/support/Suite.h"

#include <QFile>
#include <QTemporaryDir>

namespace brushwalk::test::limitsSuite {
namespace {

#ifdef BRUSHWALK_SANITIZED
/// A sanitizer reserves terabytes of addresses, and is many times slower.
constexpr bool canCap = false;
#else
constexpr bool canCap = true;
#endif

/// The program is ended once it has had this much processor time, and is refused more addresses than these.
Outcome cappedCli(const QStringList& arguments, int megabytes = 600, int seconds = 20)
{
    const QString caps = QString("ulimit -v %1 && ulimit -t %2 && exec \"$@\"").arg(megabytes * 1024).arg(seconds);
    return canCap ? run("sh", QStringList{"-c", caps, "sh", programPath("brushwalk-cli")} + arguments) : cli(arguments);
}

QByteArray mapOf(const QByteArray& members)
{
    return R"({"format": "brushwalk-map", )" + members + "}";
}

QByteArray listOf(const QByteArray& item, qsizetype count)
{
    return "[" + (item + ",").repeated(count - 1) + item + "]";
}

QByteArray manyBoxes()
{
    return mapOf(R"("brushes": )" + listOf(R"({"box": {"min": [0, 0, 0], "max": [8, 8, 8]}})", 200'000));
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

    QString file(const QString& name, const QByteArray& bytes) const
    {
        return writeFile(m_folder.filePath(name), bytes);
    }

    static void checkRefused(const QStringList& arguments, const QByteArray& message)
    {
        const Outcome outcome = cappedCli(arguments);
        QFile::remove(arguments.last());
        VERIFY_CONTAINS(outcome.errors, message);
        VERIFY_CONTAINS(outcome.errors, arguments.last().toUtf8() + ":");
        QCOMPARE(outcome.code, 2);
    }

    const QTemporaryDir m_folder;

private slots:
    void realUseIsWellWithinThem()
    {
        const Outcome large = cappedCli({"info", "--json", file("large.bwmap", manyBoxes())}, 1500, 100);
        QCOMPARE(large.errors, "");
        QCOMPARE(large.lines().at(0)["brushes"], 200'000);

        constexpr int hour = 60 * 3600;
        const QByteArray inputs = listOf(R"({"ticks": 1, "forward": 1, "yaw": 3.25, "pitch": 0.125})", hour);
        const QString floor = file("floor.bwmap", mapOf(R"("entities": [{"class": "spawn"}],
            "brushes": [{"box": {"min": [-999, -8, -999], "max": [999, 0, 999]}}])"));
        const QString walk = file("hour.walk", R"({"format": "brushwalk-walk", "inputs": )" + inputs + "}");
        const Outcome played = cappedCli({"walk", floor, walk, "--json"}, 600, 100);
        QCOMPARE(played.errors, "");
        QCOMPARE(played.lines().at(0)["tick"], hour);
    }

    void fileSize()
    {
        for (const char* name : {"a.bwmap", "a.map", "a.3dt", "a.csv", "a.txt", "a.png"}) {
            const QString path = file(name, {});
            QVERIFY(QFile::resize(path, maxFileBytes + 1));
            checkRefused({"info", path}, "it is larger than 1 GiB");
        }
    }

    void objects()
    {
        const QByteArray message = "a map can have at most 1000000 brushes, patches and entities";
        const QByteArray half = listOf("{}", maxObjectsPerMap / 2);
        checkRefused(
            {"info", file("a.bwmap", mapOf(R"("brushes": )" + half + R"(, "entities": [{"patches": )" + half + "}]"))},
            message);
        checkRefused({"info", file("a.map", "{\n" + QByteArray("{\n}\n").repeated(maxObjectsPerMap) + "}")}, message);
        GenesisText level;
        level.brushes.assign(maxObjectsPerMap + 1, GenesisText::container({}, {}));
        checkRefused({"info", file("a.3dt", QByteArray::fromStdString(level.text()))}, message);
    }

    void faces()
    {
        const QByteArray faces = listOf(R"({"points": [[0, 0, 0], [0, 0, 1], [1, 0, 0]]})", 100'000);
        const Outcome outcome = cappedCli({"info", file("a.bwmap", mapOf(R"("brushes": [{"faces": )" + faces + "}]"))});
        VERIFY_CONTAINS(outcome.errors, "a.bwmap:1: warning: brush 1 has more than 1024 faces; it is kept");
        QCOMPARE(outcome.code, 0);
    }

    void keys()
    {
        QByteArray members;
        for (int key = 0; key < 500'000; ++key) {
            members += "\"k" + QByteArray::number(key) + "\": \"\",\n";
        }
        checkRefused({"info", file("a.bwmap", mapOf(members + R"("last": 0)"))}, "at most 10000 keys");
        checkRefused({"info", file("a.map", "{" + members.replace(':', ' ').replace(',', ' ') + "}")},
                     "at most 10000 keys");
        GenesisText level;
        level.addEntity(Vec3{0}, {maxKeysPerObject + 1, {"key", "value"}});
        checkRefused({"info", file("a.3dt", QByteArray::fromStdString(level.text()))}, "at most 10000 keys");
    }

    void values()
    {
        // They are counted before anything is parsed, so the commas need nothing between them.
        checkRefused({"info", file("a.bwmap", "[" + QByteArray(maxJsonValues, ','))}, "at most 100000000 values");
    }

    void nesting()
    {
        checkRefused({"info", file("a.bwmap", QByteArray(1'000'000, '['))}, "nested more than 128 levels deep");
        const std::string opening = GenesisText::head({}, 1) + "Brushlist 1\n";
        const GenesisText level{{QByteArray::fromStdString(opening).repeated(100'000).toStdString()}};
        checkRefused({"info", file("a.3dt", QByteArray::fromStdString(level.text()))}, "nested more than 64 deep");
    }

    void imageSize()
    {
        QImage image(20'000, 20'000, QImage::Format_Mono);
        image.fill(0);
        const QString picture = file("huge.png", encoded(image));
        const Outcome textured = cappedCli({"info", file("a.bwmap", mapOf(R"("look": {"textures": ["."]},
            "brushes": [{"material": "huge", "box": {"min": [0, 0, 0], "max": [8, 8, 8]}}])"))});
        VERIFY_CONTAINS(textured.errors, "is larger than 8192 texels a side");
        checkRefused({"info", picture}, "4096");
        checkRefused({"info", file("a.txt", QByteArray(10'000'000, '#'))}, "4096");
        checkRefused({"info", file("a.txt", QByteArray("#\n").repeated(20'000'000))}, "4096");
        checkRefused({"info", file("a.csv", QByteArray("1,").repeated(20'000'000))}, "4096");
        checkRefused({"info", file("a.csv", QByteArray("1,1\n").repeated(10'000'000))}, "4096");
    }

    void ticks()
    {
        const QString walk = file("a.walk", R"({"format": "brushwalk-walk", "inputs": [{"ticks": 5184000}, {}]})");
        checkRefused({"walk", projectFile("maps/courtyard.bwmap"), walk}, "longer than 5184000 ticks, which is a day");
    }

    void runningOutOfMemoryIsARefusalToo()
    {
        if (!canCap) {
            QSKIP("memory cannot be capped under a sanitizer");
        }
        checkRefused({"info", file("a.bwmap", manyBoxes())}, "there is not enough memory");
    }
};

REGISTER_SUITE(LimitsTest);

} // namespace brushwalk::test::limitsSuite

#include "LimitsTest.moc"
