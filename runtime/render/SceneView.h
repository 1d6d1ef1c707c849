#pragma once

#include "runtime/collision/Query.h"
#include "runtime/map/Map.h"
#include "runtime/map/Presence.h"
#include "runtime/scene/Overlay.h"
#include "runtime/scene/PlacedModel.h"

#include <QImage>
#include <QStringList>

#include <functional>
#include <set>

class QWindow;

namespace brushwalk {

class LiveMaterials;
struct Mesh;

struct CameraPose {
    Vec3 position{0};
    /// Degrees.
    double yaw = 0;
    double pitch = 0;
    /// Degrees from the top of the view to the bottom.
    double fieldOfView = 70;

    bool operator==(const CameraPose&) const = default;
};

/// The 3D view of both the editor and the runtime, and all that the rest of the project knows of Qt3D.
/// It draws a frame only when something has changed and it is on the screen. Make one only after `checkOpenGl` has
/// succeeded.
class SceneView {
public:
    enum class Mode : std::uint8_t { Edit, Play };

    /// The materials must outlive it. Whoever owns them has them follow the map.
    explicit SceneView(LiveMaterials& materials);
    /// Destroys the window too, even when a window container holds it.
    ~SceneView();

    /// Input events arrive here.
    QWindow* window() const;
    /// False while the window is hidden, minimised or on another desktop. Only `capture` has frames drawn then.
    bool isOnScreen() const;

    /// Applies to the objects that are shown or updated from now on. Null shows all.
    void setPresence(PresenceOf presence);
    /// For a view that only plays: the maps that it shows from now on have nothing that shows only while editing.
    void omitAids();
    /// The map's images and models are read again when their files change. With the file of its baked light, the
    /// first frame is lit.
    void showMap(const Map& map, const std::filesystem::path& bakeFile = {});
    void updateMap(const Map& map, const Touched& touched);
    /// Draws these beside the map, until the next `showMap`. Returns the entities whose model can be read.
    std::set<Id> setEntityModels(std::span<const PlacedModel> models);
    /// Entities that are not listed are shown in their authored pose.
    void setPoses(const Map& map, Poses poses);
    /// By rising id: the lights that are on or off unlike at the start.
    void setSwitchedLights(const std::vector<Id>& lights);
    /// As `ContactShadows` makes them.
    void setContactShadows(const Mesh& shadows);
    /// It is called from the event loop as the bounces are worked out, with their progress. 1 means that all is done.
    void setLightWatcher(std::function<void(double)> watcher);

    /// Draws these objects, by rising id, with their edges in the colour and their faces tinted by it.
    void setHighlight(std::vector<Id> ids, Color color);

    /// Play leaves out edges, markers, and brushes such as clips and hints.
    void setMode(Mode mode);
    void setCamera(const CameraPose& pose);
    /// Nothing nearer than `nearPlane` is drawn.
    void setCamera(const Vec3& position, const Orientation& axes, double fieldOfView, double nearPlane);
    /// The spacing of the grid on faces while editing; 0 hides it.
    void setGridSize(double units);
    /// While editing, tints the slopes that are steeper than this many degrees. Empty tints none.
    void setSlopeLimit(std::optional<double> degrees);
    /// False renders the level unlit and without fog, even when it has lights.
    void setLit(bool lit);
    bool isLit() const;
    /// The time that animates waves and clouds.
    void setTime(double seconds);
    /// Tints the view for an eye in water or lava.
    void setContentsAtEye(Contents flags);
    /// Fades the level, but not the HUD, from 0 to black at 1.
    void setDarkness(double darkness);
    /// The map's avatar or, without one, a figure of this colour. `box` is the body's, from its position.
    void showAvatar(BodyKind kind, const Vec3& position, const Bounds& box, const Orientation& axes, Color color);
    void hideAvatar();
    /// Replaces the overlay of that name.
    void setOverlay(const std::string& name, const Overlay& overlay);
    /// Shown at the bottom left. A null image removes it.
    void setHud(const QImage& image);

    /// How many batches of the map a frame draws, as the camera now stands.
    int drawCalls() const;
    /// True draws every face of the level in play: covered ones, tool brushes and all that is out of sight. It is there
    /// to measure and to check what leaving them out does.
    void setDrawsEveryFace(bool every);
    /// How many frames it has asked Qt3D for, which draws those in which something has changed.
    std::int64_t frameCount() const;
    /// Draws now what the event loop would draw shortly. The window must be shown.
    void drawFrame();

    /// The frame's and the tick's time, the sweeps and the draw calls, at the top right.
    void setStatisticsShown(bool shown);
    /// Alternating names and figures; empty while the statistics are not shown.
    QStringList shownStatistics() const;
    void noteTick(double seconds, int sweeps);

    /// Calls back from the event loop with a frame that shows everything set so far, fully lit. The window must be
    /// shown.
    void capture(const std::function<void(const QImage&)>& done);

private:
    struct Scene;
    std::unique_ptr<Scene> m_scene;
};

} // namespace brushwalk
