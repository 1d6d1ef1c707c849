#include "runtime/render/SceneView.h"

#include "runtime/assets/LiveMaterials.h"
#include "runtime/render/EntityModels.h"
#include "runtime/render/FrameWindow.h"
#include "runtime/render/Graphics.h"
#include "runtime/render/HudQuad.h"
#include "runtime/render/MapDrawing.h"
#include "runtime/render/ModelDrawing.h"
#include "runtime/render/OverlayDrawing.h"
#include "runtime/render/SkyDrawing.h"
#include "runtime/render/Statistics.h"

#include <QElapsedTimer>
#include <QVector2D>
#include <QVector4D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QCamera>
#include <Qt3DRender/QRenderCapture>

namespace brushwalk {
namespace {

constexpr double usualNearPlane = 2;
constexpr float farPlane = 4 * worldLimit;
constexpr double playGridSize = 32;
constexpr int statisticsMilliseconds = 400;

QVector3D toQt(const Vec3& vector)
{
    const glm::vec3 narrow = vector;
    return {narrow.x, narrow.y, narrow.z};
}

} // namespace

struct SceneView::Scene {
    explicit Scene(LiveMaterials& shared) : materials(shared) {}

    LiveMaterials& materials;
    /// Before the batches, so that it outlives them: it owns every Qt3D node.
    FrameWindow window{[this] {
        if (window.isOnScreen() || captures > 0) {
            drawFrame();
        }
    }};
    Qt3DCore::QEntity* root = window.root();
    Qt3DCore::QEntity* aids = new Qt3DCore::QEntity(root);
    Pipeline pipeline{root, window.camera()};
    MapDrawing map{pipeline, root, aids};
    SkyDrawing sky{pipeline, root};
    ModelDrawing avatar{pipeline, map.pages(), root};
    EntityModels entityModels{pipeline, map.pages(), root};
    Batch contactShadows{pipeline, root, Pass::ContactShadows};
    std::vector<Mesh::Vertex> shownShadows;
    Batch tint{pipeline, root, Pass::Tint};
    HudQuad hud{pipeline, root, Pass::Hud, "hud"};
    HudQuad figures{pipeline, root, Pass::Statistics, "statistics"};
    std::map<std::string, OverlayDrawing> overlays;
    bool overlaysChanged = false;
    Frustum view;
    Statistics statistics;
    QStringList shownStatistics;
    /// Runs only after a frame or a tick, so that the figures do not keep an idle view drawing.
    QTimer statisticsDelay;
    std::int64_t frameCount = 0;
    /// Those that are under way.
    int captures = 0;
    std::vector<std::function<void()>> waitingForTextures;
    bool drawsEveryFace = false;
    Mode mode = Mode::Edit;
    double editGridSize = 16;
    std::optional<double> slopeLimit;
    Color liquidColor{0, 0, 0, 0};
    float darkness = 0;
    QVector4D shownTint;
    std::filesystem::path avatarPath;
    /// The built-in avatar, unlit.
    Overlay figure;
    std::optional<AmbientCube> avatarLight;
    Look look;
    Daylight daylight;

    void takeLook(const Map& shown)
    {
        look = shown.look();
        daylight = daylightOf(shown);
        avatarPath = avatarPathOf(shown);
        showAtmosphere();
    }

    void showAtmosphere() { sky.setAtmosphere(map.isLit() ? look : Look{}, daylight); }

    void showOverlay(const std::string& name, const Overlay& overlay)
    {
        overlaysChanged |= overlays.try_emplace(name, pipeline, root).first->second.show(overlay);
    }

    void showAvatarInLight()
    {
        const std::optional<AmbientCube> light = map.isLit() ? avatarLight : std::nullopt;
        avatar.setLight(light);
        Overlay lit = figure;
        for (Overlay::Fill& fill : light ? std::span(lit.fills) : std::span<Overlay::Fill>()) {
            const Polygon& corners = fill.polygon;
            const Vec3 normal = Plane::through({corners[0], corners[1], corners[2]}).value_or(Plane{}).normal;
            const Color luxel = luxelOf(light->along(normal));
            const auto times = [](int own, int falling) {
                return static_cast<std::uint8_t>(std::min(own * falling / 128, 255));
            };
            fill.color = {times(fill.color.red, luxel.red), times(fill.color.green, luxel.green),
                          times(fill.color.blue, luxel.blue), fill.color.alpha};
        }
        showOverlay("avatar", lit);
    }

