#include "runtime/render/TransformNode.h"

#include <Qt3DCore/QEntity>
#include <Qt3DCore/QTransform>

namespace brushwalk {

TransformNode::TransformNode(Qt3DCore::QEntity* parent) : m_node(new Qt3DCore::QEntity(parent)) {}

TransformNode::~TransformNode()
{
    delete m_node;
}

void TransformNode::place(const Pose& pose, double scale)
{
    if (m_transform == nullptr) {
        m_transform = new Qt3DCore::QTransform(m_node);
        m_node->addComponent(m_transform);
    }
    const glm::vec3 origin = pose.apply(Vec3{0});
    const glm::quat turn(pose.turn);
    m_transform->setTranslation({origin.x, origin.y, origin.z});
    m_transform->setRotation({turn.w, turn.x, turn.y, turn.z});
    m_transform->setScale(static_cast<float>(scale));
}

void TransformNode::setShown(bool shown)
{
    m_node->setEnabled(shown);
}

bool TransformNode::isShown() const
{
    return m_node->isEnabled();
}

} // namespace brushwalk
