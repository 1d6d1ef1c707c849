#include "editor/compile/CompileProfiles.h"
#include "editor/session/EditorSettings.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QDockWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTemporaryDir>

namespace brushwalk::test::compileWindowSuite {
namespace {

using Status = CompileRunner::Status;

/// A saved level in a window, and mock compilers beside it.
struct Mapper : Designer {
    Mapper()
    {
        Map level = mapFrom(R"("player": {"preset": "quake"})");
        addBox(level, {-256, -16, -256}, {256, 0, 256});
        addEntity(level, R"("class": "light", "position": [32, 64, -16])");
        open(writeFile(file("level.bwmap"), QByteArray::fromStdString(writeMap(level))));
    }

    QString file(const QString& name) const { return folder.filePath(name); }
    std::string mock(const QString& name, const QByteArray& script) const
    {
        QFile::setPermissions(writeFile(file(name), "#!/bin/sh\n" + script + "\n"), QFile::ReadOwner | QFile::ExeOwner);
        return file(name).toStdString();
    }
    static void use(const CompileProfile& profile) { saveCompileSettings({{profile}}).value(); }

    QStringList begin(const QStringList& answers = {}) { return answer(Qt::Key_B, Qt::ControlModifier, answers); }
    Status outcome()
    {
        const CompileRunner& runner = window.workspace().session.compiler;
        waitUntil([&] { return runner.status() != Status::Running; }, "the compile");
        return runner.status();
    }
    QString log() const { return find<QPlainTextEdit>("compileLog")->toPlainText(); }
    const Overlay& leak() { return window.workspace().overlays().at("leak").overlay; }

    QTemporaryDir folder;
};

/// Calls `work` in the dialog that `cause` opens.
void inDialog(const std::function<void()>& cause, const std::function<void(QDialog&)>& work)
{
    QTimer timer;
    timer.callOnTimeout([&] {
        auto* const dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog != nullptr && dialog->windowHandle()->isExposed()) {
            timer.stop();
            work(*dialog);
            dialog->close();
        }
    });
    timer.start(20);
    cause();
}

void retype(const QDialog& dialog, const QString& field, const QString& text)
{
    QTest::keyClick(dialog.findChild<QLineEdit*>(field), Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(dialog.findChild<QLineEdit*>(field), text);
}

void pressIn(const QDialog& dialog, const QString& button)
{
    QTest::mouseClick(dialog.findChild<QAbstractButton*>(button), Qt::LeftButton, {}, {6, 8});
}

void pressSave(const QDialog& dialog)
{
    QTest::mouseClick(dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Save), Qt::LeftButton);
}

/// A process that has ended may linger as a zombie, with no command line.
bool isRunning(const QByteArray& pid)
{
    QFile command("/proc/" + pid + "/cmdline");
    return command.open(QIODevice::ReadOnly) && !command.readAll().isEmpty();
}

} // namespace

class CompileWindowTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup()
    {
        std::filesystem::remove(compileSettingsPath());
        EditorSettings().clear();
    }

    void oneKeyExportsAgainCompilesAndLaunches()
    {
        Mapper mapper;
        Mapper::use({.name = "Mine",
                     .steps = {{mapper.mock("qbsp", "cp \"$1\" \"$2\"; echo '<b>built</b>'; printf warned >&2"),
                                "${MAP_PATH} ${MAP_BASE_NAME}.bsp"},
                               {mapper.mock("vis", "touch skipped"), "", false}},
                     .game = mapper.mock("quake", "printf '%s|' \"$@\" >> launched"),
                     .gameArguments = "+map ${MAP_BASE_NAME}"});
        QVERIFY(mapper.find<QDockWidget>("Compile")->isHidden());
        const QString name = "my $(touch ran); level";
        const QString exported = mapper.file(name + ".map");
        QCOMPARE(mapper.begin({exported}), QStringList());
        QCOMPARE(mapper.outcome(), Status::Done);
        QVERIFY(mapper.find("compileLog")->isVisible());
        VERIFY_CONTAINS(mapper.log(), "\n<b>built</b>\nwarned\n");
        VERIFY_CONTAINS(mapper.find<QLabel>("compileStatus")->text(), "launched quake");
        const QByteArray launch = "+map|" + name.toUtf8() + "|";
        mapper.waitUntil([&] { return QFileInfo(mapper.file("launched")).size() == launch.size(); }, "the game");
        QCOMPARE(readFile(mapper.file("launched")), launch);
        QVERIFY(!QFile::exists(mapper.file("ran")) && !QFile::exists(mapper.file("skipped")));
        QVERIFY(readFile(mapper.file(name + ".bsp")).contains("\"light\""));

        // The file is remembered for the map, outside it, and unsaved edits go into it.
        const QByteArray saved = readFile(mapper.file("level.bwmap"));
        mapper.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(mapper.window.workspace().session.exportTarget.file().empty());
        mapper.open(mapper.file("level.bwmap"));
        mapper.click("Top", {32, 0, -16});
        mapper.key(Qt::Key_Delete);
        QCOMPARE(mapper.answer(Qt::Key_B, Qt::ControlModifier | Qt::ShiftModifier, {}), QStringList());
        QCOMPARE(mapper.outcome(), Status::Done);
        QVERIFY(!readFile(mapper.file(name + ".bsp")).contains("\"light\""));
        QCOMPARE(mapper.log().count("built"), 1);
        QVERIFY(!mapper.log().contains("+map"));
        QCOMPARE(readFile(mapper.file("level.bwmap")), saved);
    }

    void aFailingStepStopsTheRestUnlessItMayFail()
    {
        Mapper mapper;
        CompileProfile profile{.name = "Mine",
                               .steps = {{mapper.mock("qbsp", "exit 3")}, {mapper.mock("vis", "touch later")}},
                               .game = "no-such-game"};
        Mapper::use(profile);
        mapper.begin({mapper.file("level.map")});
        QCOMPARE(mapper.outcome(), Status::Failed);
        VERIFY_CONTAINS(mapper.find<QLabel>("compileStatus")->text(), "qbsp failed with exit code 3");
        QVERIFY(!QFile::exists(mapper.file("later")) && !mapper.log().contains("no-such-game"));
        mapper.click(mapper.find("compileLog"));
        mapper.key(Qt::Key_A, Qt::ControlModifier);
        mapper.key(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), mapper.log());

        profile.steps[0].stopsOnError = false;
        Mapper::use(profile);
        mapper.begin();
        QCOMPARE(mapper.outcome(), Status::Failed);
        QVERIFY(QFile::exists(mapper.file("later")));
        VERIFY_CONTAINS(mapper.log(), "but no-such-game cannot be started");

        Mapper::use({.name = "Mine", .steps = {{"no-such-compiler"}}});
        mapper.begin();
        QCOMPARE(mapper.outcome(), Status::Failed);
        VERIFY_CONTAINS(mapper.log(), "no-such-compiler cannot be started: No such file");

        Mapper::use({.name = "Mine", .steps = {{"qbsp", "${MAP}"}}});
        VERIFY_CONTAINS(mapper.begin({"OK"}).join(' '), "Mine: Step 1: unknown variable \"MAP\"");
    }

    void editingGoesOnAndStopEndsAllThatAStepStarted()
    {
        Mapper mapper;
        Mapper::use({.name = "Mine",
                     .steps = {{mapper.mock("light", "sleep 3600 & echo $! > child; printf 'lighting...'; wait")},
                               {mapper.mock("copy", "touch later")}}});
        mapper.begin({mapper.file("level.map")});
        mapper.waitUntil([&] { return mapper.log().endsWith("lighting..."); }, "the step");
        const QByteArray child = readFile(mapper.file("child")).trimmed();
        mapper.waitUntil([&] { return isRunning(child); }, "the step's child");
        mapper.click("Top", {32, 0, -16});
        mapper.key(Qt::Key_Delete);
        QVERIFY(mapper.document.isModified());

        mapper.click(mapper.find("stopCompileButton"));
        QCOMPARE(mapper.outcome(), Status::Stopped);
        mapper.waitUntil([&] { return !isRunning(child); }, "the child to end");
        QVERIFY(mapper.log().endsWith("lighting...\nStopped\n"));
        QVERIFY(mapper.find("stopCompileButton")->isHidden() && !QFile::exists(mapper.file("later")));
    }

    void onlyAFreshLeakIsShown_data()
    {
        QTest::addColumn<QByteArray>("write");
        QTest::newRow("qbsp") << QByteArray(R"(printf '32 16 64\n32 900 64\n900 900 64\n' > level.pts)");
        QTest::newRow("q3map") << QByteArray(R"(printf '900 900 64\n32 900 64\n32 16 64\n' > level.lin)");
    }
    void onlyAFreshLeakIsShown()
    {
        QFETCH(const QByteArray, write);
        Mapper mapper;
        Mapper::use(
            {.name = "Mine", .steps = {{mapper.mock("qbsp", "test -e sealed && exit 0\n" + write + "; exit 1")}}});
        mapper.begin({mapper.file("level.map")});
        QCOMPARE(mapper.outcome(), Status::Failed);
        VERIFY_CONTAINS(mapper.log(), "leads from light 2 to the void");
        QCOMPARE(mapper.leak().lines.at(0).from, Vec3(32, 64, -16));
        QCOMPARE(mapper.leak().lines.back().to, Vec3(900, 64, -900));
        mapper.click(mapper.find("nextLeakPointButton"));
        mapper.key(Qt::Key_F12);
        QCOMPARE(mapper.leak().tags.at(0).text, "Leak, 2 of 3");
        COMPARE_NEAR(mapper.viewpoint("3D").position, Vec3(32, 64, -900), 256);
        QVERIFY(!mapper.document.isModified());

        writeFile(mapper.file("sealed"), "");
        mapper.begin();
        QCOMPARE(mapper.outcome(), Status::Done);
        QVERIFY(mapper.leak().lines.empty() && mapper.find("nextLeakPointButton")->isHidden());

        const auto load = [&] { mapper.find<QAction>("loadLeak")->trigger(); };
        mapper.answer(load, {mapper.file(QString::fromUtf8(write.right(9)))});
        VERIFY_CONTAINS(mapper.answer(load, {writeFile(mapper.file("bad.pts"), "0 0 0\nx"), "OK"}).join(' '),
                        "bad.pts:2: expected a point");
        QVERIFY(!mapper.leak().lines.empty());
        mapper.click(mapper.find("hideLeakButton"));
        QVERIFY(mapper.leak().lines.empty());
    }

    void aMapThatAnotherProgramChangedIsReplacedOnlyOnceAgreedTo()
    {
        Mapper mapper;
        Mapper::use({.name = "Export only"});
        const QString exported = mapper.file("chosen.map");
        mapper.answer([&] { mapper.find<QAction>("exportQuakeMap")->trigger(); }, {exported});
        QCOMPARE(mapper.begin(), QStringList());
        QCOMPARE(mapper.outcome(), Status::Done);
        const QByteArray ours = readFile(exported);
        writeFile(exported, ours + "// edited\n");
        VERIFY_CONTAINS(mapper.begin({"Cancel"}).join(' '), "Another program has changed chosen.map");
        QVERIFY(readFile(exported).endsWith("// edited\n"));
        mapper.begin({"Yes"});
        QCOMPARE(mapper.outcome(), Status::Done);
        QCOMPARE(readFile(exported), ours);
    }

    void theFirstCompileAsksForAProfile()
    {
        Designer designer;
        inDialog([&] { designer.key(Qt::Key_B, Qt::ControlModifier); },
                 [](QDialog& dialog) { QCOMPARE(dialog.findChild<QLineEdit*>("program 1")->text(), "qbsp"); });
        QVERIFY(!std::filesystem::exists(compileSettingsPath()));

        inDialog([&] { designer.find<QAction>("compileProfiles")->trigger(); },
                 [](QDialog& dialog) {
                     const auto preview = [&] { return dialog.findChild<QLabel*>("commandPreview")->text(); };
                     pressIn(dialog, "copyProfile");
                     pressIn(dialog, "remove 2");
                     pressIn(dialog, "addStep");
                     VERIFY_CONTAINS(preview(), "Step 3: no program");
                     retype(dialog, "program 3", "cp");
                     retype(dialog, "arguments 3", "${MAP_BASE_NAME}.bsp \"my game\"");
                     pressIn(dialog, "earlier 3");
                     pressIn(dialog, "stops 2");
                     pressIn(dialog, "enabled 3");
                     retype(dialog, "game", "quake");
                     QCOMPARE(preview(), "qbsp level.map\ncp level.bsp \"my game\"\nquake +map level");
                     retype(dialog, "profileName", "Quake");
                     pressSave(dialog);
                     VERIFY_CONTAINS(dialog.findChild<QLabel*>("profilesCaution")->text(), "a name of its own");
                     retype(dialog, "profileName", "Fast");
                     pressSave(dialog);
                 });
        const CompileSettings saved = loadCompileSettings().value();
        QCOMPARE(saved.profiles.at(0), starterProfile());
        QCOMPARE(saved.current, "Fast");
        QCOMPARE(saved.profiles.at(1).steps.at(1),
                 (CompileStep{"cp", "${MAP_BASE_NAME}.bsp \"my game\"", true, false}));
        designer.find<QDockWidget>("Compile")->toggleViewAction()->trigger();
        designer.choose(designer.find<QComboBox>("compileProfile"), "Quake");
        QCOMPARE(loadCompileSettings().value().current, "Quake");
    }

    void damagedProfilesAreReportedAndKept()
    {
        Mapper::use({.name = "Mine"});
        const QString path = QString::fromStdString(compileSettingsPath());
        const QByteArray damaged = readFile(path).replace("\"steps\"", "\"step\"");
        writeFile(path, damaged);
        Designer designer;
        for (const char* name : {"compile", "compileProfiles"}) {
            VERIFY_CONTAINS(designer.answer([&] { designer.find<QAction>(name)->trigger(); }, {"OK"}).join(' '),
                            "compile.json:6: unknown key \"step\"");
        }
        QCOMPARE(readFile(path), damaged);
    }
};

REGISTER_SUITE(CompileWindowTest);

} // namespace brushwalk::test::compileWindowSuite

#include "CompileWindowTest.moc"
