#pragma once

#include "editor/commands/CommandTable.h"
#include "runtime/scene/PlacedModel.h"
#include "ui/widgets/Typing.h"

#include <QTimer>

class QAction;

namespace brushwalk {

/// The entries of the menu bar that a view's context menu repeats.
struct ContextActions {
    QAction* makeEntity = nullptr;
    QAction* group = nullptr;
    QAction* ungroup = nullptr;
    QAction* moveToLayer = nullptr;
    QAction* hide = nullptr;
    QAction* isolate = nullptr;
    QAction* duplicate = nullptr;
    QAction* remove = nullptr;
    QAction* frame = nullptr;
    QAction* playFromCamera = nullptr;
};

/// What the views, panels and menus of a window share: its session, and what is shown over the map.
class Workspace : public QObject {
    Q_OBJECT

public:
    /// `AsPaint` is everywhere too, for many fills that seldom change: the flat views draw them with the map.
    /// `WhereLegible` is for many labels, of which each view shows those that it has room for.
    /// `Fading` is everywhere too, and in the flat views its thin lines fade with depth as the map does.
    enum class Shown : std::uint8_t { Everywhere, InFlatViews, InPerspective, AsPaint, WhereLegible, Fading };
    struct NamedOverlay {
        Overlay overlay;
        Shown shown = Shown::Everywhere;
    };

    explicit Workspace(Prompts& prompts);

    Session session;
    CommandTable commands{session};
    Document& document = session.document;
    ToolBox& tools = session.tools;
    LiveMaterials& materials = session.materials;
    ContextActions contextActions;
    /// The editor's own keys that work in play, for the HUD.
    QString keysInPlay;

    const std::map<std::string, NamedOverlay>& overlays() const { return m_overlays; }
    void setOverlay(const std::string& name, Overlay overlay, Shown shown = Shown::Everywhere);

    const std::vector<PlacedModel>& entityModels() const { return m_entityModels; }
    void setEntityModels(std::vector<PlacedModel> models);
    bool showsNames() const { return m_showsNames; }
    /// Labels the entities of defined classes.
    void setShowsNames(bool shown);

    bool fadesByDepth() const { return m_fadesByDepth; }
    void setFadesByDepth(bool fades);

    /// The selected brushes, by rising id, when they are too many to outline.
    const std::vector<Id>& highlighted() const { return m_highlighted; }

    bool isPlaying() const { return m_playing; }
    /// Play puts the tools and the editor's own marks away.
    void setPlaying(bool playing);
    /// While the 3D view looks from a paused player's camera, a spawn's figure must not fill it.
    void setPlayersEye(const std::optional<Vec3>& eye);

    /// On the surface under the pointer, or where it was without one. `source` names the text if it is refused.
    void pasteText(const QString& text, const QString& source, const std::optional<Pointer>& pointer);

    bool showsWalkability() const { return m_showsWalkability; }
    /// Colours faces by whether the player can stand on them.
    void setShowsWalkability(bool shown);
    bool showsCollision() const { return m_showsCollision; }
    /// Shades what the player collides with, in play too.
    void setShowsCollision(bool shown);

signals:
    void overlayChanged(const std::string& name);
    void entityModelsChanged();
    void showsNamesChanged();
    void highlightChanged();
    /// The 3D view's eye has moved, or the fade has been switched.
    void fadeOutdated();
    void playingChanged(bool playing);
    /// Something other than the document has changed which actions can be used.
    void actionsOutdated();
    /// What is wrong with the walk that has been opened; empty when nothing is.
    void walkNoticed(const QStringList& notices);
    /// For the status line.
    void message(const QString& text);
    /// Asks every view to bring this into sight.
    void frameRequested(const brushwalk::Bounds& bounds);
    /// The same for a place, which the 3D view must see with no wall between.
    void spotRequested(const brushwalk::Vec3& place);

private:
    void markSelection();
    void markMap();
    void shadeFaces();

    std::map<std::string, NamedOverlay> m_overlays;
    std::vector<PlacedModel> m_entityModels;
    bool m_showsNames = true;
    bool m_fadesByDepth = true;
    std::vector<Id> m_highlighted;
    bool m_playing = false;
    std::optional<Vec3> m_playersEye;
    bool m_showsWalkability = false;
    bool m_showsCollision = false;
    /// Faces are shaded for the whole map, so that waits for a pause in the editing.
    QTimer m_shadingTimer;
};

} // namespace brushwalk
