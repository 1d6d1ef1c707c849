#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>
#include <QTemporaryDir>

#define VERIFY_RAN(call)                                                                                               \
    do {                                                                                                               \
        const brushwalk::test::Outcome& ran = call;                                                                    \
        QVERIFY2(ran.code == 0, (ran.output + ran.errors).right(900));                                                 \
    } while (false)

namespace brushwalk::test::installSuite {
namespace {

/// A setting of the build that these tests are part of.
QString buildSetting(const QString& name)
{
    return QRegularExpression("\n" + name + ":\\w+=(.*)").match(readFile(programPath("../CMakeCache.txt"))).captured(1);
}

Outcome cmake(const QStringList& arguments)
{
    return run(buildSetting("CMAKE_COMMAND"), arguments);
}

/// As on a machine with nothing but a compiler, GLM and nlohmann_json.
Outcome configureExample(const QString& folder, QStringList arguments)
{
    for (const char* package : {"Qt6", "SDL2", "CLI11", "PkgConfig"}) {
        arguments << QString("-DCMAKE_DISABLE_FIND_PACKAGE_%1=ON").arg(package);
    }
    for (const char* name : {"CMAKE_CXX_COMPILER", "CMAKE_CXX_FLAGS", "CMAKE_MAKE_PROGRAM"}) {
        arguments << QString("-D%1=%2").arg(name, buildSetting(name));
    }
    return cmake(arguments << "-G" << buildSetting("CMAKE_GENERATOR") << "-S" << projectFile("docs/example") << "-B"
                           << folder);
}

} // namespace

class InstallTest : public QObject {
    Q_OBJECT

    const QTemporaryDir m_folder;
    const QDir m_prefix = m_folder.filePath("moved here");

private slots:
    void initTestCase()
    {
        VERIFY_RAN(cmake({"--install", programPath(".."), "--prefix", m_folder.filePath("first")}));
        QVERIFY(QDir().rename(m_folder.filePath("first"), m_prefix.path()));
    }

    void theProgramsRunTheInstalledSamples()
    {
        for (const char* program : {"bin/brushwalk", "bin/brushwalk-play"}) {
            VERIFY_RAN(run(m_prefix.filePath(program), {"--version"}));
        }
        const QDir maps = m_prefix.filePath("share/brushwalk/maps");
        QCOMPARE(maps.entryList(), QDir(projectFile("maps")).entryList());
        VERIFY_RAN(run(m_prefix.filePath("bin/brushwalk-cli"),
                       {"walk", maps.filePath("courtyard.bwmap"), maps.filePath("courtyard.walk")}));
        QVERIFY(m_prefix.exists("share/brushwalk/schemas/map.schema.json"));
        QVERIFY(m_prefix.exists("share/brushwalk/schemas/walk.schema.json"));
    }

    void theDesktopKnowsTheEditorAndItsFiles()
    {
        const QString entry = m_prefix.filePath("share/applications/brushwalk.desktop");
        VERIFY_RAN(run("desktop-file-validate", {entry}));
        const auto stated = [&](const QString& key) {
            return QRegularExpression("\n" + key + "=([^ ;\n]+)").match(readFile(entry)).captured(1);
        };
        QVERIFY(QFileInfo(m_prefix.filePath("bin/" + stated("Exec"))).isFile());
        QVERIFY(m_prefix.exists("share/icons/hicolor/scalable/apps/" + stated("Icon") + ".svg"));
        VERIFY_RAN(run("update-mime-database", {m_prefix.filePath("share/mime")}));
        VERIFY_CONTAINS(readFile(m_prefix.filePath("share/mime/globs2")),
                        ":" + stated("MimeType").toUtf8() + ":*.bwmap");
    }

    void theExampleFindsThePackageAndWalksAsWeDo()
    {
        const QString build = m_folder.filePath("found");
        VERIFY_RAN(configureExample(
            build, {"-DCMAKE_PREFIX_PATH=" + m_prefix.path(), "-DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON"}));
        VERIFY_RAN(cmake({"--build", build}));
        const QString map = projectFile("maps/courtyard.bwmap");
        const QString walk = writeFile(m_folder.filePath("a.walk"),
                                       R"({"format": "brushwalk-walk", "inputs": [{"ticks": 120, "forward": 1}]})");
        const QString hash = cli({"walk", map, walk, "--json"}).lines().at(0)["hash"].toString();
        VERIFY_CONTAINS(run(build + "/stroll", {map}).output, "hash " + hash.toUtf8() + "\n");
        const QByteArray linked = run("ldd", {build + "/stroll"}).output;
        VERIFY_CONTAINS(linked, "libc.so");
        QVERIFY(!linked.contains("libQt"));
    }

    void theDocumentedHeadersAreInstalledWithAllThatTheyNeedAndNoMore()
    {
        QByteArray source;
        const QString manual = readFile(projectFile("docs/linking.md"));
        for (const QRegularExpressionMatch& header : QRegularExpression(R"(`(\w+/\w+\.h)`)").globalMatch(manual)) {
            source += "#include <runtime/" + header.captured(1).toUtf8() + ">\n";
        }
        const QString include = m_prefix.filePath("include/brushwalk");
        const Outcome listed =
            run(buildSetting("CMAKE_CXX_COMPILER"),
                {"-std=c++2b", "-M", "-I", include, writeFile(m_folder.filePath("all.cpp"), source)});
        VERIFY_RAN(listed);
        int count = 0;
        for (QDirIterator file(include, QDir::Files, QDirIterator::Subdirectories); file.hasNext(); ++count) {
            const QString name = QDir(include).relativeFilePath(file.next());
            QVERIFY2(listed.output.contains(name.toUtf8()), qPrintable(name));
        }
        QVERIFY(count > source.count('\n'));
    }

    /// Building it would compile the whole runtime again.
    void theExampleIsConfiguredFromFetchedSourcesWithoutQt()
    {
        const QString build = m_folder.filePath("fetched");
        VERIFY_RAN(configureExample(build, {"-DBRUSHWALK_REPOSITORY=unused",
                                            "-DFETCHCONTENT_SOURCE_DIR_BRUSHWALK=" + projectFile(""),
                                            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"}));
        QString commands = readFile(build + "/compile_commands.json");
        for (QDirIterator batch(build, {"unity_*.cxx"}, QDir::Files, QDirIterator::Subdirectories); batch.hasNext();) {
            commands += readFile(batch.next());
        }
        VERIFY_CONTAINS(commands, "runtime/sim/Simulation.cpp");
        VERIFY_CONTAINS(commands, QRegularExpression("-ffp-contract=off.*example/main.cpp"));
        QVERIFY(!commands.contains("QT_CORE_LIB"));
    }
};

REGISTER_SUITE(InstallTest);

} // namespace brushwalk::test::installSuite

#include "InstallTest.moc"
