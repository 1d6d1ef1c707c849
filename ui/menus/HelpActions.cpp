#include "ui/help/CommandDialogs.h"
#include "ui/help/Manual.h"
#include "ui/help/ShortcutSheet.h"
#include "ui/help/TutorialStrip.h"
#include "ui/help/Welcome.h"
#include "ui/menus/Actions.h"

namespace brushwalk {

void addHelpActions(const ActionBuilder& builder)
{
    MapFiles& files = builder.workspace.session.files;
    QWidget* const window = builder.toolBar->window();
    auto* menus = qobject_cast<QMenuBar*>(builder.menu->parent());
    builder.add({"manual", QMenu::tr("&Manual"), {Qt::Key_F1}}, [window] { showManual(window); });
    builder.add({"tutorial", QMenu::tr("&Tutorial")}, [window] { showTutorial(window); });
    builder.add({"controls", QMenu::tr("&Controls")}, [window] { showManual(window, "docs/controls.md"); });
    builder.add({"shortcutSheet", QMenu::tr("Shortcut S&heet"), {QKeySequence("Shift+F1")}},
                [menus] { showShortcutSheet(*menus); });
    builder.add({"welcome", QMenu::tr("&Welcome Page")}, [window, &files] { showWelcome(window, files); });
    builder.menu->addSeparator();
    builder.add({"commandPalette", QMenu::tr("Command &Palette…"), {QKeySequence("Ctrl+Shift+P")}},
                [menus] { showCommandPalette(*menus); });
    builder.add({"shortcuts", QMenu::tr("&Shortcuts…")}, [menus] { showShortcutEditor(*menus); });
}

} // namespace brushwalk
