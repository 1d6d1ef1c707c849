#pragma once

#include "editor/tools/Gesture.h"

namespace brushwalk {

/// A gesture that transforms the selection, or a copy of it, as a whole.
class Transforming : public Gesture {
public:
    void finish() override;

protected:
    Transforming(Workbench& bench, bool copies);

    /// Previews the transform. If that is refused, the last good one stays and the status is the reason.
    Feedback show(const Affine& affine, const QString& status);
    bool copies() const { return m_copies; }
    Workbench& bench() const { return m_bench; }

private:
    Workbench& m_bench;
    bool m_copies;
    Selection m_before;
    Pieces m_pieces;
    Affine m_shown;
};

} // namespace brushwalk
