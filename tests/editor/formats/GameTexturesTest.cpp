#include "editor/formats/GameTextures.h"
#include "tests/runtime/assets/GameFolder.h"
#include "tests/support/Suite.h"

#include "editor/formats/Formats.h"
#include "editor/formats/quake/QuakeExport.h"
#include "tests/editor/formats/QuakeSamples.h"
#include <QScopeGuard>

namespace brushwalk::test::gameTexturesSuite {
namespace {

QByteArray shaderWith(const QByteArray& parms, const QByteArray& name = "textures/base/a")
{
    QByteArray text = name + "\n{\n";
    for (const QByteArray& parm : parms.split(' ')) {
        text.append("\tsurfaceparm ").append(parm).append('\n');
    }
    return text + "}\n";
}

QByteArray described(const std::optional<ShaderMeaning>& meaning)
{
    return meaning ? QByteArray::fromStdString(contentsFlags().describe(meaning->contents) + "; " +
                                               std::string(surfaceNames.at(static_cast<int>(meaning->surface))))
                   : "no shader";
}

} // namespace

class GameTexturesTest : public QObject {
    Q_OBJECT

private slots:
    void surfaceParmsGiveContentsAndSurface_data()
    {
        using namespace contents;
        QTest::addColumn<QByteArray>("meaning");
        const auto row = [](const char* parms, Contents flags, Surface surface = Surface::Normal) {
            QTest::newRow(parms) << described(ShaderMeaning{flags, surface});
        };
        row("slick nomarks", solid);
        row("nodraw", solid, Surface::Hidden);
        row("sky nolightmap", solid, Surface::Sky);
        row("trans detail", solid | translucent | detail);
        row("nonsolid", empty);
        row("NonSolid Trans", empty | translucent);
        row("nonsolid nodraw trans", 0, Surface::Hidden);
        row("fog", empty | translucent);
        row("water", empty | translucent | wavy | water);
        row("slime nodraw", empty | translucent | wavy | water, Surface::Hidden);
        row("lava", empty | translucent | wavy | lava);
        row("nodraw nonsolid trans playerclip", clip);
        row("nodraw playerclip ladder", clip | ladder);
        row("playerclip", clip | empty);
        row("nodraw monsterclip", 0, Surface::Hidden);
        row("nodraw origin", 0, Surface::Hidden);
        row("nodraw areaportal", area);
        row("nodraw nonsolid hint", hint);
        row("hint", solid);
    }
    void surfaceParmsGiveContentsAndSurface()
    {
        const GameFolder game({{"scripts/base.shader", shaderWith(QTest::currentDataTag())}});
        GameTextures textures(game.path("maps"));
        QTEST(described(textures.shader("Base/A")), "meaning");
        QTEST(described(textures.shader("textures/base/a")), "meaning");
        QVERIFY(!textures.shader("base/b"));
    }

    void anImportTakesContentsFromShadersAndAnExportKeepsTheirNames()
    {
        const QString brushes = box("base/a 0 0 0 1 1 0 0 0") + box("base/fog_stone 0 0 0 1 1 0 0 0");
        const GameFolder game(
            {{"scripts/base.shader", shaderWith("water") + shaderWith("slick", "textures/base/fog_stone")},
             {"maps/a.map", "// Game: Quake 3\n" + entity("worldspawn", brushes).toUtf8()}});
        const Map map = openMap(game.path("maps/a.map")).value().map;
        QVERIFY((map.brushes().begin()->second->contents & contents::water) != 0);
        QCOMPARE(map.brushes().rbegin()->second->contents, contents::solid);
        Losses losses;
        QVERIFY(writeQuakeMap(map, game.path("maps"), losses).contains("base/a"));
        QVERIFY(losses.sentences().empty());
    }

