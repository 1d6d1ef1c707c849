#pragma once

#include "editor/tools/Gesture.h"

namespace brushwalk {

enum class ToolKind : std::uint8_t {
    Select,
    Hull,
    Clip,
    Vertex,
    Edge,
    Face,
    Rotate,
    Scale,
    Shear,
    Ruler,
    Probe,
    RouteBox,
    Spot,
    Terrain
};

/// In the order of ToolKind.
inline constexpr std::array<std::string_view, 14> toolNames{"select", "hull",     "clip",  "vertex", "edge",
                                                            "face",   "rotate",   "scale", "shear",  "ruler",
                                                            "probe",  "routeBox", "spot",  "terrain"};

/// A mode of the left mouse button. It is created when chosen, and its state is destroyed with it. Input that it does
/// not take goes to the select tool.
class Tool {
public:
    virtual ~Tool() = default;

    virtual std::unique_ptr<Gesture> startDrag(const Pointer& pointer) = 0;
    // Each of these says whether it took the input.
    virtual bool click(const Pointer& /*pointer*/) { return false; }
    /// Called in place of the second click.
    virtual bool doubleClick(const Pointer& pointer) { return click(pointer); }
    /// With Ctrl held. It may change its options.
    virtual bool turnWheel(int /*steps*/) { return false; }
    /// Drops its points or its chosen handles.
    virtual bool backOut() { return false; }

    virtual Result<void> confirm() { return {}; }
    // These return nothing when the tool leaves the command to act on the selection.
    virtual std::optional<Result<void>> remove() { return std::nullopt; }
    virtual std::optional<Result<void>> nudge(const Vec3& /*offset*/) { return std::nullopt; }

    /// The middle of the handles that `nudge` would move; empty while none is chosen.
    virtual std::optional<Vec3> chosenPlace() const { return std::nullopt; }

    /// The pivot for typed rotations and scales; empty for a tool without one of its own.
    virtual std::optional<Vec3> pivot() { return std::nullopt; }
    virtual void setPivot(const Vec3& /*pivot*/) {}

    /// The tool's gizmo, sized for the pointer's view. While `hovering`, it highlights what the pointer would grab.
    virtual Overlay marks(const Pointer& pointer, bool hovering) = 0;
    virtual QString hint() const = 0;
};

std::unique_ptr<Tool> makeSelectTool(Workbench& bench);
std::unique_ptr<Tool> makeHullTool(Workbench& bench);
std::unique_ptr<Tool> makeClipTool(Workbench& bench);
/// For Vertex, Edge or Face.
std::unique_ptr<Tool> makeVertexTool(Workbench& bench, ToolKind kind);
std::unique_ptr<Tool> makeRotateTool(Workbench& bench);
/// For Scale or Shear.
std::unique_ptr<Tool> makeBoundsTool(Workbench& bench, ToolKind kind);
std::unique_ptr<Tool> makeRulerTool(Workbench& bench);
std::unique_ptr<Tool> makeProbeTool(Workbench& bench);
std::unique_ptr<Tool> makeRouteBoxTool(Workbench& bench);
std::unique_ptr<Tool> makeSpotTool(Workbench& bench);
std::unique_ptr<Tool> makeTerrainTool(Workbench& bench);

/// A gesture that changes only its tool.
class ToolDrag : public Gesture {
public:
    ToolDrag(std::function<QString(const Pointer&)> follow, std::function<void()> restore)
        : m_follow(std::move(follow)), m_restore(std::move(restore))
    {
    }

    Feedback update(const Pointer& pointer) override { return {m_follow(pointer)}; }
    QString name() const override { return {}; }
    void cancel() override { m_restore(); }

private:
    std::function<QString(const Pointer&)> m_follow;
    std::function<void()> m_restore;
};

} // namespace brushwalk
