#include "runtime/storage/Output.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/Text.h"
#include "runtime/map/MapFile.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

#include <algorithm>
#include <array>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// Enough for the start of any of these formats, with its comments.
constexpr std::size_t headBytes = 1 << 20;

template <typename Test>
bool isJsonThat(std::string_view bytes, const Test& holds)
{
    return readingFile({}, [&] { return holds(JsonDocument(decodeText(bytes)).root()); }).value_or(false);
}

bool headMatches(std::string_view bytes, const char* pattern)
{
    return QString::fromStdString(decodeText(bytes.substr(0, headBytes)))
        .contains(QRegularExpression(pattern, QRegularExpression::MultilineOption));
}

bool isJUnit(std::string_view bytes)
{
    QXmlStreamReader xml(QByteArray::fromStdString(std::string(bytes.substr(0, headBytes))));
    return xml.readNextStartElement() && xml.name().startsWith(u"testsuite");
}

bool isImpactList(const JsonValue& root)
{
    return std::ranges::all_of(root.elements(),
                               [](const JsonValue& each) { return each.find("lastTick").has_value(); });
}

bool isWalk(const JsonValue& root)
{
    return root.require("format").string() == "brushwalk-walk";
}

struct Kind {
    std::string_view name;
    bool (*recognises)(std::string_view bytes);
};

using Bytes = std::string_view;

/// In the order of `FileKind`.
constexpr std::array kinds{
    // A map that is damaged, or has a merge conflict, still counts as a map.
    Kind{"a Brushwalk map", [](Bytes bytes) { return decodeText(bytes).contains(mapFormatName); }},
    Kind{"a Quake map", [](Bytes bytes) { return headMatches(bytes, R"(^[\s{]*"classname"\s+")"); }},
    Kind{"a glTF binary", [](Bytes bytes) { return bytes.starts_with("glTF"); }},
    Kind{"a Wavefront OBJ", [](Bytes bytes) { return headMatches(bytes, R"(^(mtllib\s|v\s+[-+.\d]))"); }},
    Kind{"a walk", [](Bytes bytes) { return isJsonThat(bytes, isWalk); }},
    Kind{"a PNG image", [](Bytes bytes) { return bytes.starts_with("\x89PNG"); }},
    Kind{"a JUnit report", isJUnit},
    Kind{"a survey's report", [](Bytes bytes) { return headMatches(bytes, "^<title>Survey of "); }},
    Kind{"a table of impacts", [](Bytes bytes) { return headMatches(bytes, R"(\A"?tick\W+lastTick\W)"); }},
    Kind{"a list of impacts", [](Bytes bytes) { return isJsonThat(bytes, isImpactList); }},
};

} // namespace

Result<void> checkReplaceable(const fs::path& path, FileKind kind)
{
    // The write itself says what is wrong with anything but a file.
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
        return {};
    }
    const auto& [name, recognises] = kinds.at(static_cast<std::size_t>(kind));
    const Result<std::string> bytes = readFile(path);
    if (!bytes) {
        return unwritable(path, "the existing file " + bytes.error().what);
    }
    if (!bytes->empty() && !recognises(*bytes)) {
        return unwritable(path, "it would replace a file that is not " + std::string(name) +
                                    "; choose another name, or remove that file first");
    }
    return {};
}

Result<void> checkWritable(const fs::path& path, FileKind kind)
{
    const Result<void> replaceable = checkReplaceable(path, kind);
    return replaceable ? tryWriting(path) : replaceable;
}

Result<void> writeOutput(const fs::path& path, FileKind kind, std::string_view bytes)
{
    const Result<void> replaceable = checkReplaceable(path, kind);
    return replaceable ? writeAtomically(path, bytes) : replaceable;
}

bool isSameFile(const fs::path& a, const fs::path& b)
{
    std::error_code ignored;
    const auto whole = [&](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path, ignored), ignored); };
    return !a.empty() && !b.empty() && (fs::equivalent(a, b, ignored) || (!whole(a).empty() && whole(a) == whole(b)));
}

} // namespace brushwalk
