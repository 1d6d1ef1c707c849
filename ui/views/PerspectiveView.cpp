#include "ui/views/PerspectiveView.h"

#include "editor/tools/Marks.h"
#include "editor/tools/Picking.h"
#include "editor/tools/ShownAxes.h"
#include "runtime/base/Report.h"
#include "runtime/render/Graphics.h"
#include "runtime/scene/BrushLook.h"
#include "ui/views/Billboards.h"
#include "ui/views/TagLayout.h"
#include "ui/views/ViewContainer.h"
#include "ui/widgets/Shortcuts.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QMouseEvent>

#include <utility>

namespace brushwalk {
namespace {

constexpr double notch = 120;

/// Something to draw on in an empty map, and a horizon for the eye. It lies under the map.
Overlay groundMarks(const Map& map)
{
    constexpr int spacing = 128;
    constexpr int reach = 2048;
    const double height = std::min(0.0, map.bounds().min.y);
    // Lines are drawn a little nearer than they are, which would bring these up through a thin floor.
    const double y = height - (map.bounds().isNone() ? 0 : 32);
    const Color depthAxis = shownAxes().isZUp() ? Color{110, 204, 110, 170} : Color{96, 150, 240, 170};
    Overlay overlay;
    for (int offset = -reach; offset <= reach; offset += spacing) {
        const Color plain{200, 210, 230, 44};
        overlay.lines.push_back(
            {{-reach, y, offset}, {reach, y, offset}, {offset == 0 ? Color{230, 96, 96, 170} : plain}});
        overlay.lines.push_back({{offset, y, -reach}, {offset, y, reach}, {offset == 0 ? depthAxis : plain}});
    }
    return overlay;
}

/// The objects that are hidden or locked. The brushes are not scanned when none can be.
std::set<Id> objectsSetAside(const Document& document)
{
    const Focus& focus = document.focus();
    const bool mayHaveAny = !document.filter().isEmpty() || !(*focus.hidden).empty() || !(*focus.locked).empty() ||
                            focus.openGroup != noId ||
                            std::ranges::any_of(document.map().entities(), [](const auto& entry) {
                                return hasLayerFlag(*entry.second, "hidden") || hasLayerFlag(*entry.second, "locked");
                            });
    std::set<Id> ids = mayHaveAny ? document.map().allIds() : std::set<Id>();
    std::erase_if(ids, [&](Id id) { return document.isEditable(id); });
    return ids;
}

Overlay cameraMarks(const CameraPose& pose)
{
    constexpr Overlay::Stroke stroke{{235, 238, 245, 200}};
    const Orientation look = Orientation::fromAngles(pose.yaw, pose.pitch);
    const Vec3 ahead = pose.position + look.forward * 96.0;
    const Vec3 right = look.right * 48.0;
    const Vec3 up = look.up * 32.0;
    const Polygon lens{ahead - right - up, ahead + right - up, ahead + right + up, ahead - right + up};
    Overlay overlay;
    overlay.addOutline(lens, stroke);
    for (const Vec3& corner : lens) {
        overlay.lines.push_back({pose.position, corner, stroke});
    }
    return overlay;
}

} // namespace

PerspectiveView::PerspectiveView(Workspace& workspace)
    : m_workspace(workspace), m_input(workspace, this, [this] { return viewpoint(); })
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    setMinimumSize(240, 90);
    if (const Result<void> openGl = checkOpenGl(); !openGl) {
        reportFailure(openGl.error());
        auto* label = new QLabel(QString::fromStdString(openGl.error().what) + "\n\n" + tr("The 2D views still work."));
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
        layout->addWidget(label);
        return;
    }
    m_scene = std::make_unique<SceneView>(workspace.materials);
    m_container = makeViewContainer(m_scene->window());
    layout->addWidget(m_container);
    // Events reach the window, not its container.
    m_scene->window()->installEventFilter(this);
    m_flightTimer.setTimerType(Qt::PreciseTimer);
    m_flightTimer.setInterval(8);
    connect(&m_flightTimer, &QTimer::timeout, this, &PerspectiveView::fly);
    m_scene->setPresence([this](Id id) {
        if (m_workspace.isPlaying()) {
            return Presence::Shown;
        }
        return m_modelled.contains(id) ? Presence::Hidden : m_workspace.document.presenceOf(id);
    });
    followWorkspace();
    showMap();
}

