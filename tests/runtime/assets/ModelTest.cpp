#include "runtime/assets/ActorModels.h"
#include "runtime/assets/AssetWarnings.h"
#include "runtime/map/Fingerprint.h"
#include "tests/runtime/assets/SampleFiles.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

#include <random>

namespace brushwalk::test::modelSuite {

/// The triangle of `sampleGltf`, on a node that scales it by 7. All of it follows one joint, under a rig that scales by
/// 0.01; the joint is bound with a scale of 100, and then lifted.
QByteArray skinnedGltf(const QByteArray& lift, bool withBindPose)
{
    const std::array<float, 9 + 12 + 16> numbers{0, 0, 0,   1, 0, 0, 0, 1,   0, 1, 0, 0, 0,   1, 0, 0, 0, 1, 0,
                                                 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 1};
    const QByteArray data =
        QByteArray(reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)) + QByteArray(12, 0);
    return QByteArray(
               R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], )"
               R"("nodes": [{"scale": [0.01, 0.01, 0.01], "children": [1, 2]}, {"translation": [0, LIFT, 0]}, )"
               R"({"mesh": 0, "skin": 0, "scale": [7, 7, 7]}], "skins": [{"joints": [1]BIND}], )"
               R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 3}}]}], "accessors": [)"
               R"({"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}, )"
               R"({"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC4"}, )"
               R"({"bufferView": 0, "byteOffset": 84, "componentType": 5126, "count": 1, "type": "MAT4"}, )"
               R"({"bufferView": 0, "byteOffset": 148, "componentType": 5121, "count": 3, "type": "VEC4"}], )"
               R"("bufferViews": [{"buffer": 0, "byteLength": 160}], )"
               R"("buffers": [{"byteLength": 160, "uri": "data:application/octet-stream;base64,DATA"}]})")
        .replace("LIFT", lift)
        .replace("BIND", withBindPose ? R"(, "inverseBindMatrices": 2)" : "")
        .replace("DATA", data.toBase64());
}

class ModelTest : public QObject {
    Q_OBJECT

    const QTemporaryDir m_folder;

    std::filesystem::path write(const QString& name, const QByteArray& bytes)
    {
        return writeFile(m_folder.filePath(name), bytes).toStdString();
    }

