#include "ui/CommandDialogs.h"

#include "ui/actions/Shortcuts.h"
#include "ui/panels/Fields.h"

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
    CommandDialog(QWidget* window, const QString& title, std::vector<MenuCommand> listed)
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
        rows->addWidget(search);
        rows->addWidget(list);
        connect(search, &QLineEdit::textChanged, this, &CommandDialog::narrow);
        showKeys();
        narrow({});
    }

    /// Null when nothing matches.
    QAction* marked() const
    {
        return list->currentIndex().isValid() ? commands.at(list->currentIndex().row()).action : nullptr;
    }

    void showKeys() const
    {
        for (int row = 0; row < list->topLevelItemCount(); ++row) {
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
protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        QKeySequenceEdit::keyPressEvent(event);
        if (const QKeySequence pressed = keySequence(); !pressed.isEmpty()) {
            emit keySequenceChanged(pressed);
            clear();
        }
    }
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
    auto* dialog = new CommandDialog(menus.window(), QDialog::tr("Shortcuts"), commandsOf(menus));
    auto* key = new KeyField;
    QLabel* const note = remark(QDialog::tr("Choose a command, click the field above and press its new key."));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::RestoreDefaults | QDialogButtonBox::Close);
    const QPushButton* const unbind = buttons->addButton(QDialog::tr("No Key"), QDialogButtonBox::ActionRole);
    dialog->rows->addWidget(key);
    dialog->rows->addWidget(note);
    dialog->rows->addWidget(buttons);
    const auto bind = [dialog, note](const QKeySequence& chosen) {
        if (QAction* action = dialog->marked()) {
            const QString loser = rebind(dialog->commands, *action, chosen);
            note->setText(loser.isEmpty() ? QString() : QDialog::tr("The key was taken from %1.").arg(loser));
            dialog->showKeys();
        }
    };
    QObject::connect(key, &QKeySequenceEdit::keySequenceChanged, dialog, [dialog, bind](const QKeySequence& chosen) {
        if (!chosen.isEmpty()) {
            bind(chosen);
            dialog->search->setFocus();
        }
    });
    QObject::connect(unbind, &QPushButton::clicked, dialog, [bind] { bind({}); });
    QObject::connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, dialog, [dialog] {
        restoreDefaultKeys(dialog->commands);
        dialog->showKeys();
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    dialog->open();
}

} // namespace brushwalk
