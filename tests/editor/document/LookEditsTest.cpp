#include "editor/document/Clipboard.h"
#include "editor/formats/Losses.h"
#include "editor/formats/quake/QuakeExport.h"
#include "editor/formats/quake/QuakeImport.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/map/Lights.h"
#include "tests/runtime/assets/SampleFiles.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

namespace brushwalk::test::lookEditsSuite {

/// What becomes of a map's look when it, or a part of it, goes elsewhere.
class LookEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aPastedBrushBringsTheSourceOfItsMaterial()
    {
        const QTemporaryDir folder;
        const std::filesystem::path used = writeFile(folder.filePath("a.wad"), sampleWad(3, {"rock"})).toStdString();
        const std::filesystem::path idle = writeFile(folder.filePath("b.wad"), sampleWad(3, {"moss"})).toStdString();
        Map map;
        const Id brush = addBrush(map, BrushShape::box({Vec3{0}, Vec3{8}}, "rock"));
        map.apply({.look = Look{.textures = {idle, used}}});
        Document document;
        document.replace(map);
        document.select({brush});
        const Map copied = parsePasted(selectionAsText(document), "a").value();

        document.replace({});
        VERIFY_OK(paste(document, copied, {}));
        VERIFY_OK(paste(document, copied, {}));
        QCOMPARE(document.map().look().textures, std::vector{used});
        document.goToStep(0);
        QCOMPARE(document.map().look(), Look{});
    }

    void aQuakeMapKeepsTheDaylightAndNamesModelsFromItsFolder()
    {
        const Map map = mapFrom(R"("look": {"ambient": [204, 204, 204]}, "entities": [
            {"class": "actor", "position": [0, 0, 0], "properties": {"model": "/game/art/a.obj"}}])");
        Losses losses;
        const std::string text = writeQuakeMap(map, "/game/maps", losses, {});
        QVERIFY(text.contains(R"("model" "../art/a.obj")"));
        COMPARE_NEAR(daylightOf(importQuakeMap(text, "a.map").value().map).ambient, Vec3{0.8}, 0.01);
    }
};

REGISTER_SUITE(LookEditsTest);

} // namespace brushwalk::test::lookEditsSuite

#include "LookEditsTest.moc"
