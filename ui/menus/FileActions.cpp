#include "editor/formats/Backups.h"
#include "editor/formats/Formats.h"
#include "editor/session/Wording.h"
#include "ui/help/Samples.h"
#include "ui/menus/Actions.h"
#include "ui/project/ProjectDialogs.h"

#include <QDateTime>
#include <QFileInfo>

namespace brushwalk {
namespace {

void addOpenLists(const ActionBuilder& builder)
{
    const CommandTable& commands = builder.workspace.commands;
    builder.addList("recent", QMenu::tr("Open Recen&t"), [&commands](QMenu& list) {
        for (const QString& path : MapFiles::recent()) {
            addListEntry(list, commands, menuText(path.toStdString()), {"openFile", {toPath(path).string()}});
        }
    });
    const ActionBuilder sampleMenu = builder.submenu(QMenu::tr("Open Sa&mple"));
    for (const Sample& sample : samples()) {
        sampleMenu.bind({sample.name, sample.title}, CommandCall{"openSample", {sample.name}});
    }
    sampleMenu.menu->addSeparator();
    sampleMenu.bind({"copySampleGame", QMenu::tr("The Last L&ight, a Whole Game…")});
    const Document& document = builder.workspace.document;
    builder.addList("backups", QMenu::tr("Open &Backup"), [&commands, &document](QMenu& list) {
        for (const Backup& backup : document.hasFile() ? backupsOf(document.path()) : std::vector<Backup>()) {
            const QFileInfo file(backup.path);
            const QString text = QMenu::tr("Backup %1, as saved %2 (%3)")
                                     .arg(backup.number)
                                     .arg(describeTime(file.lastModified()),
                                          QLocale().formattedDataSize(file.size(), 1, QLocale::DataSizeSIFormat));
            addListEntry(list, commands, text, {"openBackup", {static_cast<double>(backup.number)}});
        }
    });
}

} // namespace

void addFileActions(const ActionBuilder& builder, const WindowCommands& windows)
{
    builder.bind({"new", QMenu::tr("&New"), {QKeySequence::New}, "new"});
    builder.add({"newWindow", QMenu::tr("New &Window"), {QKeySequence("Ctrl+Shift+N")}}, windows.openEmpty);
    builder.bind({"open", QMenu::tr("&Open…"), {QKeySequence::Open}, "open"});
    builder.add({"openInNewWindow", QMenu::tr("Open &in New Window…")},
                [&files = builder.workspace.session.files, open = windows.openMap] {
                    if (const std::optional<std::filesystem::path> path = files.askMapToOpen()) {
                        open(*path);
                    }
                });
    addOpenLists(builder);
    builder.bind({"recover", QMenu::tr("Re&cover Unsaved Work…")});
    builder.menu->addSeparator();
    builder.bind({"newProject", QMenu::tr("New &Project…")});
    builder.bind({"addLevel", QMenu::tr("A&dd Level…")});
    Session& session = builder.workspace.session;
    QWidget* const window = builder.toolBar->window();
    builder.add({"projectSettings",
                 QMenu::tr("Pro&ject Settings…"),
                 {},
                 nullptr,
                 [&session] { return session.project.current() != nullptr; }},
                [window, &session] { editProjectSettings(window, session); });
    builder.menu->addSeparator();
    builder.bind({"save", QMenu::tr("&Save"), {QKeySequence::Save}, "save"});
    builder.bind({"saveAs", QMenu::tr("Save &As…"), {QKeySequence("Ctrl+Shift+S")}});
    builder.menu->addSeparator();
    builder.bind({"export", QMenu::tr("&Export…"), {QKeySequence("Ctrl+Shift+E")}, "export"});
    builder.bind({"exportAndRun", QMenu::tr("Export and &Run"), {QKeySequence("Ctrl+F5")}});
    builder.add({"exportGame", QMenu::tr("Export &Game…")}, [window, &session] { askAndExportGame(window, session); });
    const ActionBuilder formats = builder.submenu(QMenu::tr("E&xport As"));
    for (const MapFormat& format : mapFormats()) {
        if (const std::string id(format.id); !format.exportTitle.empty()) {
            formats.bind({"export" + id, QString::fromUtf8(format.exportTitle) + "…"}, CommandCall{"exportAs", {id}});
        }
    }
    builder.menu->addSeparator();
    builder.add({"closeWindow", QMenu::tr("C&lose Window"), {QKeySequence("Ctrl+W")}}, [window] { window->close(); });
    builder.add({"quit", QMenu::tr("&Quit"), {QKeySequence("Ctrl+Q")}}, windows.closeAll);
}

} // namespace brushwalk
