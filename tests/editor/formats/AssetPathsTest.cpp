#include "editor/document/Document.h"
#include "editor/formats/AssetAccess.h"
#include "editor/formats/Conversion.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/assets/Model.h"
#include "tests/runtime/assets/SampleFiles.h"
#include "tests/support/Programs.h"
#include "tests/support/ScriptedSession.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QTemporaryDir>

namespace brushwalk::test::assetPathsSuite {
namespace {

namespace fs = std::filesystem;

constexpr const char* triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

QByteArray levelWith(const QByteArray& look, const QByteArray& entity = {})
{
    return R"({"format": "brushwalk-map", "version": 1, "look": {)" + look +
           R"(}, "brushes": [{"material": "mine", "box": {"min": [-99, -16, -99], "max": [99, 0, 99]}}], )"
           R"("entities": [{"class": "spawn", "position": [0, 0, 0]})" +
           (entity.isEmpty() ? "" : ", " + entity) + "]}";
}

QByteArray actorWith(const QByteArray& model)
{
    return "{\"id\": 9, \"class\": \"actor\", \"position\": [60, 0, 60], \"properties\": {\"model\": \"" + model +
           "\"}}";
}

} // namespace

/// A map keeps its files wherever it goes, and takes nobody else's along.
class AssetPathsTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    QString at(const QString& name) const { return m_folder->filePath(name); }
    fs::path pathOf(const QString& name) const { return at(name).toStdString(); }
    QString put(const QString& name, const QByteArray& bytes) const
    {
        fs::create_directories(pathOf(name).parent_path());
        return writeFile(at(name), bytes);
    }
    void putImage(const QString& name) const { put(name, encoded(plainImage(Qt::red))); }
    Map opened(const QString& name) const { return openMap(pathOf(name)).value().map; }

private slots:
    void init()
    {
        m_folder.emplace();
        fs::create_directories(pathOf("far/away"));
    }

    void anotherFolderLosesNothing_data()
    {
        QTest::addColumn<QByteArray>("look");
        QTest::addColumn<QByteArray>("entity");
        QTest::addColumn<QString>("source");
        QTest::newRow("textures beside it") << QByteArray() << QByteArray() << "home/textures/mine.png";
        QTest::newRow("a source found by its name")
            << QByteArray(R"("textures": ["/gone/art"])") << QByteArray() << "home/art/mine.png";
        QTest::newRow("a WAD of its worldspawn, and the palette")
            << QByteArray() << QByteArray(R"({"class": "worldspawn", "properties": {"wad": "gfx/base.wad"}}, )")
            << "home/wads/base.wad";
        QTest::newRow("a palette beside the map alone")
            << QByteArray(R"("textures": ["../x/y/z/base.wad"])") << QByteArray() << "x/y/z/base.wad";
    }
    void anotherFolderLosesNothing()
    {
        QFETCH(QByteArray, look);
        QFETCH(QByteArray, entity);
        QFETCH(QString, source);
        put(source, source.endsWith(".wad") ? sampleWad(2, {"mine"}) : encoded(plainImage(Qt::red)));
        put("home/palette.lmp", samplePalette());
        put("home/models/cone.obj", triangle);
        put("home/a.bwmap", levelWith(look, entity + actorWith("C:/old/cone.obj")));
        const QImage image = MaterialLibrary(opened("home/a.bwmap")).image("mine");
        QVERIFY(!image.isNull());
        const auto isWhole = [&](const Map& map) {
            return MaterialLibrary(map).image("mine") == image &&
                   loadModel(modelPathOf(map, *map.entity(9))).has_value();
        };

        QCOMPARE(cli({"convert", at("home/a.bwmap"), at("far/away/b.bwmap")}).code, 0);
        QVERIFY(isWhole(opened("far/away/b.bwmap")));

        ScriptedSession editor;
        Document& document = editor.document;
        VERIFY_OK(editor.open(pathOf("home/a.bwmap")));
        MapChange edit{.look = document.map().look()};
        edit.look->ambient = Color{1, 2, 3};
        Entity turned = *document.map().entity(9);
        turned.yaw = 90;
        edit.put(turned);
        document.edit("Edit", edit);
        VERIFY_OK(editor.saveAs(pathOf("far/away/c.bwmap")));
        QVERIFY(isWhole(opened("far/away/c.bwmap")) && isWhole(document.map()) && !document.isModified());
        QCOMPARE(writeMap(document.map()), readFile(at("far/away/c.bwmap")).toStdString());
        document.undo();
        QVERIFY(!document.map().look().ambient && isWhole(document.map()));
    }

