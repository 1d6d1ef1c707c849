#include "editor/compile/CompilePlan.h"
#include "editor/compile/ConsoleText.h"
#include "editor/compile/LeakFile.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QTemporaryDir>

namespace brushwalk::test::compileSuite {
namespace {

Result<std::vector<Vec3>> trailOf(const std::string& text)
{
    return readingFile("a.pts", [&] { return parseLeakFile(text); });
}

} // namespace

class CompileTest : public QObject {
    Q_OBJECT

private slots:
    void theFrozenProfilesAreReadWholeAndWrittenBack()
    {
        const std::string text = readFile(projectFile("tests/samples/version1.compile.json")).toStdString();
        const CompileSettings settings = parseCompileSettings(text);
        QCOMPARE(writeCompileSettings(settings), text);
        const CompilePlan plan = planCompile(*settings.currentProfile(), "/mod/maps/e1.v2.map").value();
        QCOMPARE(plan.steps.size(), 1U);
        QCOMPARE(plan.steps[0].text(), "qbsp /mod/maps/e1.v2.map e1.v2.bsp");
        QCOMPARE(plan.steps[0].folder, "/mod/maps/build");
        const Invocation game = plan.game.value_or(Invocation());
        QCOMPARE(game.text(), "/games/Quake/quake +map e1.v2");
        QCOMPARE(game.folder, "/games/Quake");
        const std::vector<std::filesystem::path> places{"/mod/maps/e1.v2.pts", "/mod/maps/e1.v2.lin",
                                                        "/mod/maps/build/e1.v2.pts", "/mod/maps/build/e1.v2.lin"};
        QVERIFY(plan.leakFiles == places);
    }

    void aFileNameStaysOneArgumentAndIsNotExpandedAgain()
    {
        const CompileProfile profile{.steps = {{"~/bin/qbsp", "-wad \"my wads\" ${MAP_BASE_NAME}.bsp $HOME *"}}};
        const CompilePlan plan = planCompile(profile, "/maps/a \"b\" ${CPU_COUNT}; c.map").value();
        QCOMPARE(plan.steps.at(0).program, QDir::home().filePath("bin/qbsp"));
        QCOMPARE(plan.steps.at(0).arguments,
                 (QStringList{"-wad", "my wads", "a \"b\" ${CPU_COUNT}; c.bsp", "$HOME", "*"}));
    }

    void aMistakeInAProfileIsNamed()
    {
        const auto faultOf = [](const CompileProfile& profile) { return errorOf(planCompile(profile, "/a.map")); };
        const QByteArray misspelt = faultOf({.steps = {{"qbsp"}, {"vis", "${MAP_BASENAME}"}}});
        VERIFY_CONTAINS(misspelt, "Step 2: unknown variable \"MAP_BASENAME\"");
        VERIFY_CONTAINS(misspelt, "MAP_BASE_NAME");
        QCOMPARE(faultOf({.steps = {{" "}}}), "Step 1: no program is named");
        QCOMPARE(faultOf({.steps = {{"", "", false}}}), "");
        VERIFY_CONTAINS(faultOf({.game = "quake", .gameArguments = "${MAP_PATH"}), "The game: \"${MAP_PATH\" lacks");
    }

    void outputReadsAsInATerminalInWhateverPiecesItComes()
    {
        const QByteArray bytes = "\x1b[1;33mWARNING\x1b[0m: for\xc3\xaat\r\n\n10%\r100%\nab\bc <b>";
        for (const qsizetype size : {1, 3, 100}) {
            ConsoleText console;
            QStringList lines;
            for (qsizetype at = 0; at < bytes.size(); at += size) {
                lines += console.feed(bytes.mid(at, size));
            }
            QCOMPARE(lines, (QStringList{"WARNING: forêt", "", "100%"}));
            QCOMPARE(console.unfinished(), "ac <b>");
        }
        QCOMPARE(ConsoleText().feed(QByteArray(2 * ConsoleText::longestLine + 1, 'x')).size(), 2);
    }

    void aLeakFileGivesItsCornersInOurAxes()
    {
        const std::vector<Vec3> corners{{0, 8, 0}, {64, 8, 0}, {64, 8, -32.5}};
        QCOMPARE(trailOf("0 0 8\n2.0 0 8\n2 0 8\n\n64 0 8\n64 32.5 8").value(), corners);
        QCOMPARE(trailOf("0 0 8 - 64 0 8\r\n64 0 8 - 64 32.5 8\r\n").value(), corners);
    }

    void aDamagedLeakFileIsRefusedByLine()
    {
        QCOMPARE(errorOf(trailOf("0 0 0\n1 2\n")),
                 "a.pts:2: expected a point as three numbers, found the end of the line");
        QCOMPARE(errorOf(trailOf("0 0 0 7\n")), "a.pts:1: expected the end of the line after a point, found \"7\"");
        QCOMPARE(errorOf(trailOf("0 0 0\n1e9 0 0\n")), "a.pts:2: a point must be within 131072 of the origin");
        VERIFY_CONTAINS(errorOf(trailOf("0 0 0\nnan 0 0\n")), "a.pts:2: ");
        QCOMPARE(errorOf(trailOf("1 1 1\n1 1 1\n")), "a.pts: a leak file needs two or more different points");
        const QByteArray most = QByteArray("0 0 0\n0 0 9\n").repeated(maxLeakPoints / 2);
        VERIFY_OK(trailOf(most.toStdString()));
        VERIFY_CONTAINS(errorOf(trailOf(most.toStdString() + "1 1 1")), "a.pts:250001: a leak file can have at most");
        const QTemporaryDir folder;
        const QString large = writeFile(folder.filePath("a.lin"), QByteArray(maxLeakFileBytes + 1, '\n'));
        VERIFY_CONTAINS(errorOf(readLeakFile(large.toStdString())), "at most 16 MiB");
        VERIFY_CONTAINS(errorOf(readLeakFile(folder.filePath("none.pts").toStdString())), "none.pts: cannot");
    }
};

REGISTER_SUITE(CompileTest);

} // namespace brushwalk::test::compileSuite

#include "CompileTest.moc"
