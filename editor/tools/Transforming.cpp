#include "editor/tools/Transforming.h"

#include "editor/document/LinkedGroups.h"
#include "editor/tools/Marks.h"

namespace brushwalk {

Affine underLock(const Workbench& bench, Affine affine)
{
    const Map& map = bench.document.map();
    // Linked groups must go on looking alike.
    affine.carriesTextures = (affine.carriesTextures && bench.locks.texture) ||
                             std::ranges::any_of(entitiesWithin(map, bench.document.selection()),
                                                 [](const Entity* entity) { return linkOf(*entity).has_value(); });
    return affine;
}

Transforming::Transforming(Workbench& bench, bool copies)
    : m_bench(bench), m_copies(copies), m_before(bench.document.selection()), m_pieces(selectedPieces(bench.document))
{
    if (Document::isLarge(m_pieces.objects)) {
        m_bounds = boundsOf(std::exchange(m_pieces, {}).objects);
    } else if (copies) {
        m_pieces = copiesOf(bench.document, m_pieces);
    }
}

Overlay Transforming::outline() const
{
    Overlay overlay;
    if (m_bounds && !m_bounds->isNone()) {
        overlay.addEdges(*m_bounds, {handleColor, 2, true});
    }
    for (Overlay::Line& line : overlay.lines) {
        line.from = m_shown.apply(line.from);
        line.to = m_shown.apply(line.to);
    }
    return overlay;
}

Gesture::Feedback Transforming::show(const Affine& affine, const QString& status)
{
    if (m_bounds) {
        m_shown = underLock(m_bench, affine);
        return {status, outline()};
    }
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

Result<void> Transforming::editOnRelease()
{
    if (!m_bounds || m_shown == Affine()) {
        return {};
    }
    Result<void> edited = transformSelection(m_bench.document, name(), m_shown, m_copies);
    m_shown = edited ? m_shown : Affine();
    return edited;
}

void Transforming::finish()
{
    m_bench.run.note(m_before, m_shown, m_copies && m_shown != Affine());
}

} // namespace brushwalk
