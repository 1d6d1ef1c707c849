#include "runtime/shell/MenuView.h"

#include <QCursor>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QWindow>

#include <bit>
#include <utility>

namespace brushwalk {
namespace {

constexpr std::size_t padButton(std::string_view name)
{
    return std::ranges::find(padButtonNames, name) - padButtonNames.begin();
}

} // namespace

MenuView::MenuView(SceneView& view, Mixer* mixer, std::function<void()> started)
    : m_view(view), m_mixer(mixer), m_started(std::move(started))
{
    view.window()->installEventFilter(this);
    m_padTimer.callOnTimeout([this] { pollPads(); });
    m_padTimer.start(15);
}

void MenuView::show(Page page)
{
    m_pages.clear();
    push(std::move(page));
}

void MenuView::push(Page page)
{
    m_pages.push_back({std::move(page)});
    m_restingPointer = QCursor::pos();
    m_pressedRow = -1;
    refresh();
}

void MenuView::pop()
{
    m_pages.pop_back();
    m_pressedRow = -1;
    refresh();
}

void MenuView::close()
{
    m_pages.clear();
    m_menu = {};
    m_view.setHud({});
}

void MenuView::awaitControl(std::function<void(const Control&)> received)
{
    m_receiver = std::move(received);
}

MenuLayout MenuView::layout() const
{
    return {m_menu, m_view.window()->size(), selected(), m_pages.back().firstRow};
}

bool MenuView::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (!isOpen()) {
        return false;
    }
    switch (event->type()) {
    case QEvent::KeyPress:
        pressKey(*static_cast<QKeyEvent*>(event));
        return true;
    case QEvent::MouseButtonPress:
        pressMouse(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseMove:
        moveMouse(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseButtonRelease:
        if (const int row = std::exchange(m_pressedRow, -1);
            !std::exchange(m_dragsSlider, false) && row >= 0 &&
            row == layout().rowAt(static_cast<QMouseEvent*>(event)->position())) {
            act(Move::Choose);
        }
        return true;
    case QEvent::Wheel:
        if (const int turn = static_cast<QWheelEvent*>(event)->angleDelta().y(); turn != 0 && !m_receiver) {
            act(turn > 0 ? Move::Up : Move::Down);
        }
        return true;
    case QEvent::Resize:
        paint();
        return false;
    default:
        return false;
    }
}

void MenuView::pressKey(const QKeyEvent& event)
{
    static const std::map<int, Move> moves{{Qt::Key_Up, Move::Up},         {Qt::Key_Down, Move::Down},
                                           {Qt::Key_Left, Move::Left},     {Qt::Key_Right, Move::Right},
                                           {Qt::Key_Return, Move::Choose}, {Qt::Key_Enter, Move::Choose},
                                           {Qt::Key_Escape, Move::Back}};
    const int key = positionOf(event);
    // Only the arrows repeat, so that a key that is still held from play does nothing.
    if (event.isAutoRepeat() && (m_receiver || key < Qt::Key_Left || key > Qt::Key_Down)) {
        return;
    }
    m_usesPad = false;
    if (m_receiver) {
        receive(Control{Control::Device::Key, key});
    } else if (const auto move = moves.find(key); move != moves.end()) {
        act(move->second);
    }
}

void MenuView::pressMouse(const QMouseEvent& event)
{
    m_usesPad = false;
    const int row = layout().rowAt(event.position());
    if (m_receiver) {
        receive(Control{Control::Device::Mouse, static_cast<int>(event.button())});
    } else if (event.button() == Qt::RightButton) {
        act(Move::Back);
    } else if (event.button() == Qt::LeftButton && row >= 0 && m_menu.rows[row].isSelectable()) {
        select(row);
        m_pressedRow = row;
        m_dragsSlider =
            m_menu.rows[row].slider && std::abs(event.position().x() - layout().sliderRect(row).center().x()) <
                                           layout().sliderRect(row).width() * 0.6;
        moveMouse(event);
    }
}

void MenuView::moveMouse(const QMouseEvent& event)
{
    if (m_pressedRow >= 0) {
        if (const std::optional<Menu::Slider>& slider = m_menu.rows[selected()].slider; m_dragsSlider && slider) {
            const QRectF track = layout().sliderRect(selected());
            slideTo(qRound((event.position().x() - track.left()) / track.width() * slider->steps));
        }
    } else if (!m_receiver && (event.globalPosition().toPoint() - m_restingPointer).manhattanLength() > 3) {
        if (const int row = layout().rowAt(event.position()); row >= 0 && m_menu.rows[row].isSelectable()) {
            select(row);
        }
    }
}

void MenuView::pollPads()
{
    const PadState pad = readGamepads(0.5);
    const auto pressed = pad.buttons & ~std::exchange(m_padButtons, pad.buttons);
    const auto axis = [&](std::string_view positive, std::string_view negative, double stick) {
        return stick + (pad.buttons[padButton(positive)] ? 1 : 0) - (pad.buttons[padButton(negative)] ? 1 : 0);
    };
    const Vec2 push{axis("Right", "Left", pad.leftStick.x), axis("Up", "Down", pad.leftStick.y)};
    Move move = push.y > 0 ? Move::Up : (push.y < 0 ? Move::Down : Move::None);
    if (std::abs(push.x) > std::abs(push.y)) {
        move = push.x > 0 ? Move::Right : Move::Left;
    }
    const bool isNewMove = std::exchange(m_padMove, move) != move;
    const bool isStart = pressed[padButton("Start")];
    if (!isOpen() || m_receiver) {
        // A stick that is still held from play does not repeat.
        m_padRepeat = QDeadlineTimer::Forever;
    }
    if (QGuiApplication::focusWindow() != m_view.window() || (pressed.none() && move == Move::None)) {
        return;
    }
    m_usesPad = true;
    if (!isOpen()) {
        if (isStart) {
            m_started();
        }
    } else if (m_receiver) {
        if (pressed.any()) {
            receive(isStart ? std::nullopt
                            : std::optional(Control{Control::Device::Pad, std::countr_zero(pressed.to_ulong())}));
        }
    } else if (pressed[padButton("A")]) {
        act(Move::Choose);
    } else if (pressed[padButton("B")] || isStart) {
        act(Move::Back);
    } else if (move != Move::None && (isNewMove || m_padRepeat.hasExpired())) {
        m_padRepeat.setRemainingTime(isNewMove ? 450 : 130);
        act(move);
    }
}

void MenuView::receive(const std::optional<Control>& control)
{
    // One that the settings could not hold, such as Esc, changes nothing.
    if (const auto receiver = std::exchange(m_receiver, nullptr);
        control && Control::named(control->name()) == control) {
        receiver(*control);
    }
    refresh();
}

void MenuView::act(Move move)
{
    // A copy, since what it calls may replace the page.
    const Menu::Row row = selected() >= 0 ? m_menu.rows[selected()] : Menu::Row();
    const int direction = move == Move::Down || move == Move::Right ? 1 : -1;
    const bool isSideways = move == Move::Left || move == Move::Right;
    if (move == Move::Back) {
        if (const std::function<void()> dismissed = m_menu.dismissed; m_pages.size() > 1) {
            pop();
        } else if (dismissed) {
            dismissed();
        }
    } else if (isSideways && row.slider) {
        slideTo(row.slider->position + direction);
    } else if (row.chosen && (move == Move::Choose || (isSideways && row.isSwitch))) {
        click(1.2);
        row.chosen();
        refresh();
    } else if ((move == Move::Up || move == Move::Down) && selected() >= 0) {
        const auto count = static_cast<int>(m_menu.rows.size());
        int next = selected();
        do {
            next = (next + direction + count) % count;
        } while (!m_menu.rows[next].isSelectable());
        select(next);
    }
}

void MenuView::select(int row)
{
    if (std::exchange(m_pages.back().selected, row) != row) {
        click(1.8);
        paint();
    }
}

void MenuView::slideTo(int position)
{
    const Menu::Slider slider = *m_menu.rows[selected()].slider;
    if (const int within = std::clamp(position, 0, slider.steps); within != slider.position) {
        slider.moved(within);
        click(1.5);
        refresh();
    }
}

void MenuView::click(double pitch)
{
    if (m_mixer != nullptr) {
        m_mixer->playToEnd({.sound = BuiltInSound::Click, .gain = 0.4, .pitch = pitch});
    }
}

void MenuView::refresh()
{
    if (!isOpen()) {
        return;
    }
    OpenPage& page = m_pages.back();
    m_menu = page.make();
    if (page.selected < 0 || page.selected >= std::ssize(m_menu.rows)) {
        const auto first = std::ranges::find_if(m_menu.rows, &Menu::Row::isSelectable);
        page.selected = first != m_menu.rows.end() ? static_cast<int>(first - m_menu.rows.begin()) : -1;
    }
    if (m_receiver) {
        m_menu.rows[page.selected].value = tr("Press a key or a button…");
    }
    paint();
}

void MenuView::paint()
{
    QString hints;
    if (m_receiver) {
        hints = m_usesPad ? tr("Start  cancel") : tr("Esc  cancel");
    } else if (selected() >= 0) {
        hints = m_usesPad ? tr("D-pad  move      A  choose") : tr("Arrows  move      Enter  choose");
        if (m_pages.size() > 1 || m_menu.dismissed) {
            hints += m_usesPad ? tr("      B  back") : tr("      Esc  back");
        }
    }
    const MenuLayout placed = layout();
    m_pages.back().firstRow = placed.firstRow();
    m_view.setHud(placed.paint(hints, m_view.window()->devicePixelRatio()));
}

} // namespace brushwalk
