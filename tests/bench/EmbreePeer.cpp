#include "tests/bench/EmbreePeer.h"

// Debian 12 has version 3, and later releases version 4.
#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <numeric>

namespace brushwalk::test {

struct EmbreePeer::Handles {
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene scene = rtcNewScene(device);
};

EmbreePeer::EmbreePeer(std::span<const glm::vec3> corners) : m_handles(std::make_unique<Handles>())
{
    RTCGeometry mesh = rtcNewGeometry(m_handles->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    std::ranges::copy(
        corners, static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                                 sizeof(glm::vec3), corners.size())));
    auto* const indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), corners.size() / 3));
    std::iota(indices, indices + corners.size(), 0U);
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(m_handles->scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcSetSceneFlags(m_handles->scene, RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneBuildQuality(m_handles->scene, RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(m_handles->scene);
}

EmbreePeer::~EmbreePeer()
{
    rtcReleaseScene(m_handles->scene);
    rtcReleaseDevice(m_handles->device);
}

int EmbreePeer::cast(std::span<const BakeRay> rays) const
{
    int hits = 0;
    for (const BakeRay& ray : rays) {
        const glm::vec3 from = ray.from;
        const glm::vec3 way = ray.to - ray.from;
        RTCRayHit query{{from.x, from.y, from.z, 0, way.x, way.y, way.z, 0, 1, ~0U}};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR < 4
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        ray.needsNearest ? rtcIntersect1(m_handles->scene, &context, &query)
                         : rtcOccluded1(m_handles->scene, &context, &query.ray);
#else
        ray.needsNearest ? rtcIntersect1(m_handles->scene, &query) : rtcOccluded1(m_handles->scene, &query.ray);
#endif
        hits += query.ray.tfar < 1 ? 1 : 0;
    }
    return hits;
}

} // namespace brushwalk::test
