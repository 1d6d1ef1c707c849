#include "ui/views/PartDisplay.h"

#include "editor/tools/PartMarks.h"

namespace brushwalk {

PartDisplay::PartDisplay(Workspace& workspace, PerspectiveView& view) : m_workspace(workspace), m_view(view)
{
    const Document& document = workspace.document;
    m_timer.setInterval(1000 / ticksPerSecond);
    connect(&m_timer, &QTimer::timeout, this, &PartDisplay::showPreview);
    connect(&document, &Document::replaced, this, [this] {
        setPreviewing(false);
        m_entityGraph = std::make_shared<const EntityGraph>(Map());
        m_revision = m_workspace.document.map().entityRevision();
        m_job.restartIn(0);
        mark();
    });
    connect(&document, &Document::changed, this, &PartDisplay::followEdit);
    connect(&document, &Document::selectionChanged, this, &PartDisplay::mark);
    connect(&document, &Document::presenceChanged, this, &PartDisplay::mark);
    connect(&workspace, &Workspace::playingChanged, this, [this] {
        setPreviewing(false);
        mark();
    });
}

void PartDisplay::setMarkingAll(bool all)
{
    m_markingAll = all;
    mark();
}

void PartDisplay::setPreviewing(bool previewing)
{
    if (previewing && m_job.isBusy()) {
        m_entityGraph = m_workspace.session.snapshots.current().entityGraph();
    }
    if (previewing && std::ranges::none_of(m_entityGraph->parts(), &Part::isMover)) {
        emit m_workspace.message(tr("Nothing in this map moves. Make a door or a platform in the Entity menu"));
    } else if (previewing) {
        m_sincePreview.start();
        m_timer.start();
    } else if (isPreviewing()) {
        m_timer.stop();
        show({});
    }
    emit previewingChanged(isPreviewing());
}

void PartDisplay::followEdit()
{
    constexpr int pauseMilliseconds = 100;
    const std::int64_t revision = m_workspace.document.map().entityRevision();
    if (std::exchange(m_revision, revision) != revision) {
        m_job.restartIn(pauseMilliseconds);
    }
}

BackgroundJob::Work PartDisplay::prepare()
{
    return [this, snapshot = m_workspace.session.snapshots.current()](const std::stop_token&) -> BackgroundJob::Finish {
        return [this, graph = snapshot.entityGraph()] {
            m_entityGraph = graph;
            mark();
        };
    };
}

void PartDisplay::mark()
{
    const Document& document = m_workspace.document;
    const auto presence = [&document](Id id) {
        const std::set<Id>& members = document.map().membersOf(id);
        return document.presenceOf(members.empty() ? id : *members.begin());
    };
    m_workspace.setOverlay("parts",
                           m_workspace.isPlaying() ? Overlay{}
                                                   : partMarks(document.map(), *m_entityGraph, document.selection(),
                                                               m_markingAll, presence),
                           Workspace::Shown::Fading);
}

void PartDisplay::showPreview()
{
    // The 2D views show the preview too, so a hidden 3D view is not enough.
    if (m_view.window()->isMinimized()) {
        return;
    }
    const Document& document = m_workspace.document;
    std::vector<const Part*> parts = selectedParts(document.map(), *m_entityGraph, document.selection());
    if (std::ranges::none_of(parts, &Part::isMover)) {
        std::ranges::transform(m_entityGraph->parts(), std::back_inserter(parts),
                               [](const Part& part) { return &part; });
    }
    std::erase_if(parts, [&](const Part* part) { return document.map().entity(part->id) == nullptr; });
    show(previewPoses(parts, static_cast<double>(m_sincePreview.elapsed()) * ticksPerSecond / 1000));
}

void PartDisplay::show(Poses poses)
{
    const Map& map = m_workspace.document.map();
    if (SceneView* scene = m_view.scene()) {
        scene->setPoses(map, poses);
    }
    Overlay overlay;
    for (const PosedEntity& posed : poses) {
        addGhost(overlay, map, posed, {{255, 255, 255}});
    }
    m_workspace.setOverlay("preview", std::move(overlay), Workspace::Shown::InFlatViews);
}

} // namespace brushwalk
