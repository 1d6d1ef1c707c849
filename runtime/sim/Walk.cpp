#include "runtime/sim/Walk.h"

#include "runtime/map/JsonReader.h"
#include "runtime/map/JsonWriter.h"
#include "runtime/map/Text.h"
#include "runtime/sim/Start.h"

namespace brushwalk {
namespace {

using namespace std::string_view_literals;

/// A day of play.
constexpr std::int64_t maxTicks = std::int64_t{24} * 3600 * ticksPerSecond;
constexpr double maxTurn = 1e6;

struct Axis {
    std::string_view name;
    double Input::* member;
    double limit;
};
struct Button {
    std::string_view name;
    bool Input::* member;
};

constexpr std::array axes{Axis{"forward", &Input::forward, 1}, Axis{"strafe", &Input::strafe, 1},
                          Axis{"yaw", &Input::yaw, maxTurn}, Axis{"pitch", &Input::pitch, maxTurn},
                          Axis{"roll", &Input::roll, maxTurn}};
constexpr std::array buttons{Button{"run", &Input::run},
                             Button{"jump", &Input::jump},
                             Button{"crouch", &Input::crouch},
                             Button{"use", &Input::use},
                             Button{"reset", &Input::reset},
                             Button{"swapCamera", &Input::swapCamera},
                             Button{"topCamera", &Input::topCamera},
                             Button{"noClip", &Input::noClip}};

std::vector<std::string_view> stretchKeys()
{
    std::vector<std::string_view> keys{"ticks"};
    std::ranges::transform(axes, std::back_inserter(keys), &Axis::name);
    std::ranges::transform(buttons, std::back_inserter(keys), &Button::name);
    return keys;
}

Walk::Stretch readStretch(const JsonValue& object)
{
    static const std::vector<std::string_view> keys = stretchKeys();
    object.allowOnlyOrNotes(keys);
    Walk::Stretch stretch;
    if (const auto ticks = object.find("ticks")) {
        stretch.ticks = ticks->integer(0, maxTicks);
    }
    for (const Axis& axis : axes) {
        if (const auto value = object.find(axis.name)) {
            stretch.input.*axis.member = value->number(-axis.limit, axis.limit);
        }
    }
    for (const Button& button : buttons) {
        if (const auto value = object.find(button.name)) {
            stretch.input.*button.member = value->boolean();
        }
    }
    return stretch;
}

void readStart(const JsonValue& object, Walk& walk)
{
    walk.startLine = object.line();
    if (const auto spawn = object.find("spawn")) {
        object.allowOnlyOrNotes(std::array{"spawn"sv});
        walk.spawn = spawn->string();
        return;
    }
    object.allowOnlyOrNotes(std::array{"position"sv, "yaw"sv, "pitch"sv, "spawn"sv});
    walk.start = Placement{.position = object.require("position").point(2 * worldLimit)};
    if (const auto yaw = object.find("yaw")) {
        walk.start->yaw = yaw->number();
    }
    if (const auto pitch = object.find("pitch")) {
        walk.start->pitch = pitch->number();
    }
}

void readExpectations(const JsonValue& object, Walk& walk)
{
    object.allowOnlyOrNotes(std::array{"reach"sv, "avoid"sv});
    for (const JsonValue& member : object.members()) {
        if (member.key() != "reach" && member.key() != "avoid") {
            continue;
        }
        const Bounds box{member.require("min").vec3(), member.require("max").vec3()};
        if (!box.contains(box.min)) {
            member.mustBe(R"(a box whose "min" is not above its "max")");
        }
        walk.expectations.push_back({member.key() == "reach", box, member.line()});
    }
}

Walk readWalk(const JsonValue& root, const std::string& file)
{
    root.requireFormat(walkFormatName, walkFormatVersion);
    Walk walk{.file = file};
    constexpr std::array known{"format"sv, "version"sv, "start"sv, "inputs"sv, "expect"sv};
    for (const JsonValue& member : root.members()) {
        // Other keys are free for notes, but a misspelt "expect" would make a test that cannot fail.
        if (const std::string_view near = nearestName(member.key(), known); !near.empty() && near != member.key()) {
            member.fail(unknownNameMessage("key", member.key(), known));
        }
    }
    if (const auto start = root.find("start")) {
        readStart(*start, walk);
    }
    std::int64_t ticks = 0;
    for (const JsonValue& stretch : root.require("inputs").elements()) {
        walk.inputs.push_back(readStretch(stretch));
        ticks += walk.inputs.back().ticks;
        if (ticks > maxTicks) {
            stretch.fail("the walk is longer than " + std::to_string(maxTicks) + " ticks, which is a day");
        }
    }
    if (const auto list = root.find("expect")) {
        for (const JsonValue& expectation : list->elements()) {
            readExpectations(expectation, walk);
        }
    }
    return walk;
}

std::string writeStretch(const Walk::Stretch& stretch)
{
    JsonObject object;
    object.add("ticks", stretch.ticks);
    for (const Axis& axis : axes) {
        if (stretch.input.*axis.member != 0) {
            object.add(axis.name, stretch.input.*axis.member);
        }
    }
    for (const Button& button : buttons) {
        if (stretch.input.*button.member) {
            object.add(button.name, true);
        }
    }
    return object.text();
}

} // namespace

void Walk::append(const Input& input)
{
    if (!inputs.empty() && inputs.back().input == input) {
        ++inputs.back().ticks;
    } else {
        inputs.push_back({1, input});
    }
}

Result<Placement> Walk::startIn(const Map& map) const
{
    Result<Placement> placement = start ? *start : findSpawn(map, spawn);
    if (!placement) {
        const std::string advice = spawn.empty() ? R"(; give the walk a "start" with a "position")" : "";
        return std::unexpected(Problem{file, startLine, placement.error().what + advice});
    }
    return placement;
}

Result<Walk> parseWalk(std::string_view text, const std::string& file)
{
    return readingFile(file, [&] { return readWalk(JsonDocument(text).root(), file); });
}

Result<Walk> loadWalk(const std::filesystem::path& path)
{
    const Result<std::string> text = readTextFile(path);
    if (!text) {
        return std::unexpected(text.error());
    }
    return parseWalk(*text, path.string());
}

std::string writeWalk(const Walk& walk)
{
    JsonObject root(JsonObject::Layout::LinePerMember);
    root.add("format", walkFormatName).add("version", walkFormatVersion);
    if (walk.start) {
        JsonObject start;
        start.add("position", walk.start->position).add("yaw", walk.start->yaw).add("pitch", walk.start->pitch);
        root.addRaw("start", start.text());
    } else if (!walk.spawn.empty()) {
        root.addRaw("start", JsonObject().add("spawn", walk.spawn).text());
    }
    std::vector<std::string> lines;
    std::ranges::transform(walk.inputs, std::back_inserter(lines), writeStretch);
    root.addRaw("inputs", jsonLines(lines, 1));
    if (!walk.expectations.empty()) {
        lines.clear();
        for (const Walk::Expectation& expectation : walk.expectations) {
            lines.push_back(JsonObject().add(expectation.reach ? "reach" : "avoid", expectation.box).text());
        }
        root.addRaw("expect", jsonLines(lines, 1));
    }
    return root.text();
}

} // namespace brushwalk
