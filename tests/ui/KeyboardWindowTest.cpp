#include "editor/session/EditorSettings.h"
#include "tests/support/OwnDisplay.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/walktest/PlaySettingsDialog.h"

#include <QApplication>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QPushButton>
#include <QTextBrowser>

namespace brushwalk::test::keyboardWindowSuite {
namespace {

/// X11's codes, named after the keys of a US keyboard.
enum Code { Two = 11, W = 25, A = 38, S = 39, D = 40 };

void useLayout(const QString& name)
{
    if (run("setxkbmap", {"-layout", name.section(' ', 0, 0), "-variant", name.section(' ', 1)}).code != 0) {
        throw std::runtime_error("setxkbmap failed");
    }
}

/// Through the X server, as from a real keyboard.
void send(const QString& action, Code code)
{
    if (run("xdotool", {action, QString::number(code)}).code != 0) {
        throw std::runtime_error("xdotool failed");
    }
}

void pointAt(Designer& designer, const QWidget& view, const QWindow* focused)
{
    QCursor::setPos(view.mapToGlobal(view.rect().center()));
    designer.waitUntil([&] { return QGuiApplication::focusWindow() == focused; }, "the keyboard");
}

void pointAt3d(Designer& designer)
{
    pointAt(designer, designer.window.perspectiveView(), designer.window.perspectiveView().scene()->window());
}

/// Holds the key until the camera has gone some way in this direction.
void flyWith(Designer& designer, Code code, const Vec3& direction)
{
    const CameraPose& pose = designer.window.perspectiveView().pose();
    const Vec3 start = pose.position;
    send("keydown", code);
    designer.waitUntil([&] { return glm::dot(pose.position - start, direction) > 16; }, "the camera to fly");
    send("keyup", code);
}

QString sheetOf(Designer& designer)
{
    designer.find<QAction>("shortcutSheet")->trigger();
    return designer.find("shortcutSheetWindow")->findChild<QTextBrowser*>()->toPlainText().simplified();
}

} // namespace

class KeyboardWindowTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { EditorSettings().clear(); }

    void theSameKeysFlyAndWalkOnEveryLayout_data()
    {
        QTest::addColumn<QString>("labels");
        QTest::newRow("fr") << "ZQSD";
        QTest::newRow("us dvorak") << ",AOE";
        QTest::newRow("ru") << "ЦФЫВ";
    }

    void theSameKeysFlyAndWalkOnEveryLayout()
    {
        if (!isOnOwnDisplay()) {
            rerunOnOwnDisplay("KeyboardWindowTest");
            return;
        }
        QFETCH(QString, labels);
        useLayout(QTest::currentDataTag());
        Designer designer;
        designer.window.files().openSample();
        pointAt3d(designer);
        flyWith(designer, W, {0, 0, -1});
        flyWith(designer, A, {-1, 0, 0});
        flyWith(designer, S, {0, 0, 1});
        flyWith(designer, D, {1, 0, 0});
        QCOMPARE(designer.window.workspace().tools.kind(), ToolKind::Select);
        send("key", Two);
        QTRY_COMPARE(designer.window.workspace().tools.grid().size, 2.0);
        designer.click("3D", {0, 0, 0});
        VERIFY_CONTAINS(designer.find<QLabel>("hint")->text(), labels);

        designer.key(Qt::Key_F5);
        send("keydown", W);
        send("keydown", A);
        designer.waitUntil([&] { return designer.player().velocity.z < -100 && designer.player().velocity.x < -100; },
                           "a walk forwards and to the left");
        designer.window.playMode().stop();

        const PlaySettingsDialog dialog(&designer.window);
        QCOMPARE(dialog.findChild<QPushButton*>("forward1")->text(), labels.first(1));
        const QString sheet = sheetOf(designer);
        VERIFY_CONTAINS(sheet, "Fly Left " + labels.mid(1, 1));
        VERIFY_CONTAINS(sheet, "Turn left " + labels.mid(1, 1));
    }

    void aToolUnderAFlyKeyAnswersInTheFlatViews()
    {
        if (!isOnOwnDisplay()) {
            rerunOnOwnDisplay("KeyboardWindowTest");
            return;
        }
        useLayout("us dvorak");
        Designer designer;
        designer.click("Top", Vec3{0});
        pointAt(designer, *designer.find("Top"), designer.window.windowHandle());
        send("key", D);
        QTRY_COMPARE(designer.window.workspace().tools.kind(), ToolKind::Edge);
        VERIFY_CONTAINS(sheetOf(designer), "Edge E (not in 3D)");
    }

    void aShortcutThatTheUserChoseKeepsItsKeyExceptWhileLooking()
    {
        EditorSettings().setValue("shortcuts/tool-ruler", "W");
        Designer designer;
        const ToolBox& tools = designer.window.workspace().tools;
        designer.click("3D", Vec3{0});
        designer.key(Qt::Key_W);
        QCOMPARE(tools.kind(), ToolKind::Ruler);

        const CameraPose& pose = designer.window.perspectiveView().pose();
        const double start = pose.position.z;
        designer.press("3D", Vec3{0}, {}, Qt::RightButton);
        designer.keyDown(Qt::Key_W);
        QTRY_VERIFY(pose.position.z < start);
        designer.keyUp(Qt::Key_W);
        designer.release();
        QCOMPARE(tools.kind(), ToolKind::Ruler);
    }

    void flyKeysAreReboundAndRemembered()
    {
        {
            Designer designer;
            const auto bind = [&](const QString& row, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
                designer.find<QAction>("shortcuts")->trigger();
                QWidget* const dialog = designer.typeInDialog(row, false);
                QTest::keyClick(dialog->findChild<QKeySequenceEdit*>(), key, modifiers);
                QString note = dialog->findChild<QLabel*>()->text();
                dialog->close();
                return note;
            };
            QCOMPARE(bind("fly up", Qt::Key_E), "The key was taken from Tools › Edge.");
            QCOMPARE(bind("fly back", Qt::Key_W), "The key was taken from Fly Forward.");
            QCOMPARE(bind("fly forward", Qt::Key_Up), "");
            QCOMPARE(bind("ruler", Qt::Key_X), "The key was taken from Fly Down.");
            VERIFY_CONTAINS(bind("fly left", Qt::Key_K, Qt::ControlModifier), "without Ctrl");
        }
        Designer designer;
        designer.click("3D", Vec3{0});
        VERIFY_CONTAINS(designer.find<QLabel>("hint")->text(), "Up, A, W, D, E: fly");
        const CameraPose& pose = designer.window.perspectiveView().pose();
        for (const auto& [key, way] :
             {std::pair(Qt::Key_E, Vec3(0, 1, 0)), {Qt::Key_Up, {0, 0, -1}}, {Qt::Key_W, {0, 0, 1}}}) {
            const Vec3 start = pose.position;
            designer.keyDown(key);
            QTRY_VERIFY(glm::dot(pose.position - start, way) > 16);
            designer.keyUp(key);
        }
        QCOMPARE(designer.window.workspace().tools.kind(), ToolKind::Select);
    }
};

REGISTER_SUITE(KeyboardWindowTest);

} // namespace brushwalk::test::keyboardWindowSuite

#include "KeyboardWindowTest.moc"