    Map mapWithActor(const QByteArray& properties)
    {
        return loadMap(write("a.bwmap", R"({"format": "brushwalk-map", "version": 1, "entities": [
            {"id": 1, "class": "actor", "properties": {)" +
                                            properties + "}}]}"))
            .value()
            .map;
    }

private slots:
    void aGltfIsPlacedByItsNodes()
    {
        for (const bool binary : {false, true}) {
            const Result<Model> model = loadModel(write(binary ? "a.GLB" : "a.gltf", sampleGltf(binary)));
            VERIFY_OK(model);
            QCOMPARE(model->bounds(), (Bounds{{0, 3, 0}, {2, 5, 0}}));
            QCOMPARE(Vec3(model->parts.at(0).vertices.at(0).normal), Vec3(0, 0, 1));
        }
    }

    void aSkinnedMeshIsPlacedByItsJointsAlone_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<double>("bottom");
        QTest::newRow("as bound") << skinnedGltf("0", true) << 0.0;
        QTest::newRow("posed") << skinnedGltf("200", true) << 2.0;
    }
    void aSkinnedMeshIsPlacedByItsJointsAlone()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(double, bottom);
        const Result<Model> model = loadModel(write("skinned.gltf", bytes));
        VERIFY_OK(model);
        COMPARE_NEAR(model->bounds().min, Vec3(0, bottom, 0), 1e-5);
        COMPARE_NEAR(model->bounds().max, Vec3(1, bottom + 1, 0), 1e-5);
    }

    void aSkinWithoutABindPoseIsRefused()
    {
        QByteArray json = skinnedGltf("0", false);
        json = json.leftJustified((json.size() + 3) / 4 * 4, ' ');
        const QByteArray binary = "glTF" + field(2) + field(20 + json.size()) + field(json.size()) + "JSON" + json;
        VERIFY_CONTAINS(errorOf(loadModel(write("a.gltf", json))), "a.gltf: has a skin with no inverseBindMatrices");
        VERIFY_CONTAINS(errorOf(loadModel(write("a.glb", binary))), "a.glb: has a skin with no inverseBindMatrices");
    }

    void anObjTakesItsColourOrItsTexture()
    {
        const std::filesystem::path path = write("a.obj", sampleObj());
        write("paint.mtl", "newmtl paint\nKd 1 0.2 0\n");
        QCOMPARE(loadModel(path).value().parts.at(1).color, (Color{255, 51, 0}));
        write("paint.mtl", "newmtl paint\nmap_Kd C:\\art\\Skin.png\n");
        QVERIFY(loadModel(path).value().warnings.at(0).what.contains("Skin.png"));
        write("skin.png", encoded(plainImage(Qt::green)));
        const Model model = loadModel(path).value();
        QCOMPARE(model.parts.at(0).image.pixelColor(0, 0), QColor(Qt::green));
        QCOMPARE(model.files.size(), 3U);
    }

    void anObjMayBeIndentedAndHaveNoLeadingZeros()
    {
        write(".paint.mtl", "newmtl paint\nKd .2 1. .4\n");
        const QByteArray text = "mtllib .paint.mtl\r\nusemtl paint\nv .5 0 0\n v\t0\t.25 -.5\nv +.5 \\\n .5E1 1.\n"
                                "vt .5 .75\nvn .6 .8 .0\nf 1/1/1 2/1/1 3/1/1\n";
        const Model::Part part = loadModel(write("short.obj", text)).value().parts.at(0);
        QCOMPARE(Vec3(part.vertices.at(0).position), Vec3(0.5, 0, 0));
        QCOMPARE(Vec3(part.vertices.at(1).position), Vec3(0, 0.25, -0.5));
        QCOMPARE(Vec3(part.vertices.at(2).position), Vec3(0.5, 5, 1));
        QCOMPARE(Vec3(part.vertices.at(0).uv, 0), Vec3(0.5, 0.25, 0));
        COMPARE_NEAR(Vec3(part.vertices.at(0).normal), Vec3(0.6, 0.8, 0), 1e-6);
        QCOMPARE(part.color, (Color{51, 255, 102}));
    }

    void theFilesThatAModelNeedsAreFoundOrNamed()
    {
        const QByteArray whole = sampleGltf(false);
        const qsizetype start = whole.indexOf("data:");
        const std::filesystem::path path = write("apart.gltf", whole.left(start) + "my%20data.bin" + whole.right(4));
        VERIFY_CONTAINS(errorOf(loadModel(path)), "my data.bin\", which cannot be found");
        write("my data.bin", sampleGltf(true).right(36));
        VERIFY_OK(loadModel(path));
        const Model bare = loadModel(write("bare.obj", sampleObj().replace("paint.mtl", "gone.mtl"))).value();
        QVERIFY(bare.warnings.at(0).what.contains("gone.mtl"));
    }

    void aBareActorIsFittedToItsModel()
    {
        write("a.obj", sampleObj());
        Map map = mapWithActor(R"("model": "a.obj", "scale": 10)");
        fitBareActors(map);
        QCOMPARE(actorBounds(*map.entity(1)), (Bounds{{-10, 0, -10}, {10, 20, 0}}));

        map = mapWithActor(R"("model": "a.obj", "fit": "spheres")");
        fitBareActors(map);
        QCOMPARE(ActorShape(*map.entity(1)).spheres,
                 (std::vector<Sphere>{{{0, 0.5, 0}, 1.119}, {{-0.5, 1.5, -1}, 0.708}}));

        map = mapWithActor(R"("model": "a.obj", "maxs": [1, 1, 1])");
        fitBareActors(map);
        QCOMPARE(actorBounds(*map.entity(1)).max, Vec3(1));
    }

    void aModelsPathFollowsTheMapAndIsNoPartOfPlay()
    {
        const Map map = mapWithActor(R"("model": "models/a.obj")");
        QVERIFY(writeMap(map).contains(R"("model": "models/a.obj")"));
        QVERIFY(writeMap(map, map.folder / "deeper").contains(R"("model": "../models/a.obj")"));
        QCOMPARE(fingerprintOf(map), fingerprintOf(mapWithActor(R"("model": "b.obj")")));
    }

    void aModelThatIsCutShortIsNamedAndSkipped()
    {
        for (const bool binary : {false, true}) {
            const QByteArray name = binary ? "cut.glb" : "cut.gltf";
            const Map map = mapWithActor(QByteArray(R"("model": "NAME")").replace("NAME", name));
            const QByteArray whole = sampleGltf(binary);
            for (qsizetype size = 0; size < whole.size(); size += 7) {
                write(name, whole.left(size));
                const std::vector<Problem> warnings = assetWarnings(map, {});
                QCOMPARE(warnings.size(), 1U);
                QVERIFY(warnings[0].file.ends_with(name.toStdString()) && warnings[0].what.ends_with("skipped"));
            }
        }
    }

    void aCorruptModelIsRefusedOrSound()
    {
        std::mt19937 random(3);
        const std::array<std::pair<QString, QByteArray>, 3> samples{
            {{"c.glb", sampleGltf(true)}, {"c.gltf", sampleGltf(false)}, {"c.obj", sampleObj()}}};
        for (int trial = 0; trial < 900; ++trial) {
            auto [name, bytes] = samples.at(trial % 3);
            // A wrong count or index is the likeliest to be followed out of bounds.
            for (int changes = 0; changes < 2;) {
                if (char& byte = bytes[static_cast<qsizetype>(random() % bytes.size())];
                    std::isalpha(byte & 0x7F) == 0 && (byte & 0xF0) != 0x20) {
                    byte = static_cast<char>('0' + random() % 10);
                    ++changes;
                }
            }
            const Model model = loadModel(write(name, bytes)).value_or(Model());
            for (const Model::Part& part : model.parts) {
                QVERIFY(std::ranges::max(part.indices) < part.vertices.size());
            }
        }
    }
};

REGISTER_SUITE(ModelTest);

} // namespace brushwalk::test::modelSuite

#include "ModelTest.moc"
