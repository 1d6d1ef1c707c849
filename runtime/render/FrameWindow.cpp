#include "runtime/render/FrameWindow.h"

#include "runtime/render/Graphics.h"

#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QCoreAspect>
#include <Qt3DCore/QCoreSettings>
#include <Qt3DRender/QCamera>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>

#include <algorithm>

namespace brushwalk {
namespace {

constexpr int turnMilliseconds = 16;

} // namespace

FrameWindow::FrameWindow(std::function<void()> turn)
    : m_root(new Qt3DCore::QEntity), m_camera(new Qt3DRender::QCamera(m_root)), m_nudge(new Qt3DCore::QEntity(m_root))
{
    // Qt3D's default back end crashes without OpenGL.
    qputenv("QT3D_RENDERER", "opengl");
    QSurfaceFormat wanted = QSurfaceFormat::defaultFormat();
    wanted.setVersion(3, 3);
    wanted.setProfile(QSurfaceFormat::CoreProfile);
    wanted.setDepthBufferSize(24);
    wanted.setStencilBufferSize(8);
    wanted.setSamples(multisampleCount());
    setSurfaceType(QSurface::OpenGLSurface);
    setFormat(wanted);
    // Qt3D makes its context from the default format.
    QSurfaceFormat::setDefaultFormat(wanted);
    resize(1024, 768);

    // The renderer computes its own bounds for sorting. Qt3DCore's would cost a visit to every node in each frame.
    auto* settings = new Qt3DCore::QCoreSettings(m_root);
    settings->setBoundingVolumesEnabled(false);
    m_root->addComponent(settings);

    m_engine = std::make_unique<Qt3DCore::QAspectEngine>();
    m_engine->setRunMode(Qt3DCore::QAspectEngine::Manual);
    m_engine->registerAspect(new Qt3DCore::QCoreAspect);
    m_engine->registerAspect(new Qt3DRender::QRenderAspect);
    m_turns.setTimerType(Qt::PreciseTimer);
    m_turns.setInterval(turnMilliseconds);
    m_turns.callOnTimeout(std::move(turn));
}

FrameWindow::~FrameWindow()
{
    if (m_engine->rootEntity() == nullptr) {
        delete m_root;
    }
}

void FrameWindow::setFrameGraph(Qt3DRender::QFrameGraphNode* graph)
{
    qobject_cast<Qt3DRender::QRenderSurfaceSelector*>(graph)->setSurface(this);
    auto* settings = new Qt3DRender::QRenderSettings(m_root);
    settings->setRenderPolicy(Qt3DRender::QRenderSettings::OnDemand);
    settings->setActiveFrameGraph(graph);
    m_root->addComponent(settings);
}

bool FrameWindow::isOnScreen() const
{
    // A child window is not told when the window manager takes its parent away.
    for (const QWindow* window = this; window != nullptr; window = window->parent()) {
        if (!window->isExposed() || window->windowStates().testFlag(Qt::WindowMinimized)) {
            return false;
        }
    }
    return true;
}

void FrameWindow::draw()
{
    if (m_engine->rootEntity() != nullptr) {
        m_engine->processFrame();
    }
}

void FrameWindow::showEvent(QShowEvent* /*event*/)
{
    if (m_engine->rootEntity() == nullptr) {
        m_engine->setRootEntity(Qt3DCore::QEntityPtr(m_root));
        m_turns.start();
    }
}

void FrameWindow::exposeEvent(QExposeEvent* /*event*/)
{
    // Toggling forces a frame. Qt3D notices the change even when a second exposure toggles it back.
    m_nudge->setEnabled(!m_nudge->isEnabled());
}

void FrameWindow::resizeEvent(QResizeEvent* /*event*/)
{
    m_camera->setAspectRatio(static_cast<float>(width()) / static_cast<float>(std::max(height(), 1)));
}

} // namespace brushwalk
