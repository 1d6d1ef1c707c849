#include "runtime/sim/Walk.h"

#include "runtime/base/Hasher.h"
#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Limits.h"
#include "runtime/base/Text.h"
#include "runtime/sim/Start.h"

#include <charconv>
#include <numeric>

namespace brushwalk {
namespace {

using namespace std::string_view_literals;

/// A day of play.
constexpr std::int64_t maxTicks = std::int64_t{24} * 3600 * ticksPerSecond;
constexpr double maxTurn = 1e6;
constexpr std::size_t hashDigits = 8;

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
    using enum Walk::Expectation::Kind;
    object.allowOnlyOrNotes(std::array{"reach"sv, "avoid"sv, "goal"sv, "survive"sv, "within"sv});
    const std::optional<JsonValue> within = object.find("within");
    if (within && !object.find("reach") && !object.find("goal")) {
        within->fail(R"("within" needs a "reach" or a "goal" beside it)");
    }
    for (const JsonValue& member : object.members()) {
        const auto* const name = std::ranges::find(expectationNames, member.key());
        if (name == expectationNames.end()) {
            continue;
        }
        Walk::Expectation expectation{.kind = static_cast<Walk::Expectation::Kind>(name - expectationNames.begin()),
                                      .line = member.line()};
        if (expectation.hasBox()) {
            expectation.box = {member.require("min").vec3(), member.require("max").vec3()};
            if (!expectation.box.contains(expectation.box.min)) {
                member.mustBe(R"(a box whose "min" is not above its "max")");
            }
        } else if (expectation.kind == Goal) {
            expectation.goal = member.string();
        } else if (!member.boolean()) {
            member.mustBe("true, or left out");
        }
        if (within && expectation.isAim()) {
            expectation.within = within->integer(0, maxTicks);
        }
        walk.expectations.push_back(std::move(expectation));
    }
}

void readHashes(const JsonValue& line, std::vector<std::uint32_t>& hashes)
{
    const std::string_view text = line.string();
    for (std::size_t start = 0; start < text.size(); start += hashDigits + 1) {
        const std::string_view word = text.substr(start, std::min(text.find(' ', start), text.size()) - start);
        if (word.size() != hashDigits ||
            std::from_chars(word.begin(), word.end(), hashes.emplace_back(), 16).ptr != word.end()) {
            line.fail(R"(each of "hashes" must be 8 hexadecimal digits, not )" + inQuotes(word));
        }
    }
}

Walk::Recorded readRecorded(const JsonValue& object)
{
    Walk::Recorded recorded{
        .fingerprint = std::string(object.require("fingerprint").string()),
        .simulation = static_cast<int>(object.require("simulation").integer(0, std::numeric_limits<int>::max())),
        .line = object.line()};
    if (const auto map = object.find("map")) {
        recorded.map = map->string();
    }
    if (const auto build = object.find("build"); build && build->isString()) {
        recorded.build = build->string();
    }
    for (const JsonValue& line : object.require("hashes").elements()) {
        readHashes(line, recorded.hashes);
    }
    return recorded;
}

/// A line for each second.
std::string writeRecorded(const Walk::Recorded& recorded)
{
    std::vector<std::string> lines;
    for (std::size_t tick = 0; tick < recorded.hashes.size(); ++tick) {
        std::string& line = tick % ticksPerSecond == 0 ? lines.emplace_back() : lines.back() += ' ';
        line += hexDigits(recorded.hashes[tick]).substr(hashDigits);
    }
    std::ranges::transform(lines, lines.begin(), [](const std::string& line) { return toJson(line); });
    JsonObject object;
    object.add("map", recorded.map);
    if (!recorded.build.empty()) {
        object.add("build", recorded.build);
    }
    object.add("fingerprint", recorded.fingerprint).add("simulation", recorded.simulation);
    return object.addRaw("hashes", jsonLines(lines, 1)).text();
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
    // With other values, these two keys are notes like any other.
    if (const auto name = root.find("name"); name && name->isString()) {
        walk.name = name->string();
    }
    if (const auto recorded = root.find("recorded");
        recorded && recorded->isObject() && recorded->find("fingerprint")) {
        walk.recorded = readRecorded(*recorded);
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

std::int64_t Walk::length() const
{
    return std::transform_reduce(inputs.begin(), inputs.end(), std::int64_t{0}, std::plus(),
                                 std::mem_fn(&Stretch::ticks));
}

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

std::string goalNameOf(const Entity& goal)
{
    return goal.targetName().empty() ? goal.className : goal.targetName();
}

bool isGoalNamed(const Entity& goal, std::string_view name)
{
    return goal.targetName().empty() ? equalIgnoringCase(goal.className, name) : goal.targetName() == name;
}

JsonObject expectationJson(const Walk::Expectation& expectation)
{
    const std::string value = expectation.hasBox()                                ? toJson(expectation.box)
                              : expectation.kind == Walk::Expectation::Kind::Goal ? toJson(expectation.goal)
                                                                                  : toJson(true);
    JsonObject object;
    object.addRaw(expectationNames.at(static_cast<std::size_t>(expectation.kind)), value);
    if (expectation.within) {
        object.add("within", *expectation.within);
    }
    return object;
}

Result<Walk> parseWalk(std::string_view text, const std::string& file)
{
    return readingFile(file, [&] { return readWalk(JsonDocument(text).root(), file); });
}

Result<Walk> parseWalk(const PinnedWalk& route, const std::string& file)
{
    return readingFile(file, [&] { return readWalk(JsonDocument(route.json, route.line).root(), file); });
}

Result<Walk> loadWalk(const std::filesystem::path& path)
{
    const Result<std::string> text = readTextFile(path);
    if (!text) {
        return std::unexpected(text.error());
    }
    return withinMemory(path.string(), [&] { return parseWalk(*text, path.string()); });
}

std::string writeWalk(const Walk& walk)
{
    JsonObject root(JsonObject::Layout::LinePerMember);
    root.add("format", walkFormatName).add("version", walkFormatVersion);
    if (!walk.name.empty()) {
        root.add("name", walk.name);
    }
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
            lines.push_back(expectationJson(expectation).text());
        }
        root.addRaw("expect", jsonLines(lines, 1));
    }
    if (walk.recorded) {
        root.addRaw("recorded", writeRecorded(*walk.recorded));
    }
    return root.text();
}

PinnedWalk pinned(Walk walk)
{
    walk.recorded.reset();
    return {JsonDocument(writeWalk(walk)).root().toText()};
}

} // namespace brushwalk
