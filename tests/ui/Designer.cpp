#include "tests/ui/Designer.h"

#include "tests/support/Frames.h"
#include "ui/views/FlatView.h"

#include <QAbstractButton>
#include <QApplication>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QScrollArea>
#include <QTabBar>
#include <QTest>

#include <utility>

namespace brushwalk::test {
namespace {

constexpr int patienceMilliseconds = 30000;

void type(QWindow* window, const QString& text)
{
    QTest::keyClick(window, Qt::Key_A, Qt::ControlModifier);
    for (const char letter : text.toLatin1()) {
        QTest::keyClick(window, letter);
    }
    QTest::keyClick(window, Qt::Key_Return);
}

} // namespace

Designer::Designer(const char* layout)
{
    if (layout != nullptr) {
        find<QAction>(layout)->trigger();
    }
    // Over the window, the display's own pointer would send events in between those of the test.
    QCursor::setPos(window.screen()->geometry().bottomRight());
    window.show();
    waitUntil([&] { return windowOf("3D")->isExposed(); }, "the window");
    focus(window.windowHandle());
}

void Designer::waitUntil(const std::function<bool()>& condition, const char* what)
{
    if (!QTest::qWaitFor(condition, patienceMilliseconds)) {
        throw std::runtime_error(std::string("waited in vain for ") + what);
    }
}

/// The display has no window manager to do this.
void Designer::focus(QWindow* target)
{
    if (QGuiApplication::focusWindow() != target) {
        target->requestActivate();
        waitUntil([&] { return QGuiApplication::focusWindow() == target; }, "the focus");
    }
}

Viewpoint Designer::viewpoint(const QString& view) const
{
    return view == "3D" ? window.perspectiveView().viewpoint() : find<FlatView>(view)->viewpoint();
}

QWindow* Designer::windowOf(const QString& view) const
{
    return view == "3D" ? window.perspectiveView().scene()->window() : window.windowHandle();
}

QPoint Designer::positionOf(const QString& view, const Vec3& point) const
{
    const Viewpoint seen = viewpoint(view);
    const Vec2 pixel = seen.project(point).value();
    if (glm::clamp(pixel, Vec2{0}, seen.size) != pixel) {
        throw std::runtime_error("the point is out of sight in " + view.toStdString());
    }
    const QPoint position = QPointF(pixel.x, pixel.y).toPoint();
    return view == "3D" ? position : find(view)->mapTo(&window, position);
}

QPoint Designer::pixelOf(const Vec3& point) const
{
    return positionOf("3D", point);
}

void Designer::press(const QString& view, const Vec3& point, Qt::KeyboardModifiers keys, Qt::MouseButton button)
{
    m_view = view;
    m_button = button;
    if (view != "3D") {
        focus(window.windowHandle());
    }
    moveTo(point, keys);
    QTest::mousePress(windowOf(view), button, keys, m_position);
    if (view == "3D") {
        waitUntil([&] { return QGuiApplication::focusWindow() == windowOf(view); }, "the 3D view to take the focus");
    }
}

void Designer::moveTo(const Vec3& point, Qt::KeyboardModifiers keys)
{
    moveBy(positionOf(m_view, point) - m_position, keys);
}

void Designer::moveBy(const QPoint& pixels, Qt::KeyboardModifiers keys)
{
    m_position += pixels;
    QTest::mouseEvent(QTest::MouseMove, windowOf(m_view), Qt::NoButton, keys, m_position);
}

void Designer::release(Qt::KeyboardModifiers keys)
{
    QTest::mouseRelease(windowOf(m_view), m_button, keys, m_position);
}

void Designer::click(const QString& view, const Vec3& point, Qt::KeyboardModifiers keys)
{
    press(view, point, keys);
    release(keys);
}

void Designer::drag(const QString& view, const Vec3& from, const Vec3& to, Qt::KeyboardModifiers keys)
{
    press(view, from, keys);
    moveTo((from + to) / 2.0, keys);
    moveTo(to, keys);
    release(keys);
}

void Designer::doubleClick(const QString& view, const Vec3& point, Qt::KeyboardModifiers keys)
{
    m_view = view;
    moveTo(point, keys);
    QTest::mouseDClick(windowOf(view), Qt::LeftButton, keys, m_position);
}

void Designer::drop(const QString& view, const Vec3& point, const QAbstractItemView* list, int row)
{
    const std::unique_ptr<QMimeData> carried(list->model()->mimeData({list->model()->index(row, 0)}));
    const QPoint position = positionOf(view, point);
    QDragEnterEvent entering(position, Qt::CopyAction, carried.get(), Qt::LeftButton, {});
    QCoreApplication::sendEvent(windowOf(view), &entering);
    QDropEvent dropping(position, Qt::CopyAction, carried.get(), Qt::NoButton, {});
    QCoreApplication::sendEvent(windowOf(view), &dropping);
}

void Designer::wheel(const QString& view, const Vec3& point, int notches, Qt::KeyboardModifiers keys)
{
    const QPoint position = positionOf(view, point);
    QWheelEvent event(position, windowOf(view)->mapToGlobal(position), {}, {0, 120 * notches}, {}, keys,
                      Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(windowOf(view), &event);
}

void Designer::click(QWidget* widget, std::optional<QPoint> position)
{
    focus(window.windowHandle());
    QPoint point;
    // A form that has just been made is shown, and then laid out, by events of its own.
    const auto isInSight = [&] {
        QTest::qWait(20);
        for (QWidget* parent = widget->parentWidget(); parent != nullptr; parent = parent->parentWidget()) {
            if (auto* area = qobject_cast<QScrollArea*>(parent)) {
                const QPoint middle = widget->mapTo(area->widget(), widget->rect().center());
                area->ensureVisible(0, middle.y(), 0, 40);
            }
        }
        point = widget->mapTo(&window, position.value_or(QPoint(8, widget->height() / 2)));
        QWidget* const hit = window.childAt(point);
        return hit == widget || widget->isAncestorOf(hit);
    };
    if (!QTest::qWaitFor(isInSight, 2000)) {
        throw std::runtime_error("cannot see " + widget->objectName().toStdString());
    }
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {}, point);
}

void Designer::clickRow(QAbstractItemView* list, const QModelIndex& index)
{
    list->scrollTo(index);
    click(list->viewport(), list->visualRect(index).center());
}

void Designer::showTab(const QString& title)
{
    for (QTabBar* tabs : window.findChildren<QTabBar*>()) {
        for (int tab = 0; tab < tabs->count(); ++tab) {
            if (tabs->isVisible() && tabs->tabText(tab) == title &&
                tabs->rect().contains(tabs->tabRect(tab).center()) &&
                tabs->childAt(tabs->tabRect(tab).center()) == nullptr) {
                click(tabs, tabs->tabRect(tab).center());
                return;
            }
        }
    }
    for (QAction* entry : find("docksMenu")->actions()) {
        if (entry->text() == title) {
            entry->trigger();
        }
    }
}

bool Designer::isInFront(const QString& dock) const
{
    const auto* const found = find<QDockWidget>(dock);
    return found->isAncestorOf(window.childAt(found->geometry().center()));
}

void Designer::choose(QComboBox* list, const QString& text)
{
    QTest::qWait(20);
    click(list, QPoint(list->width() - 8, list->height() / 2));
    if (!list->view()->isVisible() || list->findText(text) < 0) {
        throw std::runtime_error("the list does not offer " + text.toStdString());
    }
    QTest::keyClick(list->view(), Qt::Key_Home);
    for (int row = 0; row < list->findText(text); ++row) {
        QTest::keyClick(list->view(), Qt::Key_Down);
    }
    QTest::keyClick(list->view(), Qt::Key_Return);
}

void Designer::fill(QWidget* field, const QString& text)
{
    click(field);
    type(window.windowHandle(), text);
}

void Designer::key(Qt::Key key, Qt::KeyboardModifiers keys)
{
    // A progress window, which only a slow edit shows, takes the focus with it when it goes.
    if (QGuiApplication::focusWindow() == nullptr) {
        focus(window.windowHandle());
    }
    QTest::keyClick(QGuiApplication::focusWindow(), key, keys);
}

void Designer::keyDown(Qt::Key key, Qt::KeyboardModifiers keys)
{
    QTest::keyPress(QGuiApplication::focusWindow(), key, keys);
}

void Designer::keyUp(Qt::Key key)
{
    QTest::keyRelease(QGuiApplication::focusWindow(), key);
}

QStringList Designer::answer(Qt::Key shortcut, Qt::KeyboardModifiers keys, QStringList answers)
{
    const auto pressShortcut = [&] { QTest::keyClick(window.windowHandle(), shortcut, keys); };
    return answer(pressShortcut, std::move(answers));
}

QWidget* Designer::typeInDialog(const QString& text, bool enter)
{
    waitUntil(
        [] {
            return QApplication::activeModalWidget() != nullptr &&
                   QApplication::activeModalWidget()->windowHandle()->isExposed();
        },
        "a dialog");
    QWidget* const dialog = QApplication::activeModalWidget();
    focus(dialog->windowHandle());
    for (const char letter : (enter ? text + '\r' : text).toLatin1()) {
        QTest::keyClick(dialog->windowHandle(), letter);
    }
    if (enter) {
        // The line may open another dialog, which then has the focus in the window's place.
        window.windowHandle()->requestActivate();
        waitUntil(
            [&] {
                return QGuiApplication::focusWindow() == window.windowHandle() ||
                       QApplication::activeModalWidget() != nullptr;
            },
            "the focus");
        QCoreApplication::processEvents();
    }
    return dialog;
}

QStringList Designer::answer(const std::function<void()>& cause, QStringList answers)
{
    QStringList messages;
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, &timer, [&] {
        auto* const dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr || !dialog->windowHandle()->isExposed()) {
            return;
        }
        if (answers.isEmpty()) {
            messages.append("unexpected dialog");
            dialog->reject();
            return;
        }
        focus(dialog->windowHandle());
        const QString reply = answers.takeFirst();
        const auto* const box = qobject_cast<QMessageBox*>(dialog);
        if (box == nullptr) {
            type(dialog->windowHandle(), reply);
            return;
        }
        messages.append(box->text());
        for (QAbstractButton* button : box->buttons()) {
            if (button->text().remove('&').contains(QRegularExpression(reply))) {
                QTest::mouseClick(button, Qt::LeftButton);
            }
        }
    });
    timer.start(50);
    focus(window.windowHandle());
    cause();
    if (!answers.isEmpty()) {
        throw std::runtime_error("no dialog asked for " + answers.first().toStdString());
    }
    focus(window.windowHandle());
    return messages;
}

void Designer::open(const QString& path)
{
    if (const QStringList messages = answer(Qt::Key_O, Qt::ControlModifier, {path}); !messages.isEmpty()) {
        throw std::runtime_error("cannot open " + path.toStdString());
    }
}

const State& Designer::player()
{
    return checked(window.playMode().game(), "game")->simulation().state();
}

void Designer::waitTicks(int ticks)
{
    const std::int64_t end = player().tick + ticks;
    waitUntil([&] { return player().tick >= end; }, "ticks");
}

QImage Designer::frame() const
{
    return frameOf(*window.perspectiveView().scene());
}

} // namespace brushwalk::test
