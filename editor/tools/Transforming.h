#pragma once

#include "editor/tools/Gesture.h"

namespace brushwalk {

/// A gesture that transforms the selection, or a copy of it, as a whole. Of a large selection only the bounds follow
/// the pointer.
class Transforming : public Gesture {
public:
    Result<void> editOnRelease() override;
    void finish() override;

protected:
    Transforming(Workbench& bench, bool copies);

    /// Previews the transform. If that is refused, the last good one stays and the status is the reason.
    Feedback show(const Affine& affine, const QString& status);
    /// The bounds of a large selection, as they are transformed; otherwise empty.
    Overlay outline() const;
    bool copies() const { return m_copies; }
    Workbench& bench() const { return m_bench; }

private:
    Workbench& m_bench;
    bool m_copies;
    Selection m_before;
    Pieces m_pieces;
    /// Only of a large selection.
    std::optional<Bounds> m_bounds;
    Affine m_shown;
};

} // namespace brushwalk
