#include "editor/formats/Conversion.h"
#include "editor/formats/RuntimeExport.h"
#include "runtime/assets/Archive.h"
#include "runtime/assets/LiveMaterials.h"
#include "runtime/assets/Model.h"
#include "runtime/map/MapFile.h"
#include "tests/runtime/assets/GameFolder.h"
#include "tests/support/Suite.h"

#include <QSignalSpy>

#include <future>

namespace brushwalk::test::gameAssetsSuite {
namespace {

const QColor firstOfPalette(128, 127, 7);

QByteArray png(const QColor& color)
{
    return encoded(plainImage(color));
}

Members rockIn(const QColor& color)
{
    return {{"textures/base/rock.png", png(color)}};
}

QColor colorOf(const MaterialLibrary& library, std::string_view name = "base/rock")
{
    return library.has(name) ? library.image(name).pixelColor(0, 0) : QColor();
}

QByteArray quakeLevel(const QByteArray& keys = {})
{
    QByteArray text = "{\n\"classname\" \"worldspawn\"\n" + keys + "\n{\n";
    for (const char* plane : {"0 0 0 ) ( 0 1 0 ) ( 0 0 1", "0 0 0 ) ( 0 0 1 ) ( 1 0 0", "0 0 0 ) ( 1 0 0 ) ( 0 1 0",
                              "64 64 64 ) ( 64 65 64 ) ( 65 64 64", "64 64 64 ) ( 65 64 64 ) ( 64 64 65",
                              "64 64 64 ) ( 64 64 65 ) ( 64 65 64"}) {
        text.append("( ").append(plane).append(" ) base/rock 0 0 0 1 1\n");
    }
    return text + "}\n}\n";
}

} // namespace

/// Materials from a game's own folder: its archives, `.wal` files and shaders.
class GameAssetsTest : public QObject {
    Q_OBJECT

private slots:
    void theGamesImageIsFound_data()
    {
        QTest::addColumn<Members>("files");
        QTest::addColumn<QColor>("color");
        const auto row = [](const char* name, const Members& files, const QColor& color = Qt::green) {
            QTest::newRow(name) << files << color;
        };
        const Members right = rockIn(Qt::green);
        const Members wrong = rockIn(Qt::red);
        row("PAK", {{"pak0.pak", samplePak(right)}});
        row("PK3", {{"art.pk3", samplePk3(right)}});
        row("PK3, stored", {{"art.pk3", samplePk3(right, false)}});
        row("capitals", {{"PAK0.PAK", samplePak({{"TEXTURES/Base/ROCK.PNG", png(Qt::green)}})}});
        row("by number", {{"pak2.pak", samplePak(wrong)}, {"pak10.pak", samplePak(right)}});
        row("by name", {{"a.pk3", samplePk3(wrong)}, {"B.pk3", samplePk3(right)}});
        row("PK3 over PAK", {{"pak0.pak", samplePak(wrong)}, {"a.pk3", samplePk3(right)}});
        row("archive over loose", wrong + Members{{"pak0.pak", samplePak(right)}});
        row("loose where no archive has it", right + Members{{"pak0.pak", samplePak({{"a.txt", "a"}})}});
        row("beside the map over archive",
            {{"maps/textures/base/rock.png", png(Qt::green)}, {"pak0.pak", samplePak(wrong)}});
        row("another program's .pak", right + Members{{"resources.pak", "no archive"}});

        const Members wal{{"textures/base/rock.wal", sampleWal()}};
        const Members colormap{{"pics/colormap.pcx", samplePcx()}};
        row("loose .wal", wal + colormap, firstOfPalette);
        row(".wal over its stand-in", wal + colormap + wrong, firstOfPalette);
        row("loose .wal, packed palette", wal + Members{{"pak0.pak", samplePak(colormap)}}, firstOfPalette);
        row("packed .wal, later palette",
            {{"pak0.pak", samplePak(wal + Members{{"pics/colormap.pcx", samplePcx(QByteArray(768, 0))}})},
             {"pak1.pak", samplePak(colormap)}},
            firstOfPalette);
        row("packed WAD and palette",
            {{"pak0.pak", samplePak({{"gfx/palette.lmp", samplePalette()}, {"gfx.wad", "menus"}})},
             {"gfx/palette.lmp", QByteArray(768, 0)},
             {"a.pk3", samplePk3({{"gfx/set.wad", sampleWad(2, {"base/rock"})}})}},
            firstOfPalette);

        const auto script = [](const QByteArray& body) {
            return Members{{"scripts/base.shader", "textures/base/rock\n{\n" + body + "\n}\n"}};
        };
        const Members other{{"textures/base/other.png", png(Qt::green)}};
        row("editor image", other + wrong + script("qer_editorimage textures/base/other.tga"));
        row("editor image, packed", {{"a.pk3", samplePk3(other + script("QER_EditorImage textures\\Base\\other"))}});
        row("editor image elsewhere", script("qer_editorimage env/up.tga") + Members{{"env/up.png", png(Qt::green)}});
        row("editor image missing", right + script("qer_editorimage textures/base/gone.tga"));
        row("editor image above the game",
            right + script("qer_editorimage ../up.png") + Members{{"../up.png", png(Qt::red)}});
        row("first stage", other + script("{\nmap $lightmap\n}\n{\nanimMap 4 textures/base/other.tga b.tga\n}"));
        row("own image over stage",
            right + script("{\nmap textures/a.tga\n}") + Members{{"textures/a.png", png(Qt::red)}});
    }
    void theGamesImageIsFound()
    {
        QFETCH(Members, files);
        const GameFolder game(files);
        const MaterialLibrary library(game.emptyMap());
        QTEST(colorOf(library), "color");
        QCOMPARE(linesOf(library.warnings()), "");
        QCOMPARE(
            std::ranges::count_if(library.entries(),
                                  [&](const auto& entry) { return entry.name == library.find("base/rock")->name; }),
            1);
    }

