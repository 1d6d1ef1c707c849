#include "editor/compile/CompileProfiles.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/storage/AtomicFile.h"

#include <QFile>
#include <QStandardPaths>

#include <algorithm>
#include <array>

namespace brushwalk {
namespace {

constexpr std::string_view compileFormatName = "brushwalk-compile";

std::string textUnder(const JsonValue& object, std::string_view key)
{
    const std::optional<JsonValue> value = object.find(key);
    return value ? std::string(value->string()) : std::string();
}

bool isOnUnlessDenied(const JsonValue& object, std::string_view key)
{
    const std::optional<JsonValue> value = object.find(key);
    return !value || value->boolean();
}

CompileStep readStep(const JsonValue& step)
{
    step.allowOnly(std::array<std::string_view, 4>{"program", "arguments", "enabled", "stopsOnError"});
    return {std::string(step.require("program").string()), textUnder(step, "arguments"),
            isOnUnlessDenied(step, "enabled"), isOnUnlessDenied(step, "stopsOnError")};
}

CompileProfile readProfile(const JsonValue& profile)
{
    profile.allowOnly(
        std::array<std::string_view, 6>{"name", "workFolder", "steps", "gameFolder", "game", "gameArguments"});
    CompileProfile read{.name = std::string(profile.require("name").string()),
                        .workFolder = textUnder(profile, "workFolder"),
                        .gameFolder = textUnder(profile, "gameFolder"),
                        .game = textUnder(profile, "game"),
                        .gameArguments = textUnder(profile, "gameArguments")};
    std::ranges::transform(profile.require("steps").elements(), std::back_inserter(read.steps), readStep);
    return read;
}

std::string writeStep(const CompileStep& step)
{
    return JsonObject()
        .add("program", step.program)
        .add("arguments", step.arguments)
        .add("enabled", step.enabled)
        .add("stopsOnError", step.stopsOnError)
        .text();
}

std::string writeProfile(const CompileProfile& profile)
{
    std::vector<std::string> steps;
    std::ranges::transform(profile.steps, std::back_inserter(steps), writeStep);
    return JsonObject()
        .add("name", profile.name)
        .add("workFolder", profile.workFolder)
        .addRaw("steps", jsonLines(steps, 2))
        .add("gameFolder", profile.gameFolder)
        .add("game", profile.game)
        .add("gameArguments", profile.gameArguments)
        .text();
}

} // namespace

const CompileProfile* CompileSettings::currentProfile() const
{
    if (profiles.empty()) {
        return nullptr;
    }
    const auto named = std::ranges::find(profiles, current, &CompileProfile::name);
    return named != profiles.end() ? &*named : &profiles.front();
}

CompileProfile starterProfile()
{
    return {.name = "Quake",
            .steps = {{"qbsp", "${MAP_FULL_NAME}"}, {"vis", "${MAP_BASE_NAME}.bsp"}, {"light", "${MAP_BASE_NAME}.bsp"}},
            .gameArguments = "+map ${MAP_BASE_NAME}"};
}

CompileSettings parseCompileSettings(std::string_view text)
{
    const JsonDocument document(text);
    const JsonValue root = document.root();
    root.requireFormat(compileFormatName, 1);
    root.allowOnly(std::array<std::string_view, 4>{"format", "version", "current", "profiles"});
    CompileSettings settings{.current = textUnder(root, "current")};
    std::ranges::transform(root.require("profiles").elements(), std::back_inserter(settings.profiles), readProfile);
    return settings;
}

std::string writeCompileSettings(const CompileSettings& settings)
{
    std::vector<std::string> profiles;
    std::ranges::transform(settings.profiles, std::back_inserter(profiles), writeProfile);
    return JsonObject(JsonObject::Layout::LinePerMember)
        .add("format", compileFormatName)
        .add("version", 1)
        .add("current", settings.current)
        .addRaw("profiles", jsonLines(profiles, 1))
        .text();
}

std::filesystem::path compileSettingsPath()
{
    const QString folder = QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation);
    return QFile::encodeName(folder + "/brushwalk/compile.json").toStdString();
}

Result<CompileSettings> loadCompileSettings()
{
    const std::filesystem::path path = compileSettingsPath();
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return CompileSettings();
    }
    const Result<std::string> text = readTextFile(path);
    if (!text) {
        return std::unexpected(text.error());
    }
    return readingFile(path.string(), [&] { return parseCompileSettings(*text); });
}

Result<void> saveCompileSettings(const CompileSettings& settings)
{
    const std::filesystem::path path = compileSettingsPath();
    std::error_code reportedByTheWrite;
    std::filesystem::create_directories(path.parent_path(), reportedByTheWrite);
    return writeAtomically(path, writeCompileSettings(settings));
}

} // namespace brushwalk
