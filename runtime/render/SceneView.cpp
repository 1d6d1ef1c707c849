#include "runtime/render/SceneView.h"

#include "runtime/assets/LiveMaterials.h"
#include "runtime/render/AvatarDrawing.h"
#include "runtime/render/Graphics.h"
#include "runtime/render/MapDrawing.h"
#include "runtime/render/SkyDrawing.h"

#include <QPainter>
#include <QVector2D>
#include <QVector4D>
#include <Qt3DCore/QEntity>
#include <Qt3DExtras/Qt3DWindow>
#include <Qt3DRender/QCamera>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QTexture>

namespace brushwalk {
namespace {

constexpr double usualNearPlane = 2;
constexpr float farPlane = 4 * worldLimit;
constexpr double playGridSize = 32;

QVector3D toQt(const Vec3& vector)
{
    const glm::vec3 narrow = vector;
    return {narrow.x, narrow.y, narrow.z};
}

class HudImage : public Qt3DRender::QPaintedTextureImage {
public:
    /// Qt3D crashes on an image that has never been painted.
    explicit HudImage(QNode* parent) : QPaintedTextureImage(parent) { show(QImage(1, 1, QImage::Format_ARGB32)); }

    void show(const QImage& image)
    {
        m_image = image;
        m_image.setDevicePixelRatio(1);
        setSize(image.size());
        update();
    }

protected:
    void paint(QPainter* painter) override
    {
        painter->setCompositionMode(QPainter::CompositionMode_Source);
        painter->drawImage(0, 0, m_image);
    }

private:
    QImage m_image;
};

class OverlayDrawing {
public:
    OverlayDrawing(const Pipeline& pipeline, Qt3DCore::QEntity* parent)
        : m_opaque(pipeline, parent, Pass::Opaque), m_highlights(pipeline, parent, Pass::Highlight),
          m_lines(pipeline, parent, Pass::Lines), m_linesOnTop(pipeline, parent, Pass::LinesOnTop),
          m_fillsOnTop(pipeline, parent, Pass::FillsOnTop)
    {
    }

    void show(const Overlay& overlay)
    {
        if (overlay == m_shown) {
            return;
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
    }

private:
    Overlay m_shown;
    Batch m_opaque;
    Batch m_highlights;
    Batch m_lines;
    Batch m_linesOnTop;
    Batch m_fillsOnTop;
};

} // namespace

struct SceneView::Scene {
    /// First, so that it outlives the batches: it owns every Qt3D node.
    Qt3DExtras::Qt3DWindow window{nullptr, Qt3DRender::API::OpenGL};
    Qt3DCore::QEntity* root = new Qt3DCore::QEntity;
    Qt3DCore::QEntity* aids = new Qt3DCore::QEntity(root);
    Pipeline pipeline{root, window.camera()};
    MapDrawing map{pipeline, root, aids};
    SkyDrawing sky{pipeline, root};
    AvatarDrawing avatar{pipeline, map.pages(), root};
    Batch tint{pipeline, root, Pass::Tint};
    Batch hud{pipeline, root, Pass::Hud};
    HudImage* hudImage = new HudImage(root);
    std::map<std::string, OverlayDrawing> overlays;
    Mode mode = Mode::Edit;
    double editGridSize = 16;
    Color tintColor{0, 0, 0, 0};
    LiveMaterials materials;
    std::vector<std::string> skyMaterials;
    std::filesystem::path avatarPath;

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
        sky.show(skyMaterials.empty() ? std::vector{map.skyMaterial()} : skyMaterials, materials.library());
        avatar.setModel(map.assets().models.modelAt(avatarPath), map.assets());
        materials.watchAlso(map.assets().models.takeNewFiles());
    }

    void cull()
    {
        const Qt3DRender::QCamera& camera = *window.camera();
        const double up = std::tan(camera.fieldOfView() / degreesPerRadian / 2);
        view.spread = {up * window.width() / std::max(window.height(), 1), up};
        map.setView(view);
    }

