#pragma once

#include "runtime/base/Problem.h"
#include "runtime/play/Bindings.h"

#include <filesystem>

namespace brushwalk {

/// What a person chooses for every game that they play, in the runtime and in the editor.
struct PlaySettings {
    struct Range {
        double lowest;
        double highest;
    };
    static constexpr Range sizes{64, 16384};
    static constexpr Range fieldsOfView{10, 140};
    static constexpr Range sensitivities{0.01, 100};
    static constexpr Range lookSpeeds{1, 3600};
    static constexpr Range deadZones{0, 0.9};
    static constexpr Range volumes{0, 1};
    static constexpr double usualMusicVolume = 0.7;

    // For the runtime alone.
    int width = 1280;
    int height = 720;
    bool fullScreen = false;
    /// Played when the command line names none. A relative path starts at the settings file.
    std::string map;

    /// In place of the map's own.
    std::optional<double> fieldOfView;
    /// Multiplies the map's own.
    double mouseSensitivity = 1;
    bool invertMouse = false;
    /// Degrees a second at a full stick.
    double padLookSpeed = 180;
    double padDeadZone = 0.2;
    bool invertPad = false;
    double soundVolume = 1;
    double musicVolume = usualMusicVolume;
    Bindings bindings;
    /// The keys were chosen in a file of version 1, which names each by its label and not by its position.
    bool keysByLabel = false;

    /// The same settings with every key named by its position.
    PlaySettings byPosition(const KeyboardLayout& layout) const;

    bool operator==(const PlaySettings&) const = default;
};

/// `brushwalk/play.json` in the user's folder for settings.
std::filesystem::path usualSettingsPath();

Result<PlaySettings> loadSettings(const std::filesystem::path& path);
/// The defaults, if there is no such file yet.
Result<PlaySettings> loadUsualSettings();
Result<void> saveSettings(const PlaySettings& settings, const std::filesystem::path& path);

} // namespace brushwalk
