#pragma once

#include "editor/document/AlignmentEdits.h"
#include "editor/document/CommandRun.h"
#include "editor/document/SolidEdits.h"
#include "editor/modelling/Shapes.h"
#include "editor/tools/Grid.h"
#include "editor/tools/TerrainOptions.h"
#include "editor/tools/Viewpoint.h"
#include "runtime/scene/Overlay.h"

namespace brushwalk {

struct ProbeOptions {
    enum class Shape : std::uint8_t { Ray, Box, Sphere };

    Shape shape = Shape::Box;
    /// The size of the box, which stands on the moving point.
    Vec3 size = Player().box().size();
    double radius = Player().radius;
    Filter filter;

    static ProbeOptions like(const Player& player)
    {
        return {player.flies() ? Shape::Sphere : Shape::Box,
                player.box().size(),
                player.radius,
                {player.contents, player.collide, player.userFlags}};
    }
};

/// What the route box tool draws.
struct RouteBoxOptions {
    std::size_t route = 0;
    bool reach = true;
};

struct TextureLocks {
    /// Images travel with a brush that is moved, turned, scaled, sheared or mirrored.
    bool texture = true;
    /// Images stretch with the faces whose vertices are moved.
    bool uv = false;
};

/// What gestures work on.
struct Workbench {
    Document& document;
    Grid grid;
    /// The bounds of the latest selection: a flat view takes a new object's depth from them.
    Bounds reference{Vec3{0}, Vec3{64}};
    /// The latest room that was drawn, and the space inside it. While that room is the reference, other shapes take
    /// their depth from the inside.
    std::optional<std::pair<Bounds, Bounds>> room;
    /// Around the selection, as it was before any gesture in progress.
    Bounds selected = Bounds::none();
    /// Where the 3D view looks from.
    Vec3 eye{0, worldLimit, 0};
    bool showsGizmo = true;
    /// The material for new brushes.
    std::string material;
    ShapeOptions shape;
    ClipKeep clipKeep = ClipKeep::Back;
    CommandRun run{document};
    ProbeOptions probe;
    RouteBoxOptions routeBox;
    TerrainOptions terrain;
    /// Gets the clicks of the spot tool.
    std::function<void(const Pointer&)> takeSpot;
    /// The poses of the movers in a paused play.
    std::vector<PosedEntity> poses;
    TextureLocks locks;
    ImageSizes imageSizes = [](const std::string&) { return Vec2{128}; };
};

/// The transform of the selection, under the texture lock as it is set.
Affine underLock(const Workbench& bench, Affine affine);

/// One drag, with all of its state. It previews its edit in the document, and the ToolBox commits or cancels that.
class Gesture {
public:
    /// What to show for the latest pointer.
    struct Feedback {
        /// Sizes, or why the edit is refused.
        QString status;
        Overlay overlay;
    };

    virtual ~Gesture() = default;
    virtual Feedback update(const Pointer& pointer) = 0;
    /// The name of the undo step.
    virtual QString name() const = 0;
    /// Called on release, for an edit that is too large to have been previewed.
    virtual Result<void> editOnRelease() { return {}; }
    /// Called after the gesture's edit has been committed.
    virtual void finish() {}
    /// Puts back what it has changed outside the document.
    virtual void cancel() {}
};

// Each of these starts its gesture at the pointer, or returns null when there is nothing there for it.

std::unique_ptr<Gesture> startDrawShape(Workbench& bench, const Pointer& pointer);
/// With Ctrl it moves a copy.
std::unique_ptr<Gesture> startMove(Workbench& bench, const Pointer& pointer);
/// With Ctrl it extrudes a new brush outwards, or splits the brush inwards.
std::unique_ptr<Gesture> startPushFace(Workbench& bench, const Pointer& pointer);
std::unique_ptr<Gesture> startTurnSpawn(Workbench& bench, const Pointer& pointer);
std::unique_ptr<Gesture> startPaintSelection(Workbench& bench, const Pointer& pointer);

/// Whether a point is seen inside a dragged rectangle.
using InMarquee = std::function<bool(const Vec3&)>;
/// Drags out a rectangle, and hands its test to `choose` on every move; that returns the status.
std::unique_ptr<Gesture> startMarquee(const Pointer& pointer, std::function<QString(const InMarquee&)> choose,
                                      std::function<void()> cancel = nullptr);
/// Selects the objects that are wholly inside it; with Ctrl, adds them.
std::unique_ptr<Gesture> startObjectMarquee(Workbench& bench, const Pointer& pointer);

// What a drag from here would grab; empty when nothing.

Overlay hoverPushFace(const Workbench& bench, const Pointer& pointer);
Overlay hoverTurnSpawn(const Workbench& bench, const Pointer& pointer);

} // namespace brushwalk
