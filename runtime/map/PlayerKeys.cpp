#include "runtime/map/JsonReader.h"
#include "runtime/map/JsonWriter.h"
#include "runtime/map/Player.h"

namespace brushwalk {
namespace {

using Number = PlayerKey::Number;
using Vector = PlayerKey::Vector;
using Switch = PlayerKey::Switch;
using Choice = PlayerKey::Choice;
using Flags = PlayerKey::Flags;
using Mask = PlayerKey::Mask;

constexpr double longest = 8192;
constexpr double fastest = 100000;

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
        {"mins", "Body", "Box minimum", "units", Vector{&Player::mins}, "The low corner of the box, from the feet."},
        {"maxs", "Body", "Box maximum", "units", Vector{&Player::maxs}, "The high corner of the box, from the feet."},
        {"eyeHeight", "Body", "Eye height", "units", Number{&Player::eyeHeight, 0, longest},
         "The first-person camera's height above the feet."},

        {"walkSpeed", "Walking", "Walk speed", "units/s", Number{&Player::walkSpeed, 0, fastest},
         "Top speed on the ground, measured horizontally."},
        {"runFactor", "Walking", "Run factor", "×", Number{&Player::runFactor, 0, 100},
         "Multiplies the walk speed while running."},
        {"runForwardOnly", "Walking", "Run forwards only", "", Switch{&Player::runForwardOnly},
         "Running does not speed up sideways or backward movement."},
        {"steering", "Walking", "Steering", "", Choice{&Player::steering, {"direct", "quake"}},
         "direct turns the velocity towards the wanted one. quake only adds speed in the wanted direction, and "
         "leaves the rest to friction."},
        {"acceleration", "Walking", "Acceleration", "/s", Number{&Player::acceleration, 0, 10000},
         "Speed gained each second, in multiples of the wanted speed."},
        {"friction", "Walking", "Friction", "/s", Number{&Player::friction, 0, 10000},
         "Speed lost each second, in multiples of the current speed. 60 stops at once."},
        {"stopSpeed", "Walking", "Stop speed", "units/s", Number{&Player::stopSpeed, 0, fastest},
         "Below this speed, friction brakes as hard as it does at this speed."},
        {"stepHeight", "Walking", "Step height", "units", Number{&Player::stepHeight, 0, longest},
         "The highest step climbed, and the deepest drop walked down without falling."},
        {"maxSlope", "Walking", "Steepest slope", "°", Number{&Player::maxSlope, 0, 89},
         "Steeper faces cannot be stood on."},

        {"jumpHeight", "In the air", "Jump height", "units", Number{&Player::jumpHeight, 0, longest},
         "How far the feet rise in a jump."},
        {"repeatJump", "In the air", "Hold to jump again", "", Switch{&Player::repeatJump},
         "A held jump key jumps again on landing."},
        {"gravity", "In the air", "Gravity", "units/s²", Number{&Player::gravity, 0, fastest},
         "Downward acceleration."},
        {"maxFallSpeed", "In the air", "Fastest fall", "units/s", Number{&Player::maxFallSpeed, 0, fastest},
         "A fall gets no faster than this."},
        {"steadyFall", "In the air", "Steady fall", "", Switch{&Player::steadyFall},
         "Every fall is at the fastest fall speed from its start."},
        {"airAcceleration", "In the air", "Air acceleration", "/s", Number{&Player::airAcceleration, 0, 10000},
         "Takes the place of acceleration in the air."},
        {"airFriction", "In the air", "Air friction", "/s", Number{&Player::airFriction, 0, 10000},
         "Takes the place of friction in the air."},
        {"airSpeed", "In the air", "Air speed", "units/s", Number{&Player::airSpeed, 0, fastest},
         "With quake steering, the most speed that steering in the air gives in the wanted direction."},

        {"response", "Collision", "At a wall", "", Choice{&Player::response, {"slide", "stop"}},
         "Slide along a wall, or stop at the impact."},
        {"contents", "Collision", "Blocked by", "", Flags{&Player::contents, &contentsFlags()},
         "A brush blocks the player when it has one of these contents."},
        {"collide", "Collision", "Collides with", "", Flags{&Player::collide, &queryCollideFlags()},
         "A brush blocks the player when it has one of these collide flags."},
        {"userFlags", "Collision", "User flags", "", Mask{&Player::userFlags},
         "An actor blocks the player when their user flags share a bit."},

        {"camera", "Camera", "Starts as", "", Choice{&Player::camera, {"first", "follow"}},
         "The camera in use when play starts."},
        {"followOffset", "Camera", "Follow offset", "units", Vector{&Player::followOffset},
         "The follow camera's place from the feet: right, up and behind."},
        {"stepSmoothing", "Camera", "Step smoothing", "/tick", Number{&Player::stepSmoothing, 0, 0.99},
         "The share of a step that the camera has yet to follow after each tick. 0 follows at once."},
        {"fieldOfView", "Camera", "Field of view", "°", Number{&Player::fieldOfView, 10, 140},
         "From the top of the view to the bottom."},
        {"pitchLimit", "Camera", "Pitch limit", "°", Number{&Player::pitchLimit, 0, 90},
         "How far the player can look up or down."},
        {"mouseSensitivity", "Camera", "Mouse sensitivity", "rad/px", Number{&Player::mouseSensitivity, 0, 1},
         "The turn for each pixel of mouse movement."},
    };
    return keys;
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
