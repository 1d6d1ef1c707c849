#include "editor/formats/Conversion.h"
#include "runtime/geometry/Pose.h"
#include "tests/support/Levels.h"
#include "tests/support/Patches.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

#include <numbers>

namespace brushwalk::test::gltfSuite {
namespace {

Vec3 vectorOf(const QJsonValue& list)
{
    return {list[0].toDouble(), list[1].toDouble(), list[2].toDouble()};
}

/// A map's `.glb`, as an engine sees it.
class Glb {
public:
    explicit Glb(const Map& map)
    {
        const QByteArray bytes = QByteArray::fromStdString(convertMap(map, "a.glb").value().files.written.at("a.glb"));
        const auto length = qFromLittleEndian<qint32>(bytes.data() + 12);
        root = QJsonDocument::fromJson(bytes.mid(20, length)).object();
        m_buffer = bytes.mid(28 + length);
    }

    QJsonValue root;

    QStringList namesIn(const char* list) const
    {
        QStringList names;
        for (const QJsonValue item : root[list].toArray()) {
            names.append(item["name"].toString());
        }
        return names;
    }

    /// For each shape: its body's name and kind, its type, and its bounds in the world, in centimetres.
    QStringList shapes() const
    {
        QStringList lines;
        addShapes(root["nodes"][0], {}, lines);
        return lines;
    }

    template <typename Item>
    std::vector<Item> read(const QJsonValue& index) const
    {
        const QJsonValue accessor = root["accessors"][index.toInt()];
        std::vector<Item> items(accessor["count"].toInt());
        std::memcpy(items.data(),
                    m_buffer.data() + root["bufferViews"][accessor["bufferView"].toInt()]["byteOffset"].toInt(),
                    items.size() * sizeof(Item));
        return items;
    }

private:
    Bounds boundsOf(const QJsonValue& shape) const
    {
        const QJsonValue details = shape[shape["type"].toString()];
        if (details["mesh"].isUndefined()) {
            const Vec3 half = vectorOf(details["size"]) / 2.0 + details["radius"].toDouble();
            return {-half, half};
        }
        Bounds bounds = Bounds::none();
        for (const glm::vec3& vertex :
             read<glm::vec3>(root["meshes"][details["mesh"].toInt()]["primitives"][0]["attributes"]["POSITION"])) {
            bounds.include(Vec3(vertex));
        }
        return bounds;
    }

    void addShapes(const QJsonValue& node, const Pose& pose, QStringList& lines) const
    {
        const QJsonValue body = node["extensions"]["OMI_physics_body"];
        for (const QJsonValue index : node["children"].toArray()) {
            const QJsonValue child = root["nodes"][index.toInt()];
            const QJsonValue turn = child["rotation"];
            const Pose own{.offset = pose.apply(vectorOf(child["translation"])),
                           .turn = pose.turn * Quaternion(turn[3].toDouble(1), vectorOf(turn))};
            const bool isTrigger = body["trigger"]["nodes"].toArray().contains(index);
            const QJsonValue use = child["extensions"]["OMI_physics_body"][isTrigger ? "trigger" : "collider"]["shape"];
            if (!use.isUndefined()) {
                const QJsonValue shape = root["extensions"]["OMI_physics_shape"]["shapes"][use.toInt()];
                const Bounds bounds = own.apply(boundsOf(shape));
                const auto text = [](const Vec3& metres) {
                    const glm::ivec3 whole = glm::round(metres * 100.0);
                    return QString("%1,%2,%3").arg(whole.x).arg(whole.y).arg(whole.z);
                };
                const bool isBare = node["mesh"].isUndefined() && child["mesh"].isUndefined();
                lines.append(
                    QStringList{node["name"].toString(), isTrigger ? "trigger" : body["motion"]["type"].toString(),
                                isBare ? shape["type"].toString() : "with a mesh", text(bounds.min), text(bounds.max)}
                        .join(' '));
            }
            addShapes(child, own, lines);
        }
    }

