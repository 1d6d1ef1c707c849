#include "ui/app/Windows.h"
#include "editor/document/Edits.h"
#include "editor/session/EditorSettings.h"
#include "tests/support/Editing.h"
#include "tests/support/Frames.h"
#include "tests/support/Journals.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"

#include <QApplication>
#include <QMessageBox>
#include <QPointer>
#include <QSignalSpy>

namespace brushwalk::test::windowsSuite {

class WindowsTest : public QObject {
    Q_OBJECT

    std::optional<OwnDataFolder> m_data;
    std::optional<Designer> m_designer;
    QString m_file;

    MainWindow* other() const
    {
        std::vector<MainWindow*> windows = editorWindows();
        std::erase(windows, &m_designer->window);
        return windows.size() == 1 ? windows.front() : nullptr;
    }

    /// The display has no window manager to give it the focus.
    void keyIn(MainWindow& window, Qt::Key key, Qt::KeyboardModifiers held = Qt::ControlModifier)
    {
        QVERIFY(QTest::qWaitForWindowExposed(&window));
        // A dialog that has just closed may yet hand the focus to its own window.
        const auto takesFocus = [&] {
            window.windowHandle()->requestActivate();
            QGuiApplication::sync();
            QGuiApplication::sync();
            return window.isActiveWindow();
        };
        m_designer->waitUntil(takesFocus, "the focus");
        m_designer->key(key, held);
    }

    /// The keyboard goes to the window, and from there to its 3D view.
    void waitForOther()
    {
        const auto isThere = [&] {
            QGuiApplication::sync();
            QGuiApplication::sync();
            return other() != nullptr && QGuiApplication::focusWindow() == other()->perspectiveView().scene()->window();
        };
        m_designer->waitUntil(isThere, "the other window");
    }

    /// Answers the file dialog that `ask` brings up, and waits for the other window to come to the front.
    void openInOther(const std::function<void()>& ask, const QString& file)
    {
        const auto askAndWait = [&] {
            ask();
            waitForOther();
        };
        m_designer->answer(askAndWait, {file});
    }

    void openSecond()
    {
        openInOther([&] { m_designer->find<QAction>("openInNewWindow")->trigger(); }, m_file);
    }

private slots:
    void init()
    {
        m_data.emplace();
        m_designer.emplace();
        m_file = writeFile(m_data->filePath("a.bwmap"), QByteArray::fromStdString(writeMap(floorOnly())));
    }

    void cleanup()
    {
        delete other();
        m_designer.reset();
        m_data.reset();
    }

