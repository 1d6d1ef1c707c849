#pragma once

#include "runtime/map/Project.h"

namespace brushwalk {

/// A walled yard with a spawn and an exit, to begin a level with.
Map starterLevel();

/// Writes a project's file with this first level, and makes its folders. It is refused where there is a project.
Result<Project> createProject(const std::filesystem::path& folder, const std::filesystem::path& start);

Result<void> saveProject(const Project& project);

} // namespace brushwalk
