#pragma once

#include "runtime/map/Map.h"

#include <span>

namespace brushwalk::test {

struct BakeRay {
    Vec3 from{0};
    Vec3 to{0};
    bool needsNearest = false;
};

/// Embree's scene of triangles, watertight and of its best quality.
class EmbreePeer {
public:
    /// Three corners to a triangle.
    explicit EmbreePeer(std::span<const glm::vec3> corners);
    ~EmbreePeer();

    /// Returns how many hit. Those that need no nearest hit stop at any.
    int cast(std::span<const BakeRay> rays) const;

private:
    struct Handles;
    std::unique_ptr<Handles> m_handles;
};

} // namespace brushwalk::test
