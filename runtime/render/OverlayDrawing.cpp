#include "runtime/render/OverlayDrawing.h"

namespace brushwalk {

OverlayDrawing::OverlayDrawing(const Pipeline& pipeline, Qt3DCore::QEntity* parent)
    : m_opaque(pipeline, parent, Pass::Opaque), m_highlights(pipeline, parent, Pass::Highlight),
      m_lines(pipeline, parent, Pass::Lines), m_linesOnTop(pipeline, parent, Pass::LinesOnTop),
      m_fillsOnTop(pipeline, parent, Pass::FillsOnTop)
{
}

bool OverlayDrawing::show(const Overlay& overlay)
{
    if (overlay == m_shown) {
        return false;
    }
    m_shown = overlay;
    Mesh opaque;
    Mesh highlights;
    Mesh lines;
    Mesh linesOnTop;
    Mesh fillsOnTop;
    for (const Overlay::Fill& fill : overlay.fills) {
        const bool lit = fill.color.alpha == 255 && !fill.onTop;
        (lit ? opaque : (fill.onTop ? fillsOnTop : highlights))
            .addPolygon(fill.polygon, fill.color, lit ? Pattern::Plain : Pattern::Flat);
    }
    for (const Overlay::Line& line : overlay.lines) {
        (line.stroke.onTop ? linesOnTop : lines).addLine(line);
    }
    m_opaque.show(opaque);
    m_highlights.show(highlights);
    m_lines.show(lines);
    m_linesOnTop.show(linesOnTop);
    m_fillsOnTop.show(fillsOnTop);
    return true;
}

int OverlayDrawing::drawCalls() const
{
    return m_opaque.drawCalls() + m_highlights.drawCalls() + m_lines.drawCalls() + m_linesOnTop.drawCalls() +
           m_fillsOnTop.drawCalls();
}

} // namespace brushwalk
