#include "editor/formats/Conversion.h"
#include "editor/formats/RuntimeExport.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/assets/Model.h"
#include "runtime/map/Fingerprint.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>
#include <QtEndian>

namespace brushwalk::test::exportSuite {
namespace {

namespace fs = std::filesystem;

constexpr const char* level = R"({"format": "brushwalk-map", "look": {"textures": ["art"], "avatar": "things/cone.obj"},
    "brushes": [
     {"id": 1, "material": "moss", "box": {"min": [0, -100, 0], "max": [200, 0, 400]}},
     {"id": 2, "material": "../../up", "contents": ["window"], "box": {"min": [0, 0, 0], "max": [8, 8, 8]}},
     {"id": 3, "material": "fence", "box": {"min": [8, 0, 0], "max": [16, 8, 8]}},
     {"id": 4, "material": "brick", "box": {"min": [16, 0, 0], "max": [24, 8, 8]}},
     {"id": 5, "material": "spare", "contents": ["clip"], "box": {"min": [0, 0, 0], "max": [900, 900, 900]}}],
    "entities": [
     {"id": 6, "class": "actor", "name": "a: cone", "position": [100, 0, 100], "yaw": 90,
      "properties": {"model": "things/cone.obj", "scale": 50}},
     {"id": 7, "class": "trigger", "properties": {"delay": 2}, "brushes": [{"box": {"min": [0, 0, 0], "max": [900, 900, 900]}}]},
     {"id": 8, "class": "layer", "omitted": true, "brushes": [{"material": "spare", "box": {"min": [0, 0, 0], "max": [900, 9, 9]}}]}]})";

QImage picture(QRgb color)
{
    QImage image(100, 50, QImage::Format_RGBA8888);
    image.fill(QColor::fromRgba(color));
    image.setPixel(0, 0, qRgb(255, 255, 255));
    return image;
}

using Tree = QMap<QString, QByteArray>;

/// The files, with their bytes, and the folders.
Tree treeOf(const QString& folder)
{
    Tree tree;
    for (QDirIterator entry(folder, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                            QDirIterator::Subdirectories);
         entry.hasNext();) {
        const QFileInfo file(entry.next());
        tree[QDir(folder).relativeFilePath(file.filePath())] = file.isFile() ? readFile(file.filePath()) : "";
    }
    return tree;
}

QJsonObject named(const QJsonValue& list, const QString& name)
{
    for (const QJsonValue item : list.toArray()) {
        if (item["name"] == name) {
            return item.toObject();
        }
    }
    throw std::runtime_error("nothing is named " + name.toStdString());
}

} // namespace

/// Meshes for other engines, and folders for our own runtime.
class ExportTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    Map m_map;

    QString at(const QString& name) const { return m_folder->filePath(name); }
    fs::path path(const QString& name) const { return at(name).toStdString(); }
    void remove(Id id)
    {
        MapChange change;
        change.remove(m_map, id);
        m_map.apply(change);
    }

