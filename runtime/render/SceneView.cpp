#include "runtime/render/SceneView.h"

#include "runtime/geometry/Angles.h"
#include "runtime/render/Graphics.h"
#include "runtime/render/MapDrawing.h"

#include <QPainter>
#include <QVector2D>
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

Mesh unitSquare()
{
    Mesh mesh;
    mesh.addPolygon({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {}, Pattern::Flat);
    return mesh;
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
    Batch sky{pipeline, root, Pass::Sky};
    Batch hud{pipeline, root, Pass::Hud};
    HudImage* hudImage = new HudImage(root);
    std::map<std::string, OverlayDrawing> overlays;
    Mode mode = Mode::Edit;
    double editGridSize = 16;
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
    };
    QObject::connect(&view, &QWindow::widthChanged, m_scene->root, noteSize);
    QObject::connect(&view, &QWindow::heightChanged, m_scene->root, noteSize);
    noteSize();

    auto* hudTexture = new Qt3DRender::QTexture2D(m_scene->root);
    hudTexture->addTextureImage(m_scene->hudImage);
    m_scene->pipeline.setUniform("hudImage", QVariant::fromValue(hudTexture));
    m_scene->sky.show(unitSquare());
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
    m_scene->map.show(map);
}

void SceneView::updateMap(const Map& map, const Touched& touched)
{
    m_scene->map.update(map, touched);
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
    m_scene->pipeline.setUniform("horizonColor", toQt(editing ? Vec3{0.25, 0.28, 0.34} : Vec3{0.76, 0.83, 0.90}));
    m_scene->pipeline.setUniform("zenithColor", toQt(editing ? Vec3{0.10, 0.12, 0.17} : Vec3{0.33, 0.53, 0.82}));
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
}

void SceneView::setGridSize(double units)
{
    m_scene->editGridSize = units;
    m_scene->pipeline.setUniform("gridSize", static_cast<float>(m_scene->mode == Mode::Edit ? units : playGridSize));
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
    nextFrame([nextFrame, done](const QImage& /*early*/) { nextFrame(done); });
}

} // namespace brushwalk
