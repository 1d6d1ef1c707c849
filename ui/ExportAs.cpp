#include "ui/ExportAs.h"

#include "editor/formats/Conversion.h"
#include "editor/formats/Opening.h"
#include "ui/Dialogs.h"
#include "ui/LongTask.h"
#include "ui/PackingConsent.h"

#include <QMessageBox>
#include <QPushButton>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

struct Format {
    QString name;
    const char* extension;
};

Format describe(OtherFormat format)
{
    switch (format) {
    case OtherFormat::QuakeMap:
        return {Workspace::tr("Quake Map"), ".map"};
    case OtherFormat::Gltf:
        return {Workspace::tr("glTF Binary"), ".glb"};
    case OtherFormat::Obj:
        break;
    }
    return {Workspace::tr("Wavefront OBJ"), ".obj"};
}

bool mayGoOn(QWidget* window, const fs::path& path, const Conversion& conversion)
{
    constexpr int mostShown = 10;
    QStringList notes;
    for (const std::string& loss : conversion.losses) {
        notes.append(QString::fromStdString(loss));
    }
    if (notes.isEmpty()) {
        return true;
    }
    const auto listed = [](const QStringList& items) { return "• " + items.join(".\n• ") + "."; };
    QMessageBox box(QMessageBox::Information, "Brushwalk",
                    Workspace::tr("%1 cannot hold all of this map. The map itself stays as it is.\n\n%2")
                        .arg(toQString(path.filename()), listed(notes.mid(0, mostShown))),
                    QMessageBox::Cancel, window);
    box.setTextFormat(Qt::PlainText);
    if (notes.size() > mostShown) {
        box.setInformativeText(Workspace::tr("The details list %1 more.").arg(notes.size() - mostShown));
        box.setDetailedText(listed(notes.mid(mostShown)));
    }
    QPushButton* const goOn = box.addButton(Workspace::tr("&Export"), QMessageBox::AcceptRole);
    box.setDefaultButton(goOn);
    box.exec();
    return box.clickedButton() == goOn;
}

} // namespace

void exportAs(Workspace& workspace, QWidget* window, OtherFormat format)
{
    Document& document = workspace.document;
    document.interruptGesture();
    const auto [name, extension] = describe(format);
    std::optional<fs::path> path =
        askFileToSave(window, Workspace::tr("Export as %1").arg(name),
                      fs::path(document.path()).replace_extension(extension), QString("%1 (*%2)").arg(name, extension));
    if (!path) {
        return;
    }
    const QString failed = Workspace::tr("The map was not exported.");
    if (!hasExtension(*path, extension)) {
        showProblem(window, failed, {path->string(), 0, std::string("the name must end in ") + extension});
        return;
    }
    if (format != OtherFormat::QuakeMap && !mayPackAssets(window, document.map(), false)) {
        emit workspace.message(failed);
        return;
    }
    const QString title = Workspace::tr("Exporting %1").arg(toQString(path->filename()));
    const std::optional<Result<Conversion>> conversion =
        computeInLongTask(window, title, [map = document.map(), file = *path](const Progress& progress) {
            return convertMap(map, file, progress);
        });
    if (conversion && !*conversion) {
        showProblem(window, failed, conversion->error());
        return;
    }
    Result<void> written;
    if (!conversion || !mayGoOn(window, *path, **conversion) ||
        !runLongTask(window, title, [&](const Progress& progress) { written = (*conversion)->write(progress); })) {
        emit workspace.message(failed);
    } else if (written) {
        emit workspace.message(Workspace::tr("Exported %1").arg(toQString(*path)));
    } else {
        showProblem(window, failed, written.error());
    }
}

} // namespace brushwalk
