#pragma once

#include "runtime/audio/Mixer.h"
#include "runtime/play/Gamepads.h"
#include "runtime/render/SceneView.h"
#include "runtime/shell/MenuLayout.h"

#include <QDeadlineTimer>
#include <QTimer>

class QMouseEvent;

namespace brushwalk {

/// Shows a stack of pages over a view, and works the top one with the keyboard, the mouse and the gamepads.
class MenuView : public QObject {
public:
    /// It is called again after each choice, so that the page shows what that has changed.
    using Page = std::function<Menu()>;

    /// The mixer may be null. `started` is called for a gamepad's Start while no page is shown.
    MenuView(SceneView& view, Mixer* mixer, std::function<void()> started);

    /// In place of all other pages.
    void show(Page page);
    void push(Page page);
    void pop();
    void close();
    /// The next key or button goes to `received`, unless it is Esc or Start.
    void awaitControl(std::function<void(const Control&)> received);

    bool isOpen() const { return !m_pages.empty(); }
    /// The top page; an empty one while none is open.
    const Menu& menu() const { return m_menu; }
    // These two need an open page.
    int selected() const { return m_pages.back().selected; }
    MenuLayout layout() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Move : std::uint8_t { None, Up, Down, Left, Right, Choose, Back };
    struct OpenPage {
        Page make;
        int selected = -1;
        int firstRow = 0;
    };

    void pressKey(const QKeyEvent& event);
    void pressMouse(const QMouseEvent& event);
    void moveMouse(const QMouseEvent& event);
    void pollPads();
    void receive(const std::optional<Control>& control);
    void act(Move move);
    void select(int row);
    void slideTo(int position);
    void click(double pitch);
    void refresh();
    void paint();

    SceneView& m_view;
    Mixer* m_mixer;
    std::function<void()> m_started;
    std::vector<OpenPage> m_pages;
    Menu m_menu;
    std::function<void(const Control&)> m_receiver;
    /// Whether the hints name a gamepad's buttons.
    bool m_usesPad = false;
    /// A pointer that only lies over a row as the page opens does not select it.
    QPoint m_restingPointer;
    int m_pressedRow = -1;
    bool m_dragsSlider = false;
    decltype(PadState::buttons) m_padButtons;
    Move m_padMove = Move::None;
    QDeadlineTimer m_padRepeat;
    QTimer m_padTimer;
};

} // namespace brushwalk