    Frustum view;
};

SceneView::SceneView() : m_scene(std::make_unique<Scene>())
{
    Qt3DExtras::Qt3DWindow& view = m_scene->window;
    QSurfaceFormat format = view.format();
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setSamples(multisampleCount());
    view.setFormat(format);
    // Qt3D makes its context from the default format.
    QSurfaceFormat::setDefaultFormat(format);
    view.setActiveFrameGraph(m_scene->pipeline.frameGraph());
    view.renderSettings()->setRenderPolicy(Qt3DRender::QRenderSettings::OnDemand);
    view.camera()->setNearPlane(usualNearPlane);
    view.camera()->setFarPlane(farPlane);

    const auto noteSize = [this, &view] {
        m_scene->pipeline.setUniform("viewSize", QVector2D(QPoint(view.width(), view.height())));
        m_scene->cull();
    };
    QObject::connect(&view, &QWindow::widthChanged, m_scene->root, noteSize);
    QObject::connect(&view, &QWindow::heightChanged, m_scene->root, noteSize);
    noteSize();

    auto* hudTexture = new Qt3DRender::QTexture2D(m_scene->root);
    hudTexture->addTextureImage(m_scene->hudImage);
    m_scene->pipeline.setUniform("hudImage", QVariant::fromValue(hudTexture));
    QObject::connect(&m_scene->materials, &LiveMaterials::changed, m_scene->root, [this] {
        if (m_scene->adoptFiles()) {
            m_scene->map.showAgain();
        }
        m_scene->showLook();
    });
    m_scene->pipeline.setUniform("seconds", 0.0F);
    setMode(Mode::Edit);
    view.setRootEntity(m_scene->root);
}

SceneView::~SceneView() = default;

QWindow* SceneView::window() const
{
    return &m_scene->window;
}

void SceneView::setPresence(PresenceOf presence)
{
    m_scene->map.setPresence(std::move(presence));
}

void SceneView::showMap(const Map& map)
{
    const QSignalBlocker quiet(m_scene->materials);
    m_scene->avatar.setModel(nullptr, m_scene->map.assets());
    m_scene->map.clear();
    m_scene->materials.follow(map);
    m_scene->adoptFiles();
    m_scene->map.show(map);
    m_scene->skyMaterials = map.look().sky;
    m_scene->avatarPath = avatarPathOf(map);
    m_scene->showLook();
}

void SceneView::updateMap(const Map& map, const Touched& touched)
{
    m_scene->map.update(map, touched);
    if (touched.look) {
        m_scene->skyMaterials = map.look().sky;
        m_scene->avatarPath = avatarPathOf(map);
    }
    m_scene->materials.update(map, touched);
    m_scene->showLook();
}

void SceneView::setPoses(const Map& map, Poses poses)
{
    m_scene->map.setPoses(map, poses);
}

void SceneView::setMode(Mode mode)
{
    const bool editing = mode == Mode::Edit;
    m_scene->mode = mode;
    m_scene->aids->setEnabled(editing);
    m_scene->sky.setEditing(editing);
    for (const Pass pass : {Pass::Textured, Pass::CutOut, Pass::Translucent}) {
        m_scene->pipeline.setVariant(pass, editing ? "EDITING" : "");
    }
    setGridSize(m_scene->editGridSize);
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
    m_scene->view = {position, axes};
    m_scene->cull();
}

void SceneView::setGridSize(double units)
{
    m_scene->editGridSize = units;
    m_scene->pipeline.setUniform("gridSize", static_cast<float>(m_scene->mode == Mode::Edit ? units : playGridSize));
}

void SceneView::setLit(bool lit)
{
    m_scene->map.setLit(lit);
}

bool SceneView::isLit() const
{
    return m_scene->map.isLit();
}

int SceneView::drawCalls() const
{
    return m_scene->map.drawCalls(m_scene->mode == Mode::Play);
}

void SceneView::setTime(double seconds)
{
    // A frame is drawn for each change, which a still scene can do without.
    if (m_scene->map.hasWaves() || m_scene->sky.drifts()) {
        m_scene->pipeline.setUniform("seconds", static_cast<float>(seconds));
    }
}

void SceneView::setContentsAtEye(Contents flags)
{
    const Color color = tintWithin(flags);
    if (std::exchange(m_scene->tintColor, color) != color) {
        m_scene->tint.show(color.alpha > 0 ? unitSquare() : Mesh{});
        m_scene->pipeline.setUniform("tintColor", QVector4D(color.red, color.green, color.blue, color.alpha) / 255);
    }
}

void SceneView::showAvatar(BodyKind kind, const Vec3& position, const Bounds& box, const Orientation& axes, Color color)
{
    Overlay figure;
    if (m_scene->avatar.hasModel()) {
        m_scene->avatar.place(kind, position, box, axes);
    } else {
        figure.addAvatar(kind, position, box, axes, color);
    }
    setOverlay("avatar", figure);
}

void SceneView::hideAvatar()
{
    m_scene->avatar.hide();
    setOverlay("avatar", {});
}

void SceneView::setOverlay(const std::string& name, const Overlay& overlay)
{
    m_scene->overlays.try_emplace(name, m_scene->pipeline, m_scene->root).first->second.show(overlay);
}

void SceneView::setHud(const QImage& image)
{
    m_scene->hud.show(image.isNull() ? Mesh{} : unitSquare());
    if (!image.isNull()) {
        m_scene->hudImage->show(image);
        const QSizeF size = image.deviceIndependentSize();
        m_scene->pipeline.setUniform("hudSize", QVector2D(QPointF(size.width(), size.height())));
    }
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
    // The first frame after new nodes or shaders does not show them yet.
    m_scene->map.whenFinished(
        [nextFrame, done] { nextFrame([nextFrame, done](const QImage& /*early*/) { nextFrame(done); }); });
}

} // namespace brushwalk
