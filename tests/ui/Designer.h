#pragma once

#include "ui/app/MainWindow.h"

#include <QAbstractItemView>
#include <QComboBox>

namespace brushwalk::test {

/// Works a real editor window as a designer would: every action is a mouse or key event sent to one of its windows.
/// It throws when what it is asked to use cannot be found or seen.
class Designer {
public:
    /// On a wide screen the Test layout has every dock open. Null keeps the layout that the window opens with.
    explicit Designer(const char* layout = "testLayout");

    MainWindow window;
    const Document& document = window.workspace().document;

    const Map& map() const { return document.map(); }
    Bounds selected() const { return boundsOf(map(), document.selection()); }

    template <typename Widget = QWidget>
    Widget* find(const QString& name, const QString& parent = {}) const
    {
        return checked((parent.isEmpty() ? &window : find(parent))->findChild<Widget*>(name), name);
    }

    // `view` is "3D", "Top", "Front" or "Side". The points are in the world, and must be in sight.
    void press(const QString& view, const Vec3& point, Qt::KeyboardModifiers keys = {},
               Qt::MouseButton button = Qt::LeftButton);
    void moveTo(const Vec3& point, Qt::KeyboardModifiers keys = {});
    void moveBy(const QPoint& pixels, Qt::KeyboardModifiers keys = {});
    void release(Qt::KeyboardModifiers keys = {});
    void click(const QString& view, const Vec3& point, Qt::KeyboardModifiers keys = {});
    void drag(const QString& view, const Vec3& from, const Vec3& to, Qt::KeyboardModifiers keys = {});
    void doubleClick(const QString& view, const Vec3& point, Qt::KeyboardModifiers keys = {});
    void wheel(const QString& view, const Vec3& point, int notches, Qt::KeyboardModifiers keys = {});
    /// The view's half of a drag and drop, which cannot be begun without the display's own pointer.
    void drop(const QString& view, const Vec3& point, const QAbstractItemView* list, int row);

    void click(QWidget* widget, std::optional<QPoint> position = std::nullopt);
    void clickRow(QAbstractItemView* list, const QModelIndex& index);
    /// Through the Docks menu, if its tab is not in sight.
    void showTab(const QString& title);
    /// Whether a click in the middle of the dock would land in it.
    bool isInFront(const QString& dock) const;
    /// Opens the list and picks the item by its text.
    void choose(QComboBox* list, const QString& text);
    /// Replaces the field's text and presses Enter.
    void fill(QWidget* field, const QString& text);

    // Keys go to the window that has the focus.
    void key(Qt::Key key, Qt::KeyboardModifiers keys = {});
    void keyDown(Qt::Key key, Qt::KeyboardModifiers keys = {});
    void keyUp(Qt::Key key);

    /// Presses a shortcut and answers each dialog that follows: a file dialog with a path, and a message box with a
    /// button's text. Returns the texts of the message boxes.
    QStringList answer(Qt::Key shortcut, Qt::KeyboardModifiers keys, QStringList answers);
    /// The same for the dialogs that `cause` brings up.
    QStringList answer(const std::function<void()>& cause, QStringList answers);
    /// Waits for a dialog, and types a line into it. Without `enter` it leaves the line unfinished.
    QWidget* typeInDialog(const QString& text, bool enter = true);
    void open(const QString& path);

    const State& player();
    void waitUntil(const std::function<bool()>& condition, const char* what);
    void waitTicks(int ticks);

    Viewpoint viewpoint(const QString& view) const;
    /// What the 3D view shows now, and where a point is in it.
    QImage frame() const;
    QPoint pixelOf(const Vec3& point) const;

private:
    template <typename Widget>
    static Widget* checked(Widget* widget, const QString& name)
    {
        if (widget == nullptr) {
            throw std::runtime_error("no widget is named " + name.toStdString());
        }
        return widget;
    }
    QWindow* windowOf(const QString& view) const;
    QPoint positionOf(const QString& view, const Vec3& point) const;
    void focus(QWindow* target);

    QString m_view;
    QPoint m_position;
    Qt::MouseButton m_button = Qt::LeftButton;
};

} // namespace brushwalk::test
