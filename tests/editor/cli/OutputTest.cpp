#include "editor/formats/Backups.h"
#include "runtime/sim/WalkNotes.h"
#include "tests/runtime/assets/SampleFiles.h"
#include "tests/support/FullDisk.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QTemporaryDir>

#include <sys/stat.h>

namespace brushwalk::test::outputSuite {
namespace {

constexpr const char* ledge =
    R"({"format": "brushwalk-map", "version": 1,)"
    "\n"
    R"("brushes": [{"material": "floor", "box": {"min": [-100, -16, -100], "max": [100, 0, 100]}}],)"
    "\n"
    R"("entities": [{"class": "spawn", "position": [0, 0, 0]}, {"class": "actor", "position": [60, 0, 60],)"
    "\n"
    R"("properties": {"model": "cone.obj", "mins": [-4, 0, -4], "maxs": [4, 8, 4]}}],)"
    "\n"
    R"("routes": [{"format": "brushwalk-walk", "inputs": [{}], "expect": [{"avoid": {"min": [9, 9, 9], "max": [9, 9, 9]}}]}]})";

constexpr const char* notedWalk =
    R"({"format": "brushwalk-walk", "author": "the designer", "inputs": [)"
    "\n"
    R"({"ticks": 3, "note": "settle"}, {"ticks": 2}], "expect": [)"
    "\n"
    R"({"avoid": {"min": [8, 8, 8], "max": [9, 9, 9]}, "why": "first"}, {"reach": {"min": [-1, -1, -1], "max": [1, 1, 1]}, "why": "second"}]})";

} // namespace

/// No command costs the user a file.
class OutputTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    QString at(const QString& name) const { return m_folder->filePath(name); }
    /// Words with a full stop are files of the folder.
    Outcome command(const QString& line) const
    {
        QStringList words = line.split(' ');
        for (QString& word : words) {
            word = word.contains('.') ? at(word) : word;
        }
        return cli(words);
    }

private slots:
    void init()
    {
        m_folder.emplace();
        writeFile(at("a.bwmap"), ledge);
        writeFile(at("a.walk"), notedWalk);
        writeFile(at("cone.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    }

    void replacesOnlyItsOwnKind_data()
    {
        QTest::addColumn<QString>("line");
        for (const char* line : {"test a.bwmap --junit out.xml", "survey a.bwmap --junit out.xml",
                                 "survey a.bwmap --html out.html", "walk a.bwmap a.walk --impacts out.csv",
                                 "walk a.bwmap a.walk --impacts out.json", "convert a.bwmap out.bwmap",
                                 "convert a.bwmap out.map", "convert a.bwmap out.glb", "convert a.bwmap out.obj"}) {
            QTest::newRow(line) << line;
        }
    }
    void replacesOnlyItsOwnKind()
    {
        QFETCH(QString, line);
        const QString output = at(line.section(' ', -1));
        QByteArrayList others{notedWalk,
                              "256,256\n256,S\n",
                              "<project/>",
                              "<html><title>Home</title></html>",
                              R"([{"name": "mine"}])",
                              encoded(plainImage(Qt::red))};
        if (!line.endsWith(".bwmap")) {
            others.append(ledge);
        }
        for (const QByteArray& other : others) {
            writeFile(output, other);
            const Outcome refused = command(line);
            QCOMPARE(refused.code, 2);
            VERIFY_CONTAINS(refused.errors, "would replace a file that is not");
            QCOMPARE(readFile(output), other);
        }
        // An empty file, as `mktemp` makes, and then its own output.
        writeFile(output, "");
        for (int round = 0; round < 2; ++round) {
            QVERIFY(command(line).code < 2);
            QVERIFY(!readFile(output).isEmpty());
        }
    }

    void aWildcardAfterJUnitLosesNoMap()
    {
        writeFile(at("b.bwmap"), ledge);
        QCOMPARE(command("test --junit a.bwmap b.bwmap").code, 2);
        QCOMPARE(readFile(at("a.bwmap")), QByteArray(ledge));
    }

    void anInputIsNoOutput()
    {
        QCOMPARE(command("convert a.bwmap a.map").code, 0);
        const QByteArray commented = "// mine\n" + readFile(at("a.map"));
        writeFile(at("a.map"), commented);
        QCOMPARE(command("convert a.map ./a.map").code, 2);
        QCOMPARE(readFile(at("a.map")), commented);
        VERIFY_CONTAINS(command("convert a.bwmap cone.obj").errors, "one of the map's own models");
        VERIFY_CONTAINS(command("survey a.bwmap --junit r.x --html ./r.x").errors, "two reports");
    }

    void replacingAMapKeepsABackup()
    {
        writeFile(at("other.bwmap"), QByteArray(ledge).replace("-16", "-32"));
        for (const QString name : {"out.bwmap", "out.map"}) {
            QCOMPARE(command("convert a.bwmap " + name).code, 0);
            const QByteArray first = readFile(at(name));
            VERIFY_CONTAINS(command("convert other.bwmap " + name).output, "is kept as");
            QVERIFY(readFile(at(name)) != first);
            QCOMPARE(readFile(backupsOf(at(name).toStdString()).at(0).path.c_str()), first);
        }
    }

    void aMapIsNotReplacedWithoutItsBackup()
    {
        writeFile(at("out.bwmap"), ledge);
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_DATA_HOME", at("a.walk"));
        const Outcome refused =
            run(programPath("brushwalk-cli"), {"convert", at("a.bwmap"), at("out.bwmap")}, {}, environment);
        VERIFY_CONTAINS(refused.errors, "could not be backed up");
        QCOMPARE(readFile(at("out.bwmap")), QByteArray(ledge));
    }

    void anObjLeavesTheUsersMaterialsAlone_data()
    {
        QTest::addColumn<QString>("companion");
        QTest::addColumn<bool>("isRetouched");
        for (const char* companion : {"out.mtl", "out_textures/floor.png"}) {
            QTest::addRow("%s, the user's", companion) << companion << false;
            QTest::addRow("%s, retouched", companion) << companion << true;
        }
    }
    void anObjLeavesTheUsersMaterialsAlone()
    {
        QFETCH(QString, companion);
        QFETCH(bool, isRetouched);
        if (isRetouched) {
            QCOMPARE(command("convert a.bwmap out.obj").code, 0);
        }
        QDir(m_folder->path()).mkdir("out_textures");
        writeFile(at(companion), "mine");
        for (const char* material : {"floor", "brick"}) {
            writeFile(
                at("a.bwmap"),
                QByteArray(ledge)
                    .replace("floor", material)
                    .replace("\"brushes\": [",
                             R"("brushes": [{"material": "floor", "box": {"min": [0, 0, 0], "max": [1, 1, 1]}}, )"));
            QCOMPARE(command("convert a.bwmap out.obj").code, 0);
            QCOMPARE(readFile(at(companion)), QByteArray("mine"));
            VERIFY_CONTAINS(readFile(at("out.obj")), "mtllib out-2.mtl");
            VERIFY_CONTAINS(readFile(at("out-2.mtl")), QByteArray("out-2_textures/") + material);
        }
    }

    void aSurveyReplacesOnlyItsOwnWalks()
    {
        QVERIFY(QDir(m_folder->path()).mkdir("walks.d"));
        writeFile(at("walks.d/hole-1.walk"), notedWalk);
        for (int round = 0; round < 2; ++round) {
            VERIFY_CONTAINS(command("survey a.bwmap --out walks.d").output, "hole-2.walk");
            QCOMPARE(QDir(at("walks.d")).entryList(QDir::Files).size(), 2);
        }
        QCOMPARE(readFile(at("walks.d/hole-1.walk")), QByteArray(notedWalk));
    }

    void aFailedWriteGivesTheSystemsReason()
    {
        QVERIFY(QDir(m_folder->path()).mkdir("folder.xml"));
        QCOMPARE(mkfifo(qPrintable(at("pipe.xml")), 0600), 0);
        for (const auto& [line, reason] :
             {std::pair("test a.bwmap --junit absent/out.xml", "No such file or directory"),
              {"convert a.bwmap absent/out.obj", "No such file or directory"},
              {"convert a.bwmap absent/out.glb", "No such file or directory"},
              {"convert a.bwmap a.walk/out.bwmap", "Not a directory"},
              {"export a.bwmap a.walk", "Not a directory"},
              {"test a.bwmap --junit folder.xml", "Is a directory"},
              {"test a.bwmap --junit pipe.xml", "a device or a pipe"}}) {
            const Outcome refused = command(line);
            QCOMPARE(refused.code, 2);
            VERIFY_CONTAINS(refused.errors, reason);
        }
        for (const std::size_t size : {100, 100'000}) {
            const Result<void> written = [&] {
                const FullDisk full(10);
                return writeAtomically(at("big").toStdString(), std::string(size, 'x'));
            }();
            VERIFY_CONTAINS(errorOf(written), "File too large");
        }
    }

    void aChangedWalkKeepsItsNotes()
    {
        Walk walk = parseWalk(notedWalk, {}).value();
        walk.name = "renamed";
        walk.expectations.back().box.max.x = 5;
        const QByteArray resized = QByteArray::fromStdString(rewriteWalk(notedWalk, walk));
        QCOMPARE(writeWalk(parseWalk(resized.toStdString(), {}).value()), writeWalk(walk));
        for (const char* note : {"the designer", "settle", "first", "second"}) {
            VERIFY_CONTAINS(resized, note);
        }
        walk.expectations.erase(walk.expectations.begin());
        const std::string shortened = rewriteWalk(resized.toStdString(), walk);
        QVERIFY(shortened.contains("second") && !shortened.contains("first"));
    }
};

REGISTER_SUITE(OutputTest);

} // namespace brushwalk::test::outputSuite

#include "OutputTest.moc"
