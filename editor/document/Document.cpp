#include "editor/document/Document.h"

#include "editor/document/LinkedGroups.h"
#include "editor/document/RouteEdits.h"
#include "editor/document/UndoStep.h"
#include "editor/formats/Conversion.h"
#include "runtime/assets/ActorModels.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/base/Paths.h"
#include "runtime/base/ThreadPool.h"
#include "runtime/map/Instances.h"
#include "runtime/map/Merging.h"
#include "runtime/map/Project.h"

#include <utility>

namespace brushwalk {
namespace {

/// Returns the bounds of where the touched objects were and now are.
Bounds follow(const Map& map, const Touched& touched, CollisionWorld& world, ObjectIndex& index)
{
    // Building a tree costs far less for each object than changing it.
    if (touched.ids.size() < 1000 + map.brushes().size() / 3) {
        world.update(map, touched);
        return index.update(map, touched);
    }
    ThreadPool().run(2, [&](std::size_t which, int) {
        if (which == 0) {
            world = CollisionWorld(map);
        } else {
            index = ObjectIndex(map);
        }
    });
    return Bounds::world();
}

Map expanded(Map map, SourceCache& sources)
{
    expandAll(map, sources);
    return map;
}

/// What an instance holds is selected as the instance.
Selection selectable(const Map& map, const Selection& selection)
{
    if (map.derivedCount() == 0) {
        return selection;
    }
    Selection own;
    std::ranges::transform(selection, std::inserter(own, own.end()), [&](Id id) { return map.sourceOf(id); });
    return own;
}

/// The objects that show only because they are selected.
std::set<Id> filteredAmong(const Map& map, const ViewFilter& filter, const Selection& selection,
                           const FaceSelection& faces)
{
    std::set<Id> ids = withDerived(map, selection);
    std::ranges::transform(faces, std::inserter(ids, ids.end()), &FaceRef::brush);
    std::erase_if(ids, [&](Id id) { return !isFilteredOut(map, filter, id); });
    return ids;
}

} // namespace

class Document::RouteStep : public QUndoCommand {
public:
    RouteStep(Document& document, const QString& name, std::vector<PinnedWalk> routes)
        : QUndoCommand(name), m_document(document), m_other(std::move(routes))
    {
    }

