#include "ui/workspace/DefinedMarks.h"

#include "editor/document/DefinitionEdits.h"

#include <utility>

namespace brushwalk {
namespace {

Overlay definedMarks(const Document& document)
{
    const Map& map = document.map();
    const std::shared_ptr<const Definitions> definitions = definitionsOf(map);
    Overlay overlay;
    if (definitions->classes.empty()) {
        return overlay;
    }
    for (const auto& [id, entity] : map.entities()) {
        const DefinedClass* const defined = definitions->describing(*entity);
        const std::optional<Bounds> marker = defined != nullptr ? map.markerBounds(*entity) : std::nullopt;
        if (!marker || entity->role() == Role::Spawn || document.presenceOf(id) != Presence::Shown) {
            continue;
        }
        const Bounds box = defined->box ? defined->box->moved(entity->origin()) : *marker;
        if (defined->box || defined->color) {
            overlay.addEdges(box, {defined->shownColor(), 1.5F});
        }
    }
    return overlay;
}

} // namespace

void markDefinedEntities(Workspace& workspace)
{
    const Document& document = workspace.document;
    const auto mark = [&workspace] {
        workspace.setOverlay("defined", workspace.isPlaying() ? Overlay{} : definedMarks(workspace.document));
    };
    QObject::connect(&document, &Document::replaced, &workspace, mark);
    QObject::connect(&document, &Document::presenceChanged, &workspace, mark);
    QObject::connect(&workspace, &Workspace::playingChanged, &workspace, mark);
    QObject::connect(&document, &Document::changed, &workspace,
                     [mark, &document, marked = std::int64_t{-1}](const Touched& touched) mutable {
                         if (const std::int64_t now = document.map().entityRevision();
                             std::exchange(marked, now) != now || touched.look) {
                             mark();
                         }
                     });
}

} // namespace brushwalk
