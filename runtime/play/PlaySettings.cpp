#include "runtime/play/PlaySettings.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/storage/AtomicFile.h"

#include <QFile>
#include <QStandardPaths>

namespace brushwalk {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view formatName = "brushwalk-settings";
constexpr int formatVersion = 2;
constexpr int versionWithLabels = 1;

/// Version 1 wrote out every command, so only a difference from the defaults shows that the user chose a key.
bool hasChosenCharacterKey(const Bindings& bindings)
{
    const Bindings defaults;
    return std::ranges::any_of(commands(), [&](const CommandInfo& info) {
        return std::ranges::any_of(bindings.of(info.command), [&](const Control& control) {
            return control.device == Control::Device::Key && control.code > Qt::Key_Space &&
                   control.code < Qt::Key_Escape && std::ranges::count(defaults.of(info.command), control) == 0;
        });
    });
}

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
                                     "padDeadZone"sv, "invertPad"sv, "soundVolume"sv, "musicVolume"sv, "keys"sv});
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
    settings.soundVolume = number("soundVolume", PlaySettings::volumes).value_or(settings.soundVolume);
    settings.musicVolume = number("musicVolume", PlaySettings::volumes).value_or(settings.musicVolume);
    if (const auto keys = root.find("keys")) {
        readBindings(*keys, settings.bindings);
    }
    settings.keysByLabel = number("version", {versionWithLabels, formatVersion}) != formatVersion &&
                           hasChosenCharacterKey(settings.bindings);
    return settings;
}

std::string writeSettings(const PlaySettings& settings)
{
    JsonObject root(JsonObject::Layout::LinePerMember);
    root.add("format", formatName).add("version", settings.keysByLabel ? versionWithLabels : formatVersion);
    root.add("width", settings.width).add("height", settings.height).add("fullScreen", settings.fullScreen);
    root.add("map", settings.map);
    if (settings.fieldOfView) {
        root.add("fieldOfView", settings.fieldOfView);
    }
    root.add("mouseSensitivity", settings.mouseSensitivity).add("invertMouse", settings.invertMouse);
    root.add("padLookSpeed", settings.padLookSpeed)
        .add("padDeadZone", settings.padDeadZone)
        .add("invertPad", settings.invertPad);
    if (settings.soundVolume != 1 || settings.musicVolume != PlaySettings::usualMusicVolume) {
        root.add("soundVolume", settings.soundVolume).add("musicVolume", settings.musicVolume);
    }
    std::vector<std::string> keys;
    for (const CommandInfo& info : commands()) {
        keys.push_back("    " + toJson(info.name) + ": " +
                       jsonArray(settings.bindings.of(info.command),
                                 [](const Control& control) { return toJson(control.name().toStdString()); }));
    }
    return root.addRaw("keys", "{\n" + joined(keys, ",\n") + "\n  }").text();
}

} // namespace

PlaySettings PlaySettings::byPosition(const KeyboardLayout& layout) const
{
    PlaySettings placed = *this;
    placed.keysByLabel = false;
    for (const CommandInfo& info : commands()) {
        std::vector<Control> controls = bindings.of(info.command);
        for (Control& control : controls) {
            // A name that no US key has, such as "Ù", can only be a label.
            if (control.device == Control::Device::Key && (keysByLabel || control.code > Qt::Key_AsciiTilde)) {
                control.code = layout.positionLabelled(control.code);
            }
        }
        placed.bindings.set(info.command, std::move(controls));
    }
    return placed;
}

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