    void brushesAreCopiedFromOneWindowToAnother()
    {
        m_designer->open(m_file);
        m_designer->key(Qt::Key_A, Qt::ControlModifier);
        m_designer->key(Qt::Key_C, Qt::ControlModifier);
        m_designer->key(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(other() != nullptr);
        const Document& second = other()->workspace().document;
        keyIn(*other(), Qt::Key_V, Qt::ControlModifier | Qt::AltModifier);
        QCOMPARE(second.map().bounds(), m_designer->map().bounds());
        QVERIFY(other()->isWindowModified() && !m_designer->window.isWindowModified());
        QVERIFY(!frameOf(*other()->perspectiveView().scene()).isNull());
        keyIn(*other(), Qt::Key_Z);
        QVERIFY(second.map().brushes().empty());
        QCOMPARE(m_designer->document.selection().size(), 1U);

        const QPointer<MainWindow> closed = other();
        keyIn(*closed, Qt::Key_W);
        QTRY_VERIFY(closed.isNull());
        QVERIFY(!m_designer->frame().isNull());
    }

    void aMapIsOpenInOneWindowOnly()
    {
        openSecond();
        QVERIFY(other() != nullptr);
        QCOMPARE(other()->workspace().document.path().string(), m_file.toStdString());
        QVERIFY(QFile::link(m_file, m_data->filePath("link.bwmap")));
        openInOther([&] { m_designer->key(Qt::Key_O, Qt::ControlModifier); }, m_data->filePath("link.bwmap"));
        QVERIFY(!m_designer->document.hasFile());
        openSecond();
        QCOMPARE(editorWindows().size(), 2U);
    }

    void anImportIsOpenInOneWindowOnly()
    {
        m_file = writeFile(m_data->filePath("q.map"), "{ }");
        openSecond();
        openSecond();
        QCOMPARE(editorWindows().size(), 2U);
    }

    void noMapIsSavedOverThatOfAnotherWindow()
    {
        openSecond();
        const QByteArray before = readFile(m_file);
        bool saved = true;
        const auto save = [&] { saved = m_designer->window.files().saveTo(m_file.toStdString()); };
        VERIFY_CONTAINS(m_designer->answer(save, {"OK"}).at(0), "open in another window");
        QVERIFY(!saved);
        QCOMPARE(readFile(m_file), before);
    }

    void theKeyboardSettlesAfterTwoViewsAskForIt()
    {
        openSecond();
        m_designer->window.perspectiveView().takeKeyboard();
        other()->perspectiveView().takeKeyboard();
        const QSignalSpy changes(qGuiApp, &QGuiApplication::focusWindowChanged);
        for (int round = 0; round < 100; ++round) {
            if (round == 10) {
                m_designer->window.perspectiveView().scene()->window()->requestActivate();
                other()->perspectiveView().scene()->window()->requestActivate();
            }
            QGuiApplication::sync();
        }
        QCOMPARE_LT(changes.size(), 12);
        QVERIFY(other()->isActiveWindow());
    }

    void eachRecoveredMapGetsAWindow()
    {
        for (const char* name : {"one", "two"}) {
            const std::filesystem::path folder = dataFolder() / "recovery" / name;
            std::filesystem::create_directories(folder);
            std::filesystem::copy(projectFile("tests/samples/version1.recovery").toStdString(), folder);
            const QString journal = (folder / journalName).c_str();
            writeFile(journal, readFile(journal).replace(".bwmap", QByteArray(name) + ".bwmap"));
        }
        const auto offer = [&] {
            m_designer->find<QAction>("recover")->trigger();
            waitForOther();
        };
        m_designer->answer(offer, {"Recover", "Recover"});
        QVERIFY(other() != nullptr);
        QVERIFY(m_designer->window.isWindowModified() && other()->isWindowModified());
        QVERIFY(m_designer->document.path() != other()->workspace().document.path());
    }

    void aMapThatFailsToOpenLeavesNoWindow()
    {
        writeFile(m_file, "{");
        const auto choose = [&] { m_designer->find<QAction>("openInNewWindow")->trigger(); };
        VERIFY_CONTAINS(m_designer->answer(choose, {m_file, "OK"}).at(0), "was not opened");
        QCOMPARE(editorWindows().size(), 1U);
    }

    void quittingAsksAboutEachUnsavedMapAndEachHasItsJournal()
    {
        openSecond();
        for (MainWindow* window : editorWindows()) {
            VERIFY_OK(addSpawn(window->workspace().document, {0, 0, 0}, 0));
        }
        QTRY_COMPARE_WITH_TIMEOUT(journalFolders().size(), 2U, 30000);
        QCOMPARE(m_designer->answer(Qt::Key_Q, Qt::ControlModifier, {"Discard|without", "Cancel"}).size(), 2);
        QCOMPARE(editorWindows().size(), 2U);

        int questions = 0;
        QTimer discarding;
        discarding.callOnTimeout([&] {
            if (const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                ++questions;
                box->button(QMessageBox::Discard)->click();
            }
        });
        discarding.start(20);
        m_designer->key(Qt::Key_Q, Qt::ControlModifier);
        QCOMPARE(questions, 2);
        QVERIFY(editorWindows().empty());
    }

    void runningForwardDoesNotCloseTheWindow()
    {
        m_designer->open(m_file);
        m_designer->key(Qt::Key_F5);
        m_designer->waitTicks(2);
        m_designer->key(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(m_designer->window.isVisible());
        m_designer->window.playMode().stop();
    }

    void aKeyChosenInOneWindowHoldsInAll()
    {
        openSecond();
        m_designer->find<QAction>("shortcuts")->trigger();
        EditorSettings().setValue("shortcuts/selectAll", "F2");
        QApplication::activeModalWidget()->close();
        keyIn(*other(), Qt::Key_F2, {});
        EditorSettings().remove("shortcuts");
        QVERIFY(!other()->workspace().document.selection().empty());
    }
};

REGISTER_SUITE(WindowsTest);

} // namespace brushwalk::test::windowsSuite

#include "WindowsTest.moc"