    void theSameFolderGainsNoLine()
    {
        putImage("home/textures/mine.png");
        put("home/a.bwmap", levelWith(""));
        QCOMPARE(cli({"convert", at("home/a.bwmap"), at("home/b.bwmap")}).code, 0);
        QVERIFY(!readFile(at("home/b.bwmap")).contains("textures"));
    }

    void aQuakeMapSaysWhichWadsItLeavesBehind()
    {
        put("home/base.wad", sampleWad(3, {"mine"}));
        put("home/a.bwmap", levelWith("", R"({"class": "worldspawn", "properties": {"wad": "base.wad"}})"));
        QVERIFY(!cli({"convert", at("home/a.bwmap"), at("home/a.map")}).errors.contains("will not be found"));
        VERIFY_CONTAINS(cli({"convert", at("home/a.bwmap"), at("far/away/a.map")}).errors, "will not be found");
    }

    void aLinkOpensWithItsTextures_data()
    {
        QTest::addColumn<QByteArray>("look");
        QTest::addColumn<QString>("image");
        for (const QString beside : {"home", "far/away"}) {
            QTest::addRow("textures in %s", qPrintable(beside)) << QByteArray() << beside + "/textures/mine.png";
            QTest::addRow("a source in %s", qPrintable(beside))
                << QByteArray(R"("textures": ["art/stone"])") << beside + "/art/stone/mine.png";
        }
    }
    void aLinkOpensWithItsTextures()
    {
        QFETCH(QByteArray, look);
        QFETCH(QString, image);
        putImage(image);
        put("home/a.bwmap", levelWith(look));
        fs::create_symlink("../../home/a.bwmap", pathOf("far/away/link.bwmap"));
        QVERIFY(MaterialLibrary(loadMap(pathOf("far/away/link.bwmap")).value().map).has("mine"));
        VERIFY_OK(saveMap(opened("far/away/link.bwmap"), pathOf("far/away/link.bwmap")));
        QVERIFY(fs::is_symlink(pathOf("far/away/link.bwmap")));
        QVERIFY(MaterialLibrary(opened("home/a.bwmap")).has("mine"));
    }

    void nothingFromOutsideIsPackedUnasked_data()
    {
        QTest::addColumn<QByteArray>("level");
        QTest::addColumn<QString>("secret");
        QTest::newRow("a source") << levelWith(R"("textures": ["../../private"])") << "private/mine.png";
        QTest::newRow("a source that holds the home")
            << levelWith(R"("textures": ["../.."], "sky": ["private/sky"])") << "private/sky.png";
        QTest::newRow("found by name above") << levelWith(R"("textures": ["other"])") << "downloads/other/mine.png";
        QTest::newRow("a folder whose name starts alike")
            << levelWith(R"("textures": ["../sent2"])") << "downloads/sent2/mine.png";
        QTest::newRow("a link to a folder") << levelWith(R"("textures": ["door"])") << "private/mine.png";
        QTest::newRow("a link to a file") << levelWith(R"("textures": ["art"])") << "private/mine.png";
        QTest::newRow("a model") << levelWith("", actorWith("../../private/cone.obj")) << "private/cone.obj";
        QTest::newRow("a model's image") << levelWith("", actorWith("painted.obj")) << "private/mine.png";
    }
    void nothingFromOutsideIsPackedUnasked()
    {
        QFETCH(QByteArray, level);
        QFETCH(QString, secret);
        put(secret, secret.endsWith(".obj") ? QByteArray(triangle) : encoded(plainImage(Qt::red)));
        const QString map = put("downloads/sent/a.bwmap", level);
        put("downloads/sent/painted.obj", QByteArray("mtllib painted.mtl\nusemtl a\n") + triangle);
        put("downloads/sent/painted.mtl", "newmtl a\nmap_Kd ../../private/mine.png\n");
        fs::create_directory_symlink("../../private", pathOf("downloads/sent/door"));
        fs::create_directory(pathOf("downloads/sent/art"));
        fs::create_symlink("../../../private/mine.png", pathOf("downloads/sent/art/mine.png"));

        for (const auto& [verb, output] : {std::pair("export", "game"), {"convert", "a.glb"}, {"convert", "a.obj"}}) {
            const QStringList line{verb, map, at("far/away/") + output};
            const Outcome refused = cli(line);
            QCOMPARE(refused.code, 2);
            VERIFY_CONTAINS(refused.errors, secret.toUtf8());
            QVERIFY(!QFileInfo::exists(line.last()));
            QCOMPARE(cli(line + QStringList{"--assets", QFileInfo(at(secret)).path()}).code, 0);
        }
    }

