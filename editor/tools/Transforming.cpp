#include "editor/tools/Transforming.h"

#include "editor/document/LinkedGroups.h"
#include "editor/tools/Marks.h"

namespace brushwalk {

Affine underLock(const Workbench& bench, Affine affine)
{
    const Map& map = bench.document.map();
    // Linked groups must go on looking alike.
    affine.carriesTextures = (affine.carriesTextures && bench.locks.texture) ||
                             std::ranges::any_of(entitiesIn(map, withContents(map, bench.document.selection())),
                                                 [](const Entity* entity) { return linkOf(*entity).has_value(); });
    return affine;
}

Transforming::Transforming(Workbench& bench, bool copies)
    : m_bench(bench), m_copies(copies), m_before(bench.document.selection()),
      m_pieces(copies ? duplicatedPieces(bench.document) : selectedPieces(bench.document))
{
}

Gesture::Feedback Transforming::show(const Affine& affine, const QString& status)
{
    Document& document = m_bench.document;
    QString text = status;
    if (affine == Affine()) {
        // A copy dragged back onto its original would be an invisible duplicate.
        document.cancelPreview();
        m_shown = affine;
    } else if (affine != m_shown) {
        const Affine locked = underLock(m_bench, affine);
        if (const Result<MapChange> changed = transformed(m_pieces.objects, locked)) {
            document.preview(*changed, m_pieces.selection);
            m_shown = locked;
        } else {
            text = refusedText(changed.error());
        }
    }
    return {text, guideMarks(boundsOf(document.map(), document.selection()))};
}

void Transforming::finish()
{
    m_bench.run.note(m_before, m_shown, m_copies && m_shown != Affine());
}

} // namespace brushwalk
