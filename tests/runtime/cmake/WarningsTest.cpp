#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QTemporaryDir>

namespace brushwalk::test::warningsSuite {

class WarningsTest : public QObject {
    Q_OBJECT

private slots:
    void plainCMakeMakesThemErrorsOnlyWhenAsked()
    {
        const QTemporaryDir folder;
        const auto commandsWith = [&](const QStringList& options) {
            run("cmake", QStringList{"-S", projectFile(""), "-B", folder.path(), "-DBRUSHWALK_PROGRAMS=OFF"} + options);
            return readFile(folder.filePath("compile_commands.json"));
        };
        const QByteArray usual = commandsWith({});
        QVERIFY(usual.contains("-Wall") && !usual.contains("-Werror"));
        QVERIFY(commandsWith({"-DBRUSHWALK_WARNINGS_AS_ERRORS=ON"}).contains("-Werror"));
    }

    /// The real scripts, on a project that has nothing to compile and on a machine that lacks no package.
    void theyAreErrorsInCiAndNeverInAUsersRun()
    {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkdir(".ci"));
        for (const char* name : {"run", ".ci/run", "CMakePresets.json"}) {
            QVERIFY(QFile::copy(projectFile(name), folder.filePath(name)));
        }
        writeFile(folder.filePath("CMakeLists.txt"), "cmake_minimum_required(VERSION 3.25)\nproject(Empty NONE)\n");
        QVERIFY(QFile::setPermissions(writeFile(folder.filePath("dpkg-query"), "#!/bin/sh\necho installed\n"),
                                      QFile::ReadOwner | QFile::ExeOwner));
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", folder.path() + ":" + environment.value("PATH"));
        environment.remove("BRUSHWALK_WARNINGS_AS_ERRORS");
        const auto settingAfter = [&](const QString& script) {
            run(folder.filePath(script), {"build"}, {}, environment);
            return QRegularExpression("BRUSHWALK_WARNINGS_AS_ERRORS:BOOL=(.*)")
                .match(readFile(folder.filePath("build/CMakeCache.txt")))
                .captured(1);
        };
        QCOMPARE(settingAfter("run"), "OFF");
        QCOMPARE(settingAfter(".ci/run"), "ON");
        QCOMPARE(settingAfter("run"), "OFF");
    }
};

REGISTER_SUITE(WarningsTest);

} // namespace brushwalk::test::warningsSuite

#include "WarningsTest.moc"