    void anAgreementHoldsForOneHome()
    {
        putImage("art/mine.png");
        const QString own = put("own/a.bwmap", levelWith(R"("textures": ["../art"])"));
        const QString sent = put("sent/a.bwmap", readFile(own));
        allowAssets(opened("own/a.bwmap").folder, std::array{pathOf("art")});
        QCOMPARE(cli({"export", own, at("game")}).code, 0);
        QCOMPARE(cli({"export", sent, at("game")}).code, 2);
    }

    void aConvertedMapMayPackWhatItCouldBeforeAndNoMore()
    {
        putImage("own/textures/mine.png");
        putImage("private/mine.png");
        for (const auto& [map, code] : {std::pair(put("own/a.bwmap", levelWith("")), 0),
                                        {put("sent/a.bwmap", levelWith(R"("textures": ["../private"])")), 2}}) {
            QCOMPARE(cli({"convert", map, at("far/away/a.bwmap")}).code, 0);
            QCOMPARE(cli({"export", at("far/away/a.bwmap"), at("game")}).code, code);
        }
    }

    void theHomeOfAMapInMapsIsTheFolderAbove()
    {
        putImage("game/art/mine.png");
        QCOMPARE(cli({"export", put("game/maps/a.bwmap", levelWith(R"("textures": ["../art"])")), at("out")}).code, 0);
        QVERIFY(QFileInfo::exists(at("out/textures/mine.png")));
        QCOMPARE(cli({"export", put("game/levels/a.bwmap", levelWith(R"("textures": ["../art"])")), at("out")}).code,
                 2);
    }

    void aMapInTheUsersOwnFolderDoesNotOpenAllOfIt()
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("HOME", at("user"));
        for (const auto& [source, code] : {std::pair(QString("Pictures"), 2), {"textures", 0}}) {
            putImage("user/" + source + "/mine.png");
            const QString map = put("user/a.bwmap", levelWith("\"textures\": [\"" + source.toUtf8() + "\"]"));
            QCOMPARE(run(programPath("brushwalk-cli"), {"export", map, at("out")}, {}, environment).code, code);
        }
    }

    void assetsAddsAPlaceToLook()
    {
        putImage("store/mine.png");
        put("store/cone.obj", triangle);
        const QString map = put("far/away/a.bwmap", levelWith("", actorWith("cone.obj")));
        QCOMPARE(cli({"check", map}).code, 1);
        QCOMPARE(cli({"check", "--assets", at("store"), map}).code, 0);
        QCOMPARE(cli({"export", map, at("out"), "--assets", at("store")}).code, 0);
        QVERIFY(QFileInfo::exists(at("out/textures/mine.png")) && QFileInfo::exists(at("out/models/cone.glb")));
    }

    void anExportNamesNoFolderOfItsAuthor()
    {
        const QString map = put(
            "home/a.bwmap",
            levelWith(
                R"("textures": ["/somebody/art"], "ambient": "dark")",
                R"({"class": "worldspawn", "properties": {"wad": "/somebody/a.wad", "_tb_def": "external:/somebody/a.fgd"}})"));
        QCOMPARE(cli({"export", map, at("out")}).code, 0);
        QCOMPARE(cli({"convert", map, at("a.glb")}).code, 0);
        QVERIFY(!readFile(at("out/map.bwmap")).contains("somebody") && !readFile(at("a.glb")).contains("somebody"));
    }
};

REGISTER_SUITE(AssetPathsTest);

} // namespace brushwalk::test::assetPathsSuite

#include "AssetPathsTest.moc"
