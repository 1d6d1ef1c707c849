#pragma once

#include "runtime/storage/AtomicFile.h"

#include <cstdint>

// One slip in a file's name, or a wildcard after the wrong option, must not cost the user a file.

namespace brushwalk {

enum class FileKind : std::uint8_t { Map, QuakeMap, Glb, Obj, Walk, Png, JUnit, SurveyPage, ImpactsCsv, ImpactsJson };

/// Refuses a path that holds anything but an empty file or a file of this kind. It goes by content, not by name.
Result<void> checkReplaceable(const std::filesystem::path& path, FileKind kind);

/// As `checkReplaceable`, and tests that a file can be made there. Call it before long work; it leaves nothing behind.
Result<void> checkWritable(const std::filesystem::path& path, FileKind kind);

/// `writeAtomically`, unless `checkReplaceable` refuses.
Result<void> writeOutput(const std::filesystem::path& path, FileKind kind, std::string_view bytes);

/// Whether two paths lead to one file, which need not exist yet.
bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

} // namespace brushwalk