    /// True if the map must be shown again.
    bool adoptFiles()
    {
        const bool modelsChanged = map.assets().models.forgetOutdated();
        const bool slotsChanged = map.assets().places.setLibrary(materials.library());
        map.pages().follow(map.assets().places);
        return modelsChanged || slotsChanged;
    }

    void showLook()
    {
        sky.show(look.sky.empty() ? std::vector{map.skyMaterial()} : look.sky, materials.library());
        avatar.setModel(map.assets().models.modelAt(avatarPath), map.assets());
        materials.watchAlso(map.assets().models.takeNewFiles());
    }

    /// Black over the liquid's colour, as one layer.
    void showTint()
    {
        const QVector4D liquid =
            QVector4D(liquidColor.red, liquidColor.green, liquidColor.blue, liquidColor.alpha) / 255;
        const float liquidShare = liquid.w() * (1 - darkness);
        const float alpha = darkness + liquidShare;
        const QVector4D color = alpha > 0 ? QVector4D(liquid.toVector3D() * (liquidShare / alpha), alpha) : QVector4D();
        if (color.isNull() != shownTint.isNull()) {
            tint.show(color.isNull() ? Mesh{} : unitSquare());
        }
        if (std::exchange(shownTint, color) != color) {
            pipeline.setUniform("tintColor", color);
        }
    }

    /// False if all is as it was at the last call.
    bool cull()
    {
        const double up = std::tan(window.camera()->fieldOfView() / degreesPerRadian / 2);
        view.spread = {up * window.width() / std::max(window.height(), 1), up};
        const QSize pixels = window.size() * window.devicePixelRatio();
        // Occlusion culling pays only in software: a graphics card draws hidden faces faster than we can cull them.
        view.pixels = isSoftwareRenderer() ? glm::ivec2{pixels.width(), pixels.height()} : glm::ivec2{0};
        map.setView(drawsEveryFace ? std::nullopt : std::optional(view));
        const bool awaitsBake = map.awaitsBake();
        const bool changed = map.cull();
        if (awaitsBake) {
            // Only the chunks tell the sky's material.
            showLook();
        }
        sky.setBackgroundShown(map.seesBackground());
        return changed;
    }

    int allDrawCalls() const
    {
        int count = map.drawCalls(mode == Mode::Play) + (map.seesBackground() ? 1 : 0) + avatar.drawCalls() +
                    entityModels.drawCalls() + contactShadows.drawCalls() + tint.drawCalls() + hud.drawCalls() +
                    figures.drawCalls();
        for (const auto& [name, overlay] : overlays) {
            count += overlay.drawCalls();
        }
        return count;
    }

    void drawFrame()
    {
        QElapsedTimer clock;
        clock.start();
        const bool mapChanged = cull();
        map.pages().upload();
        window.draw();
        ++frameCount;
        if (map.pages().isComplete()) {
            std::ranges::for_each(std::exchange(waitingForTextures, {}), [](const auto& next) { next(); });
        }
        if ((std::exchange(overlaysChanged, false) || mapChanged) && !shownStatistics.isEmpty()) {
            statistics.noteFrame(static_cast<double>(clock.nsecsElapsed()) * 1e-9, allDrawCalls());
            showStatisticsSoon();
        }
    }

    void showStatisticsSoon()
    {
        if (!shownStatistics.isEmpty() && !statisticsDelay.isActive()) {
            statisticsDelay.start();
        }
    }

