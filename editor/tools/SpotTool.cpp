#include "editor/tools/Tool.h"

namespace brushwalk {
namespace {

class SpotTool : public Tool {
public:
    explicit SpotTool(Workbench& bench) : m_bench(bench) {}

    std::unique_ptr<Gesture> startDrag(const Pointer& /*pointer*/) override
    {
        return std::make_unique<ToolDrag>([this](const Pointer& /*now*/) { return hint(); }, [] {});
    }
    bool click(const Pointer& pointer) override
    {
        m_bench.takeSpot(pointer);
        return true;
    }
    Overlay marks(const Pointer& /*pointer*/, bool /*hovering*/) override { return {}; }
    QString hint() const override
    {
        return Document::tr("Click the painted floor to watch the way there  ·  Esc: leave the tool");
    }

private:
    Workbench& m_bench;
};

} // namespace

std::unique_ptr<Tool> makeSpotTool(Workbench& bench)
{
    return std::make_unique<SpotTool>(bench);
}

} // namespace brushwalk
