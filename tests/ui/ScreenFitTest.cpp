#include "editor/session/EditorSettings.h"
#include "runtime/play/HudWrapping.h"
#include "tests/support/OwnDisplay.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/widgets/NoticeBar.h"

#include <QApplication>
#include <QDialog>
#include <QDockWidget>
#include <QMenu>
#include <QProcess>
#include <QScreen>
#include <QTabBar>
#include <QTemporaryDir>
#include <QToolButton>

namespace brushwalk::test::screenFitSuite {
namespace {

/// What a desktop's panel and a title bar take of the screen's height.
constexpr int desktopPixels = 70;

QByteArray describe(const QString& name, const QSize& size)
{
    return QString("%1 is %2x%3").arg(name).arg(size.width()).arg(size.height()).toUtf8();
}

/// Xvfb has no panel or title bars, so it is the least size that must leave room for them.
void checkFit(const QWidget& window)
{
    const QRect screen = window.screen()->geometry();
    const QSize least = window.minimumSize();
    qInfo("%s; %s", describe(window.windowTitle(), window.size()).data(), describe("its least", least).data());
    QVERIFY(screen.contains(window.geometry()));
    QVERIFY(least.height() <= screen.height() - desktopPixels);
}

} // namespace

class ScreenFitTest : public QObject {
    Q_OBJECT

    const QTemporaryDir m_folder;

    static void addScreens()
    {
        QTest::addColumn<int>("scale");
        QTest::newRow("1280x720") << 1;
        QTest::newRow("1366x768") << 1;
        QTest::newRow("1920x1080") << 2;
    }

    static bool ranOnItsScreen()
    {
        QFETCH(int, scale);
        if (!isOnOwnDisplay()) {
            rerunOnOwnDisplay("ScreenFitTest", QTest::currentDataTag(), scale);
        }
        return !isOnOwnDisplay();
    }

private slots:
    void theWindowFitsWithEverythingShown_data() { addScreens(); }
    void theWindowFitsWithEverythingShown()
    {
        if (ranOnItsScreen()) {
            return;
        }
        Designer designer(nullptr);
        MainWindow& window = designer.window;
        window.files().openSample();
        checkFit(window);
        const QSize view = window.perspectiveView().size();
        QVERIFY2(view.width() >= 400 && view.height() >= 260, describe("the 3D view", view));
        for (const QToolButton* button : window.findChildren<QToolButton*>()) {
            if (const QAction* action = button->defaultAction();
                action != nullptr && QStringList{"play", "stop", "survey"}.contains(action->objectName())) {
                QVERIFY2(button->isVisible(), qPrintable(action->objectName()));
            }
        }

        for (const QTabBar* tabs : window.findChildren<QTabBar*>()) {
            QVERIFY(!tabs->isVisible() || tabs->elideMode() == Qt::ElideNone);
        }

        if (const auto* menu = window.findChild<QMenu*>("docksMenu")) {
            for (QAction* action : menu->actions()) {
                action->trigger();
                QTRY_VERIFY(designer.isInFront(action->text()));
            }
        }

        designer.find<QAction>("tutorial")->trigger();
        designer.find<NoticeBar>("walkNotices")->display({QString(200, 'w') + QString(" word").repeated(200), "Two"});
        designer.find<QAction>("selectAll")->trigger();
        designer.find<QAction>("fourPanes")->trigger();
        designer.find<QAction>("survey")->trigger();
        designer.waitUntil([&] { return designer.find("surveyReport")->isEnabled(); }, "the survey");
        for (QDockWidget* dock : window.findChildren<QDockWidget*>()) {
            dock->show();
            dock->raise();
            QCoreApplication::sendPostedEvents();
        }
        QCoreApplication::sendPostedEvents();
        checkFit(window);
    }