    void aDamagedFileIsNamed_data()
    {
        QTest::addColumn<Members>("files");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const char* name, const Members& files, const QByteArray& message) {
            QTest::newRow(name) << files << message;
        };
        const QByteArray pak = samplePak(rockIn(Qt::red));
        const Members colormap{{"pics/colormap.pcx", samplePcx()}};
        const auto wal = [](const QByteArray& bytes) { return Members{{"textures/base/rock.wal", bytes}}; };
        row("no archive", {{"pak0.pak", "hello, world"}}, "pak0.pak: is cut short, or is not a PAK or a PK3");
        row("PAK cut short", {{"pak0.pak", pak.chopped(9)}}, "pak0.pak: is cut short or damaged");
        row("PK3 cut short", {{"a.pk3", samplePk3(rockIn(Qt::red)).chopped(30)}},
            "a.pk3: is cut short, or is not a PAK or a PK3");
        row("member too long", {{"pak0.pak", pak.chopped(4) + field(9999)}},
            "pak0.pak/textures/base/rock.png: the texture \"rock\" is cut short or damaged");
        row("member too large", {{"pak0.pak", pak.chopped(4) + field(1 << 30)}}, "is larger than 256 MiB");
        row(".wal cut short", colormap + wal(sampleWal().left(200)), "rock.wal: the texture \"rock\" is cut short");
        row(".wal too wide", colormap + wal(sampleWal().replace(32, 4, field(8193))), "larger than 8192 texels");
        row("no palette", wal(sampleWal()), "rock.wal: is shown in grey");
        row("palette cut short", wal(sampleWal()) + Members{{"pics/colormap.pcx", samplePcx().chopped(1)}},
            "colormap.pcx: is cut short");
        row("script", {{"scripts/a.shader", "\ntextures/a\n{\n"}}, "a.shader:2: has no } to end the shader");
    }
    void aDamagedFileIsNamed()
    {
        QFETCH(Members, files);
        QFETCH(QByteArray, message);
        const GameFolder game(files + Members{{"z.pk3", samplePk3({{"textures/sound.png", png(Qt::green)}})}});
        const MaterialLibrary library(game.emptyMap());
        library.image("base/rock");
        VERIFY_CONTAINS(linesOf(library.warnings()), message);
        QCOMPARE(library.warnings().size(), 1U);
        QCOMPARE(colorOf(library, "sound"), QColor(Qt::green));
    }

    void aWadThatTheMapNamesMayBeInAnArchive()
    {
        const GameFolder game({{"pak0.pak", samplePak({{"gfx/Set.wad", sampleWad(3, {"base/rock"})}})}});
        const MaterialLibrary library(
            openMap(game.write("maps/a.map", quakeLevel(R"("wad" "/q/set.wad;gone.wad")"))).value().map);
        QCOMPARE(colorOf(library), firstOfPalette);
        QCOMPARE(library.warnings().size(), 1U);
        VERIFY_CONTAINS(linesOf(library.warnings()), "gone.wad: cannot be found");
    }

