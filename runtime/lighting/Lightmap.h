#pragma once

#include "runtime/lighting/LitObject.h"

#include <QImage>

#include <unordered_map>

namespace brushwalk {

/// The sheets of a chunk's objects, packed into one image. A texel of it is a luxel.
class Lightmap {
public:
    /// For a chunk of a map that is not lit.
    Lightmap() = default;
    /// The objects must be laid out.
    explicit Lightmap(std::vector<std::shared_ptr<const LitObject>> objects);

    bool isLit() const { return m_isLit; }
    /// Null for an object that takes no light.
    const LitObject* objectOf(Id id) const;
    /// In whole images.
    Vec2 coordinatesOf(const Sheet& sheet, const Vec2& place) const;
    /// Of a luxel that has only the ambient light.
    Vec2 coordinatesOfShade() const { return 0.5 / Vec2(m_size); }

    /// Whether some object has other sheets by now.
    bool isOutdated() const;
    /// Whether a luxel may have changed since it was last painted.
    bool needsPaint() const { return revision() != m_paintedRevision; }
    /// In `QImage::Format_RGBA8888`.
    QImage paint(const Light& ambient);

private:
    std::uint64_t revision() const;

    bool m_isLit = false;
    /// By rising id.
    std::vector<std::shared_ptr<const LitObject>> m_objects;
    std::unordered_map<const Sheet*, glm::ivec2> m_origins;
    glm::ivec2 m_size{1};
    std::uint64_t m_paintedRevision = 0;
};

/// The lightmap of a model that `buildModel` has made, in this light and turned this way.
QImage ballLightmap(const AmbientCube& light, const Quaternion& turn);

} // namespace brushwalk
