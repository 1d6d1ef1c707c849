#include "runtime/map/EntityTransform.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/map/Facing.h"
#include "runtime/map/ImportRules.h"
#include "runtime/map/Lights.h"
#include "runtime/map/Properties.h"

#include <sstream>

namespace brushwalk {
namespace {

/// Keys hold six decimals, and a right angle must come out exact.
double roundedDegrees(double degrees)
{
    return std::round(degrees * 1e6) / 1e6 + 0.0;
}

/// Without `tips` the pitch and roll are kept, as a monster stays upright on a tilted floor.
Facing turnedFacing(const Affine& affine, const Facing& facing, bool tips)
{
    if (!tips || glm::length(glm::normalize(affine.linear * worldUp) - worldUp) < tolerance::sameNormal) {
        return {turnedYaw(affine.linear, facing.yaw), facing.pitch, affine.mirrors() ? 0.0 - facing.roll : facing.roll};
    }
    const Orientation before = Orientation::fromAngles(facing.yaw, facing.pitch);
    const Vec3 forward = glm::normalize(affine.linear * before.forward);
    const Vec3 up = affine.linear * (before.up * cosDegrees(facing.roll) + before.right * sinDegrees(facing.roll));
    const double pitch = roundedDegrees(atan2Degrees(forward.y, glm::length(horizontal(forward))));
    const double yaw = std::abs(pitch) == 90 ? facing.yaw : roundedDegrees(yawOf(forward));
    const Orientation after = Orientation::fromAngles(yaw, pitch);
    return {yaw, pitch, roundedDegrees(atan2Degrees(glm::dot(up, after.right), glm::dot(up, after.up)))};
}

/// Whether it moves or throws along its `angle`, and so along +X when it has none.
bool goesAlongAngle(const Entity& entity)
{
    const ImportRules& rules = importRules();
    const EntityClass& definition = entity.definition();
    return definition.form == Form::Imported &&
           (std::ranges::count(rules.alongAngle, definition.name) > 0 ||
            (std::ranges::count(rules.alongAngleUnlessAimed, definition.name) > 0 &&
             !entity.properties.contains("target")));
}

/// A game turns a model with an origin by its angles, which would turn its brushes a second time.
bool facingFollowsBrushes(const Entity& entity)
{
    const bool turnsModel =
        entity.role() != Role::Volume && (entity.position || entity.definition().name.ends_with("_rotating"));
    // Angles of 0 state no direction, so one along +X is written as 360.
    const bool isStated = facingOf(entity) != Facing{.yaw = -90} || entity.properties.text("angle") == "360" ||
                          entity.properties.text("angles") == "0 360 0";
    return goesAlongAngle(entity) || (!turnsModel && isStated && entity.role() != Role::WorldPart);
}

/// Doom 3's `rotation` is a model's forward, left and up, in Quake's axes. False when it has no such key.
bool turnRotationKey(const Affine& affine, Entity& entity)
{
    std::istringstream numbers(entity.properties.text("rotation").value_or(""));
    numbers.imbue(std::locale::classic());
    std::vector<std::string> words;
    for (int row = 0; row < 3; ++row) {
        Vec3 axis{0};
        if (!(numbers >> axis.x >> axis.z >> axis.y) || !std::isnormal(glm::length(axis))) {
            return false;
        }
        // No model can be mirrored, so its left and right change places.
        const double length = glm::length(axis) * (row == 1 && affine.mirrors() ? -1 : 1);
        axis = glm::normalize(affine.linear * Vec3{axis.x, axis.y, -axis.z}) * length;
        for (const double part : {axis.x, -axis.z, axis.y}) {
            words.push_back(toJson(tidy(part)));
        }
    }
    entity.properties.setJson("rotation", toJson(joined(words, " ")));
    return true;
}

void turnFacingKeys(const Affine& affine, const Entity& original, bool isPoint, Entity& entity)
{
    bool follows = hasThreeAngles(original);
    if (facesByKeys(original) && !isPoint) {
        follows = facingFollowsBrushes(original);
    } else if (facesByKeys(original)) {
        const bool looksAllRound = original.definition().name.starts_with("light") || original.role() == Role::Volume;
        follows = original.position && original.role() != Role::WorldPart && (hasFacingKey(original) || !looksAllRound);
    }
    if (!follows) {
        return;
    }
    const bool hasRoll = isPoint && hasThreeAngles(original);
    const bool tips = facesByKeys(original) &&
                      std::ranges::count(importRules().alwaysLevel, original.definition().name) == 0 &&
                      (hasRoll || !isPoint || hasVerticalAngle(original));
    const Facing before = facingOf(original);
    Facing after = turnedFacing(affine, before, tips);
    after.roll = hasRoll ? after.roll : before.roll;
    if (after != before) {
        setFacing(entity, after);
    }
}

/// A default such as a door's hinge comes from the size of its brushes, and would not turn with them.
void stateTurnedDefaults(const Affine& affine, const Entity& original, const MemberSizes& sizes, Entity& entity)
{
    const Properties before(original, sizes.before);
    for (const PropertyKey& key : original.definition().keys) {
        const bool isAxis = key.name == "turnAxis";
        if (key.type != PropertyKey::Type::Offset || original.properties.contains(key.name) || !before.matters(key) ||
            (isAxis && before.text("turns").empty())) {
            continue;
        }
        const Vec3 wanted = tidy(affine.linear * before.vector(key.name) * (isAxis && affine.mirrors() ? -1.0 : 1.0));
        if (glm::length(wanted - Properties(entity, sizes.after).vector(key.name)) > tolerance::weld) {
            entity.properties.setJson(key.name, toJson(wanted));
        }
    }
}

bool keepsLengths(const glm::dmat3& linear)
{
    const glm::dmat3 error = glm::transpose(linear) * linear - glm::dmat3{1};
    return glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < tolerance::sameNormal;
}

} // namespace

Entity transformedEntity(const Entity& original, const Affine& affine, const std::optional<MemberSizes>& members)
{
    Entity entity = affine.apply(original);
    if (affine.isMove()) {
        return entity;
    }
    if (isSpotLight(original)) {
        const Facing before{original.yaw, Properties(original).number("pitch")};
        const Facing after = turnedFacing(affine, before, true);
        entity.yaw = after.yaw;
        if (after.pitch != before.pitch) {
            entity.properties.setJson("pitch", toJson(after.pitch));
        }
    } else if (members || !turnRotationKey(affine, entity)) {
        turnFacingKeys(affine, original, !members, entity);
    }
    if (members && keepsLengths(affine.linear)) {
        stateTurnedDefaults(affine, original, *members, entity);
    }
    return entity;
}

double turnedYaw(const glm::dmat3& linear, double yaw)
{
    const Vec3 forward = horizontal(linear * Orientation::fromAngles(yaw).forward);
    const double turn = glm::length(forward) < tolerance::sameNormal ? 0 : tidy(wrapDegrees(yawOf(forward) - yaw));
    return turn == 0 ? yaw : wrapDegrees(tidy(yaw + turn));
}

} // namespace brushwalk
