#include "ui/Dialogs.h"
#include "ui/ExportAs.h"
#include "ui/MapFiles.h"
#include "ui/actions/Actions.h"

namespace brushwalk {

void addFileActions(const ActionBuilder& builder, MapFiles& files)
{
    builder.add({"new", QMenu::tr("&New"), {QKeySequence::New}, "new"}, [&files] { files.startEmpty(); });
    builder.add({"open", QMenu::tr("&Open…"), {QKeySequence::Open}, "open"}, [&files] { files.askAndOpen(); });
    builder.addList("recent", QMenu::tr("Open Recen&t"), [&files](QMenu& list) {
        for (const QString& path : MapFiles::recent()) {
            list.addAction(menuText(path.toStdString()), &list, [&files, path] {
                if (files.mayDiscard()) {
                    files.open(toPath(path));
                }
            });
        }
    });
    const ActionBuilder samples = builder.submenu(QMenu::tr("Open Sa&mple"));
    for (const auto& [name, title] : {std::pair("courtyard", QMenu::tr("&Courtyard")),
                                      {"gym", QMenu::tr("Movement &Gym")},
                                      {"maze", QMenu::tr("&Maze, from Above")},
                                      {"library", QMenu::tr("&Library, by Drone")},
                                      {"meteors", QMenu::tr("Meteor &Field, by Ship")}}) {
        samples.add({name, title}, [&files, sample = QString(name)] { files.openSample(sample); });
    }
    builder.menu->addSeparator();
    builder.add({"save", QMenu::tr("&Save"), {QKeySequence::Save}, "save"}, [&files] { files.save(); });
    builder.add({"saveAs", QMenu::tr("Save &As…"), {QKeySequence("Ctrl+Shift+S")}}, [&files] { files.saveAs(); });
    builder.menu->addSeparator();
    builder.add({"export", QMenu::tr("&Export…"), {QKeySequence("Ctrl+Shift+E")}, "export"},
                [&files] { files.askAndExport(); });
    builder.add({"exportAndRun", QMenu::tr("Export and &Run"), {QKeySequence("Ctrl+F5")}},
                [&files] { files.exportAndRun(); });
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