    void undo() override { redo(); }
    void redo() override
    {
        std::swap(m_document.m_map.routes, m_other);
        emit m_document.routesChanged();
        emit m_document.statusChanged();
    }

private:
    Document& m_document;
    std::vector<PinnedWalk> m_other;
};

Document::Prepared::Prepared(Map level)
    : sources(std::make_shared<SourceCache>(modelReader())), map(expanded(std::move(level), *sources)), world(map),
      index(map)
{
}

Document::Document() : m_sources(std::make_shared<SourceCache>(modelReader())), m_world(m_map), m_index(m_map)
{
    connect(&m_history, &QUndoStack::indexChanged, this, &Document::statusChanged);
}

Document::~Document()
{
    m_history.disconnect(this);
}

void Document::replace(Map map, const std::filesystem::path& suggestedPath)
{
    adopt(Prepared(std::move(map)), suggestedPath, false);
}

void Document::adopt(Prepared prepared, const std::filesystem::path& path, bool hasFile)
{
    interruptGesture();
    emit aboutToBeReplaced();
    m_sources = std::move(prepared.sources);
    m_map = std::move(prepared.map);
    m_world = std::move(prepared.world);
    m_index = std::move(prepared.index);
    m_selection.clear();
    m_focus = {};
    m_filter.section.reset();
    m_path = path;
    m_hasFile = hasFile;
    m_savedRevision = m_revision;
    m_savedRoutes = m_map.routes;
    m_routeHistory.clear();
    ++m_swaps;
    emit replaced();
    emit filterChanged();
    emit routesChanged();
    emit selectionChanged();
    m_forgottenSteps = 0;
    m_history.clear();
    emit statusChanged();
}

void Document::takeOpened(Prepared opened, const std::filesystem::path& path)
{
    const bool native = isNativeMap(path);
    std::filesystem::path savePath = path.has_filename() ? path : path.parent_path();
    adopt(std::move(opened), native ? savePath : savePath.replace_extension(".bwmap"), native);
}

void Document::noteSaved(const std::filesystem::path& path)
{
    m_path = path;
    MapChange pinned;
    if (!m_map.folder.empty() && m_map.folder != folderOf(path)) {
        // It is no edit, and no undo may take the textures away again, so the history moves with the map.
        if (const MapChange leaving = changeOfLeavingProject(m_map, folderOf(path)); !leaving.empty()) {
            swapIn({leaving, m_selection, m_revision, m_focus});
        }
        pinned = pinnedAssetsOf(m_map);
        for (int index = 0; index < m_history.count(); ++index) {
            pinAssets(stepAt(index).otherValues(), m_map);
        }
    }
    m_map.folder = folderOf(path);
    if (!m_map.alreadyHas(pinned)) {
        swapIn({pinned, m_selection, m_revision, m_focus});
    }
    prepareForMerging(m_map);
    m_hasFile = true;
    m_savedRevision = m_revision;
    m_savedRoutes = m_map.routes;
    emit saved();
    emit statusChanged();
}

void Document::setProject(const std::shared_ptr<const Project>& project)
{
    const Project* const present = m_map.project().get();
    if (present != project.get() && (present == nullptr || !project || *present != *project)) {
        interruptGesture();
        swapIn({{.project = project}, m_selection, m_revision, m_focus});
        emit statusChanged();
    }
}

void Document::followSources()
{
    if (!m_beforePreview && !isInTransaction() && m_sources->forgetOutdated()) {
        expandAgain();
        emit statusChanged();
    }
}

void Document::rereadPrefabs()
{
    m_sources->forgetOutdated();
    m_sources->forgetPrefabs();
    expandAgain();
}

void Document::expandAgain()
{
    swapIn({sourcesOf(m_map), m_selection, m_revision, m_focus});
    emit sourcesChanged();
}

Presence Document::presenceOf(Id id) const
{
    if (isFilteredOut(m_map, m_filter, id) && id != m_focus.openGroup &&
        !covers(m_map, m_selection, m_map.sourceOf(id))) {
        const auto face = m_focus.faces.lower_bound({id, 0});
        if (face == m_focus.faces.end() || face->brush != id) {
            return Presence::Hidden;
        }
    }
    return brushwalk::presenceOf(m_map, m_focus, id);
}

void Document::setFilter(const ViewFilter& filter)
{
    interruptGesture();
    const ViewFilter before = std::exchange(m_filter, filter);
    const auto isLeftOut = [this](Id id) { return isFilteredOut(m_map, m_filter, id); };
    Touched differing{m_map.allIds()};
    std::erase_if(differing.ids, [&](Id id) { return isLeftOut(id) == isFilteredOut(m_map, before, id); });
    if (!differing.ids.empty()) {
        emit presenceChanged(differing);
    }
    Selection kept = m_selection;
    Focus focus = m_focus;
    if (std::erase_if(kept, isLeftOut) +
            std::erase_if(focus.faces, [&](const FaceRef& face) { return isLeftOut(face.brush); }) >
        0) {
        edit(tr("Deselect"), {}, kept, focus);
    }
    emit filterChanged();
    emit statusChanged();
}

Id Document::container() const
{
    const Id wanted = m_map.entity(m_focus.openGroup) != nullptr ? m_focus.openGroup : m_focus.currentLayer;
    return m_map.entity(wanted) != nullptr ? wanted : noId;
}

Result<void> Document::mayAdd() const
{
    return isEditable(container())
               ? Result<void>()
               : refusal("The current layer is hidden or locked. Show it, unlock it, or double-click another");
}

void Document::edit(const QString& name, const MapChange& change, const std::optional<Selection>& selection,
                    const std::optional<Focus>& focus)
{
    interruptGesture();
    preview(change, selection);
    if (focus) {
        previewOnTop({{}, m_selection, m_revision, *focus});
    }
    commitPreview(name);
}

void Document::selectFaces(const FaceSelection& faces)
{
    Focus focus = m_focus;
    focus.faces = faces;
    std::erase_if(focus.faces, [this](const FaceRef& face) { return m_map.isDerived(face.brush); });
    edit(tr("Select Faces"), {}, Selection{}, focus);
}

void Document::beginTransaction()
{
    interruptGesture();
    m_transactions.push_back({{{}, m_selection, m_revision, m_focus}});
}

void Document::commitTransaction(const QString& name)
{
    interruptGesture();
    Rollback done = std::move(m_transactions.back());
    m_transactions.pop_back();
    if (isInTransaction()) {
        Rollback& outer = m_transactions.back();
        outer.version.change.fillFrom(done.version.change);
        if (!outer.routes) {
            outer.routes = std::move(done.routes);
        }
        return;
    }
    m_beforePreview = std::move(done.version);
    pushPreview(name);
    if (done.routes) {
        setRoutes(name, std::exchange(m_map.routes, *done.routes));
    }
}

void Document::rollBackTransaction()
{
    interruptGesture();
    Rollback abandoned = std::move(m_transactions.back());
    m_transactions.pop_back();
    if (abandoned.routes) {
        m_map.routes = std::move(*abandoned.routes);
        emit routesChanged();
    }
    swapIn(abandoned.version);
}

void Document::select(const Selection& selection)
{
    edit(selection.empty() ? tr("Deselect") : tr("Select"), {}, selection);
}

void Document::setRoutes(const QString& name, std::vector<PinnedWalk> routes)
{
    if (routes == m_map.routes) {
        return;
    }
    if (!isInTransaction()) {
        m_routeHistory.push(new RouteStep(*this, name, std::move(routes)));
        return;
    }
    std::swap(m_map.routes, routes);
    if (!m_transactions.back().routes) {
        m_transactions.back().routes = std::move(routes);
    }
    emit routesChanged();
}

void Document::preview(const MapChange& change, const std::optional<Selection>& selection)
{
    Version version{change, selection ? selectable(m_map, *selection) : m_selection, m_revision, m_focus};
    if (selection) {
        version.focus.faces.clear();
    }
    if (m_beforePreview) {
        version.change.fillFrom(m_beforePreview->change);
    }
    previewOnTop(version);
}

void Document::previewOnTop(const Version& version)
{
    Version replacedNow = swapIn(version);
    if (m_beforePreview) {
        m_beforePreview->change.fillFrom(replacedNow.change);
    } else {
        m_beforePreview = std::move(replacedNow);
    }
}

void Document::commitPreview(const QString& name)
{
    if (!m_beforePreview) {
        return;
    }
    for (const Id group : editedLinkedGroups(m_map, m_beforePreview->change)) {
        previewOnTop({echoesOf(m_map, group, [this] { return newIdentity(); }), m_selection, m_revision, m_focus});
    }
    if (Selection kept = m_selection; std::erase_if(kept, [this](Id id) {
                                          return m_map.brush(id) == nullptr && m_map.patch(id) == nullptr &&
                                                 m_map.entity(id) == nullptr;
                                      }) > 0) {
        previewOnTop({{}, kept, m_revision, m_focus});
    }
    if (isInTransaction()) {
        m_transactions.back().version.change.fillFrom(std::exchange(m_beforePreview, std::nullopt)->change);
    } else {
        pushPreview(name);
    }
}

void Document::cancelPreview()
{
    if (const std::optional<Version> before = std::exchange(m_beforePreview, std::nullopt)) {
        swapIn(*before);
    }
}

void Document::interruptGesture()
{
    emit gestureInterrupted();
    cancelPreview();
}

Document::Version Document::swapIn(const Version& version, std::unique_ptr<Staged> staged)
{
    ++m_swaps;
    if (staged) {
        staged->level.map.routes = m_map.routes;
        std::swap(m_map, staged->level.map);
        std::swap(m_world, staged->level.world);
        std::swap(m_index, staged->level.index);
    }
    std::optional<MapChange> whole;
    if (!staged && concernsExpansions(m_map, version.change)) {
        whole = withExpansions(m_map, version.change, *m_sources);
    }
    const MapChange& change = whole ? *whole : version.change;
    Version before{staged ? std::move(staged->undo) : m_map.apply(change),
                   std::exchange(m_selection, version.selection), std::exchange(m_revision, version.revision),
                   std::exchange(m_focus, version.focus)};
    if (!before.change.empty()) {
        const Touched touched = staged ? std::move(staged->touched) : m_map.touchedBy(change, before.change);
        const Bounds region = staged ? Bounds::world() : follow(m_map, touched, m_world, m_index);
        emit swapped(before.change);
        emit changed(touched, region);
        // Here, and not in the edit, so that undoing a rename takes the routes back too.
        if (!before.change.entities.empty()) {
            if (std::vector<PinnedWalk> routes = routesAfterRenames(m_map, before.change); routes != m_map.routes) {
                m_map.routes = std::move(routes);
                emit routesChanged();
            }
        }
    }
    const bool isReselected = before.selection != m_selection || before.focus.faces != m_focus.faces;
    Touched differing{differingPresence(m_map, before.focus, m_focus)};
    if (isReselected && !m_filter.isEmpty()) {
        differing.ids.merge(filteredAmong(m_map, m_filter, before.selection, before.focus.faces));
        differing.ids.merge(filteredAmong(m_map, m_filter, m_selection, m_focus.faces));
    }
    if (!differing.ids.empty()) {
        emit presenceChanged(differing);
    }
    if (isReselected) {
        emit selectionChanged();
    }
    if (staged) {
        freeAside(std::move(staged));
    }
    return before;
}

} // namespace brushwalk