    void showStatistics()
    {
        if (const QStringList cells = statistics.take(); std::exchange(shownStatistics, cells) != cells) {
            figures.show(paintStatistics(cells, window.devicePixelRatio()));
        }
    }
};

SceneView::SceneView(LiveMaterials& materials) : m_scene(std::make_unique<Scene>(materials))
{
    FrameWindow& view = m_scene->window;
    view.setFrameGraph(m_scene->pipeline.frameGraph());
    view.camera()->setNearPlane(usualNearPlane);
    view.camera()->setFarPlane(farPlane);

    const auto noteSize = [this, &view] {
        m_scene->pipeline.setUniform("viewSize", QVector2D(QPoint(view.width(), view.height())));
    };
    QObject::connect(&view, &QWindow::widthChanged, m_scene->root, noteSize);
    QObject::connect(&view, &QWindow::heightChanged, m_scene->root, noteSize);
    noteSize();

    QObject::connect(&m_scene->materials, &LiveMaterials::changed, m_scene->root, [this] {
        if (m_scene->adoptFiles()) {
            m_scene->map.showAgain();
        } else {
            m_scene->map.doubtMaterials();
        }
        m_scene->showLook();
    });
    m_scene->map.avatarLit = [this](const std::optional<AmbientCube>& light) {
        m_scene->avatarLight = light;
        m_scene->showAvatarInLight();
    };
    m_scene->statisticsDelay.setSingleShot(true);
    m_scene->statisticsDelay.setInterval(statisticsMilliseconds);
    m_scene->statisticsDelay.callOnTimeout([this] { m_scene->showStatistics(); });
    m_scene->pipeline.setUniform("seconds", 0.0F);
    setMode(Mode::Edit);
}

SceneView::~SceneView() = default;

QWindow* SceneView::window() const
{
    return &m_scene->window;
}

bool SceneView::isOnScreen() const
{
    return m_scene->window.isOnScreen();
}

std::int64_t SceneView::frameCount() const
{
    return m_scene->frameCount;
}

void SceneView::setPresence(PresenceOf presence)
{
    m_scene->map.setPresence(std::move(presence));
}

void SceneView::omitAids()
{
    m_scene->map.assets().hasAids = false;
}

void SceneView::showMap(const Map& map, const std::filesystem::path& bakeFile)
{
    m_scene->avatar.setModel(nullptr, m_scene->map.assets());
    m_scene->entityModels.clear();
    m_scene->map.clear();
    m_scene->adoptFiles();
    m_scene->map.setSwitchedLights({});
    m_scene->map.show(map, bakeFile);
    m_scene->takeLook(map);
    m_scene->showLook();
}

void SceneView::updateMap(const Map& map, const Touched& touched)
{
    m_scene->map.update(map, touched);
    if (touched.look) {
        m_scene->takeLook(map);
    }
    m_scene->showLook();
}

std::set<Id> SceneView::setEntityModels(std::span<const PlacedModel> models)
{
    std::set<Id> shown = m_scene->entityModels.show(models, m_scene->map.assets());
    m_scene->materials.watchAlso(m_scene->map.assets().models.takeNewFiles());
    return shown;
}

void SceneView::setPoses(const Map& map, Poses poses)
{
    m_scene->map.setPoses(map, poses);
}

void SceneView::setSwitchedLights(const std::vector<Id>& lights)
{
    m_scene->map.setSwitchedLights(lights);
}

void SceneView::setContactShadows(const Mesh& shadows)
{
    if (shadows.vertices != m_scene->shownShadows) {
        m_scene->shownShadows = shadows.vertices;
        m_scene->contactShadows.show(shadows);
    }
}

void SceneView::setLightWatcher(std::function<void(double)> watcher)
{
    m_scene->map.lightProgressed = std::move(watcher);
}

void SceneView::setHighlight(std::vector<Id> ids, Color color)
{
    m_scene->map.setHighlight({std::move(ids), color});
}

void SceneView::setMode(Mode mode)
{
    const bool editing = mode == Mode::Edit;
    m_scene->mode = mode;
    m_scene->aids->setEnabled(editing || m_scene->drawsEveryFace);
    m_scene->pipeline.setTurnTaken(Pass::Edges, editing);
    m_scene->statistics.forgetTicks();
    m_scene->overlaysChanged = true;
    m_scene->sky.setEditing(editing);
    setSlopeLimit(m_scene->slopeLimit);
    setGridSize(m_scene->editGridSize);
}

void SceneView::setSlopeLimit(std::optional<double> degrees)
{
    m_scene->slopeLimit = degrees;
    if (degrees) {
        // The margin is for the rounding of a normal that is found from neighbouring pixels.
        m_scene->pipeline.setUniform("leastGroundNormalY", static_cast<float>(cosDegrees(*degrees) - 1e-3));
    }
    for (const Pass pass : {Pass::Textured, Pass::CutOut, Pass::Translucent, Pass::Overpaint}) {
        m_scene->pipeline.setVariant(pass, m_scene->mode == Mode::Edit ? (degrees ? "SLOPES" : "EDITING") : "");
    }
}

void SceneView::setCamera(const CameraPose& pose)
{
    setCamera(pose.position, Orientation::fromAngles(pose.yaw, pose.pitch), pose.fieldOfView, usualNearPlane);
}

void SceneView::setCamera(const Vec3& position, const Orientation& axes, double fieldOfView, double nearPlane)
{
    Qt3DRender::QCamera* const camera = m_scene->window.camera();
    camera->setFieldOfView(static_cast<float>(fieldOfView));
    camera->setNearPlane(static_cast<float>(nearPlane));
    camera->setUpVector(toQt(axes.up));
    camera->setPosition(toQt(position));
    // A near centre would lose its direction to the rounding of floats, far from the origin.
    camera->setViewCenter(toQt(position + axes.forward * worldLimit));
    m_scene->view = {.eye = position, .axes = axes, .nearPlane = nearPlane};
}

void SceneView::setGridSize(double units)
{
    m_scene->editGridSize = units;
    m_scene->pipeline.setUniform("gridSize", static_cast<float>(m_scene->mode == Mode::Edit ? units : playGridSize));
}

void SceneView::setLit(bool lit)
{
    m_scene->map.setLit(lit);
    m_scene->showAtmosphere();
    m_scene->showAvatarInLight();
}

bool SceneView::isLit() const
{
    return m_scene->map.isLit();
}

int SceneView::drawCalls() const
{
    m_scene->cull();
    return m_scene->map.drawCalls(m_scene->mode == Mode::Play && !m_scene->drawsEveryFace);
}

void SceneView::setDrawsEveryFace(bool every)
{
    m_scene->drawsEveryFace = every;
    setMode(m_scene->mode);
}

void SceneView::drawFrame()
{
    m_scene->drawFrame();
}

void SceneView::setStatisticsShown(bool shown)
{
    if (shown) {
        m_scene->overlaysChanged = true;
        m_scene->showStatistics();
    } else {
        m_scene->statisticsDelay.stop();
        m_scene->statistics = {};
        m_scene->shownStatistics.clear();
        m_scene->figures.show({});
    }
}

QStringList SceneView::shownStatistics() const
{
    return m_scene->shownStatistics;
}

void SceneView::noteTick(double seconds, int sweeps)
{
    m_scene->statistics.noteTick(seconds, sweeps);
    m_scene->showStatisticsSoon();
}

void SceneView::setTime(double seconds)
{
    // Each change of time costs a frame, so a scene without animation is not told.
    if (m_scene->map.hasWaves() || m_scene->sky.drifts()) {
        m_scene->pipeline.setUniform("seconds", static_cast<float>(seconds));
    }
}

void SceneView::setContentsAtEye(Contents flags)
{
    m_scene->liquidColor = tintWithin(flags);
    m_scene->showTint();
}

void SceneView::setDarkness(double darkness)
{
    m_scene->darkness = static_cast<float>(darkness);
    m_scene->showTint();
}

void SceneView::showAvatar(BodyKind kind, const Vec3& position, const Bounds& box, const Orientation& axes, Color color)
{
    m_scene->figure = {};
    if (m_scene->avatar.hasModel()) {
        m_scene->avatar.fitToBody(kind, position, box, axes);
    } else {
        m_scene->figure.addAvatar(kind, position, box, axes, color);
    }
    m_scene->map.setAvatar(box.moved(position));
    m_scene->showAvatarInLight();
}

void SceneView::hideAvatar()
{
    m_scene->avatar.hide();
    m_scene->figure = {};
    m_scene->map.setAvatar(std::nullopt);
    m_scene->showAvatarInLight();
}

void SceneView::setOverlay(const std::string& name, const Overlay& overlay)
{
    m_scene->showOverlay(name, overlay);
}

void SceneView::setHud(const QImage& image)
{
    m_scene->hud.show(image);
}

void SceneView::capture(const std::function<void(const QImage&)>& done)
{
    const auto nextFrame = [this](const std::function<void(const QImage&)>& receive) {
        Qt3DRender::QRenderCaptureReply* const reply = m_scene->pipeline.capture()->requestCapture();
        QObject::connect(reply, &Qt3DRender::QRenderCaptureReply::completed, m_scene->root, [reply, receive] {
            reply->deleteLater();
            receive(reply->image().convertToFormat(QImage::Format_RGB32));
        });
    };
    const auto finish = [this, done](const QImage& frame) {
        --m_scene->captures;
        done(frame);
    };
    // The first frame after new nodes or shaders does not show them yet.
    const auto secondFrame = [nextFrame, finish] {
        nextFrame([nextFrame, finish](const QImage& /*early*/) { nextFrame(finish); });
    };
    ++m_scene->captures;
    m_scene->map.whenFinished([this, secondFrame] {
        // Only the movers that are in sight are lit, and it takes their chunks to tell which those are.
        m_scene->cull();
        m_scene->map.whenFinished([this, secondFrame] { m_scene->waitingForTextures.emplace_back(secondFrame); });
    });
}

} // namespace brushwalk
