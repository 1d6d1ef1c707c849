#include "runtime/play/Controls.h"

#include "runtime/geometry/Angles.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QTemporaryDir>
#include <SDL.h>

namespace brushwalk::test::controlsSuite {
namespace {

Player preset(std::string_view name)
{
    return PlayerSettings(name).values();
}

void focus(QWindow& window)
{
    window.resize(400, 400);
    window.show();
    window.requestActivate();
    if (!QTest::qWaitFor([&] { return QGuiApplication::focusWindow() == &window; }, 30000)) {
        throw std::runtime_error("the window got no focus");
    }
}

} // namespace

class ControlsTest : public QObject {
    Q_OBJECT

    const QTemporaryDir m_folder;

private slots:
    void aTickInsideAnUnmarkedRepeatStillHasTheKey()
    {
        HeldKeys keys;
        const auto downAtNextTick = [&] {
            const bool down = keys.isDown(Qt::Key_W);
            keys.forgetTaps();
            return down;
        };
        const QKeyEvent press(QEvent::KeyPress, Qt::Key_W, {});
        const QKeyEvent release(QEvent::KeyRelease, Qt::Key_W, {});
        keys.press(press);
        keys.press(QKeyEvent(QEvent::KeyPress, Qt::Key_W, {}, {}, true));
        QVERIFY(downAtNextTick());
        keys.release(release);
        QVERIFY(downAtNextTick());
        QVERIFY(!downAtNextTick());

        // A key that never repeated is up at once.
        keys.press(press);
        QVERIFY(downAtNextTick());
        keys.release(release);
        QVERIFY(!downAtNextTick());
    }

    void keysFlyADroneAndAShip()
    {
        QWindow window;
        focus(window);
        Controls controls(&window, false);
        for (const Qt::Key key : {Qt::Key_Space, Qt::Key_A, Qt::Key_Down, Qt::Key_Right}) {
            QTest::keyPress(&window, key);
        }
        for (const auto& [name, radians] : {std::pair("drone", 1.5), {"ship", 3.0}}) {
            const Input input = controls.take(preset(name));
            COMPARE_NEAR(Vec3(input.yaw, input.pitch, input.roll), Vec3(1, -1, 1) * (radians * degreesPerRadian / 60),
                         1e-12);
            QVERIFY(input.forward == 1 && input.strafe == 0 && !input.jump);
        }
    }

    void onlyClassicRunsOnTheLeftButton()
    {
        QWindow window;
        focus(window);
        Controls controls(&window, false);
        QTest::mousePress(&window, Qt::LeftButton);
        QVERIFY(controls.take(preset("classic")).run && !controls.take(preset("default")).run);
        QTest::mouseRelease(&window, Qt::LeftButton);
        QVERIFY(!controls.take(preset("classic")).run);
    }

    void settingsRebindScaleAndInvert()
    {
        const PlaySettings settings =
            loadSettings(projectFile("tests/samples/version1.settings.json").toStdString()).value();
        VERIFY_OK(saveSettings(settings, m_folder.filePath("new/play.json").toStdString()));
        QVERIFY(loadSettings(m_folder.filePath("new/play.json").toStdString()).value() == settings);

        QWindow window;
        focus(window);
        Controls controls(&window, true, settings);
        QTest::keyPress(&window, Qt::Key_W);
        QTest::keyPress(&window, Qt::Key_E);
        QTest::mousePress(&window, Qt::RightButton);
        QCOMPARE(controls.take(Player()), (Input{.forward = 1, .jump = true}));
        QTest::mouseRelease(&window, Qt::RightButton);
        QTest::qWait(100);
        QTest::mouseMove(&window, {200, 200});
        controls.take(Player());
        QTest::mouseMove(&window, {210, 230});
        const Input input = controls.take(Player());
        COMPARE_NEAR(Vec3(input.yaw, input.pitch, 0), Vec3(-10, 30, 0) * (0.004 * degreesPerRadian), 1e-9);
    }

    void badSettingsNameTheirLine()
    {
        const auto errorIn = [&](const QByteArray& members) {
            return errorOf(loadSettings(
                writeFile(m_folder.filePath("a.json"), "{\"format\": \"brushwalk-settings\",\n" + members + "}")
                    .toStdString()));
        };
        VERIFY_CONTAINS(errorIn(R"("width": -4)"), R"(a.json:2: "width" must be from 64)");
        VERIFY_CONTAINS(errorIn(R"("keys": {"jmp": ["A"]})"), R"(did you mean "jump"?)");
        VERIFY_CONTAINS(errorIn(R"("keys": {"jump": ["Spacebar"]})"), R"("jump" must be a key)");
        VERIFY_CONTAINS(errorIn(R"("keys": {"jump": ["Esc"]})"), R"("jump" must be a key)");
        VERIFY_CONTAINS(errorIn(R"("version": 3)"), "is newer than");
    }

    void aGamepadPlaysUntilTheFocusOrThePadGoes()
    {
        QWindow window;
        focus(window);
        Controls controls(&window, false);
        QCOMPARE(controls.take(Player()), Input());
        const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                    SDL_CONTROLLER_BUTTON_MAX, 0);
        QVERIFY2(index >= 0, SDL_GetError());
        controls.take(Player());
        SDL_Joystick* const pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
        QVERIFY(pad != nullptr);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -32767);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 3000);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
        QCOMPARE(controls.take(Player()), (Input{.forward = 1, .run = true, .jump = true}));
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 32767);
        COMPARE_NEAR(controls.take(Player()).yaw, -3.0, 1e-12);
        COMPARE_NEAR(controls.take(preset("ship")).roll, 3 * degreesPerRadian / 60, 1e-12);

        QTest::keyPress(&window, Qt::Key_C);
        QWindow other;
        focus(other);
        QCOMPARE(controls.take(Player()), Input());
        focus(window);
        QVERIFY(controls.take(Player()).jump && !controls.take(Player()).crouch);
        SDL_JoystickDetachVirtual(index);
        QCOMPARE(controls.take(Player()), Input());
    }
};

REGISTER_SUITE(ControlsTest);

} // namespace brushwalk::test::controlsSuite

#include "ControlsTest.moc"