    void aLayoutFromALargerScreenFits_data() { addScreens(); }
    void aLayoutFromALargerScreenFits()
    {
        if (ranOnItsScreen()) {
            return;
        }
        {
            MainWindow large;
            for (QDockWidget* dock : large.findChildren<QDockWidget*>()) {
                large.addDockWidget(Qt::RightDockWidgetArea, dock);
            }
            large.setGeometry(900, 500, 2400, 1300);
            QVERIFY(large.close());
        }
        QVERIFY(EditorSettings().allKeys().join(' ').contains("docks"));
        const Designer designer(nullptr);
        checkFit(designer.window);
    }

    void everyDialogFits_data() { addScreens(); }
    void everyDialogFits()
    {
        if (ranOnItsScreen()) {
            return;
        }
        QStringList recent;
        for (const char* name : {"courtyard", "faults", "gym", "maze", "library", "meteors"}) {
            recent.append(projectFile(QString("maps/%1.bwmap").arg(name)));
        }
        Designer designer;
        const auto check = [&](const std::function<void()>& open) {
            bool checked = false;
            QTimer timer;
            timer.callOnTimeout([&] {
                for (QWidget* window : QApplication::topLevelWidgets()) {
                    if (window != &designer.window && window->isVisible() && window->windowHandle()->isExposed()) {
                        checkFit(*window);
                        checked = window->close();
                    }
                }
            });
            timer.start(20);
            open();
            designer.waitUntil([&] { return checked; }, "a dialog");
        };
        for (const char* name : {"welcome", "manual", "shortcutSheet", "commandPalette", "shortcuts", "playSettings",
                                 "open", "saveAs", "replaceMaterial", "compileProfiles"}) {
            check([&] { designer.find<QAction>(name)->trigger(); });
        }
        EditorSettings().setValue("recent", recent);
        QCOMPARE(MapFiles::recent(), recent);
        check([&] { designer.find<QAction>("welcome")->trigger(); });
        const QString plan = writeFile(m_folder.filePath("plan.csv"), "1,1,1\n1,0,1\n1,1,1\n");
        check([&] { designer.window.files().open(plan.toStdString()); });
    }

    void theHudWrapsInANarrowView()
    {
        constexpr int viewWidth = 400;
        const Hud hud{.keys = commonKeysText(Bindings()),
                      .notice = PointerLock::advice(),
                      .bodyKeys = bodyKeysText(Bindings(), Player())};
        const auto runsOver = [&](const QImage& image) {
            const QImage beyond = image.copy(viewWidth, 0, image.width() - viewWidth, image.height());
            return std::any_of(beyond.constBits(), beyond.constBits() + beyond.sizeInBytes(), std::identity());
        };
        QVERIFY(runsOver(hud.paint(1, viewWidth)));
        QVERIFY(!runsOver(wrappedTo(hud, viewWidth).paint(1, viewWidth)));
        QCOMPARE(wrappedTo(hud, viewWidth).notice.simplified(), hud.notice);
    }

    void theRuntimesWindowFitsAndKeepsItsShape_data() { addScreens(); }
    void theRuntimesWindowFitsAndKeepsItsShape()
    {
        if (ranOnItsScreen()) {
            return;
        }
        QProcess player;
        player.start(programPath("brushwalk-play"), {projectFile("maps/courtyard.bwmap")});
        const QString found =
            run("xdotool", {"search", "--sync", "--onlyvisible", "--name", "courtyard", "getwindowgeometry"}).output;
        player.kill();
        player.waitForFinished();
        const QRegularExpressionMatch match = QRegularExpression(R"(Geometry: (\d+)x(\d+))").match(found);
        const QScreen& screen = *QGuiApplication::primaryScreen();
        const QSize size = QSize(match.captured(1).toInt(), match.captured(2).toInt()) / screen.devicePixelRatio();
        qInfo("%s", describe("brushwalk-play", size).data());
        QCOMPARE(size.boundedTo(screen.size() - QSize(0, 30)), size);
        QVERIFY(size.height() > screen.size().height() * 0.8);
        COMPARE_NEAR(size.width(), size.height() * 16.0 / 9, 2);
    }
};

REGISTER_SUITE(ScreenFitTest);

} // namespace brushwalk::test::screenFitSuite

#include "ScreenFitTest.moc"
