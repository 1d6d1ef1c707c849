#include "editor/session/EditorSettings.h"
#include "tests/support/Journals.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/support/Terrains.h"
#include "tests/ui/Designer.h"

namespace brushwalk::test::terrainWindowSuite {

class TerrainWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<OwnDataFolder> m_data;
    std::unique_ptr<Designer> m_designer;

    Trace groundAt(double x, double z) const
    {
        return m_designer->document.world().sweep({.from = {x, 9000, z}, .to = {x, -9000, z}, .skin = 0});
    }
    QColor colorAt(double x, double z) const
    {
        return m_designer->frame().pixelColor(m_designer->pixelOf(groundAt(x, z).impact));
    }
    void show(const Map& map)
    {
        m_designer->window.workspace().document.replace(map);
        m_designer->window.perspectiveView().setPose({{0, 900, 300}, 0, -70});
    }

private slots:
    void init()
    {
        m_data = std::make_unique<OwnDataFolder>();
        m_designer = std::make_unique<Designer>();
    }

    void cleanup()
    {
        m_designer.reset();
        m_data.reset();
        EditorSettings().clear();
    }

    void aHillIsDrawnSculptedPaintedAndRecovered()
    {
        Designer& designer = *m_designer;
        designer.window.perspectiveView().setPose({{0, 900, 300}, 0, -70});
        designer.key(Qt::Key_Y);
        designer.drag("3D", {-320, 0, -320}, {320, 0, 320});
        QCOMPARE(designer.map().terrainTileCount(), 4U);
        QVERIFY(designer.find<QAbstractButton>("terrain-raise")->isChecked());
        designer.wheel("3D", Vec3{0}, -3, Qt::ControlModifier);
        QCOMPARE(designer.find<QAbstractSpinBox>("terrainRadius")->text(), "64");
        designer.drag("Top", {-100, 0, -150}, {100, 0, -150});
        QVERIFY(groundAt(0, -150).impact.y > 4);

        designer.click(designer.find("terrain-hole"));
        designer.click("3D", {200, 0, 200});
        QVERIFY(!groundAt(200, 200).hit);
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(groundAt(200, 200).hit);

        designer.key(Qt::Key_Escape);
        designer.click("3D", Vec3{0});
        designer.fill(designer.find("secondMaterial"), "water");
        designer.click("3D", {0, 0, 100});
        designer.key(Qt::Key_Y);
        designer.click(designer.find("terrain-paint"));
        designer.drag("3D", {-200, 0, 100}, {0, 0, 100});
        QVERIFY(colorAt(-100, 108).blue() > colorAt(-100, 108).green());
        QVERIFY(colorAt(-100, 236).blue() < colorAt(-100, 236).green());
        QVERIFY(tilesAgree(designer.map()));
        QTRY_COMPARE_WITH_TIMEOUT(keptText(), writeMap(designer.map()), 30000);
    }

    void whatThePlayerCannotClimbIsRed()
    {
        Designer& designer = *m_designer;
        Map map;
        // 37 degrees to the left of the origin, and 56 to its right.
        addTerrainTo(map, {{-256, 0, -256}}, 16,
                     [](const LatticePoint& point) { return (point.x - 8) * (point.x < 8 ? 24.0 : -48.0); });
        show(map);
        const auto isRed = [&](double x) { return colorAt(x, 8).red() > colorAt(x, 8).green(); };
        QVERIFY(!isRed(104));
        designer.key(Qt::Key_Y);
        QVERIFY(isRed(104) && !isRed(-104));
        setPlayer(map, R"("maxSlope": 30)");
        designer.window.workspace().document.edit("Player", {.player = map.ownPlayer()});
        QVERIFY(isRed(-104));
    }

    void itCastsAndTakesShadows()
    {
        Map map = mapFrom(R"("look": {"ambient": [20, 20, 20], "sun": {"color": [0, 0, 0]}},
                             "entities": [{"class": "light", "position": [0, 120, 0], "properties": {"range": 1200}}])");
        addTerrainTo(map, {{-512, 0, -512}}, 32, [](const LatticePoint& point) { return point.x == 19 ? 140.0 : 0.0; });
        addBox(map, {-40, 0, -110}, {40, 140, -100});
        show(map);
        const int lit = colorAt(-264, 8).lightness();
        QVERIFY(colorAt(264, 8).lightness() < lit / 2);
        QVERIFY(colorAt(8, -264).lightness() < lit / 2);
    }
};

REGISTER_SUITE(TerrainWindowTest);

} // namespace brushwalk::test::terrainWindowSuite

#include "TerrainWindowTest.moc"