PerspectiveView::~PerspectiveView()
{
    if (m_scene) {
        m_scene->window()->removeEventFilter(this);
    }
}

void PerspectiveView::followWorkspace()
{
    const Document& document = m_workspace.document;
    // Otherwise the old map would be built once more, with the new one's materials.
    connect(&document, &Document::aboutToBeReplaced, this, [this] {
        m_modelled.clear();
        m_workspace.setEntityModels({});
        m_scene->showMap({});
    });
    connect(&document, &Document::replaced, this, &PerspectiveView::showMap);
    const auto update = [this](const Touched& touched) { m_scene->updateMap(m_workspace.document.map(), touched); };
    connect(&document, &Document::changed, this, update);
    connect(&document, &Document::presenceChanged, this, update);
    connect(&m_workspace, &Workspace::highlightChanged, this,
            [this] { m_scene->setHighlight(m_workspace.highlighted(), selectionColor); });
    const auto showSlopes = [this, &document] {
        const Player& player = document.map().player();
        const bool isWanted = m_workspace.tools.kind() == ToolKind::Terrain && !player.flies();
        m_scene->setSlopeLimit(isWanted ? std::optional(player.maxSlope) : std::nullopt);
    };
    connect(&m_workspace.tools, &ToolBox::toolChanged, this, showSlopes);
    connect(&document, &Document::changed, this, [showSlopes](const Touched& touched) {
        if (touched.player) {
            showSlopes();
        }
    });
    connect(&document, &Document::statusChanged, this, [this, &document] {
        // The ground's lines must stay under a terrain that has been drawn or lowered.
        if (document.map().terrainTileCount() > 0) {
            showGrid();
        }
    });
    connect(&m_workspace.tools, &ToolBox::gridChanged, this, &PerspectiveView::showGrid);
    connect(&m_workspace.tools, &ToolBox::feedbackChanged, this, [this] {
        if (m_workspace.tools.gizmoIn(viewpoint()) != m_gizmo) {
            showTags();
        }
    });
    connect(&shownAxes(), &ShownAxes::changed, this, &PerspectiveView::showGrid);
    connect(&shownAxes(), &ShownAxes::changed, this, &PerspectiveView::showTags);
    connect(&m_workspace, &Workspace::entityModelsChanged, this, &PerspectiveView::showEntityModels);
    connect(&m_workspace.materials, &LiveMaterials::changed, this, &PerspectiveView::showEntityModels);
    connect(&m_workspace, &Workspace::overlayChanged, this, [this](const std::string& name) {
        const Workspace::NamedOverlay& named = m_workspace.overlays().at(name);
        if (named.shown == Workspace::Shown::AsPaint) {
            showPaint();
        } else if (named.shown != Workspace::Shown::InFlatViews) {
            m_scene->setOverlay(name, named.overlay);
        }
        if (named.shown != Workspace::Shown::InFlatViews) {
            showTags();
        }
    });
    connect(&document, &Document::filterChanged, this, &PerspectiveView::showPaint);
    connect(&m_workspace, &Workspace::playingChanged, this, [this, &document, update] {
        // Play shows what is hidden or locked for editing.
        if (const Touched setAside{objectsSetAside(document)}; !setAside.ids.empty()) {
            update(setAside);
        }
        letGo();
        showPaint();
        showGrid();
        showCamera();
    });
    connect(&m_workspace, &Workspace::spotRequested, this, [this, &document](const Vec3& place) {
        const double height = document.map().player().box().size().y;
        m_camera.setPose(clearViewOf(document.world(), {}, place + worldUp * (height / 2), 3 * height, pose()));
        showMovedCamera();
    });
    connect(&m_workspace, &Workspace::frameRequested, this, [this](const Bounds& bounds) {
        m_camera.frame(bounds);
        showMovedCamera();
    });
}

Viewpoint PerspectiveView::viewpoint() const
{
    return m_camera.viewpoint({width(), height()});
}

void PerspectiveView::takeKeyboard()
{
    // Focusing the container of a window that has the focus would throw it to another widget.
    if (m_scene && QGuiApplication::focusWindow() != m_scene->window()) {
        m_container->setFocus();
        m_scene->window()->requestActivate();
    }
}