private slots:
    void init()
    {
        m_folder.emplace();
        QVERIFY(QDir().mkpath(at("src/art")) && QDir().mkpath(at("src/things")));
        for (const auto& [name, color] : {std::pair("moss", qRgb(0, 200, 0)),
                                          {"../../up", qRgb(0, 0, 200)},
                                          {"fence", qRgba(0, 0, 0, 0)},
                                          {"spare", qRgb(9, 9, 9)}}) {
            QVERIFY(picture(color).save(at("src/art/") + fileNameForMaterial(name).c_str() + ".png"));
        }
        QVERIFY(picture(qRgb(200, 0, 0)).save(at("src/things/skin.png")));
        writeFile(at("src/things/cone.mtl"), "newmtl skin\nmap_Kd skin.png\n");
        writeFile(at("src/things/cone.obj"),
                  "mtllib cone.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 4 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n");
        m_map = openMap(writeFile(at("src/level.bwmap"), level).toStdString()).value().map;
    }

    void meshesShowWhatPlayShows_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("glb") << "my level.glb";
        QTest::newRow("obj") << "my level.obj";
    }
    void meshesShowWhatPlayShows()
    {
        QFETCH(QString, name);
        QVERIFY(QDir().mkpath(at("a/b/out")));
        VERIFY_OK(convertMap(m_map, path("a/b/out/" + name)).value().write());
        QVERIFY(QDir().rename(at("a/b/out"), at("moved")) && QDir(at("src")).removeRecursively());
        QCOMPARE(treeOf(at("a")).keys(), QStringList{"b"});
        const Model model = loadModel(path("moved/" + name)).value();
        QVERIFY(model.warnings.empty());
        COMPARE_NEAR(model.bounds().min, Vec3(0, -1, 0), 1e-5);
        COMPARE_NEAR(model.bounds().max, Vec3(2, 2, 4), 1e-5);
        const auto wearing = [&](QRgb color) {
            const auto found = std::ranges::find(model.parts, picture(color), &Model::Part::image);
            return found != model.parts.end() ? *found : throw std::runtime_error("no part has that image");
        };
        // The actor is turned, so its model's +X is the world's -Z.
        const Model cone{{wearing(qRgb(200, 0, 0))}};
        COMPARE_NEAR(cone.bounds().min, Vec3(1, 0, 0.5), 1e-5);
        const Model::Part floor = wearing(qRgb(0, 200, 0));
        QCOMPARE(floor.indices.size(), 36U);
        for (std::size_t first = 0; first < floor.indices.size(); first += 3) {
            const auto corner = [&](std::size_t index) { return floor.vertices[floor.indices[first + index]]; };
            const Vec3 edge = corner(1).position - corner(0).position;
            COMPARE_NEAR(glm::normalize(glm::cross(edge, Vec3(corner(2).position - corner(0).position))),
                         Vec3(corner(0).normal), 1e-5);
            // An image is 1 m wide and 0.5 m high.
            const Vec2 step = corner(1).uv - corner(0).uv;
            if (corner(0).normal.y > 0.5F) {
                COMPARE_NEAR(Vec3(step.x, 0, step.y / 2), edge, 1e-5);
            }
        }
    }

    void gltfCarriesEntitiesFlagsAndTransparency()
    {
        const Conversion conversion = convertMap(m_map, "a.glb").value();
        const QByteArray bytes = QByteArray::fromStdString(conversion.files.written.at("a.glb"));
        QCOMPARE(qFromLittleEndian<qint32>(bytes.data() + 8), bytes.size());
        const QJsonObject root =
            QJsonDocument::fromJson(bytes.mid(20, qFromLittleEndian<qint32>(bytes.data() + 12))).object();
        const auto extrasOf = [&](const char* node) { return QJsonValue(named(root["nodes"], node)["extras"]); };
        QCOMPARE(extrasOf("a")["unitsPerMetre"], 100);
        QCOMPARE(extrasOf("a__cone")["name"], "a: cone");
        QCOMPARE(extrasOf("a__cone")["properties"]["model"], "cone.obj");
        QCOMPARE(extrasOf("trigger_7")["properties"]["delay"], 2);
        QCOMPARE(extrasOf("world_clip")["contents"], QJsonArray{"clip"});
        QVERIFY(extrasOf("world_clip")["hulls"][0].toArray().contains(QJsonArray{9, 9, 9}));
        QCOMPARE(named(root["materials"], "moss")["alphaMode"], "OPAQUE");
        QCOMPARE(named(root["materials"], "fence")["alphaMode"], "MASK");
        QCOMPARE(named(root["materials"], "up_translucent")["alphaMode"], "BLEND");
        VERIFY_CONTAINS(QByteArray::fromStdString(joined(conversion.losses, "\n")),
                        "left out of play is left out: layer 8");
    }

    void theFolderHoldsJustWhatIsUsedAndCanBeMoved()
    {
        VERIFY_OK(exportMap(m_map, path("a/b/out")));
        QVERIFY(QDir().rename(at("a/b/out"), at("moved")) && QDir(at("src")).removeRecursively());
        QCOMPARE(treeOf(at("a")).keys(), QStringList{"b"});
        QCOMPARE(treeOf(at("moved")).keys().join(' '),
                 ".brushwalk-export map.bwmap models models/cone.glb textures textures/%2E%2E%2F%2E%2E%2Fup.png "
                 "textures/fence.png textures/moss.png");
        QVERIFY(!readFile(at("moved/map.bwmap")).contains(m_folder->path().toUtf8()));
        const Map played = loadMap(path("moved")).value().map;
        QCOMPARE(fingerprintOf(played), fingerprintOf(m_map));
        QCOMPARE(MaterialLibrary(played).image("../../up"), picture(qRgb(0, 0, 200)));
        QCOMPARE(avatarPathOf(played), modelPathOf(played, *played.entity(6)));
        const Model model = loadModel(avatarPathOf(played)).value();
        QCOMPARE(model.bounds(), (Bounds{{0, 0, 0}, {1, 4, 0}}));
        QCOMPARE(model.parts.at(0).image, picture(qRgb(200, 0, 0)));
    }

    void exportingAgainDropsOnlyWhatItWrote()
    {
        VERIFY_OK(exportMap(m_map, path("out")));
        writeFile(at("out/textures/notes.txt"), "mine");
        writeFile(at("out/textures/fence.png"), "repainted");
        // A list that names a file outside the folder has no power over it.
        writeFile(at("empty"), "");
        writeFile(at("out/.brushwalk-export"),
                  readFile(at("out/.brushwalk-export")) +
                      "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855  ../empty\n");
        remove(2);
        remove(3);
        VERIFY_OK(exportMap(m_map, path("out")));
        QCOMPARE(treeOf(at("out/textures")).keys().join(' '), "fence.png moss.png notes.txt");
        QCOMPARE(readFile(at("out/textures/fence.png")), "repainted");
        QVERIFY(QFile::exists(at("empty")));
    }

    void theUsersFilesSurviveInTheMapsOwnFolder()
    {
        QVERIFY(QDir().mkpath(at("src/textures")) && QDir().mkpath(at("src/models")));
        QVERIFY(picture(qRgb(1, 2, 3)).save(at("src/textures/MOSS.jpg")));
        writeFile(at("src/models/cone.glb"), "mine");
        const Tree before = treeOf(at("src"));
        for (int round = 0; round < 2; ++round) {
            VERIFY_OK(exportMap(m_map, path("src")));
            const Tree after = treeOf(at("src"));
            for (const QString& name : before.keys()) {
                QCOMPARE(after.value(name, "gone"), before[name]);
            }
            const Map played = loadMap(path("src")).value().map;
            QCOMPARE(MaterialLibrary(played).image("moss"), picture(qRgb(0, 200, 0)));
            VERIFY_OK(loadModel(avatarPathOf(played)));
        }
    }

    void aMapOfTheUsersIsNeverLost()
    {
        writeFile(at("src/map.bwmap"), level);
        const Tree before = treeOf(at("src"));
        VERIFY_CONTAINS(errorOf(exportMap(m_map, path("src"))), "is not an export");
        QCOMPARE(treeOf(at("src")), before);
        std::vector<Problem> warnings;
        VERIFY_OK(exportMap({}, path("src"), {}, &warnings));
        QCOMPARE(readFile(at("src/map-replaced.bwmap")), level);
        QCOMPARE(warnings.size(), 1U);
    }

    void anExportCanBeExportedOntoItself()
    {
        VERIFY_OK(exportMap(m_map, path("out")));
        const Tree before = treeOf(at("out"));
        VERIFY_OK(exportMap(openMap(path("out")).value().map, path("out")));
        QCOMPARE(treeOf(at("out")), before);
    }

    void aLinkDoesNotLeadOutOfTheFolder()
    {
        QVERIFY(QDir().mkpath(at("out")) && QDir().mkpath(at("elsewhere")));
        for (const char* name : {"out/textures", "out/models", "out/a_textures"}) {
            QVERIFY(QFile::link(at("elsewhere"), at(name)));
        }
        VERIFY_OK(exportMap(m_map, path("out")));
        VERIFY_CONTAINS(errorOf(convertMap(m_map, path("out/a.obj")).value().write()), "through a link");
        QVERIFY(treeOf(at("elsewhere")).isEmpty());
    }

    void anUnreadableModelIsNamedAndLeftOut()
    {
        writeFile(at("src/things/cone.obj"), "v 1");
        std::vector<Problem> warnings;
        VERIFY_OK(exportMap(m_map, path("out"), {}, &warnings));
        QVERIFY(warnings.at(0).file.ends_with("cone.obj"));
        QVERIFY(!readFile(at("out/map.bwmap")).contains("cone.obj"));
    }

    void cancellingAtAnyPointChangesNothing()
    {
        VERIFY_OK(exportMap({}, path("out")));
        const Tree before = treeOf(m_folder->path());
        for (const char* folder : {"new/out", "out"}) {
            int allowed = 0;
            for (int calls = 0; !exportMap(m_map, path(folder), [&](double) { return calls++ < allowed; }); calls = 0) {
                QCOMPARE(treeOf(m_folder->path()), before);
                QVERIFY(++allowed < 100);
            }
            QVERIFY(allowed > 5);
            QDir(at("new")).removeRecursively();
        }
        QVERIFY(!convertMap(m_map, "a.glb", [](double) { return false; }));
    }

    void aFailureAmongTheLastStepsIsTakenBack()
    {
        writeFile(at("src/a"), "old");
        const Tree before = treeOf(at("src"));
        const FileSet files{
            path("src"), {{"a", "new"}, {"b/c", "new"}, {"z/" + std::string(300, 'z'), "new"}}, {"level.bwmap"}};
        VERIFY_CONTAINS(errorOf(files.commit()), "cannot be written");
        QCOMPARE(treeOf(at("src")), before);
    }
};

REGISTER_SUITE(ExportTest);

} // namespace brushwalk::test::exportSuite

#include "ExportTest.moc"
