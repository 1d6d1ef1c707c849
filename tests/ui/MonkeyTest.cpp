#include "editor/document/TerrainEdits.h"
#include "editor/tools/PlaceFile.h"
#include "tests/support/InstanceSample.h"
#include "tests/support/Journals.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/widgets/Shortcuts.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QMessageBox>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <vector>

namespace brushwalk::test::monkeySuite {
namespace {

/// Sends the window whatever input chance chooses. It cancels every dialog, so it writes no file but an
/// instance's.
class Monkey {
public:
    Monkey(Designer& designer, std::uint64_t seed) : m_designer(designer), m_window(designer.window), m_random(seed)
    {
        QObject::connect(&m_dismissing, &QTimer::timeout, &m_dismissing, &Monkey::dismiss);
        m_dismissing.start(10);
        std::erase_if(m_commands, [](const MenuCommand& command) {
            return QStringList{"quit", "closeWindow", "newWindow", "exportAndRun"}.contains(
                command.action->objectName());
        });
    }

    /// Returns what kind of thing it did.
    const char* act()
    {
        const int roll = m_random.below(100);
        if (m_window.workspace().isPlaying() && roll < 85) {
            return play();
        }
        if (roll < 40) {
            return gesture();
        }
        if (roll < 48) {
            key(Qt::Key_Z, m_random.chance(0.7) ? Qt::ControlModifier : Qt::ControlModifier | Qt::ShiftModifier);
            return "undo";
        }
        if (roll < 50) {
            key(Qt::Key_F5);
            return "start";
        }
        return roll < 75 ? command() : poke();
    }

private:
    static void dismiss()
    {
        if (QWidget* popup = QApplication::activePopupWidget()) {
            popup->close();
        } else if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
                   box != nullptr && box->button(QMessageBox::Discard) != nullptr) {
            box->button(QMessageBox::Discard)->click();
        } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            dialog->reject();
        }
    }

    template <typename List>
    auto oneOf(const List& list)
    {
        return list[m_random.below(list.size())];
    }

    QPoint somewhereIn(const QSize& size)
    {
        return {1 + m_random.below(std::max(size.width() - 2, 1)), 1 + m_random.below(std::max(size.height() - 2, 1))};
    }

    /// The display has no window manager to bring the focus back after a dialog.
    QWindow* keyboard()
    {
        QWindow* const scene = m_window.perspectiveView().scene()->window();
        const auto isOurs = [&] {
            return QGuiApplication::focusWindow() == scene || QGuiApplication::focusWindow() == m_window.windowHandle();
        };
        if (!isOurs()) {
            m_window.windowHandle()->requestActivate();
        }
        return QTest::qWaitFor(isOurs, 1000) ? QGuiApplication::focusWindow() : m_window.windowHandle();
    }

    void key(Qt::Key code, Qt::KeyboardModifiers held = {}) { QTest::keyClick(keyboard(), code, held); }

    const char* play()
    {
        const Qt::Key code = oneOf(std::array{Qt::Key_W, Qt::Key_W, Qt::Key_A, Qt::Key_Space, Qt::Key_E, Qt::Key_V,
                                              Qt::Key_N, Qt::Key_R, Qt::Key_F7, Qt::Key_Escape});
        QTest::keyPress(keyboard(), code);
        QTest::qWait(m_random.below(60));
        QTest::keyRelease(keyboard(), code);
        return "play";
    }

    /// A click or a drag in a view, which a command may interrupt.
    const char* gesture()
    {
        const QWidget* const flat = m_designer.find(oneOf(std::array{"Top", "Front", "Side"}));
        const bool isFlat = flat->isVisible() && m_random.chance(0.6);
        QWindow* const target = isFlat ? m_window.windowHandle() : m_window.perspectiveView().scene()->window();
        const auto anywhere = [&] {
            return isFlat ? flat->mapTo(&m_window, somewhereIn(flat->size())) : somewhereIn(target->size());
        };
        const Qt::MouseButton button =
            m_random.chance(0.85) ? Qt::LeftButton : oneOf(std::array{Qt::RightButton, Qt::MiddleButton});
        Qt::KeyboardModifiers held;
        for (const Qt::KeyboardModifier modifier : {Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier}) {
            held.setFlag(modifier, m_random.chance(0.15));
        }
        QPoint position = anywhere();
        QTest::mouseEvent(QTest::MouseMove, target, Qt::NoButton, held, position);
        QTest::mousePress(target, button, held, position);
        for (int moves = m_random.below(3); moves > 0; --moves) {
            position = anywhere();
            QTest::mouseEvent(QTest::MouseMove, target, Qt::NoButton, held, position);
        }
        if (m_random.chance(0.08)) {
            command();
        }
        QTest::mouseRelease(target, button, held, position);
        return "gesture";
    }

    const char* command()
    {
        QAction* const action = oneOf(m_commands).action;
        if (action->shortcut().isEmpty()) {
            action->trigger();
        } else {
            key(action->shortcut()[0].key(), action->shortcut()[0].keyboardModifiers());
        }
        return "command";
    }

