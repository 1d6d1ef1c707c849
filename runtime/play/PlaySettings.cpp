#include "runtime/play/PlaySettings.h"

#include "runtime/map/JsonReader.h"
#include "runtime/map/JsonWriter.h"
#include "runtime/map/Text.h"
#include "runtime/storage/AtomicFile.h"

#include <QFile>
#include <QStandardPaths>

namespace brushwalk {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view formatName = "brushwalk-settings";
constexpr int formatVersion = 1;

void readBindings(const JsonValue& object, Bindings& bindings)
{
    std::vector<std::string_view> names;
    std::ranges::transform(commands(), std::back_inserter(names), &CommandInfo::name);
    object.allowOnly(names);
    for (const JsonValue& member : object.members()) {
        std::vector<Control> controls;
        for (const JsonValue& name : member.isString() ? std::vector{member} : member.elements()) {
            const std::optional<Control> control = Control::named(QString::fromUtf8(name.string()));
            if (!control) {
                name.mustBe(R"(a key other than Esc and Tab, or a button, such as "W", "Mouse Left" or "Pad A")");
            }
            controls.push_back(*control);
        }
        bindings.set(std::ranges::find(commands(), member.key(), &CommandInfo::name)->command, std::move(controls));
    }
}

PlaySettings readSettings(const JsonValue& root)
{
    root.requireFormat(formatName, formatVersion);
    root.allowOnlyOrNotes(std::array{"format"sv, "version"sv, "width"sv, "height"sv, "fullScreen"sv, "map"sv,
                                     "fieldOfView"sv, "mouseSensitivity"sv, "invertMouse"sv, "padLookSpeed"sv,
                                     "padDeadZone"sv, "invertPad"sv, "keys"sv});
    const auto number = [&](std::string_view key, const PlaySettings::Range& range) {
        const std::optional<JsonValue> value = root.find(key);
        return value ? std::optional(value->number(range.lowest, range.highest)) : std::nullopt;
    };
    const auto isOn = [&](std::string_view key) { return root.find(key) && root.require(key).boolean(); };
    PlaySettings settings;
    settings.width = static_cast<int>(number("width", PlaySettings::sizes).value_or(settings.width));
    settings.height = static_cast<int>(number("height", PlaySettings::sizes).value_or(settings.height));
    settings.fullScreen = isOn("fullScreen");
    settings.map = root.find("map") ? root.require("map").string() : "";
    settings.fieldOfView = number("fieldOfView", PlaySettings::fieldsOfView);
    settings.mouseSensitivity =
        number("mouseSensitivity", PlaySettings::sensitivities).value_or(settings.mouseSensitivity);
    settings.invertMouse = isOn("invertMouse");
    settings.padLookSpeed = number("padLookSpeed", PlaySettings::lookSpeeds).value_or(settings.padLookSpeed);
    settings.padDeadZone = number("padDeadZone", PlaySettings::deadZones).value_or(settings.padDeadZone);
    settings.invertPad = isOn("invertPad");
    if (const auto keys = root.find("keys")) {
        readBindings(*keys, settings.bindings);
    }
    return settings;
}

std::string writeSettings(const PlaySettings& settings)
{
    JsonObject root(JsonObject::Layout::LinePerMember);
    root.add("format", formatName).add("version", formatVersion);
    root.add("width", settings.width).add("height", settings.height).add("fullScreen", settings.fullScreen);
    root.add("map", settings.map);
    if (settings.fieldOfView) {
        root.add("fieldOfView", settings.fieldOfView);
    }
    root.add("mouseSensitivity", settings.mouseSensitivity).add("invertMouse", settings.invertMouse);
    root.add("padLookSpeed", settings.padLookSpeed)
        .add("padDeadZone", settings.padDeadZone)
        .add("invertPad", settings.invertPad);
    std::vector<std::string> keys;
    for (const CommandInfo& info : commands()) {
        keys.push_back("    " + toJson(info.name) + ": " +
                       jsonArray(settings.bindings.of(info.command),
                                 [](const Control& control) { return toJson(control.name().toStdString()); }));
    }
    return root.addRaw("keys", "{\n" + joined(keys, ",\n") + "\n  }").text();
}

} // namespace

std::filesystem::path usualSettingsPath()
{
    const QString folder = QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation);
    return std::filesystem::path(QFile::encodeName(folder).toStdString()) / "brushwalk" / "play.json";
}

Result<PlaySettings> loadSettings(const std::filesystem::path& path)
{
    const Result<std::string> text = readTextFile(path);
    if (!text) {
        return std::unexpected(text.error());
    }
    return readingFile(path.string(), [&] { return readSettings(JsonDocument(*text).root()); });
}

Result<PlaySettings> loadUsualSettings()
{
    std::error_code ignored;
    return std::filesystem::exists(usualSettingsPath(), ignored) ? loadSettings(usualSettingsPath()) : PlaySettings();
}

Result<void> saveSettings(const PlaySettings& settings, const std::filesystem::path& path)
{
    std::error_code reportedByTheWrite;
    std::filesystem::create_directories(path.parent_path(), reportedByTheWrite);
    return writeAtomically(path, writeSettings(settings));
}

} // namespace brushwalk
