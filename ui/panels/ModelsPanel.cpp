#include "ui/panels/ModelsPanel.h"

#include "editor/formats/DataFolder.h"
#include "editor/session/Wording.h"
#include "runtime/assets/Home.h"
#include "ui/widgets/EmptyHint.h"
#include "ui/widgets/Fields.h"

#include <QDirIterator>
#include <QEvent>

namespace brushwalk {
namespace {

constexpr std::size_t mostListedModels = 2000;

void addModelsIn(const std::filesystem::path& folder, QDirIterator::IteratorFlags depth, const std::stop_token& stop,
                 std::set<std::filesystem::path>& files)
{
    QDirIterator found(toQString(folder), {"*.glb", "*.gltf", "*.obj"}, QDir::Files, depth);
    while (found.hasNext() && files.size() < mostListedModels && !stop.stop_requested()) {
        files.insert(toPath(found.next()));
    }
}

} // namespace

ModelsPanel::ModelsPanel(Workspace& workspace) : m_workspace(workspace), m_shelf(new FileShelf(workspace, loadModel))
{
    m_shelf->setObjectName("modelList");
    m_shelf->setToolTip(tr("Drag a model into a view, or double click to place it where the mouse last was."));
    hintWhileEmpty(*m_shelf, tr("Put glTF, GLB or OBJ files into a folder named models, beside the map or in its "
                                "project, and drag them from here into a view."));
    auto* search = new QLineEdit;
    search->setObjectName("modelSearch");
    search->setPlaceholderText(tr("Search"));
    search->setToolTip(tr("Shows only the models whose names have this in them."));
    search->setClearButtonEnabled(true);
    const PropertyKey& key = *entityClassNamed("prop").key("collision");
    auto* collision = new ChoiceField(key.choices);
    collision->setObjectName("newPropCollision");
    collision->setToolTip(tr("For the props that are placed from here. %1").arg(QString::fromUtf8(key.help)));
    auto* top = new QHBoxLayout;
    top->addWidget(search, 1);
    top->addWidget(new QLabel(tr("Collision")));
    top->addWidget(collision);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 2, 2);
    layout->addLayout(top);
    layout->addWidget(m_shelf);

    connect(search, &QLineEdit::textChanged, m_shelf, &FileShelf::search);
    connect(collision, &QComboBox::currentTextChanged, m_shelf, &FileShelf::setCollision);
    for (const auto signal : {&Document::replaced, &Document::saved, &Document::sourcesChanged}) {
        connect(&workspace.document, signal, this, &ModelsPanel::listSoon);
    }
}

void ModelsPanel::showEvent(QShowEvent* /*event*/)
{
    listSoon();
}

void ModelsPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::ActivationChange && isActiveWindow()) {
        listSoon();
    }
}

void ModelsPanel::listSoon()
{
    if (isVisible()) {
        m_listing.restartIn(0);
    }
}

BackgroundJob::Work ModelsPanel::prepareListing()
{
    const Map& map = m_workspace.document.map();
    std::set<std::filesystem::path> used;
    for (const auto& [id, entity] : map.entities()) {
        if (entity->isProp() && !entity->file().empty()) {
            used.insert(entity->file());
        }
    }
    return [this, used, folder = map.folder](const std::stop_token& stop) -> BackgroundJob::Finish {
        std::set<std::filesystem::path> files = used;
        if (!folder.empty()) {
            addModelsIn(folder, QDirIterator::NoIteratorFlags, stop, files);
            addModelsIn(folder / "models", QDirIterator::Subdirectories, stop, files);
            addModelsIn(homeOf(folder) / "models", QDirIterator::Subdirectories, stop, files);
        }
        addModelsIn(dataFolder() / "models", QDirIterator::Subdirectories, stop, files);
        return [this, files] { m_shelf->display({files.begin(), files.end()}); };
    };
}

} // namespace brushwalk
