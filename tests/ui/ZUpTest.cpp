#include "editor/document/EntityEdits.h"
#include "editor/session/EditorSettings.h"
#include "editor/tools/ShownAxes.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"

namespace brushwalk::test::zUpSuite {
namespace {

QList<NumberField*> partsOf(const Designer& designer, const char* field)
{
    return designer.find(field)->findChildren<NumberField*>();
}

Vec3 shownIn(const Designer& designer, const char* field)
{
    const QList<NumberField*> parts = partsOf(designer, field);
    return {parts[0]->value(), parts[1]->value(), parts[2]->value()};
}

void switchAxes(const Designer& designer)
{
    designer.find<QAction>("zUp")->trigger();
}

/// With the box selected.
void openBoxAndLight(Designer& designer)
{
    Map map = mapFrom(R"("entities": [{"class": "light", "position": [-160, 48, 96]}])");
    addBox(map, {0, 16, -192}, {64, 48, -64});
    designer.window.workspace().document.replace(map);
    emit designer.window.workspace().frameRequested(Bounds::around(Vec3{0}, 256));
    designer.click("Top", {32, 0, -128});
}

} // namespace

class ZUpTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup()
    {
        EditorSettings().clear();
        shownAxes().setZUp(false);
    }

    void theInspectorShowsAndTakesAMapsCoordinates()
    {
        Designer designer;
        openBoxAndLight(designer);
        const std::string before = writeMap(designer.map());
        QCOMPARE(shownIn(designer, "corner"), Vec3(0, 16, -192));
        switchAxes(designer);
        QCOMPARE(writeMap(designer.map()), before);
        QCOMPARE(shownIn(designer, "corner"), Vec3(0, 64, 16));
        QCOMPARE(shownIn(designer, "size"), Vec3(64, 128, 32));
        designer.fill(partsOf(designer, "size")[1], "32");
        QCOMPARE(shownIn(designer, "corner"), Vec3(0, 64, 16));
        designer.fill(partsOf(designer, "corner")[1], "80");
        QCOMPARE(designer.selected(), (Bounds{{0, 16, -112}, {64, 48, -80}}));

        designer.click("Top", {-160, 0, 96});
        QCOMPARE(shownIn(designer, "position"), Vec3(-160, -96, 48));
        designer.fill(partsOf(designer, "position")[2], "72");
        designer.fill(partsOf(designer, "position")[1], "8");
        QCOMPARE(entityInHand(designer.document)->origin(), Vec3(-160, 72, -8));
        switchAxes(designer);
        QCOMPARE(shownIn(designer, "position"), Vec3(-160, 72, -8));
    }

    void theStatusLineAndTheViewsFollow()
    {
        Designer designer;
        openBoxAndLight(designer);
        const auto corner = [&] { return designer.find("Top")->grab({0, 0, 140, 22}).toImage(); };
        const QImage yUp = corner();
        switchAxes(designer);
        QVERIFY(corner() != yUp);
        designer.press("Top", {32, 0, -128});
        designer.moveTo({64, 0, -192});
        VERIFY_CONTAINS(designer.find<QLabel>("hint")->text(), "Moved by (32, 64, 0)");
        designer.release();
        QCOMPARE(shownAxes().restated("\"(1, 2, 3)\" ended at (1, 2.5, -3), (0, 0, 0)"),
                 "\"(1, 2, 3)\" ended at (1, 3, 2.5), (0, 0, 0)");
    }

    void typedTurnsAndShearsAreAboutTheShownAxes()
    {
        Designer designer;
        openBoxAndLight(designer);
        const auto hasCorner = [&](const Vec3& shown) {
            return std::ranges::any_of(
                designer.map().brushes().begin()->second->shape.solid()->vertices(),
                [&](const Vec3& vertex) { return glm::distance(shownAxes().toShown(vertex), shown) < 1e-6; });
        };
        switchAxes(designer);
        designer.key(Qt::Key_R);
        QCOMPARE(designer.find<QComboBox>("turnAxis")->currentText(), "Z");
        designer.choose(designer.find<QComboBox>("turnAxis"), "Y");
        for (NumberField* part : partsOf(designer, "pivot")) {
            designer.fill(part, "0");
        }
        designer.fill(designer.find("angle"), "90");
        designer.click(designer.find("turnNow"));
        // A right-handed quarter turn about Y takes Z to X, and X to -Z.
        QVERIFY(hasCorner({48, 192, -64}));
        designer.key(Qt::Key_Z, Qt::ControlModifier);

        designer.key(Qt::Key_G);
        designer.choose(designer.find<QComboBox>("shearAxis"), "Y");
        designer.fill(partsOf(designer, "slide")[2], "100");
        designer.click(designer.find("shearNow"));
        QVERIFY(hasCorner({0, 64, 16}) && hasCorner({0, 192, 116}));
    }

    void theSwitchIsRemembered()
    {
        switchAxes(Designer());
        shownAxes().setZUp(false);
        const Designer designer;
        QVERIFY(designer.find<QAction>("zUp")->isChecked() && shownAxes().isZUp());
    }
};

REGISTER_SUITE(ZUpTest);

} // namespace brushwalk::test::zUpSuite

#include "ZUpTest.moc"
