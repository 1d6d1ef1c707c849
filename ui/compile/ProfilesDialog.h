#pragma once

#include <filesystem>

class QWidget;

namespace brushwalk {

/// Lets the user edit the compile profiles, and saves them. `mapFile` is the .map whose commands are previewed; it may
/// be empty. A settings file that cannot be read is reported, and left as it is.
void editCompileProfiles(QWidget* parent, const std::filesystem::path& mapFile);

} // namespace brushwalk
