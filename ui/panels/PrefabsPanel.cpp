#include "ui/panels/PrefabsPanel.h"

#include "editor/document/Clipboard.h"
#include "editor/document/InstanceEdits.h"
#include "editor/formats/AssetAccess.h"
#include "editor/formats/Backups.h"
#include "editor/formats/DataFolder.h"
#include "runtime/assets/ActorModels.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/Project.h"
#include "runtime/storage/AtomicFile.h"
#include "ui/panels/ModelPicture.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/EmptyHint.h"
#include "ui/widgets/Fields.h"

#include <QDir>
#include <QMessageBox>

namespace brushwalk {
namespace {

/// New prefabs go into the first.
QList<QDir> prefabFolders(const Map& map)
{
    QList<QDir> folders{QDir(dataFolder() / "prefabs")};
    if (map.project() && !map.project()->prefabs.empty()) {
        folders.prepend(QDir(map.project()->prefabs));
    }
    return folders;
}

Result<Model> readPrefab(const std::filesystem::path& file)
{
    const Result<std::string> text = readTextFile(file);
    if (!text) {
        return std::unexpected(text.error());
    }
    if (hasExtension(file, ".map")) {
        const Result<Map> map = parsePasted(*text, file.string());
        return map ? Result<Model>(modelOf(*map)) : std::unexpected(map.error());
    }
    const std::shared_ptr<const Prefab> prefab = SourceCache(modelReader()).prefabAt(file);
    return prefab->fault.empty() ? Result<Model>(modelOf(prefab->map)) : refusal(prefab->fault);
}

} // namespace

PrefabsPanel::PrefabsPanel(Workspace& workspace) : m_workspace(workspace), m_list(new FileShelf(workspace, readPrefab))
{
    m_list->setObjectName("prefabList");
    m_list->setToolTip(tr("Drag a prefab into a view, or double click to place it where the mouse last was. "
                          "It follows its file."));
    hintWhileEmpty(*m_list, tr("Select something that you will want again, and press Save Selection. It can then be "
                               "dragged into any map."));
    setLayout(listAboveButtons(m_list, {textButton("savePrefab", tr("Save Selection…"), [this] { saveSelection(); }),
                                        textButton("removePrefab", tr("Delete"), [this] { removeMarked(); })}));
    connect(&workspace.session.project, &ProjectFiles::changed, this, [this] {
        if (isVisible()) {
            display();
        }
    });
}

void PrefabsPanel::showEvent(QShowEvent* /*event*/)
{
    display();
}

void PrefabsPanel::display()
{
    std::vector<std::filesystem::path> files;
    for (const QDir& folder : prefabFolders(m_workspace.document.map())) {
        for (const QFileInfo& file : folder.entryInfoList({"*.bwmap", "*.map"}, QDir::Files, QDir::Name)) {
            files.push_back(toPath(file.filePath()));
        }
    }
    m_list->display(files);
}

void PrefabsPanel::saveSelection()
{
    Document& document = m_workspace.document;
    if (document.selection().empty()) {
        emit m_workspace.message(tr("Select what the prefab is to hold first"));
        return;
    }
    const QDir folder = prefabFolders(document.map()).first();
    folder.mkpath(".");
    const auto path =
        askFileToSave(this, tr("Save Prefab"), toPath(folder.filePath("prefab.bwmap")), tr("Prefabs (*.bwmap)"));
    if (!path) {
        return;
    }
    const auto comesFromIt = [&](const Entity* entity) { return isMadeFrom(*entity, *path); };
    Result<void> saved;
    if (document.hasFile() && isSameFile(*path, document.path())) {
        saved = unwritable(*path, "it is the open map");
    } else if (std::ranges::any_of(entitiesWithin(document.map(), document.selection()), comesFromIt)) {
        saved = unwritable(*path, "the selection has an instance of it, so it would hold itself");
    } else {
        saved = replaceMap(*path, FileKind::Map, selectionAsPrefab(document, folderOf(*path)));
    }
    display();
    if (!saved) {
        showProblem(this, tr("The prefab was not saved."), saved.error());
    } else if (m_workspace.tools.isEnabled() &&
               QMessageBox::question(
                   this, "Brushwalk",
                   tr("Replace the selection with an instance of the prefab, so that it follows the file too?")) ==
                   QMessageBox::Yes) {
        const std::filesystem::path file = wholePathOf(*path);
        allowAssets(document.map().folder, std::array{file});
        m_workspace.tools.report(replaceWithInstance(document, file));
    }
}

void PrefabsPanel::removeMarked()
{
    const QString path = toQString(m_list->chosenFile());
    if (path.isEmpty()) {
        return;
    }
    if (QMessageBox::question(this, "Brushwalk",
                              tr("Delete %1? Its instances in every map will be missing.").arg(path)) ==
            QMessageBox::Yes &&
        !QFile::remove(path)) {
        showProblem(this, tr("The prefab was not deleted."), {path.toStdString(), 0, "cannot be removed"});
    }
    display();
}

} // namespace brushwalk
