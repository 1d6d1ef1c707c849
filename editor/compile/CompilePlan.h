#pragma once

#include "editor/compile/CompileProfiles.h"

#include <QStringList>

#include <optional>

namespace brushwalk {

/// A program with its arguments, as it is handed to the system. No shell reads any of it.
struct Invocation {
    QString program;
    QStringList arguments;
    QString folder;
    bool stopsOnError = true;

    /// For the user to read, with quotation marks around what has spaces.
    QString text() const;
};

/// A profile's enabled steps for one .map, with every variable replaced.
struct CompilePlan {
    std::vector<Invocation> steps;
    std::optional<Invocation> game;
    /// Where a compiler may leave a leak file: beside the .map, in the work folder, or beside a .bsp that a step names.
    std::vector<std::filesystem::path> leakFiles;
};

/// Arguments are split before variables are replaced, so that a path stays one argument whatever it holds. An unknown
/// variable and a step without a program are refused.
Result<CompilePlan> planCompile(const CompileProfile& profile, const std::filesystem::path& mapFile);

} // namespace brushwalk
