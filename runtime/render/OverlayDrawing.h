#pragma once

#include "runtime/render/Batch.h"

namespace brushwalk {

/// The batches of one `Overlay`.
class OverlayDrawing {
public:
    OverlayDrawing(const Pipeline& pipeline, Qt3DCore::QEntity* parent);

    /// False if it is shown already.
    bool show(const Overlay& overlay);
    int drawCalls() const;

private:
    Overlay m_shown;
    Batch m_opaque;
    Batch m_highlights;
    Batch m_lines;
    Batch m_linesOnTop;
    Batch m_fillsOnTop;
};

} // namespace brushwalk
