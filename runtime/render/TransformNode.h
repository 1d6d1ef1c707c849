#pragma once

#include "runtime/geometry/Pose.h"

namespace Qt3DCore {
class QEntity;
class QTransform;
} // namespace Qt3DCore

namespace brushwalk {

/// A node that can be moved and hidden.
class TransformNode {
public:
    explicit TransformNode(Qt3DCore::QEntity* parent);
    ~TransformNode();
    TransformNode(const TransformNode&) = delete;
    TransformNode& operator=(const TransformNode&) = delete;

    Qt3DCore::QEntity* node() const { return m_node; }
    /// It is scaled before it is posed.
    void place(const Pose& pose, double scale = 1);
    void setShown(bool shown);
    bool isShown() const;

private:
    Qt3DCore::QEntity* m_node;
    Qt3DCore::QTransform* m_transform = nullptr;
};

} // namespace brushwalk
