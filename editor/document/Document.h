#pragma once

#include "editor/document/Focus.h"
#include "editor/document/ObjectIndex.h"
#include "editor/document/ViewFilter.h"
#include "runtime/base/Progress.h"
#include "runtime/collision/CollisionWorld.h"

#include <QObject>
#include <QUndoStack>

#include <QThreadPool>
#include <filesystem>

namespace brushwalk {

class SourceCache;

/// The open map, with its selection, its history, and the collision and picking that are kept in step with it.
class Document : public QObject {
    Q_OBJECT

public:
    /// A map with its collision and picking. They are slow to make, and so any thread may.
    struct Prepared {
        explicit Prepared(Map level);
        /// For a map whose instances and props match these.
        Prepared(Map level, std::shared_ptr<SourceCache> read)
            : sources(std::move(read)), map(std::move(level)), world(map), index(map)
        {
        }

        std::shared_ptr<SourceCache> sources;
        Map map;
        CollisionWorld world;
        ObjectIndex index;
    };

    /// Returns once the work has ended.
    using Waiter = std::function<void(const QString& title, const std::function<void(const Progress&)>& work)>;
    /// It runs on another thread, and must not read the document.
    using MakeChange = std::function<Result<MapChange>(const Progress&)>;

    /// The history forgets its oldest steps once it holds more bytes than this, but never its latest.
    static constexpr std::size_t usualUndoBudget = std::size_t{1} << 30;

    /// Whether a change of these objects would hold up the window, unless it is made aside.
    static bool isLarge(const MapChange& change);

    Document();
    ~Document() override;

    const Map& map() const { return m_map; }
    const CollisionWorld& world() const { return m_world; }
    const ObjectIndex& index() const { return m_index; }
    const Selection& selection() const { return m_selection; }
    const QUndoStack& history() const { return m_history; }
    const Focus& focus() const { return m_focus; }

    /// The filter hides nothing that is selected, so that nothing is edited unseen.
    Presence presenceOf(Id id) const;
    bool isEditable(Id id) const { return presenceOf(id) == Presence::Shown; }
    const ViewFilter& filter() const { return m_filter; }
    /// It deselects what the filter leaves out.
    void setFilter(const ViewFilter& filter);
    /// Where new objects go: the open group, else the current layer, else `noId`.
    Id container() const;
    /// Refused while that is hidden or locked.
    Result<void> mayAdd() const;

    /// Starts over with a map that has no file.
    void replace(Map map, const std::filesystem::path& suggestedPath = "untitled.bwmap");
    /// Starts over with the map that was read from this file.
    void takeOpened(Prepared opened, const std::filesystem::path& path);
    /// The map as it now stands has been written there.
    void noteSaved(const std::filesystem::path& path);

    /// It is no edit of the map, and no step of its history. Not during a `Transaction`.
    void setProject(const std::shared_ptr<const Project>& project);

    /// The files of its instances and props, as it last read them.
    SourceCache& sources() const { return *m_sources; }
    /// Brings instances and props up to date, if their files have changed. That is no edit either. During a gesture or
    /// a `Transaction` it does nothing.
    void followSources();
    /// For a prefab that the editor has just written itself.
    void rereadPrefabs();
    /// Gives the latest step something to do to a prefab's file whenever it is undone or redone.
    void onUndoAndRedo(std::function<Result<void>()> swapFile);

    /// Where the map is saved or, without `hasFile`, a suggestion. An imported file is never saved over.
    const std::filesystem::path& path() const { return m_path; }
    bool hasFile() const { return m_hasFile; }
    /// A change of selection can be undone, but does not count as a modification.
    bool isModified() const { return m_revision != m_savedRevision || m_map.routes != m_savedRoutes; }

    Identity newIdentity() { return m_map.newIdentity(); }

    /// Makes one undo step, unless nothing would change.
    void edit(const QString& name, const MapChange& change, const std::optional<Selection>& selection = std::nullopt,
              const std::optional<Focus>& focus = std::nullopt);
    /// As `edit`, for a large change. It is made and applied to a copy of the map, with its collision and picking,
    /// while the user waits and may cancel. Undo and redo of any large step go the same way.
    Result<void> editAside(const QString& name, const MakeChange& make, Selection selection);
    /// Without one, the work is done on the spot.
    void setWaiter(Waiter wait) { m_wait = std::move(wait); }
    void select(const Selection& selection);
    void selectFaces(const FaceSelection& faces);
    /// While a `Transaction` is open the history stands still, and the map must be neither saved nor replaced.
    bool isInTransaction() const { return !m_transactions.empty(); }
    void undo();
    void redo();
    /// Undoes or redoes until this many steps are done, or until the user cancels a large one.
    void goToStep(int count);
    /// How many of the history's first steps can no longer be undone. They keep their numbers.
    int forgottenSteps() const { return m_forgottenSteps; }
    /// It takes effect with the next step.
    void setUndoBudget(std::size_t bytes) { m_undoBudget = bytes; }