void PerspectiveView::setPose(const CameraPose& pose)
{
    m_camera.setPose(pose);
    if (m_scene) {
        showCamera();
    }
}

void PerspectiveView::goTo(const CameraPose& pose)
{
    setPose(pose);
    emit cameraMoved();
}

void PerspectiveView::showMap()
{
    m_scene->showMap(m_workspace.document.map());
    showEntityModels();
    m_camera.greet(m_workspace.document);
    showGrid();
    showCamera();
}

void PerspectiveView::showEntityModels()
{
    const std::set<Id> before = std::exchange(m_modelled, m_scene->setEntityModels(m_workspace.entityModels()));
    Touched swapped;
    std::ranges::set_symmetric_difference(before, m_modelled, std::inserter(swapped.ids, swapped.ids.end()));
    if (!swapped.ids.empty()) {
        m_scene->updateMap(m_workspace.document.map(), swapped);
    }
}

void PerspectiveView::showGrid()
{
    const Grid& grid = m_workspace.tools.grid();
    m_scene->setGridSize(grid.shown ? grid.size : 0);
    const bool groundShown = grid.shown && !m_workspace.isPlaying();
    m_workspace.setOverlay("ground", groundShown ? groundMarks(m_workspace.document.map()) : Overlay{},
                           Workspace::Shown::InPerspective);
}

void PerspectiveView::showCamera()
{
    const bool editing = !m_workspace.isPlaying();
    m_workspace.setOverlay("camera", editing ? cameraMarks(pose()) : Overlay{}, Workspace::Shown::InFlatViews);
    if (editing) {
        m_workspace.tools.setEye(pose().position);
        emit m_workspace.fadeOutdated();
        m_scene->setCamera(pose());
        m_scene->setContentsAtEye(m_workspace.document.world().contentsAt(pose().position));
    }
    showTags();
}

void PerspectiveView::showMovedCamera()
{
    showCamera();
    emit cameraMoved();
}

void PerspectiveView::showPaint()
{
    const std::optional<Section>& section = m_workspace.document.filter().section;
    for (const auto& [name, named] : m_workspace.overlays()) {
        if (named.shown == Workspace::Shown::AsPaint && section && !m_workspace.isPlaying()) {
            Overlay within = named.overlay;
            std::erase_if(within.fills, [&](const Overlay::Fill& fill) { return !section->reaches(fill.polygon); });
            m_scene->setOverlay(name, within);
        } else if (named.shown == Workspace::Shown::AsPaint) {
            m_scene->setOverlay(name, named.overlay);
        }
    }
}

void PerspectiveView::showTags()
{
    m_gizmo = m_workspace.tools.gizmoIn(viewpoint());
    Overlay billboards = m_gizmo;
    billboards.append(billboardsOf(tagsIn(m_workspace, viewpoint()), viewpoint(), m_gizmo));
    if (billboards != m_billboards) {
        m_billboards = std::move(billboards);
        m_scene->setOverlay("tags", m_billboards);
    }
}

void PerspectiveView::resizeEvent(QResizeEvent* /*event*/)
{
    if (m_scene) {
        showTags();
    }
}