    void theScriptThatTheCompilerReadsCounts_data()
    {
        QTest::addColumn<Members>("files");
        QTest::addColumn<bool>("isFound");
        QTest::addColumn<QByteArray>("warning");
        const auto row = [](const char* name, const Members& files, bool isFound = true,
                            const QByteArray& warning = {}) { QTest::newRow(name) << files << isFound << warning; };
        const QByteArray right = shaderWith("nonsolid");
        const QByteArray wrong = shaderWith("lava");
        const auto only = [](const QByteArray& text) { return Members{{"scripts/a.shader", text}}; };
        const auto list = [](const QByteArray& text) { return Members{{"scripts/shaderlist.txt", text}}; };
        row("no list", only(right) + Members{{"scripts/b.shader", wrong}});
        row("the list's order", only(wrong) + list("gone\r\nB // ours\r\na") + Members{{"scripts/b.SHADER", right}});
        row("not listed", only(right) + list("// a\nb"), false);
        row("lists add up", only(right) + list("b") + Members{{"a.pk3", samplePk3(list("a"))}});
        row("archive over loose", only(wrong) + Members{{"a.pk3", samplePk3(only(right))}});
        row("first of two", only(right + wrong));
        row("comments",
            only("/* " + wrong + " */ textures/base/a // {\n{ // surfaceparm lava\nsurfaceparm nonsolid }"));
        row("not in a stage", only("textures/base/a {\n{ surfaceparm lava }\nsurfaceparm\nsurfaceparm nonsolid\n}"));
        row("before a fault", only(right + "}\n"), true, "a.shader:5: has a } where a shader's name belongs");
        row("after a fault", only("textures/b\n" + right), false,
            "a.shader:1: has no { after the shader \"textures/b\"");
        row("too large", only(right + QByteArray(16 << 20, ' ')), false, "a.shader: is larger than 16 MiB");
        row("damaged archive", only(right) + Members{{"a.pk3", "PK"}}, true, "a.pk3: is cut short");
    }
    void theScriptThatTheCompilerReadsCounts()
    {
        QFETCH(Members, files);
        QFETCH(bool, isFound);
        QFETCH(QByteArray, warning);
        const GameFolder game(files);
        GameTextures textures(game.path("maps"));
        QCOMPARE(described(textures.shader("base/a")),
                 described(isFound ? std::optional(ShaderMeaning{contents::empty}) : std::nullopt));
        VERIFY_CONTAINS(linesOf(textures.warnings()), warning);
        QCOMPARE(textures.warnings().size(), warning.isEmpty() ? 0U : 1U);
    }

    void aWalGivesItsNumbers()
    {
        const GameFolder game({{"textures/E1/Pool.WAL", sampleWal(32, 8, 150)},
                               {"textures/e1/both.wal", sampleWal(1)},
                               {"textures/e1/short.wal", sampleWal().left(99)},
                               {"above.wal", sampleWal()},
                               {"pak0.pak", samplePak({{"textures/e1/both.wal", sampleWal(0x20000000)}})}});
        GameTextures textures(game.path("maps"));
        QVERIFY(textures.walNumbers("e1/pool") == (GameTextures::WalNumbers{32, 8, 150}));
        QVERIFY(textures.walNumbers("E1\\both") == (GameTextures::WalNumbers{0x20000000, 0, 0}));
        for (const char* name : {"e1/none", "../above", "e1/short", "e1/SHORT"}) {
            QVERIFY2(!textures.walNumbers(name), name);
        }
        QCOMPARE(textures.warnings().size(), 1U);
        VERIFY_CONTAINS(linesOf(textures.warnings()), "short.wal: is cut short");
    }

    void aMapWithNoFolderHasNoGame()
    {
        const GameFolder game({{"textures/a.wal", sampleWal()}, {"scripts/a.shader", shaderWith("fog")}});
        const std::filesystem::path before = std::filesystem::current_path();
        const auto restore = qScopeGuard([&] { std::filesystem::current_path(before); });
        std::filesystem::current_path(game.path(""));
        GameTextures textures({});
        QVERIFY(!textures.walNumbers("a") && !textures.shader("base/a"));
    }
};

REGISTER_SUITE(GameTexturesTest);

} // namespace brushwalk::test::gameTexturesSuite

#include "GameTexturesTest.moc"
