#pragma once

#include "editor/formats/FileSet.h"

namespace brushwalk {

/// Whether the name ends in `.zip`, `.tar.gz` or `.tgz`.
bool isGameArchive(const std::filesystem::path& path);

/// Writes the files as the archive that their `folder` names, inside one folder called as the archive is. It replaces
/// only an archive that it has written before. On failure, which cancelling is too, nothing has changed.
Result<void> writeGameArchive(const FileSet& files, const Progress& progress);

} // namespace brushwalk
