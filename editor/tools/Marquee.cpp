#include "editor/document/Grouping.h"
#include "editor/tools/Gesture.h"
#include "editor/tools/Marks.h"

namespace brushwalk {
namespace {

class Marquee : public Gesture {
public:
    Marquee(const Pointer& pointer, std::function<QString(const InMarquee&)> choose, std::function<void()> onCancel)
        : m_start(pointer.pixel), m_choose(std::move(choose)), m_cancel(std::move(onCancel))
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        const Vec2 low = glm::min(m_start, pointer.pixel);
        const Vec2 high = glm::max(m_start, pointer.pixel);
        Feedback feedback{m_choose([&](const Vec3& point) {
            const std::optional<Vec2> seen = pointer.view.project(point);
            return seen && glm::clamp(*seen, low, high) == *seen;
        })};
        // The rectangle lies just before the eye or, in a flat view, beyond the world, so that no other view shows it.
        const auto at = [&](double x, double y) { return pointer.view.rayThrough({x, y}).at(8); };
        feedback.overlay.addOutline({at(low.x, low.y), at(high.x, low.y), at(high.x, high.y), at(low.x, high.y)},
                                    {handleColor, 1.5F, true});
        return feedback;
    }

    QString name() const override { return Document::tr("Select"); }

    void cancel() override
    {
        if (m_cancel) {
            m_cancel();
        }
    }

private:
    Vec2 m_start;
    std::function<QString(const InMarquee&)> m_choose;
    std::function<void()> m_cancel;
};

} // namespace

std::unique_ptr<Gesture> startMarquee(const Pointer& pointer, std::function<QString(const InMarquee&)> choose,
                                      std::function<void()> cancel)
{
    return std::make_unique<Marquee>(pointer, std::move(choose), std::move(cancel));
}

std::unique_ptr<Gesture> startObjectMarquee(Workbench& bench, const Pointer& pointer)
{
    Document& document = bench.document;
    // The points of each thing that a click could select.
    std::map<Id, std::vector<Vec3>> targets;
    for (const ObjectIndex::Entry& entry : document.index().near(Bounds::world().grown(worldLimit))) {
        if (document.isEditable(entry.id)) {
            const Brush* const brush = document.map().brush(entry.id);
            std::vector<Vec3>& points = targets[clickTarget(document, entry.id)];
            std::ranges::copy(brush != nullptr ? brush->shape.solid()->vertices() : std::vector{entry.bounds.center()},
                              std::back_inserter(points));
        }
    }
    return startMarquee(pointer,
                        [&document, targets = std::move(targets),
                         kept = pointer.control ? document.selection() : Selection()](const InMarquee& isInside) {
                            Selection selection = kept;
                            for (const auto& [id, points] : targets) {
                                if (std::ranges::all_of(points, isInside)) {
                                    selection.insert(id);
                                }
                            }
                            document.preview({}, selection);
                            return Document::tr("%1 selected").arg(selection.size());
                        });
}

} // namespace brushwalk
