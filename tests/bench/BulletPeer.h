#pragma once

#include "tests/bench/Workload.h"

namespace brushwalk::test {

/// What blocks a map's player, as the points and triangles that Bullet is built from. Making it is not timed.
struct PeerInput {
    PeerInput(const Map& map, const CollisionWorld& world);

    struct Piece {
        Bounds bounds = Bounds::none();
        /// From the middle of the bounds, three numbers each. A box has none.
        std::vector<float> points;
    };

    std::vector<Piece> pieces;
    std::vector<float> vertices;
    std::vector<int> indices;
};

/// A level in Bullet, in the form that is faster for each query: convex shapes for boxes, and one triangle mesh for
/// rays. It holds only what blocks, so it has nothing to filter. Its input must outlive it.
class BulletPeer {
public:
    /// What the kinematic character sweeps against: the pairs of its ghost object, or the world's tree.
    enum class Sweeping : std::uint8_t { Ghost, World };

    /// Optimizing its tree of shapes makes sweeps faster and building slower.
    explicit BulletPeer(const PeerInput& input, bool optimized = true);
    ~BulletPeer();

    /// The fraction of the move at the first contact; empty on a miss.
    std::optional<double> sweep(const Sweep& query);
    /// Where each stroll ends.
    std::vector<Vec3> play(const Player& player, std::span<const Stroll> strolls, Sweeping sweeping);

private:
    struct Parts;

    std::unique_ptr<Parts> m_parts;
};

} // namespace brushwalk::test
