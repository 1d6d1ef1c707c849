#include "editor/session/EditorSettings.h"
#include "tests/support/OwnDisplay.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"

namespace brushwalk::test::layoutsSuite {

class LayoutsTest : public QObject {
    Q_OBJECT

    static bool isOpen(const Designer& designer, const char* dock)
    {
        return !designer.find<QDockWidget>(dock)->isHidden();
    }

private slots:
    void init() { EditorSettings().clear(); }

    void buildingHasRoom_data()
    {
        QTest::addColumn<QSize>("least");
        QTest::newRow("1366x768") << QSize(420, 270);
        QTest::newRow("1600x1000") << QSize(400, 350);
    }
    void buildingHasRoom()
    {
        if (!isOnOwnDisplay()) {
            rerunOnOwnDisplay("LayoutsTest", QTest::currentDataTag());
            return;
        }
        QFETCH(QSize, least);
        Designer designer(nullptr);
        for (const char* name : {"Top", "Front", "Side"}) {
            const QSize size = designer.find(name)->size();
            qInfo("%s is %dx%d", name, size.width(), size.height());
            QCOMPARE(size.boundedTo(least), least);
        }
        QVERIFY(!designer.find("playSpeed")->isVisible());
        for (const char* name : {"Inspector", "Materials"}) {
            QTRY_VERIFY(designer.isInFront(name));
            QCOMPARE(designer.find<QDockWidget>(name)->widget()->y(), 0);
        }
    }

    void eachLayoutKeepsItsOwnDocksAndPanes()
    {
        {
            Designer designer(nullptr);
            QVERIFY(!isOpen(designer, "Survey"));
            designer.find<QDockWidget>("Layers")->close();
            designer.key(Qt::Key_2, Qt::ControlModifier);
            designer.key(Qt::Key_F2);
            QVERIFY(isOpen(designer, "Survey") && isOpen(designer, "Layers") && designer.find("Side")->isVisible());
            QVERIFY(designer.window.close());
        }
        Designer designer(nullptr);
        QVERIFY(isOpen(designer, "Survey"));
        designer.key(Qt::Key_F2);
        QVERIFY(!isOpen(designer, "Survey") && !isOpen(designer, "Layers") && !designer.find("Side")->isVisible());
        designer.find<QAction>("resetLayout")->trigger();
        QVERIFY(isOpen(designer, "Layers") && designer.find("Side")->isVisible());
    }

    void theLayoutOfAnEarlierVersionOpensAsItWas()
    {
        const QSettings old(projectFile("tests/samples/editor-one-layout.ini"), QSettings::IniFormat);
        for (const QString& key : old.allKeys()) {
            EditorSettings().setValue(key, old.value(key));
        }
        Designer designer(nullptr);
        QVERIFY(isOpen(designer, "Project") && isOpen(designer, "Survey") && !designer.find("Top")->isVisible());
        QCOMPARE(designer.find("Project")->width(), 296);
    }

    void aDockWithoutATabHasItsTitle()
    {
        Designer designer(nullptr);
        const auto* const inspector = designer.find<QDockWidget>("Inspector");
        for (QDockWidget* other : designer.window.tabifiedDockWidgets(designer.find<QDockWidget>("Inspector"))) {
            other->close();
        }
        QTRY_VERIFY(inspector->widget()->y() > 0);
    }

    void theViewUnderTheMouseIsMaximisedAndPutBack()
    {
        Designer designer(nullptr);
        const QWidget* const front = designer.find("Front");
        const QSize before = front->size();
        designer.click("Front", Vec3{0});
        designer.key(Qt::Key_Space, Qt::ShiftModifier);
        QTRY_COMPARE(front->size(), designer.window.centralWidget()->size());
        designer.key(Qt::Key_Space, Qt::ShiftModifier);
        QTRY_COMPARE(front->size(), before);
    }

    void playFillsTheWindowAndGivesItBack()
    {
        Designer designer;
        designer.window.files().openSample();
        const PerspectiveView& view = designer.window.perspectiveView();
        const int width = view.width();
        designer.key(Qt::Key_F5);
        designer.waitTicks(2);
        designer.key(Qt::Key_F11);
        QTRY_COMPARE(view.width(), designer.window.width());
        QTRY_VERIFY(view.height() > designer.window.height() - 70);
        designer.key(Qt::Key_F7);
        QTRY_COMPARE(view.width(), width);
        QVERIFY(isOpen(designer, "Inspector") && !isOpen(designer, "Compile"));
        QVERIFY(designer.find("playSpeed")->isVisible() && designer.find("toolBar")->isVisible());
        designer.key(Qt::Key_F7);
        QTRY_COMPARE(view.width(), designer.window.width());
        QVERIFY(designer.window.close());
        const Designer next(nullptr);
        QVERIFY(isOpen(next, "Inspector"));
    }
};

REGISTER_SUITE(LayoutsTest);

} // namespace brushwalk::test::layoutsSuite

#include "LayoutsTest.moc"