    QByteArray m_buffer;
};

constexpr Bounds crate{{100, 0, 200}, {140, 60, 220}};

} // namespace

/// What a `.glb` means to an engine: its physics, its lights and its names.
class GltfTest : public QObject {
    Q_OBJECT

private slots:
    void aBrushBlocksOrSensesByItsContents_data()
    {
        QTest::addColumn<Contents>("flags");
        QTest::addColumn<QString>("body");
        QTest::newRow("solid") << contents::solid << "world_collision static";
        QTest::newRow("window") << contents::window << "world_collision static";
        QTest::newRow("clip") << contents::clip << "world_collision static";
        QTest::newRow("water") << (contents::empty | contents::water) << "world_water_trigger trigger";
        QTest::newRow("ladder") << contents::ladder << "world_ladder_trigger trigger";
        QTest::newRow("only drawn") << contents::empty << "";
        QTest::newRow("hint") << contents::hint << "";
    }
    void aBrushBlocksOrSensesByItsContents()
    {
        QFETCH(Contents, flags);
        QFETCH(QString, body);
        Map map;
        addBox(map, crate.min, crate.max, flags);
        const Glb glb(map);
        QCOMPARE(glb.shapes().join('\n'), body.isEmpty() ? "" : body + " box 100,0,200 140,60,220");
        QCOMPARE(glb.root["extensionsUsed"].toArray(),
                 body.isEmpty() ? QJsonArray() : (QJsonArray{"OMI_physics_body", "OMI_physics_shape"}));
    }

    void anEntityIsTheBodyOfItsShapes_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<bool>("hasBrush");
        QTest::addColumn<QString>("shapes");
        const auto row = [](const char* name, const QString& members, bool hasBrush, const QString& shapes) {
            QTest::newRow(name) << members << hasBrush << shapes;
        };
        const QString box = " box 100,0,200 140,60,220";
        row("door", R"("class": "door")", true, "it kinematic" + box);
        row("Quake's lift", R"("class": "func_plat")", true, "it kinematic" + box);
        row("Quake's wall", R"("class": "func_wall")", true, "it static" + box);
        row("trigger", R"("class": "trigger")", true, "it trigger" + box);
        row("kill", R"("class": "kill")", true, "it trigger" + box);
        row("group", R"("class": "group")", true, "it_collision static" + box);
        row("omitted", R"("class": "door", "omitted": true)", true, "");
        row("spawn", R"("class": "spawn", "position": [0, 0, 0])", false, "");
        const QString actor = R"("class": "actor", "position": [100, 0, 0], "yaw": 90, "properties": {%1})";
        row("turned actor", actor.arg(R"("mins": [0, 0, -5], "maxs": [40, 50, 5])"), false,
            "it static box 95,0,-40 105,50,0");
        row("patrol of spheres",
            actor.arg(R"("path": [[0, 0, 99]], "scale": 2, "spheres": [{"center": [10, 20, 0], "radius": 5}])"), false,
            "it kinematic sphere 90,30,-30 110,50,-10");
    }
    void anEntityIsTheBodyOfItsShapes()
    {
        QFETCH(QString, members);
        QFETCH(bool, hasBrush);
        Map map;
        addEntity(map, R"("name": "it", )" + members.toStdString(), hasBrush ? std::optional(crate) : std::nullopt);
        QTEST(Glb(map).shapes().join('\n'), "shapes");
    }

    void anItemSensesThePlayer()
    {
        Map map;
        addEntity(map, R"("class": "item", "name": "key", "position": [0, 0, 0])");
        VERIFY_CONTAINS(Glb(map).shapes().join('\n'), "key trigger box");
    }

