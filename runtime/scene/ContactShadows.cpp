#include "runtime/scene/ContactShadows.h"

namespace brushwalk {
namespace {

constexpr std::size_t mostShadows = 24;
constexpr double furthestShadow = 1536;
/// A shadow is a grid of this many vertices each way, of which the outer ones are clear.
constexpr std::uint32_t gridSide = 4;
constexpr double darkestShadow = 0.5;

} // namespace

ContactShadows::ContactShadows(const Map& map)
{
    for (const auto& [id, entity] : map.entities()) {
        if (map.isOmitted(*entity)) {
            continue;
        }
        if (isLitAsBody(*entity) && !entity->isProp()) {
            m_casters.push_back({id, map.markerBounds(*entity).value_or(Bounds::none())});
        } else if (entity->role() == Role::Model && mayMove(*entity)) {
            m_casters.push_back({id, map.boundsOfMembers(id), true});
        }
    }
    std::erase_if(m_casters, [](const Caster& caster) { return caster.box.isNone(); });
}

Mesh ContactShadows::meshAround(const Vec3& eye, const CollisionWorld& world, Poses poses,
                                const std::optional<Bounds>& avatar) const
{
    struct Near {
        double distance = 0;
        const Caster* caster = nullptr;
        Pose pose;
    };
    std::vector<Near> near;
    for (const Caster& caster : m_casters) {
        const auto stated = std::ranges::find(poses, caster.entity, &PosedEntity::entity);
        const PosedEntity posed = stated != poses.end() ? *stated : PosedEntity{};
        if (const double distance = glm::distance(eye, posed.pose.apply(caster.box.center()));
            !posed.absent && distance < furthestShadow) {
            near.push_back({distance, &caster, posed.pose});
        }
    }
    std::ranges::sort(near, {}, &Near::distance);
    near.resize(std::min(near.size(), mostShadows - 1));
    // In an order that stays as the eye moves, so that the mesh does too.
    std::ranges::sort(near, std::less(), &Near::caster);
    Mesh mesh;
    for (const Near& each : near) {
        add(mesh, *each.caster, each.pose, world, poses);
    }
    if (avatar) {
        add(mesh, {.box = *avatar}, {}, world, poses);
    }
    if (mesh.vertices.empty()) {
        return mesh;
    }
    mesh.vertices.resize(mostShadows * gridSide * gridSide, mesh.vertices.front());
    for (std::uint32_t corner = 0; corner < mesh.vertices.size(); ++corner) {
        if (corner % gridSide < gridSide - 1 && corner / gridSide % gridSide < gridSide - 1) {
            const std::uint32_t below = corner + gridSide;
            mesh.indices.insert(mesh.indices.end(), {corner, below, corner + 1, corner + 1, below, below + 1});
        }
    }
    return mesh;
}

void ContactShadows::add(Mesh& mesh, const Caster& caster, const Pose& pose, const CollisionWorld& world, Poses poses)
{
    const Filter filter{.contents = contents::solid | contents::window,
                        .collide = collide::meshes | collide::models | (caster.isMover ? collide::noSubModels : 0)};
    const auto groundUnder = [&](const Vec3& point, double above, double below) {
        const Trace met = world.sweep({point + worldUp * above, point - worldUp * below, {}, filter, 0}, poses);
        return met.hit && !met.startSolid && met.plane.normal.y > 0.3 ? std::optional(met.impact) : std::nullopt;
    };
    const Bounds posed = pose.apply(caster.box);
    const Vec3 foot{posed.center().x, posed.min.y, posed.center().z};
    const double reach = caster.isMover ? 48 : 192;
    const std::optional<Vec3> ground = groundUnder(foot, std::min(posed.size().y / 2, 8.0), reach);
    if (!ground) {
        return;
    }
    const double darkness = darkestShadow * std::clamp(1 - (foot.y - ground->y) / reach, 0.0, 1.0);
    const Vec3 half = caster.box.size() / 2.0;
    const Vec3 inner = caster.isMover ? half : half * 0.45;
    const Vec3 outer = caster.isMover ? half + 14.0 : half * 1.35 + 4.0;
    const std::array across{-outer.x, -inner.x, inner.x, outer.x};
    const std::array along{-outer.z, -inner.z, inner.z, outer.z};
    for (std::uint32_t index = 0; index < gridSide * gridSide; ++index) {
        const std::uint32_t x = index % gridSide;
        const std::uint32_t z = index / gridSide;
        const int rims = static_cast<int>(x % (gridSide - 1) == 0) + static_cast<int>(z % (gridSide - 1) == 0);
        Vec3 offset{across.at(x), 0, along.at(z)};
        if (rims == 2) {
            offset = glm::mix(glm::sign(offset) * inner, offset, 0.7);
        }
        offset = horizontal(pose.turn * offset);
        // It draws back from a ledge or a wall, and follows a slope.
        std::optional<Vec3> point;
        for (const double share : {1.0, 0.8, 0.5}) {
            const double rise = std::min(glm::length(offset) * share, 24.0) + 1;
            point = point ? point : groundUnder(*ground + offset * share, rise, rise);
        }
        const auto alpha = static_cast<std::uint8_t>(rims == 0 ? darkness * 255 : 0);
        mesh.vertices.push_back({point.value_or(*ground) + worldUp * 0.25, worldUp, Color{0, 0, 0, alpha}, 0});
    }
}

} // namespace brushwalk