    /// Routes have a history of their own: undoing an edit of the map must leave the routes that test it.
    void setRoutes(const QString& name, std::vector<PinnedWalk> routes);
    QUndoStack& routeHistory() { return m_routeHistory; }

    /// Shows a gesture's edit so far. Objects that earlier calls set and this one does not go back to what they were.
    void preview(const MapChange& change, const std::optional<Selection>& selection = std::nullopt);
    /// Adds to what has been previewed, for a gesture that builds on its own edit.
    void previewMore(const MapChange& change) { previewOnTop({change, m_selection, m_revision, m_focus}); }
    /// Turns all that was previewed into one undo step, and passes it on to linked groups.
    void commitPreview(const QString& name);
    void cancelPreview();
    /// Ends any gesture in progress, as Esc would. Everything else that changes or saves the map calls it first.
    void interruptGesture();

signals:
    void aboutToBeReplaced();
    /// The whole map is new.
    void replaced();
    /// Just before `changed`, with the change that would take the map back.
    void swapped(const brushwalk::MapChange& undo);
    /// The map has been given a file, which may be in another folder.
    void saved();
    void routesChanged();
    /// `region` is around where the touched objects were and now are.
    void changed(const brushwalk::Touched& touched, const brushwalk::Bounds& region);
    /// Of objects or of faces.
    void selectionChanged();
    /// These objects may have been hidden, locked or shown again, though they are as they were.
    void presenceChanged(const brushwalk::Touched& touched);
    void filterChanged();
    /// The path, the modified state or the history.
    void statusChanged();
    void gestureInterrupted();
    /// A file of an instance or a prop has changed, and the map has followed it.
    void sourcesChanged();
    /// For the status line.
    void message(const QString& text);

private:
    friend class Transaction;
    class Step;
    class RouteStep;
    /// Values to swap in: an edit, or what undoes one.
    struct Version {
        MapChange change;
        Selection selection;
        int revision = 0;
        Focus focus;
    };

    /// The map as a change will leave it.
    struct Staged {
        Prepared level;
        MapChange undo;
        Touched touched;
    };

    /// What takes back the edits of an open transaction.
    struct Rollback {
        Version version;
        /// From before the first `setRoutes`, if there has been one.
        std::optional<std::vector<PinnedWalk>> routes;
    };

    void beginTransaction();
    void commitTransaction(const QString& name);
    void rollBackTransaction();
    /// Refused when it is cancelled, and when the document has changed meanwhile.
    Result<std::unique_ptr<Staged>> stage(const QString& name, const MakeChange& make);
    /// Returns what it replaced. With `staged`, the version's own change is not looked at.
    Version swapIn(const Version& version, std::unique_ptr<Staged> staged = nullptr);
    /// Freeing a large map takes as long as building it.
    template <typename Value>
    void freeAside(std::unique_ptr<Value> value)
    {
        m_freeing.start([held = value.release()] { delete held; });
    }
    /// Gives the event loop a turn after a large swap, before the listeners of `statusChanged` add to the stall.
    void yieldToEvents() const;
    const Step& stepAt(int index) const;
    void previewOnTop(const Version& version);
    void pushPreview(const QString& name);
    void adopt(Prepared prepared, const std::filesystem::path& path, bool hasFile);
    void expandAgain();

    std::shared_ptr<SourceCache> m_sources;
    Map m_map;
    CollisionWorld m_world;
    ObjectIndex m_index;
    Selection m_selection;
    Focus m_focus;
    ViewFilter m_filter;
    Waiter m_wait;
    /// Before the history, whose steps use it as they end.
    QThreadPool m_freeing;
    QUndoStack m_history;
    int m_forgottenSteps = 0;
    std::size_t m_undoBudget = usualUndoBudget;
    /// Rises with every change of the map, the selection or the focus.
    std::int64_t m_swaps = 0;
    QUndoStack m_routeHistory;
    std::vector<PinnedWalk> m_savedRoutes;
    std::optional<Version> m_beforePreview;
    /// The innermost is the last.
    std::vector<Rollback> m_transactions;
    std::filesystem::path m_path = "untitled.bwmap";
    bool m_hasFile = false;
    int m_revision = 0;
    int m_savedRevision = 0;
    int m_lastRevision = 0;
};

} // namespace brushwalk
