#include "editor/document/Grouping.h"
#include "editor/tools/Gesture.h"
#include "editor/tools/Picking.h"

namespace brushwalk {
namespace {

class PaintSelection : public Gesture {
public:
    PaintSelection(Document& document, const Pointer& pointer) : m_document(document) { paint(pointer); }

    Feedback update(const Pointer& pointer) override
    {
        paint(pointer);
        return {Document::tr("%1 selected").arg(m_document.selection().size())};
    }

    QString name() const override { return Document::tr("Select"); }

private:
    void paint(const Pointer& pointer)
    {
        if (const std::optional<Pick> pick = pickFirst(m_document, pointer)) {
            Selection selection = m_document.selection();
            selection.insert(clickTarget(m_document, pick->id));
            m_document.preview({}, selection);
        }
    }

    Document& m_document;
};

} // namespace

std::unique_ptr<Gesture> startPaintSelection(Workbench& bench, const Pointer& pointer)
{
    return std::make_unique<PaintSelection>(bench.document, pointer);
}

} // namespace brushwalk
