#include "ui/help/CommandDialogs.h"

#include "runtime/play/Bindings.h"
#include "ui/views/FlyKeys.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Shortcuts.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QKeySequenceEdit>
#include <QPushButton>
#include <QTreeWidget>

#include <utility>

namespace brushwalk {
namespace {

/// Commands with their keys, under a search field whose arrow keys move through them.
class CommandDialog : public QDialog {
public:
    /// The rows named in `others` follow those of the commands.
    CommandDialog(QWidget* window, const QString& title, std::vector<MenuCommand> listed,
                  const QStringList& others = {})
        : QDialog(window), commands(std::move(listed))
    {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(title);
        resize(620, 480);
        search->setPlaceholderText(tr("Search commands"));
        list->setColumnCount(2);
        list->setHeaderHidden(true);
        list->setRootIsDecorated(false);
        list->setFocusPolicy(Qt::NoFocus);
        list->header()->setStretchLastSection(false);
        list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        for (const MenuCommand& command : commands) {
            list->addTopLevelItem(new QTreeWidgetItem({command.path}));
        }
        for (const QString& text : others) {
            list->addTopLevelItem(new QTreeWidgetItem({text}));
        }
        rows->addWidget(search);
        rows->addWidget(list);
        connect(search, &QLineEdit::textChanged, this, &CommandDialog::narrow);
        showKeys();
        narrow({});
    }

    /// Null when no command is marked.
    QAction* marked() const
    {
        const int row = list->currentIndex().row();
        return row >= 0 && row < std::ssize(commands) ? commands.at(row).action : nullptr;
    }

    void showKeys() const
    {
        for (int row = 0; row < std::ssize(commands); ++row) {
            list->topLevelItem(row)->setText(
                1, QKeySequence::listToString(commands.at(row).action->shortcuts(), QKeySequence::NativeText));
        }
    }

    std::vector<MenuCommand> commands;
    QVBoxLayout* rows = new QVBoxLayout(this);
    QLineEdit* search = new QLineEdit;
    QTreeWidget* list = new QTreeWidget;

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) {
            QDialog::keyPressEvent(event);
        } else if (QTreeWidgetItem* from = list->currentItem()) {
            QTreeWidgetItem* const next = event->key() == Qt::Key_Up ? list->itemAbove(from) : list->itemBelow(from);
            list->setCurrentItem(next != nullptr ? next : from);
        }
    }

private:
    /// The shortest match is marked, since it is the nearest to what was typed.
    void narrow(const QString& text) const
    {
        const QStringList words = text.split(' ', Qt::SkipEmptyParts);
        QTreeWidgetItem* best = nullptr;
        for (int row = 0; row < list->topLevelItemCount(); ++row) {
            QTreeWidgetItem* const item = list->topLevelItem(row);
            item->setHidden(!std::ranges::all_of(
                words, [&](const QString& word) { return item->text(0).contains(word, Qt::CaseInsensitive); }));
            if (!item->isHidden() &&
                (best == nullptr || (!words.isEmpty() && item->text(0).size() < best->text(0).size()))) {
                best = item;
            }
        }
        list->setCurrentItem(best);
    }
};

/// Takes one key at once, where its base would wait a second for more.
class KeyField : public QKeySequenceEdit {
public:
    /// Gets the key as a shortcut, and its position.
    explicit KeyField(std::function<void(const QKeySequence&, int)> chosen) : m_chosen(std::move(chosen)) {}

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        QKeySequenceEdit::keyPressEvent(event);
        if (const QKeySequence pressed = keySequence(); !pressed.isEmpty()) {
            clear();
            m_chosen(pressed, positionOf(*event));
        }
    }

private:
    std::function<void(const QKeySequence&, int)> m_chosen;
};

QStringList flyKeyRows()
{
    QStringList texts;
    for (const FlyKey& key : flyKeys()) {
        texts.append(QDialog::tr("3D View › %1").arg(key.text));
    }
    return texts;
}

/// A key that is given to a command or a fly key is taken from whichever had it.
class ShortcutEditor : public CommandDialog {
public:
    explicit ShortcutEditor(QMenuBar& menus)
        : CommandDialog(menus.window(), tr("Shortcuts"), commandsOf(menus), flyKeyRows())
    {
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::RestoreDefaults | QDialogButtonBox::Close);
        const QPushButton* const noKey = buttons->addButton(tr("No Key"), QDialogButtonBox::ActionRole);
        rows->addWidget(new KeyField([this](const QKeySequence& key, int position) {
            bind(key, position);
            search->setFocus();
        }));
        rows->addWidget(m_note);
        rows->addWidget(buttons);
        connect(noKey, &QPushButton::clicked, this, [this] { bind({}, 0); });
        connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
            restoreDefaultKeys(commands);
            restoreDefaultFlyKeys();
            showAllKeys();
        });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::close);
        connect(this, &QDialog::finished, &menus, [&menus] { shareChosenKeys(*menus.window()); });
        showAllKeys();
    }

private:
    void bind(const QKeySequence& key, int position)
    {
        const bool isPlain = key.isEmpty() || (key[0].keyboardModifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
        QStringList losers;
        if (QAction* action = marked()) {
            losers.append(rebind(commands, *action, key));
            for (const FlyKey& fly : flyKeys()) {
                if (isPlain && position != 0 && fly.position == position) {
                    chooseFlyKey(fly, 0);
                    losers.append(fly.text);
                }
            }
        } else if (list->currentIndex().isValid()) {
            if (!isPlain || (position != 0 && !Control::named(Control{Control::Device::Key, position}.name()))) {
                m_note->setText(tr("A fly key is one key other than Esc and Tab, without Ctrl, Alt or Shift."));
                return;
            }
            losers.append(chooseFlyKey(flyKeys().at(list->currentIndex().row() - commands.size()), position));
            losers.append(unbind(commands, QKeySequence(m_layout.shortcutKeyAt(position))));
        }
        losers.removeAll("");
        m_note->setText(losers.isEmpty() ? QString() : tr("The key was taken from %1.").arg(losers.join(", ")));
        showAllKeys();
    }

    void showAllKeys() const
    {
        showKeys();
        int row = static_cast<int>(commands.size());
        for (const FlyKey& key : flyKeys()) {
            list->topLevelItem(row++)->setText(1, key.label(m_layout));
        }
    }

    KeyboardLayout m_layout = KeyboardLayout::current();
    QLabel* m_note = remark(tr("Choose a command, click the field above and press its new key."));
};

} // namespace

void showCommandPalette(QMenuBar& menus)
{
    std::vector<MenuCommand> commands = commandsOf(menus);
    std::erase_if(commands, [](const MenuCommand& command) { return !command.action->isEnabled(); });
    auto* dialog = new CommandDialog(menus.window(), QDialog::tr("Command Palette"), commands);
    const auto run = [dialog] {
        if (QAction* action = dialog->marked()) {
            dialog->close();
            QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
        }
    };
    QObject::connect(dialog->search, &QLineEdit::returnPressed, dialog, run);
    QObject::connect(dialog->list, &QTreeWidget::clicked, dialog, run);
    dialog->open();
}

void showShortcutEditor(QMenuBar& menus)
{
    (new ShortcutEditor(menus))->open();
}

} // namespace brushwalk