bool PerspectiveView::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (m_workspace.isPlaying()) {
        return false;
    }
    if (event->type() == QEvent::ShortcutOverride && isFlyKey(*static_cast<QKeyEvent*>(event)) &&
        outranksShortcut(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::KeyPress && isFlyKey(*static_cast<QKeyEvent*>(event))) {
        pressFlyKey(*static_cast<QKeyEvent*>(event));
        return true;
    }
    if (event->type() == QEvent::KeyRelease) {
        m_keys.release(*static_cast<QKeyEvent*>(event));
    } else if (m_input.bringsKeyboard(*event)) {
        takeKeyboard();
    } else if (event->type() == QEvent::MouseButtonPress) {
        pressButton(*static_cast<QMouseEvent*>(event));
    } else if (event->type() == QEvent::MouseButtonRelease &&
               static_cast<QMouseEvent*>(event)->button() != Qt::LeftButton) {
        m_lock.reset();
    }
    // While the pointer is locked its position means nothing to the tools.
    const bool isLockedMove = m_lock && event->type() == QEvent::MouseMove;
    if (!isLockedMove && m_input.handle(event)) {
        return true;
    }
    switch (event->type()) {
    case QEvent::MouseMove:
        dragCamera(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::Wheel:
        turnWheel(*static_cast<QWheelEvent*>(event));
        return true;
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return true;
    case QEvent::FocusOut:
        letGo();
        return false;
    default:
        return false;
    }
}

void PerspectiveView::pressButton(const QMouseEvent& event)
{
    commitFocusedField();
    takeKeyboard();
    m_lastMouse = event.globalPosition().toPoint();
    m_orbitPivot = m_orbitCenter;
    if (event.button() == Qt::RightButton && event.modifiers().testFlag(Qt::AltModifier)) {
        m_orbitPivot = pickSurface(m_workspace.document, m_input.pointerAt(event.position())).point;
    }
}

void PerspectiveView::dragCamera(const QMouseEvent& event)
{
    const bool turning = event.buttons().testFlag(Qt::RightButton) && m_input.rightButtonDragged();
    if (!turning && !event.buttons().testFlag(Qt::MiddleButton)) {
        return;
    }
    const QPoint position = event.globalPosition().toPoint();
    const QPoint pixels = m_lock ? m_lock->movementTo(position) : position - m_lastMouse;
    m_lastMouse = position;
    if (!m_lock && !m_workspace.tools.isPressed() && PointerLock::isPossible()) {
        m_lock.emplace(m_scene->window());
    }
    const Vec2 movement{pixels.x(), pixels.y()};
    if (!turning) {
        m_camera.pan(movement);
    } else if (m_orbitPivot) {
        m_camera.orbit(*m_orbitPivot, movement);
    } else {
        m_camera.look(movement);
    }
    showMovedCamera();
}

void PerspectiveView::turnWheel(const QWheelEvent& event)
{
    const double notches = event.angleDelta().y() / notch;
    if (event.buttons().testFlag(Qt::RightButton)) {
        m_input.claimRightButton();
        m_camera.changeSpeed(notches);
        emit m_workspace.message(tr("Fly speed: %1 units/s").arg(std::lround(m_camera.speed())));
        return;
    }
    m_camera.dolly(notches);
    showMovedCamera();
    m_input.refresh();
}

bool PerspectiveView::isFlyKey(const QKeyEvent& event)
{
    m_flyKeys = flyKeys();
    return positionOf(event) != 0 && !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) &&
           std::ranges::count(m_flyKeys, positionOf(event), &FlyKey::position) > 0;
}

/// On Dvorak and Colemak, some fly keys lie under the letters of tools.
bool PerspectiveView::outranksShortcut(const QKeyEvent& event) const
{
    if (QGuiApplication::mouseButtons().testFlag(Qt::RightButton) || m_keys.isDown(positionOf(event))) {
        return true;
    }
    return !event.modifiers().testFlag(Qt::ShiftModifier) && !isChosenShortcut(QKeySequence(shortcutKeyOf(event)));
}

void PerspectiveView::pressFlyKey(const QKeyEvent& event)
{
    // A key that was held when play paused goes on repeating.
    if (event.isAutoRepeat() && !m_keys.isDown(positionOf(event))) {
        return;
    }
    m_keys.press(event);
    if (!m_flightTimer.isActive()) {
        m_flightTimer.start();
        m_sinceFlight.start();
    }
}

void PerspectiveView::fly()
{
    constexpr double longestStep = 0.25;
    const double seconds = std::min(static_cast<double>(m_sinceFlight.restart()) / 1000, longestStep);
    Vec3 direction{0};
    for (const FlyKey& key : m_flyKeys) {
        direction += m_keys.isDown(key.position) ? key.direction : Vec3{0};
    }
    m_keys.forgetTaps();
    if (!m_keys.anyDown()) {
        m_flightTimer.stop();
    }
    if (direction != Vec3{0}) {
        m_input.claimRightButton();
        m_camera.fly(glm::normalize(direction), seconds);
        showMovedCamera();
        m_input.refresh();
    }
}

void PerspectiveView::letGo()
{
    m_keys.releaseAll();
    m_lock.reset();
}

} // namespace brushwalk
