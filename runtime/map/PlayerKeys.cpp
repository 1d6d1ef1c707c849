#include "runtime/map/PlayerKeys.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"

#include <algorithm>

namespace brushwalk {
namespace {

using Number = PlayerKey::Number;
using Vector = PlayerKey::Vector;
using Switch = PlayerKey::Switch;
using Choice = PlayerKey::Choice;
using Flags = PlayerKey::Flags;
using Mask = PlayerKey::Mask;

constexpr double longest = 8192;
constexpr double fastestPlayer = 100000;

constexpr unsigned walker = 1U << static_cast<unsigned>(BodyKind::Walker);
constexpr unsigned drone = 1U << static_cast<unsigned>(BodyKind::Drone);
constexpr unsigned ship = 1U << static_cast<unsigned>(BodyKind::Ship);
constexpr unsigned anyBody = walker | drone | ship;
constexpr bool later = true;

template <typename... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};
template <typename... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

} // namespace

std::span<const PlayerKey> playerKeys()
{
    static const std::vector<PlayerKey> keys{
        {"body", "Body", "Body", "", Choice{&Player::body, {"walker", "drone", "ship"}},
         "A box under gravity, or a weightless sphere that flies along its nose (drone) or by thrust (ship).", anyBody,
         later},
        {"radius", "Body", "Radius", "units", Number{&Player::radius, 0.5, longest},
         "The radius of a drone's or a ship's sphere.", drone | ship, later},
        {"mins", "Body", "Box minimum", "units", Vector{&Player::mins}, "The low corner of the box, from the feet.",
         walker},
        {"maxs", "Body", "Box maximum", "units", Vector{&Player::maxs}, "The high corner of the box, from the feet.",
         walker},
        {"eyeHeight", "Body", "Eye height", "units", Number{&Player::eyeHeight, 0, longest},
         "The first-person camera's height above the position."},
        {"crouchFactor", "Body", "Crouched height", "×", Number{&Player::crouchFactor, 0.05, 1},
         "The share of its height that the box keeps while crouching. 1 leaves it as it is.", walker, later},

        {"walkSpeed", "Moving", "Walk speed", "units/s", Number{&Player::walkSpeed, 0, fastestPlayer},
         "Top speed. A walker's is measured horizontally.", walker | drone},
        {"runFactor", "Moving", "Run factor", "×", Number{&Player::runFactor, 0, 100},
         "Multiplies the walk speed while running.", walker | drone},
        {"runForwardOnly", "Moving", "Run forwards only", "", Switch{&Player::runForwardOnly},
         "Running does not speed up sideways or backward movement.", walker},
        {"runOnLeftMouse", "Moving", "Left mouse runs", "", Switch{&Player::runOnLeftMouse},
         "The left mouse button runs, as the run key does.", walker | drone, later},
        {"crouchSpeedFactor", "Moving", "Crouched speed", "×", Number{&Player::crouchSpeedFactor, 0, 100},
         "Multiplies the walk speed while crouching on the ground.", walker, later},
        {"steering", "Moving", "Steering", "", Choice{&Player::steering, {"direct", "quake"}},
         "direct turns the velocity towards the wanted one. quake only adds speed in the wanted direction, and "
         "leaves the rest to friction.",
         walker},
        {"acceleration", "Moving", "Acceleration", "/s", Number{&Player::acceleration, 0, 10000},
         "Speed gained each second, in multiples of the wanted speed.", walker | drone},
        {"friction", "Moving", "Friction", "/s", Number{&Player::friction, 0, 10000},
         "Speed lost each second, in multiples of the current speed. 60 stops at once.", walker | drone},
        {"stopSpeed", "Moving", "Stop speed", "units/s", Number{&Player::stopSpeed, 0, fastestPlayer},
         "Below this speed, friction brakes as hard as it does at this speed.", walker | drone},
        {"stepHeight", "Moving", "Step height", "units", Number{&Player::stepHeight, 0, longest},
         "The highest step climbed, and the deepest drop walked down without falling.", walker},
        {"maxSlope", "Moving", "Steepest slope", "°", Number{&Player::maxSlope, 0, 89},
         "Steeper faces cannot be stood on.", walker},
        {"thrust", "Moving", "Thrust", "units/s²", Number{&Player::thrust, 0, fastestPlayer},
         "Acceleration along the nose.", ship, later},
        {"damping", "Moving", "Damping", "/tick", Number{&Player::damping, 0, 1},
         "The share of its velocity that the ship keeps after each tick.", ship, later},
        {"turnSpeed", "Moving", "Turn speed", "rad/s", Number{&Player::turnSpeed, 0, 100},
         "How fast a held key or a full stick yaws, pitches and rolls.", drone | ship, later},
        {"noClipSpeed", "Moving", "No-clip speed", "units/s", Number{&Player::noClipSpeed, 0, fastestPlayer},
         "The speed of flight through walls. Running doubles it.", anyBody, later},

        {"jumpHeight", "In the air", "Jump height", "units", Number{&Player::jumpHeight, 0, longest},
         "How far the feet rise in a jump.", walker},
        {"repeatJump", "In the air", "Hold to jump again", "", Switch{&Player::repeatJump},
         "A held jump key jumps again on landing.", walker},
        {"gravity", "In the air", "Gravity", "units/s²", Number{&Player::gravity, 0, fastestPlayer},
         "Downward acceleration.", walker},
        {"maxFallSpeed", "In the air", "Fastest fall", "units/s", Number{&Player::maxFallSpeed, 0, fastestPlayer},
         "A fall gets no faster than this.", walker},
        {"steadyFall", "In the air", "Steady fall", "", Switch{&Player::steadyFall},
         "The player falls at the fastest fall speed at once, without accelerating.", walker},
        {"airAcceleration", "In the air", "Air acceleration", "/s", Number{&Player::airAcceleration, 0, 10000},
         "Replaces acceleration while in the air.", walker},
        {"airFriction", "In the air", "Air friction", "/s", Number{&Player::airFriction, 0, 10000},
         "Replaces friction while in the air.", walker},
        {"airSpeed", "In the air", "Air speed", "units/s", Number{&Player::airSpeed, 0, fastestPlayer},
         "With quake steering, the most speed that steering in the air gives in the wanted direction.", walker},
        {"airStep", "In the air", "Steps up in the air", "",
         Choice{&Player::airStep, {"never", "inWater", "falling", "always"}},
         "When a player who meets a ledge in mid-air steps up onto it, as on the ground.", walker, later},
        {"airCrouch", "In the air", "Crouching in the air", "",
         Choice{&Player::airCrouch, {"lowersHead", "raisesFeet", "never"}},
         "With raisesFeet, a crouch-jump reaches higher ledges.", walker, later},

        {"swimDepth", "Water and ladders", "Swim depth", "×", Number{&Player::swimDepth, 0.05, 1},
         "The share of the box that is under water when the player starts to swim, and while it floats.", walker,
         later},
        {"swimSpeed", "Water and ladders", "Swim speed", "units/s", Number{&Player::swimSpeed, 0, fastestPlayer},
         "Top speed in water.", walker, later},
        {"swimAcceleration", "Water and ladders", "Swim acceleration", "/s",
         Number{&Player::swimAcceleration, 0, 10000}, "Replaces acceleration and friction while in water.", walker,
         later},
        {"floatSpeed", "Water and ladders", "Float speed", "units/s",
         Number{&Player::floatSpeed, -fastestPlayer, fastestPlayer},
         "How fast a swimmer who does nothing rises. Below 0 it sinks.", walker, later},
        {"waterExitHeight", "Water and ladders", "Highest bank", "units", Number{&Player::waterExitHeight, 0, longest},
         "A swimmer climbs out onto a ledge up to this far above the surface.", walker, later},
        {"climbSpeed", "Water and ladders", "Climb speed", "units/s", Number{&Player::climbSpeed, 0, fastestPlayer},
         "The speed on a ladder. With 0, ladders are not climbed.", walker, later},
        {"ladderReach", "Water and ladders", "Ladder reach", "units", Number{&Player::ladderReach, 0.25, longest},
         "How far from its box the player can grab a ladder.", walker, later},

        {"response", "Collision", "At a wall", "", Choice{&Player::response, {"slide", "stop"}},
         "Slide along a wall, or stop at the impact."},
        {"contents", "Collision", "Blocked by", "", Flags{&Player::contents, &contentsFlags()},
         "A brush blocks the player when it has one of these contents."},
        {"collide", "Collision", "Collides with", "", Flags{&Player::collide, &queryCollideFlags()},
         "A brush blocks the player when it has one of these collide flags."},
        {"userFlags", "Collision", "User flags", "", Mask{&Player::userFlags},
         "An actor blocks the player when their user flags share a bit."},
        {"deadly", "Collision", "Killed by", "", Flags{&Player::deadly, &contentsFlags()},
         "Entering a brush with one of these contents kills the player.", anyBody, later},
        {"fallLimit", "Collision", "Fall limit", "units", Number{&Player::fallLimit, 0, 2 * worldLimit},
         "This far below the lowest brush, the player has fallen out of the world and dies.", walker, later},
        {"fatalFallSpeed", "Collision", "Fatal fall", "units/s", Number{&Player::fatalFallSpeed, 0, 2 * worldLimit},
         "Landing on dry ground at this speed or more kills the player. With 0, no fall does.", walker, later},
        {"onDeath", "Collision", "On death", "", Choice{&Player::onDeath, {"respawn", "restart"}},
         "respawn: at the last checkpoint or the start, with doors, flags and items as they are. restart: the level "
         "begins anew.",
         anyBody, later},
        {"inheritSpeed", "Collision", "Keep a mover's speed", "", Switch{&Player::inheritSpeed},
         "A player who jumps or falls off a mover takes its velocity along, less any that is downwards.", walker,
         later},
        {"useReach", "Collision", "Use reach", "units", Number{&Player::useReach, 0, longest},
         "How far from the body the use key activates doors and buttons.", anyBody, later},

        {"camera", "Camera", "Starts as", "", Choice{&Player::camera, {"first", "follow", "top"}},
         "The camera in use when play starts. With the top camera, a walker moves along the screen's axes."},
        {"followOffset", "Camera", "Follow offset", "units", Vector{&Player::followOffset},
         "The follow camera's place in the body's own frame: right, up and behind."},
        {"followLag", "Camera", "Follow lag", "/tick", Number{&Player::followLag, 0, 0.99},
         "The share of the way to its place that the follow camera has yet to go after each tick.", anyBody, later},
        {"topHeight", "Camera", "Top height", "units", Number{&Player::topHeight, 1, worldLimit},
         "The top camera's height above the position.", anyBody, later},
        {"stepSmoothing", "Camera", "Step smoothing", "/tick", Number{&Player::stepSmoothing, 0, 0.99},
         "The share of a step that the camera has yet to follow after each tick. 0 follows at once.", walker},
        {"fieldOfView", "Camera", "Field of view", "°", Number{&Player::fieldOfView, 10, 140},
         "From the top of the view to the bottom."},
        {"pitchLimit", "Camera", "Pitch limit", "°", Number{&Player::pitchLimit, 0, 90},
         "How far the player can look up or down.", walker},
        {"mouseSensitivity", "Camera", "Mouse sensitivity", "rad/px", Number{&Player::mouseSensitivity, 0, 1},
         "The turn for each pixel of mouse movement."},
    };
    return keys;
}

