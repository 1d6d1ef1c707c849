#include "ui/widgets/Shortcuts.h"

#include "editor/session/EditorSettings.h"
#include "runtime/play/KeyboardLayout.h"
#include "ui/widgets/Typing.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>

namespace brushwalk {
namespace {

constexpr const char* defaultKeysProperty = "defaultKeys";

QString settingOf(const QAction& action)
{
    return "shortcuts/" + action.objectName();
}

QList<QKeySequence> defaultKeysOf(const QAction& action)
{
    return action.property(defaultKeysProperty).value<QList<QKeySequence>>();
}

void setKeys(QAction& action, const QList<QKeySequence>& keys)
{
    action.setShortcuts(keys);
    action.setToolTip(
        keys.isEmpty() ? QString() : action.iconText() + " (" + keys.first().toString(QKeySequence::NativeText) + ")");
}

void chooseKeys(QAction& action, const QList<QKeySequence>& keys)
{
    setKeys(action, keys);
    EditorSettings().setValue(settingOf(action), QKeySequence::listToString(keys));
}

/// A default that is new in this release must leave its key to the command that the user has given it to.
QList<QKeySequence> unchosen(QList<QKeySequence> keys)
{
    EditorSettings settings;
    settings.beginGroup("shortcuts");
    for (const QString& name : settings.childKeys()) {
        for (const QKeySequence& key : QKeySequence::listFromString(settings.value(name).toString())) {
            keys.removeAll(key);
        }
    }
    return keys;
}

class ShortcutWatch : public QObject {
public:
    explicit ShortcutWatch(QMenuBar& menus) : QObject(&menus), m_menus(menus) {}

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::ShortcutOverride && belongsTo(*static_cast<QKeyEvent*>(event), watched)) {
            // It goes on to the widget: a drop-down list chooses on this very event.
            event->accept();
        }
        return event->type() == QEvent::KeyPress && triggerByPosition(*static_cast<QKeyEvent*>(event));
    }

private:
    static bool belongsTo(const QKeyEvent& event, QObject* widget)
    {
        if (event.key() == Qt::Key_Escape) {
            return QApplication::activePopupWidget() != nullptr;
        }
        return (event.key() == Qt::Key_Space || event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) &&
               widget->isWidgetType() &&
               (isTypingInField() || qobject_cast<QAbstractButton*>(widget) != nullptr ||
                qobject_cast<QAbstractItemView*>(widget) != nullptr || qobject_cast<QComboBox*>(widget) != nullptr);
    }

    /// A key press arrives only if no shortcut has its label.
    bool triggerByPosition(const QKeyEvent& event) const
    {
        const int position = positionOf(event);
        const bool isDigit = position >= Qt::Key_0 && position <= Qt::Key_9;
        const int latin = isDigit ? position : shortcutKeyOf(event);
        if (latin == event.key() || isTypingInField() || !m_menus.isActiveWindow()) {
            return false;
        }
        const QKeySequence key(QKeyCombination(event.modifiers(), static_cast<Qt::Key>(latin)));
        const std::vector<MenuCommand> commands = commandsOf(m_menus);
        const auto found = std::ranges::find_if(commands, [&](const MenuCommand& command) {
            return command.action->isEnabled() && command.action->shortcuts().contains(key);
        });
        if (found != commands.end()) {
            found->action->trigger();
        }
        return found != commands.end();
    }

    QMenuBar& m_menus;
};

} // namespace

std::vector<MenuCommand> commandsOf(const QWidget& menu)
{
    std::vector<MenuCommand> commands;
    for (QAction* action : menu.actions()) {
        if (const QMenu* submenu = QMenu::menuInAction(action)) {
            for (const MenuCommand& command : commandsOf(*submenu)) {
                commands.push_back({command.action, action->iconText() + " › " + command.path});
            }
        } else if (action->property(defaultKeysProperty).isValid()) {
            commands.push_back({action, action->iconText()});
        }
    }
    return commands;
}

void setDefaultKeys(QAction& action, const QList<QKeySequence>& keys)
{
    action.setProperty(defaultKeysProperty, QVariant::fromValue(keys));
    const QVariant chosen = EditorSettings().value(settingOf(action));
    QList<QKeySequence> inUse = chosen.isValid() ? QKeySequence::listFromString(chosen.toString()) : unchosen(keys);
    inUse.removeAll(QKeySequence());
    setKeys(action, inUse);
}

bool isChosenShortcut(const QKeySequence& key)
{
    return unchosen({key}).isEmpty();
}

QString unbind(const std::vector<MenuCommand>& commands, const QKeySequence& key)
{
    QString loser;
    for (const MenuCommand& command : commands) {
        if (QList<QKeySequence> keys = command.action->shortcuts(); keys.removeAll(key) > 0) {
            chooseKeys(*command.action, keys);
            loser = command.path;
        }
    }
    return loser;
}

QString rebind(const std::vector<MenuCommand>& commands, QAction& action, const QKeySequence& key)
{
    QString loser = action.shortcuts().contains(key) ? QString() : unbind(commands, key);
    chooseKeys(action, key.isEmpty() ? QList<QKeySequence>() : QList{key});
    return loser;
}

void restoreDefaultKeys(const std::vector<MenuCommand>& commands)
{
    EditorSettings().remove("shortcuts");
    for (const MenuCommand& command : commands) {
        setKeys(*command.action, defaultKeysOf(*command.action));
    }
}

void shareChosenKeys(const QWidget& chosenIn)
{
    for (const QWidget* window : QApplication::topLevelWidgets()) {
        const QMenuBar* const menus = window != &chosenIn ? window->findChild<QMenuBar*>() : nullptr;
        for (const MenuCommand& command : menus != nullptr ? commandsOf(*menus) : std::vector<MenuCommand>()) {
            setDefaultKeys(*command.action, defaultKeysOf(*command.action));
        }
    }
}

void watchShortcuts(QMenuBar& menus)
{
    QCoreApplication::instance()->installEventFilter(new ShortcutWatch(menus));
}

} // namespace brushwalk
