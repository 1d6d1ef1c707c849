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
#include <Qt3DRender/QTechniqueFilter>
#include <Qt3DRender/QViewport>

// Qt 6.7 has no header named after this class.
#include <Qt3DRender/qsubtreeenabler.h>

namespace brushwalk {
namespace {

using namespace Qt3DRender;

struct Recipe {
    /// The pass whose slot in the frame graph this one shares.
    Pass turn;
    const char* shader;
    /// In place of the vertex shader of the same name.
    const char* vertexShader = shader;
    const char* defined = "";
    bool blends = false;
    bool testsDepth = true;
    float depthScale = 1;
    bool wideLines = false;
};

/// In the order of Pass. Those up to the HUD have turns of their own, in this order.
constexpr std::array recipes{
    Recipe{.turn = Pass::Opaque, .shader = "face"},
    Recipe{.turn = Pass::Overpaint, .shader = "surface", .blends = true, .depthScale = 0.9998F},
    Recipe{.turn = Pass::Edges, .shader = "line", .depthScale = 0.997F},
    Recipe{.turn = Pass::Sky, .shader = "sky"},
    Recipe{.turn = Pass::SeeThrough, .shader = "face", .defined = "PATTERNS", .blends = true, .depthScale = 1.0005F},
    Recipe{.turn = Pass::Highlight, .shader = "face", .blends = true, .depthScale = 0.999F},
    Recipe{.turn = Pass::Lines, .shader = "line", .blends = true, .depthScale = 0.99F, .wideLines = true},
    Recipe{.turn = Pass::LinesOnTop, .shader = "line", .blends = true, .testsDepth = false, .wideLines = true},
    Recipe{.turn = Pass::FillsOnTop, .shader = "face", .blends = true, .testsDepth = false},
    Recipe{.turn = Pass::Hud, .shader = "hud", .blends = true, .testsDepth = false},
    Recipe{.turn = Pass::Opaque, .shader = "sky", .vertexShader = "skyface"},
    Recipe{.turn = Pass::Highlight, .shader = "tint", .vertexShader = "sky", .blends = true, .testsDepth = false},
    Recipe{.turn = Pass::Hud, .shader = "hud", .defined = "STATISTICS", .blends = true, .testsDepth = false},
    Recipe{.turn = Pass::SeeThrough, .shader = "shadow", .blends = true, .depthScale = 0.999F},
    Recipe{.turn = Pass::Opaque, .shader = "surface", .defined = "SOLID"},
    Recipe{.turn = Pass::Opaque, .shader = "surface", .defined = "CUT_OUT"},
    Recipe{.turn = Pass::SeeThrough, .shader = "surface", .blends = true, .depthScale = 1.0005F},
};

const Recipe& recipeOf(Pass pass)
{
    return recipes.at(static_cast<std::size_t>(pass));
}

QShaderProgram* makeProgram(const Recipe& recipe, std::initializer_list<std::string_view> defined,
                            Qt3DCore::QNode* parent)
{
    const auto sourceOf = [&](const char* name, const char* stage) {
        QFile file(QString(":/shaders/%1.%2").arg(name, stage));
        QByteArray source = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        for (const std::string_view each : defined) {
            source.insert(source.indexOf('\n') + 1,
                          each.empty() ? "" : ("#define " + std::string(each) + "\n").c_str());
        }
        return source;
    };
    auto* program = new QShaderProgram(parent);
    program->setVertexShaderCode(sourceOf(recipe.vertexShader, "vert"));
    program->setFragmentShaderCode(sourceOf(recipe.shader, "frag"));
    if (recipe.wideLines) {
        program->setGeometryShaderCode(sourceOf(recipe.shader, "geom"));
    }
    return program;
}

void addStates(QRenderPass* pass, const Recipe& recipe)
{
    auto* depthTest = new QDepthTest(pass);
    depthTest->setDepthFunction(recipe.testsDepth ? QDepthTest::LessOrEqual : QDepthTest::Always);
    pass->addRenderState(depthTest);
    auto* culling = new QCullFace(pass);
    culling->setMode(recipe.blends && recipe.turn != Pass::Overpaint ? QCullFace::NoCulling : QCullFace::Back);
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

QRenderPass* addPass(QEffect* effect, const Recipe& recipe)
{
    auto* technique = new QTechnique(effect);
    auto* pass = new QRenderPass(technique);
    addStates(pass, recipe);
    QGraphicsApiFilter* const api = technique->graphicsApiFilter();
    api->setApi(QGraphicsApiFilter::OpenGL);
    api->setProfile(QGraphicsApiFilter::CoreProfile);
    api->setMajorVersion(3);
    api->setMinorVersion(3);
    technique->addRenderPass(pass);
    effect->addTechnique(technique);
    effect->addParameter(new QParameter("depthScale", recipe.depthScale, effect));
    return pass;
}

} // namespace

Pipeline::Pipeline(Qt3DCore::QEntity* root, QCamera* camera) : m_root(root), m_frameGraph(new QRenderSurfaceSelector)
{
    m_uniformHolder = new QTechniqueFilter(m_frameGraph);
    auto* viewer = new QCameraSelector(new QViewport(m_uniformHolder));
    viewer->setCamera(camera);
    auto* clear = new QClearBuffers(viewer);
    clear->setBuffers(QClearBuffers::ColorDepthBuffer);
    clear->setClearColor(Qt::black);
    new QNoDraw(clear);

    for (const Recipe& recipe : std::span(recipes).first(static_cast<std::size_t>(Pass::Hud) + 1)) {
        // Shared nodes belong to the root: without a parent they would die with the first entity to use them.
        auto* branch = new QSubtreeEnabler(viewer);
        auto* filter = new QLayerFilter(branch);
        m_turns.push_back({new QLayer(root), branch});
        m_turns.back().showIfUsed();
        filter->addLayer(m_turns.back().layer);
        (new QSortPolicy(filter))
            ->setSortTypes(
                QList{recipe.turn == Pass::SeeThrough ? QSortPolicy::BackToFront : QSortPolicy::FrontToBack});
    }
    m_capture = new QRenderCapture(viewer);
    new QNoDraw(m_capture);
}

void Pipeline::enrol(Qt3DCore::QEntity* entity, Pass pass) const
{
    if (!hasTextures(pass)) {
        entity->addComponent(effectFor(pass, false).sharedMaterial);
    }
    entity->addComponent(turnOf(pass).layer);
}

Pipeline::Turn& Pipeline::turnOf(Pass pass) const
{
    return m_turns.at(static_cast<std::size_t>(recipeOf(pass).turn));
}

void Pipeline::Turn::showIfUsed() const
{
    branch->setEnabled(taken && batches > 0);
}

void Pipeline::setTurnTaken(Pass pass, bool taken)
{
    turnOf(pass).taken = taken;
    turnOf(pass).showIfUsed();
}

void Pipeline::noteBatch(Pass pass, bool drawn) const
{
    turnOf(pass).batches += drawn ? 1 : -1;
    turnOf(pass).showIfUsed();
}

QEffect* Pipeline::effectOf(Pass pass, bool lit) const
{
    return effectFor(pass, lit).effect;
}

const Pipeline::Effect& Pipeline::effectFor(Pass pass, bool lit) const
{
    Effect& made = m_effects[{pass, lit}];
    if (made.effect == nullptr) {
        made.effect = new QEffect(m_root);
        made.pass = addPass(made.effect, recipeOf(pass));
        chooseProgram(pass, lit, made);
        if (!hasTextures(pass)) {
            made.sharedMaterial = new QMaterial(m_root);
            made.sharedMaterial->setEffect(made.effect);
        }
    }
    return made;
}

void Pipeline::chooseProgram(Pass pass, bool lit, Effect& effect) const
{
    const std::string variant = m_variants.contains(pass) ? m_variants.at(pass) : "";
    // What is drawn after the see-through faces is the editor's marks and the HUD.
    const bool isFoggy = m_isFoggy && recipeOf(pass).turn <= Pass::SeeThrough && !drawsLines(pass);
    QShaderProgram*& program = effect.programs[{variant, isFoggy}];
    if (program == nullptr) {
        program = makeProgram(recipeOf(pass), {recipeOf(pass).defined, variant, lit ? "LIT" : "", isFoggy ? "FOG" : ""},
                              effect.pass);
    }
    effect.pass->setShaderProgram(program);
}

void Pipeline::setVariant(Pass pass, const std::string& name)
{
    m_variants[pass] = name;
    for (auto& [key, effect] : m_effects) {
        if (key.first == pass) {
            chooseProgram(pass, key.second, effect);
        }
    }
}

void Pipeline::setFoggy(bool foggy)
{
    if (std::exchange(m_isFoggy, foggy) != foggy) {
        for (auto& [key, effect] : m_effects) {
            chooseProgram(key.first, key.second, effect);
        }
    }
}

bool Pipeline::drawsLines(Pass pass)
{
    return std::string_view(recipeOf(pass).shader) == "line";
}

bool Pipeline::blends(Pass pass)
{
    return recipeOf(pass).blends;
}

void Pipeline::setUniform(const QString& name, const QVariant& value)
{
    QParameter*& parameter = m_uniforms[name];
    if (parameter != nullptr) {
        parameter->setValue(value);
        return;
    }
    parameter = new QParameter(name, value, m_uniformHolder);
    m_uniformHolder->addParameter(parameter);
}

} // namespace brushwalk
