#pragma once

#include "runtime/collision/CollisionWorld.h"
#include "runtime/scene/Mesh.h"

namespace brushwalk {

/// The soft dark patches under items, actors, movers and the avatar, which cast no shadows in a lightmap.
class ContactShadows {
public:
    explicit ContactShadows(const Map& map);

    /// Those nearest to the eye. Its length is always the same, since another makes Qt3D prepare every batch again.
    Mesh meshAround(const Vec3& eye, const CollisionWorld& world, Poses poses,
                    const std::optional<Bounds>& avatar) const;

private:
    struct Caster {
        Id entity = noId;
        Bounds box;
        bool isMover = false;
    };

    static void add(Mesh& mesh, const Caster& caster, const Pose& pose, const CollisionWorld& world, Poses poses);

    std::vector<Caster> m_casters;
};

} // namespace brushwalk
