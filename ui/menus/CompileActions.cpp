#include "ui/compile/CompilePanel.h"
#include "ui/menus/Actions.h"

namespace brushwalk {

void addCompileActions(const ActionBuilder& builder, CompilePanel& panel)
{
    QAction* const all = builder.bind({"compileAndLaunch", QMenu::tr("Compile &and Launch"), {QKeySequence("Ctrl+B")}});
    QAction* const compile = builder.bind({"compile", QMenu::tr("&Compile"), {QKeySequence("Ctrl+Shift+B")}});
    builder.bind({"launchGame", QMenu::tr("Launch &Game")});
    QAction* const stop =
        builder.bind({.name = "stopCompile", .text = QMenu::tr("&Stop Compiling"), .inPlayToo = true});
    builder.menu->addSeparator();
    QAction* const profiles =
        builder.add({"compileProfiles", QMenu::tr("&Profiles…")}, [&panel] { panel.editProfiles(); });
    builder.bind({"chooseCompileTarget", QMenu::tr("Choose the .&map to Export To…")});
    builder.menu->addSeparator();
    builder.bind({"loadLeak", QMenu::tr("&Load Leak File…")});
    QAction* const next = builder.bind({"nextLeakPoint", QMenu::tr("&Next Leak Point"), {Qt::Key_F12}});
    builder.bind({"previousLeakPoint", QMenu::tr("Pre&vious Leak Point"), {QKeySequence("Shift+F12")}});
    QAction* const hide = builder.bind({"hideLeak", QMenu::tr("&Hide Leak")});

    panel.addButton(profiles, QMenu::tr("Profiles…"));
    panel.addButton(compile, QMenu::tr("Compile"));
    panel.addButton(all, QMenu::tr("Compile and Launch"));
    panel.addButton(stop, QMenu::tr("Stop"), true);
    panel.addButton(next, QMenu::tr("Follow Leak"), true);
    panel.addButton(hide, QMenu::tr("Hide Leak"), true);
}

} // namespace brushwalk