    void exportsPackWhatComesFromAnArchive()
    {
        const GameFolder game(
            {{"pak0.pak", samplePak({{"textures/base/rock.wal", sampleWal()}})}, {"pics/colormap.pcx", samplePcx()}});
        const Map map = openMap(game.write("maps/a.map", quakeLevel())).value().map;
        VERIFY_OK(exportMap(map, game.path("../out")));
        VERIFY_OK(convertMap(map, game.path("../a.glb")).value().write());
        std::filesystem::remove_all(game.path(""));
        QCOMPARE(colorOf(MaterialLibrary(loadMap(game.path("../out")).value().map)), firstOfPalette);
        QCOMPARE(loadModel(game.path("../a.glb")).value().parts.at(0).image.pixelColor(0, 0), firstOfPalette);
    }

    void anArchiveElsewhereIsASourceButIsNotPackedUnasked()
    {
        const GameFolder game;
        const std::filesystem::path archive = game.write("../far/art.pk3", samplePk3(rockIn(Qt::green)));
        Map map = openMap(game.write("maps/a.map", quakeLevel())).value().map;
        map.apply({.look = Look{.textures = {archive}}});
        QCOMPARE(MaterialLibrary(map).find("base/rock")->source, archive);
        VERIFY_CONTAINS(errorOf(exportMap(map, game.path("../out"))), "far/art.pk3");
        VERIFY_OK(exportMap(map, game.path("../out"), {}, nullptr, std::array{archive.parent_path()}));
    }

    void aMapSavedElsewhereKeepsItsGame()
    {
        const GameFolder game({{"pak0.pak", samplePak({{"textures/base/other.wal", sampleWal()}})},
                               {"pics/colormap.pcx", samplePcx()},
                               {"scripts/a.shader", "textures/base/rock { qer_editorimage textures/base/other }"}});
        const std::filesystem::path moved = game.write("../far/away/a.bwmap", "");
        VERIFY_OK(saveMap(openMap(game.write("maps/a.map", quakeLevel())).value().map, moved));
        QCOMPARE(colorOf(MaterialLibrary(openMap(moved).value().map)), firstOfPalette);
    }

    void changedAndNewFilesAreReadAgain()
    {
        const GameFolder game({{"pak0.pak", samplePak(rockIn(Qt::red))}, {"scripts/readme.txt", "none yet"}});
        LiveMaterials live;
        live.follow(openMap(game.write("maps/a.map", quakeLevel())).value().map);
        QCOMPARE(colorOf(live.library()), QColor(Qt::red));
        QSignalSpy changed(&live, &LiveMaterials::changed);
        const Members wal{{"textures/wal.wal", sampleWal()}};
        const QList<std::tuple<QByteArray, QByteArray, QColor>> steps{
            {"pak0.pak", samplePak(wal + rockIn(Qt::blue)), Qt::blue},
            {"pak1.pak", samplePak(rockIn(Qt::green)), Qt::green},
            {"scripts/a.shader", "textures/base/rock { qer_editorimage textures/wal }", {215, 215, 215}},
            {"pak2.pak", samplePak({{"pics/colormap.pcx", samplePcx()}}), firstOfPalette}};
        for (const auto& [name, bytes, color] : steps) {
            game.write(name, bytes);
            QVERIFY2(changed.wait(20000), name);
            QCOMPARE(colorOf(live.library()), color);
        }
    }

    void threadsReadDifferentArchivesAtOnce()
    {
        const GameFolder game;
        std::array<std::future<int>, 4> rightReads;
        for (std::size_t thread = 0; thread < rightReads.size(); ++thread) {
            const QByteArray own = QByteArray::number(thread);
            const std::filesystem::path path = game.write(own + ".pk3", samplePk3({{"same", own}}));
            rightReads[thread] = std::async(std::launch::async, [own, path] {
                int right = 0;
                for (int round = 0; round < 200; ++round) {
                    right += Archive::at(path)->read("same") == own.toStdString() ? 1 : 0;
                }
                return right;
            });
        }
        for (std::future<int>& right : rightReads) {
            QCOMPARE(right.get(), 200);
        }
    }
};

REGISTER_SUITE(GameAssetsTest);

} // namespace brushwalk::test::gameAssetsSuite

#include "GameAssetsTest.moc"
