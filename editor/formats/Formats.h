#pragma once

#include "editor/formats/FileSet.h"
#include "editor/formats/Losses.h"
#include "editor/formats/plans/PlanOptions.h"
#include "runtime/map/MapFile.h"
#include "runtime/storage/Output.h"

#include <span>

// The one table of the formats that a map is read from or written as. File dialogs, menus, help and messages all
// follow it.

namespace brushwalk {

struct MapFormat {
    using Reader = Result<LoadedMap> (*)(const std::filesystem::path&, const PlanOptions&, const Progress&);
    /// Makes the files without writing them. It throws a ReadFailure when it fails or is cancelled.
    using Writer = FileSet (*)(const Map&, const std::filesystem::path&, Losses&, const Progress&);

    /// Fixed, since the keys that users choose for its commands are stored under it.
    std::string_view id;
    /// For a file dialog's list of kinds.
    std::string_view plural;
    /// In lower case, with their dots. It is written with the first.
    std::vector<std::string_view> extensions;
    Reader read = nullptr;
    Writer write = nullptr;
    /// For a format that File > Export As offers, with its mnemonic.
    std::string_view exportTitle;
    /// Of what `write` makes.
    FileKind kind = FileKind::Map;

    /// Its files hold copies of the map's images and models, and do not open as a map again.
    bool isMesh() const { return write != nullptr && read == nullptr; }
};

/// Our own is the first.
std::span<const MapFormat> mapFormats();
/// By the extension; null for none.
const MapFormat* formatOf(const std::filesystem::path& path);
bool isNativeMap(const std::filesystem::path& path);
bool isFloorPlan(const std::filesystem::path& path);

/// For help and messages: ".a, .b or .c".
std::string readableExtensions();
std::string writableExtensions();

/// Reads a map in any format of the table, or the map of an exported folder.
Result<LoadedMap> openMap(const std::filesystem::path& given, const PlanOptions& options = {},
                          const Progress& progress = {});
/// The map that a path stands for: a project's first level, an exported folder's map, or else the path itself.
Result<std::filesystem::path> mapFileOf(const std::filesystem::path& path);

} // namespace brushwalk
