#include "editor/formats/Backups.h"
#include "ui/Dialogs.h"
#include "ui/ExportAs.h"
#include "ui/GameExport.h"
#include "ui/MapFiles.h"
#include "ui/RecoveryOffer.h"
#include "ui/Samples.h"
#include "ui/actions/Actions.h"

#include <QDateTime>
#include <QFileInfo>

#include <vector>

namespace brushwalk {

void addFileActions(const ActionBuilder& builder, MapFiles& files, GameExport& gameExport)
{
    builder.add({"new", QMenu::tr("&New"), {QKeySequence::New}, "new"}, [&files] { files.startEmpty(); });
    builder.add({"open", QMenu::tr("&Open…"), {QKeySequence::Open}, "open"}, [&files] { files.askAndOpen(); });
    builder.addList("recent", QMenu::tr("Open Recen&t"), [&files](QMenu& list) {
        for (const QString& path : MapFiles::recent()) {
            list.addAction(menuText(path.toStdString()), &list, [&files, path] { files.openRecent(path); });
        }
    });
    const ActionBuilder sampleMenu = builder.submenu(QMenu::tr("Open Sa&mple"));
    for (const Sample& sample : samples()) {
        sampleMenu.add({sample.name, sample.title}, [&files, &sample] { files.openSample(sample.name); });
    }
    builder.addList(
        "backups", QMenu::tr("Open &Backup"), [&files, &document = builder.workspace.document](QMenu& list) {
            for (const Backup& backup : document.hasFile() ? backupsOf(document.path()) : std::vector<Backup>()) {
                const QFileInfo file(backup.path);
                list.addAction(QMenu::tr("Backup %1, as saved %2 (%3)")
                                   .arg(backup.number)
                                   .arg(describeTime(file.lastModified()),
                                        QLocale().formattedDataSize(file.size(), 1, QLocale::DataSizeSIFormat)),
                               &list, [&files, backup] { files.openBackup(backup); });
            }
        });
    builder.add({"recover", QMenu::tr("Re&cover Unsaved Work…")},
                [&files, &workspace = builder.workspace, window = builder.toolBar->window()] {
                    if (offerRecovery(window, files) == RecoveryOutcome::NoneFound) {
                        emit workspace.message(QMenu::tr("No editor has left unsaved work"));
                    }
                });
    builder.menu->addSeparator();
    builder.add({"save", QMenu::tr("&Save"), {QKeySequence::Save}, "save"}, [&files] { files.save(); });
    builder.add({"saveAs", QMenu::tr("Save &As…"), {QKeySequence("Ctrl+Shift+S")}}, [&files] { files.saveAs(); });
    builder.menu->addSeparator();
    builder.add({"export", QMenu::tr("&Export…"), {QKeySequence("Ctrl+Shift+E")}, "export"},
                [&gameExport] { gameExport.askAndExport(); });
    builder.add({"exportAndRun", QMenu::tr("Export and &Run"), {QKeySequence("Ctrl+F5")}},
                [&gameExport] { gameExport.exportAndRun(); });
    const ActionBuilder formats = builder.submenu(QMenu::tr("E&xport As"));
    for (const auto& [name, title, format] :
         {std::tuple("exportQuakeMap", QMenu::tr("&Quake Map…"), OtherFormat::QuakeMap),
          {"exportGltf", QMenu::tr("&glTF Binary…"), OtherFormat::Gltf},
          {"exportObj", QMenu::tr("Wavefront &OBJ…"), OtherFormat::Obj}}) {
        formats.add({name, title}, [&workspace = builder.workspace, window = builder.toolBar->window(),
                                    chosen = format] { exportAs(workspace, window, chosen); });
    }
    builder.menu->addSeparator();
    builder.add({"quit", QMenu::tr("&Quit"), {QKeySequence("Ctrl+Q")}},
                [window = builder.toolBar->window()] { window->close(); });
}

} // namespace brushwalk
