#pragma once

#include "runtime/base/Problem.h"

#include <filesystem>
#include <vector>

// The programs that turn an exported .map into a level of the user's game. They are kept with the user's settings, so
// that no map can name a program to run.

namespace brushwalk {

/// Its texts are as the user typed them, with their variables.
struct CompileStep {
    std::string program;
    std::string arguments;
    bool enabled = true;
    bool stopsOnError = true;

    bool operator==(const CompileStep&) const = default;
};

struct CompileProfile {
    std::string name;
    /// Where the steps run. Empty for the folder of the .map.
    std::string workFolder;
    std::vector<CompileStep> steps;
    /// Where the game runs. Empty for the work folder.
    std::string gameFolder;
    /// Empty for none.
    std::string game;
    std::string gameArguments;

    bool operator==(const CompileProfile&) const = default;
};

struct CompileSettings {
    std::vector<CompileProfile> profiles;
    /// The name of the profile in use.
    std::string current;

    /// The first if none has the current name; null if there is none at all.
    const CompileProfile* currentProfile() const;
    bool operator==(const CompileSettings&) const = default;
};

/// qbsp, vis and light, for the user to start from.
CompileProfile starterProfile();

/// Throws ReadFailure.
CompileSettings parseCompileSettings(std::string_view text);
std::string writeCompileSettings(const CompileSettings& settings);

std::filesystem::path compileSettingsPath();
/// Without the file there are no profiles.
Result<CompileSettings> loadCompileSettings();
Result<void> saveCompileSettings(const CompileSettings& settings);

} // namespace brushwalk
