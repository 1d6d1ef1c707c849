#pragma once

#include "runtime/base/Progress.h"
#include "runtime/geometry/Pose.h"

// A Genesis3D `.3dt` as it is written: uncarved, with its models in the pose that the editor last showed.

namespace brushwalk::genesis {

namespace faceFlag {
inline constexpr std::uint32_t mirror = 0x1;
inline constexpr std::uint32_t sky = 0x4;
inline constexpr std::uint32_t fixedHull = 0x20;
inline constexpr std::uint32_t textureLocked = 0x100;
inline constexpr std::uint32_t transparent = 0x800;
} // namespace faceFlag

namespace brushFlag {
inline constexpr std::uint32_t solid = 0x1;
inline constexpr std::uint32_t window = 0x2;
inline constexpr std::uint32_t wavy = 0x4;
inline constexpr std::uint32_t detail = 0x8;
inline constexpr std::uint32_t hollowCut = 0x10;
inline constexpr std::uint32_t translucent = 0x20;
inline constexpr std::uint32_t empty = 0x40;
inline constexpr std::uint32_t cut = 0x80;
inline constexpr std::uint32_t clip = 0x100;
inline constexpr std::uint32_t hollow = 0x400;
inline constexpr std::uint32_t sheet = 0x800;
inline constexpr std::uint32_t hidden = 0x1000;
inline constexpr std::uint32_t hint = 0x4000;
inline constexpr std::uint32_t area = 0x8000;
inline constexpr std::uint32_t user = 0xFFFF0000;
} // namespace brushFlag

struct StoredFace {
    /// Clockwise seen from outside.
    Polygon points;
    std::uint32_t flags = 0;
    std::string texture;
    /// Degrees.
    double rotation = 0;
    Vec2 shift{0};
    Vec2 scale{1};
    /// Of a locked texture, from version 1.32.
    std::optional<glm::dmat3> textureTurn;
    Vec3 textureOrigin{0};
};

/// A convex leaf, or a container of other brushes.
struct StoredBrush {
    int line = 0;
    std::string name;
    std::uint32_t flags = 0;
    int model = 0;
    int group = 0;
    double hullSize = 1;
    bool isLeaf = false;
    std::vector<StoredFace> faces;
    std::vector<StoredBrush> children;

    bool has(std::uint32_t flag) const { return (flags & flag) != 0; }
};

struct StoredEntity {
    int line = 0;
    Vec3 origin{0};
    int group = 0;
    std::vector<std::pair<std::string, std::string>> keys;

    /// The key may be in any letter case. Empty when absent.
    std::string_view value(std::string_view key) const;
};

/// Values by time in seconds, which never runs back.
template <typename Value>
using Channel = std::vector<std::pair<double, Value>>;

struct StoredModel {
    int line = 0;
    std::string name;
    int id = 0;
    double shownTime = 0;
    Vec3 pivot{0};
    Channel<Quaternion> turns;
    Channel<Vec3> offsets;
};

struct StoredGroup {
    std::string name;
    int id = 0;
    bool visible = true;
};

struct StoredLevel {
    std::string textureLibrary;
    std::vector<StoredBrush> brushes;
    std::vector<StoredEntity> entities;
    std::vector<StoredModel> models;
    std::vector<StoredGroup> groups;
    /// Left, right, top, bottom, front and back; empty for a side that is off.
    std::vector<std::string> sky;
    bool suppressesHidden = false;
    bool hidesGroups = false;
};

/// Throws ReadFailure.
StoredLevel parseLevel(std::string_view text, const Progress& progress);

} // namespace brushwalk::genesis
