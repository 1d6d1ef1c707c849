#include "ui/views/FlyCamera.h"

#include "runtime/sim/Start.h"

#include <cmath>

namespace brushwalk {
namespace {

constexpr double degreesPerPixel = 0.2;
constexpr double steepestPitch = 89;

} // namespace

CameraPose clearViewOf(const CollisionWorld& world, Poses poses, const Vec3& point, double distance,
                       const CameraPose& pose)
{
    CameraPose best = pose;
    double most = -1;
    for (const auto& [turn, pitch] : {std::pair(50.0, -25.0),
                                      {-50.0, -25.0},
                                      {0.0, -15.0},
                                      {130.0, -25.0},
                                      {-130.0, -25.0},
                                      {90.0, -15.0},
                                      {-90.0, -15.0},
                                      {180.0, -15.0},
                                      {0.0, -80.0}}) {
        const double yaw = wrapDegrees(pose.yaw + turn);
        const Vec3 wanted = point - Orientation::fromAngles(yaw, pitch).forward * distance;
        const Trace room = world.sweep({point, wanted, Bounds::around(Vec3{0}, 4), {contents::solid}}, poses);
        // From inside a solid, what counts is how near to it the view gets.
        const double clear =
            room.startSolid ? world.sweep({wanted, point, {}, {contents::solid}}, poses).ratio : room.ratio;
        // A side with a floor under it is likely to be in the level.
        const Vec3 eye = room.startSolid ? wanted : room.impact;
        const Trace down = world.sweep({eye, eye - worldUp * (2 * distance), {}, {contents::solid}}, poses);
        if (const double share = clear * (down.hit && !down.startSolid ? 1 : 0.5); share > most + 0.2) {
            most = share;
            best = {eye, yaw, pitch, pose.fieldOfView};
        }
    }
    return best;
}

CameraPose orbitWithinWalls(const CollisionWorld& world, Poses poses, const Vec3& point, double distance, double least,
                            const CameraPose& pose)
{
    constexpr int pitchStep = 2;
    CameraPose best = pose;
    double most = -1;
    for (int steeper = 0; most < std::min(least, distance) && (steeper == 0 || pose.pitch - steeper >= -steepestPitch);
         steeper += pitchStep) {
        const Vec3 wanted = point - Orientation::fromAngles(pose.yaw, pose.pitch - steeper).forward * distance;
        const Trace room = world.sweep({point, wanted, Bounds::around(Vec3{0}, 4), {contents::solid}}, poses);
        // No view is clear of a player who is inside a solid.
        if (const double length = room.startSolid ? distance : distance * room.ratio; length > most) {
            most = length;
            best = {room.startSolid ? wanted : room.impact, pose.yaw, pose.pitch - steeper, pose.fieldOfView};
        }
    }
    return best;
}

Viewpoint FlyCamera::viewpoint(const Vec2& viewSize) const
{
    return Viewpoint::perspective(m_pose.position, orientation(), m_pose.fieldOfView, viewSize);
}

void FlyCamera::greet(const Document& document)
{
    const Map& map = document.map();
    const Player& player = map.player();
    const Result<Placement> spawn = findSpawn(map);
    const Placement subject = spawn ? *spawn : placeWithoutSpawn(map);
    const Vec3 eye = subject.position + worldUp * player.eyeHeight;
    const double height = player.box().size().y;
    const Vec3 forward = Orientation::fromAngles(subject.yaw).forward;
    const auto towards = [&](const Vec3& offset) {
        const Filter drawnWalls{.contents = contents::solid | contents::window};
        return document.world().sweep({eye, eye + offset, Bounds::around(Vec3{0}, 8), drawnWalls});
    };
    // Without a spawn, play starts from the camera, so it stays over the floor.
    const double behind = spawn || map.brushes().empty() ? 2.2 * height : 0;
    const Trace overview = towards(worldUp * (1.2 * height) - forward * behind);
    // In a tight place the spawn itself would fill the view.
    const bool cramped = overview.ratio < 0.6;
    m_pose.position = cramped ? towards(forward * player.box().size().z).impact : overview.impact;
    m_pose.yaw = subject.yaw;
    m_pose.pitch = cramped ? 0 : -22;
    if (behind == 0) {
        // A small model is right underfoot.
        const double drop = m_pose.position.y - subject.position.y;
        m_pose.pitch = std::clamp(-std::atan2(drop, map.bounds().size().z / 4) * degreesPerRadian, -80.0, m_pose.pitch);
    }
    m_speed = std::clamp(std::max(4 * height, 2 * player.walkSpeed), 64.0, 4096.0);
}

void FlyCamera::frame(const Bounds& bounds)
{
    const double radius = std::max(glm::length(bounds.size()) / 2, 48.0);
    m_pose.position = bounds.center() - orientation().forward * (1.15 * radius / sinDegrees(m_pose.fieldOfView / 2));
}

void FlyCamera::look(const Vec2& movement)
{
    m_pose.yaw = wrapDegrees(m_pose.yaw - movement.x * degreesPerPixel);
    m_pose.pitch = std::clamp(m_pose.pitch - movement.y * degreesPerPixel, -steepestPitch, steepestPitch);
}

void FlyCamera::orbit(const Vec3& pivot, const Vec2& movement)
{
    const Orientation before = orientation();
    const Vec3 arm = m_pose.position - pivot;
    look(movement);
    const Orientation after = orientation();
    m_pose.position = pivot + after.right * glm::dot(arm, before.right) + after.up * glm::dot(arm, before.up) +
                      after.forward * glm::dot(arm, before.forward);
}

void FlyCamera::pan(const Vec2& movement)
{
    m_pose.position += (orientation().up * movement.y - orientation().right * movement.x) * (m_speed / 640);
}

void FlyCamera::fly(const Vec3& direction, double seconds)
{
    const Vec3 way = orientation().right * direction.x + worldUp * direction.y + orientation().forward * direction.z;
    m_pose.position = glm::clamp(m_pose.position + way * (m_speed * seconds), -2 * worldLimit, 2 * worldLimit);
}

void FlyCamera::dolly(double notches)
{
    fly({0, 0, notches}, 0.1);
}

void FlyCamera::changeSpeed(double notches)
{
    m_speed = std::clamp(m_speed * std::pow(1.25, notches), 16.0, 32768.0);
}

} // namespace brushwalk
