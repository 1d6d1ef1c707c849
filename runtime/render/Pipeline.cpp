#include "runtime/render/Pipeline.h"

#include <QFile>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCamera>
#include <Qt3DRender/QCameraSelector>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QSortPolicy>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QViewport>

namespace brushwalk {
namespace {

using namespace Qt3DRender;

struct Recipe {
    const char* shader;
    bool blends = false;
    bool testsDepth = true;
    float depthScale = 1;
    bool patterns = false;
    bool wideLines = false;
    QSortPolicy::SortType order = QSortPolicy::FrontToBack;
};

/// In the order of Pass, which is the order of drawing.
constexpr std::array recipes{
    Recipe{.shader = "face"},
    Recipe{.shader = "line", .depthScale = 0.997F},
    Recipe{.shader = "sky"},
    Recipe{
        .shader = "face", .blends = true, .depthScale = 1.0005F, .patterns = true, .order = QSortPolicy::BackToFront},
    Recipe{.shader = "face", .blends = true, .depthScale = 0.999F},
    Recipe{.shader = "line", .blends = true, .depthScale = 0.99F, .wideLines = true},
    Recipe{.shader = "line", .blends = true, .testsDepth = false, .wideLines = true},
    Recipe{.shader = "face", .blends = true, .testsDepth = false},
    Recipe{.shader = "hud", .blends = true, .testsDepth = false},
};

QByteArray shaderSource(const Recipe& recipe, const char* stage)
{
    QFile file(QString(":/shaders/%1.%2").arg(recipe.shader, stage));
    QByteArray source = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    // A software renderer pays for every branch of a shader, so opaque faces get one without the patterns.
    return recipe.patterns ? source.insert(source.indexOf('\n') + 1, "#define PATTERNS\n") : source;
}

void addStates(QRenderPass* pass, const Recipe& recipe)
{
    auto* depthTest = new QDepthTest(pass);
    depthTest->setDepthFunction(recipe.testsDepth ? QDepthTest::LessOrEqual : QDepthTest::Always);
    pass->addRenderState(depthTest);
    auto* culling = new QCullFace(pass);
    culling->setMode(recipe.blends ? QCullFace::NoCulling : QCullFace::Back);
    pass->addRenderState(culling);
    if (!recipe.blends) {
        return;
    }
    auto* factors = new QBlendEquationArguments(pass);
    factors->setSourceRgb(QBlendEquationArguments::SourceAlpha);
    factors->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
    factors->setSourceAlpha(QBlendEquationArguments::Zero);
    factors->setDestinationAlpha(QBlendEquationArguments::One);
    pass->addRenderState(factors);
    pass->addRenderState(new QBlendEquation(pass));
    pass->addRenderState(new QNoDepthMask(pass));
}

QMaterial* makeMaterial(const Recipe& recipe, Qt3DCore::QNode* parent)
{
    auto* material = new QMaterial(parent);
    auto* effect = new QEffect(material);
    auto* technique = new QTechnique(effect);
    auto* pass = new QRenderPass(technique);
    auto* program = new QShaderProgram(pass);
    program->setVertexShaderCode(shaderSource(recipe, "vert"));
    program->setFragmentShaderCode(shaderSource(recipe, "frag"));
    if (recipe.wideLines) {
        program->setGeometryShaderCode(shaderSource(recipe, "geom"));
    }
    pass->setShaderProgram(program);
    addStates(pass, recipe);

    QGraphicsApiFilter* const api = technique->graphicsApiFilter();
    api->setApi(QGraphicsApiFilter::OpenGL);
    api->setProfile(QGraphicsApiFilter::CoreProfile);
    api->setMajorVersion(3);
    api->setMinorVersion(3);
    technique->addRenderPass(pass);
    effect->addTechnique(technique);
    material->setEffect(effect);
    material->addParameter(new QParameter("depthScale", recipe.depthScale, material));
    return material;
}

} // namespace

Pipeline::Pipeline(Qt3DCore::QEntity* root, QCamera* camera) : m_frameGraph(new QRenderSurfaceSelector)
{
    auto* viewer = new QCameraSelector(new QViewport(m_frameGraph));
    viewer->setCamera(camera);
    auto* clear = new QClearBuffers(viewer);
    clear->setBuffers(QClearBuffers::ColorDepthBuffer);
    clear->setClearColor(Qt::black);
    new QNoDraw(clear);

    for (const Recipe& recipe : recipes) {
        // Shared nodes belong to the root: without a parent they would die with the first entity to use them.
        const Stage stage{makeMaterial(recipe, root), new QLayer(root)};
        auto* filter = new QLayerFilter(viewer);
        filter->addLayer(stage.layer);
        (new QSortPolicy(filter))->setSortTypes(QList{recipe.order});
        m_stages.push_back(stage);
    }
    m_capture = new QRenderCapture(viewer);
    new QNoDraw(m_capture);
}

void Pipeline::enrol(Qt3DCore::QEntity* entity, Pass pass) const
{
    const Stage& stage = m_stages.at(static_cast<std::size_t>(pass));
    entity->addComponent(stage.material);
    entity->addComponent(stage.layer);
}

bool Pipeline::drawsLines(Pass pass)
{
    return std::string_view(recipes.at(static_cast<std::size_t>(pass)).shader) == "line";
}

void Pipeline::setUniform(const QString& name, const QVariant& value)
{
    QParameter*& parameter = m_uniforms[name];
    if (parameter != nullptr) {
        parameter->setValue(value);
        return;
    }
    parameter = new QParameter(name, value, m_stages.front().material->parentNode());
    for (const Stage& stage : m_stages) {
        stage.material->addParameter(parameter);
    }
}

} // namespace brushwalk