    void aSlantedBrushIsAClosedConvexMeshAndAPatchATrimesh()
    {
        Map map;
        const Id id = addBrush(map, turnedBox({{-50, 0, -50}, {50, 100, 50}}, 45, {1000, 0, 0}));
        addScreen(map, -300, "common/clip");
        const Glb glb(map);
        QCOMPARE(glb.shapes(), (QStringList{"world_collision static convex 929,0,-71 1071,100,71",
                                            "world_collision static trimesh -256,0,-300 256,512,-300"}));
        const int mesh = glb.root["extensions"]["OMI_physics_shape"]["shapes"][0]["convex"]["mesh"].toInt();
        const QJsonValue primitive = glb.root["meshes"][mesh]["primitives"][0];
        const std::vector<glm::vec3> vertices = glb.read<glm::vec3>(primitive["attributes"]["POSITION"]);
        const std::vector<std::uint32_t> indices = glb.read<std::uint32_t>(primitive["indices"]);
        double volume = 0;
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            const auto corner = [&](std::size_t index) { return Vec3(vertices.at(indices.at(first + index))); };
            volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
        }
        COMPARE_NEAR(volume, 1, 1e-5);
        const qsizetype node = glb.namesIn("nodes").indexOf("brush_" + QString::number(id));
        QCOMPARE(glb.root["nodes"][node]["extras"]["contents"], QJsonArray{"solid"});
    }

    void aLightIsAsBrightAtAQuarterOfItsRange_data()
    {
        QTest::addColumn<double>("range");
        QTest::newRow("default") << 4.0;
        QTest::newRow("quake") << 12.5;
    }
    void aLightIsAsBrightAtAQuarterOfItsRange()
    {
        QFETCH(double, range);
        Map map = floorOnly(QTest::currentDataTag());
        addEntity(map,
                  R"("class": "light", "position": [0, 0, 0], "properties": {"color": [255, 51, 0], "brightness": 2})");
        const QJsonValue light = Glb(map).root["extensions"]["KHR_lights_punctual"]["lights"][0];
        COMPARE_NEAR(light["range"].toDouble(), range, 1e-9);
        COMPARE_NEAR(vectorOf(light["color"]), Vec3(1, 0.2, 0), 1e-9);
        const double lux = light["intensity"].toDouble() / std::pow(range / 4, 2);
        COMPARE_NEAR(lux / std::numbers::pi, 1.5, 1e-9);
    }

    void aSpotLightKeepsItsConeAndItsAim_data()
    {
        QTest::addColumn<QString>("members");
        QTest::newRow("ours") << R"("yaw": -90, "properties": {"cone": 50, "pitch": -45})";
        QTest::newRow("by mangle") << R"("properties": {"light": "300", "mangle": "0 -45 0", "angle": "50"})";
        QTest::newRow("by target") << R"("properties": {"light": "300", "target": "t", "_cone": "25"})";
    }
    void aSpotLightKeepsItsConeAndItsAim()
    {
        QFETCH(QString, members);
        Map map = floorOnly();
        map.apply({.look = Look{.bounces = 0}});
        addEntity(map, R"("class": "light", "name": "lamp", "position": [0, 128, 0], )" + members.toStdString());
        addEntity(map, R"("class": "info_null", "position": [128, 0, 0], "properties": {"targetname": "t"})");
        const Glb glb(map);
        const QJsonValue light = glb.root["extensions"]["KHR_lights_punctual"]["lights"][0];
        QCOMPARE(light["type"].toString(), "spot");
        COMPARE_NEAR(light["spot"]["outerConeAngle"].toDouble() * degreesPerRadian, 25.0, 1e-6);
        const QJsonValue turn = glb.root["nodes"][glb.namesIn("nodes").indexOf("lamp")]["rotation"];
        COMPARE_NEAR(Quaternion(turn[3].toDouble(), vectorOf(turn)) * Vec3(0, 0, -1), glm::normalize(Vec3(1, -1, 0)),
                     1e-6);
    }

    void noNameEndsInAnOrderToGodot_data()
    {
        QTest::addColumn<QString>("node");
        QTest::newRow("water wheel") << "water_wheel_node";
        QTest::newRow("Gate-COL") << "Gate-COL_node";
        QTest::newRow("cart wheel 02") << "cart_wheel_02_node";
        QTest::newRow("a$noimp") << "a_noimp_node";
        QTest::newRow("wheel") << "wheel";
        QTest::newRow("protocol") << "protocol";
        QTest::newRow("wheel house") << "wheel_house";
    }
    void noNameEndsInAnOrderToGodot()
    {
        QFETCH(QString, node);
        Map map;
        addEntity(map, QString(R"("class": "door", "name": "%1")").arg(QTest::currentDataTag()).toStdString(), crate);
        addBrush(map, BrushShape::box(crate, "fence_alpha2"));
        const Glb glb(map);
        QCOMPARE(glb.root["nodes"][glb.namesIn("nodes").indexOf(node)]["extras"]["name"], QTest::currentDataTag());
        QCOMPARE(glb.root["materials"][glb.namesIn("materials").indexOf("fence_alpha2_mat")]["extras"]["material"],
                 "fence_alpha2");
    }
};

REGISTER_SUITE(GltfTest);

} // namespace brushwalk::test::gltfSuite

#include "GltfTest.moc"