    /// A click in a dock or on its tabs, and something typed if that lands in a field.
    const char* poke()
    {
        QList<QWidget*> places;
        for (QWidget* widget : m_window.findChildren<QWidget*>()) {
            const bool takesInput = widget->inherits("QAbstractButton") || widget->inherits("QLineEdit") ||
                                    widget->inherits("QAbstractItemView") || widget->inherits("QTabBar") ||
                                    widget->inherits("brushwalk::UvView");
            if (takesInput && widget->window() == &m_window && !widget->visibleRegion().isEmpty() &&
                !widget->parent()->inherits("QDockWidget") && !widget->parent()->inherits("QToolBar")) {
                places.append(widget);
            }
        }
        // Play may fill the window.
        if (places.isEmpty()) {
            return play();
        }
        const QWidget* const place = oneOf(places);
        const QRect seen = place->visibleRegion().boundingRect();
        const QPoint position = place->mapTo(&m_window, seen.topLeft() + somewhereIn(seen.size()));
        keyboard();
        if (place->inherits("brushwalk::UvView")) {
            const QPoint end = position + somewhereIn(seen.size()) - seen.center();
            QTest::mousePress(m_window.windowHandle(), Qt::LeftButton, {}, position);
            QTest::mouseMove(m_window.windowHandle(), end);
            QTest::mouseRelease(m_window.windowHandle(), Qt::LeftButton, {}, end);
        } else if (m_random.chance(0.2)) {
            QTest::mouseDClick(m_window.windowHandle(), Qt::LeftButton, {}, position);
        } else {
            QTest::mouseClick(m_window.windowHandle(), Qt::LeftButton, {}, position);
        }
        if (isTypingInField()) {
            key(Qt::Key_A, Qt::ControlModifier);
            for (const char letter :
                 QByteArray(oneOf(std::array{"0", "-1", "48", "0.001", "99999999", "door", " "})) + '\r') {
                QTest::keyClick(keyboard(), letter);
            }
            commitFocusedField();
        }
        return "poke";
    }

    Designer& m_designer;
    MainWindow& m_window;
    Random m_random;
    QTimer m_dismissing;
    std::vector<MenuCommand> m_commands = commandsOf(*m_window.menuBar());
};

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    /// BRUSHWALK_MONKEY_ACTIONS and BRUSHWALK_MONKEY_SEED choose another run.
    void whateverIsDoneTheMapCanBeSavedAndRecovered_data()
    {
        QTest::addColumn<bool>("hasTerrain");
        QTest::newRow("the sample") << false;
        QTest::newRow("with terrain") << true;
    }
    void whateverIsDoneTheMapCanBeSavedAndRecovered()
    {
        QFETCH(bool, hasTerrain);
        const int actions = qEnvironmentVariable("BRUSHWALK_MONKEY_ACTIONS", "300").toInt();
        const OwnDataFolder folder;
        Designer designer;
        designer.window.files().openSample();
        if (hasTerrain) {
            VERIFY_OK(addTerrain(designer.window.workspace().document, {{-1024, 8, -1024}, {64, 0}, {0, 64}}, {32, 32},
                                 "grass"));
            designer.key(Qt::Key_Y);
        }
        const InstanceSample sample;
        for (const QString& file : {sample.gate, sample.wedge}) {
            ToolBox& tools = designer.window.workspace().tools;
            placeFileAt(tools, tools.lastPointer(), file.toStdString(), "hull");
        }
        QVERIFY(designer.map().derivedCount() > 0);
        Monkey monkey(designer, qEnvironmentVariable("BRUSHWALK_MONKEY_SEED", "1").toULongLong());
        std::map<QByteArray, int> done;
        connect(&designer.document, &Document::changed, &designer.window, [&] { ++done["map changes"]; });
        for (int action = 1; action <= actions; ++action) {
            ++done[monkey.act()];
            QTest::qWait(0);
            if (action % 100 != 0 && action != actions) {
                continue;
            }
            if (action % 1000 == 0) {
                qInfo("%d actions, %zu brushes", action, designer.map().brushes().size());
            }
            designer.window.workspace().document.interruptGesture();
            const std::string text = writeMap(designer.map());
            const Result<LoadedMap> read = parseMap(text, "action " + std::to_string(action), designer.map().folder);
            VERIFY_OK(read);
            QCOMPARE(writeMap(read->map), text);
            QTRY_COMPARE_WITH_TIMEOUT(keptText(), designer.window.isWindowModified() ? writeMap(designer.map()) : "",
                                      30000);
        }
        designer.document.disconnect(&designer.window);
        for (const auto& [kind, count] : done) {
            qInfo("%s: %d", kind.constData(), count);
        }
        QVERIFY(done["map changes"] > actions / 30);
    }
};

REGISTER_SUITE(MonkeyTest);

} // namespace brushwalk::test::monkeySuite

#include "MonkeyTest.moc"
