#include "runtime/sim/WalkNotes.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"

namespace brushwalk {
namespace {

/// In the layout of `writeWalk`: the walk's lists, and its hashes, have an element on each line.
std::string laidOut(const JsonValue& member)
{
    if (member.key() == "recorded" && member.isObject()) {
        JsonObject object;
        std::ranges::for_each(member.members(),
                              [&](const JsonValue& each) { object.addRaw(each.key(), laidOut(each)); });
        return object.text();
    }
    if (!member.isArray()) {
        return member.toText();
    }
    std::vector<std::string> lines;
    std::ranges::transform(member.elements(), std::back_inserter(lines), &JsonValue::toText);
    return jsonLines(lines, 1);
}

bool isExpectation(const JsonValue& member)
{
    return std::ranges::count(expectationNames, member.key()) > 0;
}

/// An edit either changes expectations in their places, or adds or removes one.
std::string expectationsWithNotes(const JsonValue& original, const Walk& before, const Walk& walk)
{
    std::vector<JsonValue> entries;
    for (const JsonValue& entry : original.elements()) {
        entries.insert(entries.end(), std::ranges::count_if(entry.members(), isExpectation), entry);
    }
    std::vector<std::string> lines;
    for (const Walk::Expectation& expectation : walk.expectations) {
        JsonObject object = expectationJson(expectation);
        const auto isSame = [&](const Walk::Expectation& other) {
            return expectationJson(other).text() == object.text();
        };
        const std::size_t former =
            walk.expectations.size() == entries.size()
                ? lines.size()
                : std::ranges::find_if(before.expectations, isSame) - before.expectations.begin();
        for (const JsonValue& member : former < entries.size() ? entries[former].members() : std::vector<JsonValue>()) {
            if (!isExpectation(member) && member.key() != "within") {
                object.addRaw(member.key(), member.toText());
            }
        }
        lines.push_back(object.text());
    }
    return jsonLines(lines, 1);
}

} // namespace

std::string rewriteWalk(std::string_view original, const Walk& walk)
{
    const Result<Walk> before = parseWalk(original, {});
    if (!before) {
        return writeWalk(walk);
    }
    const JsonDocument written(original);
    const JsonDocument understood(writeWalk(*before));
    const JsonDocument changed(writeWalk(walk));
    JsonObject root(JsonObject::Layout::LinePerMember);
    for (const JsonValue& member : changed.root().members()) {
        const std::optional<JsonValue> own = written.root().find(member.key());
        const std::optional<JsonValue> former = understood.root().find(member.key());
        if (own && former && former->toText() == member.toText()) {
            root.addRaw(member.key(), laidOut(*own));
        } else if (own && member.key() == "expect") {
            root.addRaw(member.key(), expectationsWithNotes(*own, *before, walk));
        } else {
            root.addRaw(member.key(), laidOut(member));
        }
    }
    for (const JsonValue& member : written.root().members()) {
        if (!understood.root().find(member.key()) && !changed.root().find(member.key())) {
            root.addRaw(member.key(), laidOut(member));
        }
    }
    return root.text();
}

} // namespace brushwalk