const PlayerKey& playerKeyNamed(std::string_view name)
{
    return *std::ranges::find(playerKeys(), name, &PlayerKey::name);
}

std::size_t PlayerKey::Choice::indexIn(const Player& player) const
{
    return std::visit([&](auto chosen) { return static_cast<std::size_t>(player.*chosen); }, member);
}

std::string PlayerKey::toJson(const Player& player) const
{
    return std::visit(
        Overloaded{[&](const Choice& choice) { return brushwalk::toJson(choice.names[choice.indexIn(player)]); },
                   [&](const Flags& flags) { return flags.set->toJson(player.*flags.member); },
                   [&](const auto& plain) { return brushwalk::toJson(player.*plain.member); }},
        field);
}

void PlayerKey::read(const JsonValue& value, Player& player) const
{
    std::visit(
        Overloaded{[&](const Number& number) { player.*number.member = value.number(number.lowest, number.highest); },
                   [&](const Vector& vector) { player.*vector.member = value.point(longest); },
                   [&](const Switch& onOff) { player.*onOff.member = value.boolean(); },
                   [&](const Choice& choice) {
                       const std::size_t index = value.choice(name, choice.names);
                       std::visit(
                           [&]<typename Enum>(Enum Player::* member) { player.*member = static_cast<Enum>(index); },
                           choice.member);
                   },
                   [&](const Flags& flags) { player.*flags.member = flags.set->read(value); },
                   [&](const Mask& mask) { player.*mask.member = readUserFlags(value); }},
        field);
}

} // namespace brushwalk
