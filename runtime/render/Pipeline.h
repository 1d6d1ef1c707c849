#pragma once

#include "runtime/scene/Mesh.h"
#include "runtime/scene/Pass.h"

#include <QVariant>

namespace Qt3DCore {
class QEntity;
} // namespace Qt3DCore

namespace Qt3DRender {
class QCamera;
class QEffect;
class QFrameGraphNode;
class QLayer;
class QMaterial;
class QParameter;
class QRenderCapture;
class QRenderPass;
class QShaderProgram;
class QTechniqueFilter;
} // namespace Qt3DRender

namespace brushwalk {

/// The frame graph and a material for each pass. The Qt3D nodes belong to the root entity.
class Pipeline {
public:
    Pipeline(Qt3DCore::QEntity* root, Qt3DRender::QCamera* camera);

    Qt3DRender::QFrameGraphNode* frameGraph() const { return m_frameGraph; }
    Qt3DRender::QRenderCapture* capture() const { return m_capture; }

    /// Makes the entity draw in the pass. For one with textures, it needs a material of its own with `effectOf`.
    void enrol(Qt3DCore::QEntity* entity, Pass pass) const;
    static bool drawsLines(Pass pass);
    static bool blends(Pass pass);
    static bool hasTextures(Pass pass) { return pass >= Pass::Textured || pass == Pass::Overpaint; }
    Qt3DRender::QEffect* effectOf(Pass pass, bool lit) const;

    /// Has the pass's shaders compiled with this name defined, or with none. A software renderer pays for every branch.
    void setVariant(Pass pass, const std::string& name);

    /// Has the shaders of the level and of its sky compiled with `FOG` defined, or not.
    void setFoggy(bool foggy);

    /// False skips the frame graph branch that this pass draws in.
    void setTurnTaken(Pass pass, bool taken);
    /// Notes that a batch has begun or ceased to have something to draw. Qt3D spends time even on an empty branch.
    void noteBatch(Pass pass, bool drawn) const;

    /// Sets a uniform of every shader that has it.
    void setUniform(const QString& name, const QVariant& value);

private:
    struct Effect {
        Qt3DRender::QEffect* effect = nullptr;
        Qt3DRender::QRenderPass* pass = nullptr;
        Qt3DRender::QMaterial* sharedMaterial = nullptr;
        /// By the variant and the fog.
        std::map<std::pair<std::string, bool>, Qt3DRender::QShaderProgram*> programs;
    };

    struct Turn {
        Qt3DRender::QLayer* layer = nullptr;
        Qt3DRender::QFrameGraphNode* branch = nullptr;
        bool taken = true;
        int batches = 0;

        void showIfUsed() const;
    };

    Turn& turnOf(Pass pass) const;
    const Effect& effectFor(Pass pass, bool lit) const;
    void chooseProgram(Pass pass, bool lit, Effect& effect) const;

    Qt3DCore::QEntity* m_root;
    /// In the order of drawing.
    mutable std::vector<Turn> m_turns;
    /// Made when first drawn with, so that no shader is compiled for nothing.
    mutable std::map<std::pair<Pass, bool>, Effect> m_effects;
    std::map<Pass, std::string> m_variants;
    bool m_isFoggy = false;
    Qt3DRender::QTechniqueFilter* m_uniformHolder = nullptr;
    std::map<QString, Qt3DRender::QParameter*> m_uniforms;
    Qt3DRender::QFrameGraphNode* m_frameGraph = nullptr;
    Qt3DRender::QRenderCapture* m_capture = nullptr;
};

} // namespace brushwalk
