#include "ui/CommandDialogs.h"
#include "ui/actions/Actions.h"

#include <QBoxLayout>
#include <QDialog>
#include <QFile>
#include <QTextBrowser>
#include <QTextTable>

namespace brushwalk {
namespace {

void showControls(QWidget* window)
{
    QFile page(":/docs/controls.md");
    auto* browser = new QTextBrowser;
    browser->setOpenLinks(false);
    browser->setMarkdown(page.open(QIODevice::ReadOnly) ? QString::fromUtf8(page.readAll()) : QString());
    for (QTextFrame* frame : browser->document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setCellPadding(4);
            format.setBorderCollapse(true);
            format.setBorderBrush(browser->palette().button());
            format.setBottomMargin(12);
            format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
            table->setFormat(format);
        }
    }
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QMenu::tr("Controls"));
    (new QVBoxLayout(dialog))->addWidget(browser);
    dialog->resize(780, 720);
    dialog->show();
}

} // namespace

void addHelpActions(const ActionBuilder& builder)
{
    builder.add({"controls", QMenu::tr("&Controls"), {Qt::Key_F1}},
                [window = builder.toolBar->window()] { showControls(window); });
    auto* menus = qobject_cast<QMenuBar*>(builder.menu->parent());
    builder.add({"commandPalette", QMenu::tr("Command &Palette…"), {QKeySequence("Ctrl+Shift+P")}},
                [menus] { showCommandPalette(*menus); });
    builder.add({"shortcuts", QMenu::tr("&Shortcuts…")}, [menus] { showShortcutEditor(*menus); });
}

} // namespace brushwalk
