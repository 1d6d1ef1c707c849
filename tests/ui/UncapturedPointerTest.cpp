#include "runtime/geometry/Angles.h"
#include "runtime/play/Controls.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "ui/app/MainWindow.h"

#include <QGuiApplication>
#include <QLabel>
#include <QTemporaryDir>

namespace brushwalk::test::uncapturedPointerSuite {
namespace {

/// Qt's offscreen platform stands in for Wayland: it cannot capture the pointer either.
QProcessEnvironment offscreen()
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    return environment;
}

} // namespace

/// Each test checks what happens under X11, and runs itself again where there is no capture.
class UncapturedPointerTest : public QObject {
    Q_OBJECT

    const bool m_captures = QGuiApplication::platformName() != "offscreen";

    void rerunWithoutCapture() const
    {
        if (m_captures) {
            const Outcome outcome = run(QCoreApplication::applicationFilePath(),
                                        {"UncapturedPointerTest", QTest::currentTestFunction()}, {}, offscreen());
            QVERIFY2(outcome.code == 0, outcome.output + outcome.errors);
        }
    }

private slots:
    void theEditorSaysWhatToDo()
    {
        const MainWindow window;
        const bool advises = std::ranges::any_of(window.findChildren<QLabel*>("notice"), [&](const QLabel* label) {
            return label->isVisibleTo(&window) && label->text().contains("cannot be captured") &&
                   label->text().contains("QT_QPA_PLATFORM=xcb");
        });
        QCOMPARE(advises, !m_captures);
        rerunWithoutCapture();
    }

    void aDragLooksInPlay()
    {
        if (m_captures) {
            rerunWithoutCapture();
            return;
        }
        QWindow window;
        window.resize(400, 400);
        window.show();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        Controls controls(&window, true);
        controls.take(Player());
        QTest::mouseMove(&window, {100, 100});
        QTest::mouseMove(&window, {150, 100});
        QCOMPARE(controls.take(Player()).yaw, 0.0);
        QTest::mousePress(&window, Qt::RightButton, {}, {150, 100});
        QTest::mouseMove(&window, {160, 100});
        COMPARE_NEAR(controls.take(Player()).yaw, -10 * 0.002 * degreesPerRadian, 1e-9);
        QVERIFY(!controls.pointerCaptured());
    }

    void theRuntimeSaysWhatToDo()
    {
        const QTemporaryDir folder;
        const QStringList arguments{projectFile("maps/courtyard.bwmap"), "--size", "64x64", "--screenshot",
                                    folder.filePath("a.png")};
        VERIFY_CONTAINS(run(programPath("brushwalk-play"), arguments, {}, offscreen()).errors, "QT_QPA_PLATFORM=xcb");
        QVERIFY(!run(programPath("brushwalk-play"), arguments).errors.contains("captured"));
    }
};

REGISTER_SUITE(UncapturedPointerTest);

} // namespace brushwalk::test::uncapturedPointerSuite

#include "UncapturedPointerTest.moc"
