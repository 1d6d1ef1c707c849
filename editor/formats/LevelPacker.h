#pragma once

#include "editor/formats/FileSet.h"
#include "runtime/map/Map.h"

namespace brushwalk {

struct MaterialImage {
    std::filesystem::path fileName;
    /// Empty for a material that is built in or missing, and so must get no file.
    std::string png;
};

/// By the material's name in lower case.
using MaterialImages = std::map<std::string, MaterialImage>;

/// Decides where in an export the assets go, and puts them there. Its paths start at the export's folder.
class AssetPlacer {
public:
    virtual ~AssetPlacer() = default;

    /// All of one level's materials, of which some have an image. Returns their folder.
    virtual std::filesystem::path placeImages(const MaterialImages& images) = 0;
    /// `kind` names the usual folder, such as `models`.
    virtual std::filesystem::path placeFile(const std::string& kind, const std::filesystem::path& name,
                                            std::string bytes) = 0;
    /// The path of an asset that is a file of the export already, and stays.
    virtual std::optional<std::filesystem::path> placeOf(const std::filesystem::path& /*source*/) const
    {
        return std::nullopt;
    }
};

/// As `flattened`. Throws ReadFailure, since an export that lacked an instance would pass for the whole level.
Map flattenedForExport(const Map& map);

/// The map as it is played: less its routes and all that is left out of play, with its project's player and game as
/// its own, and with its assets placed. `toExport` leads from where it will lie to the export's folder. `warnings`
/// gains what could not be taken along. Throws ReadFailure.
Map packLevel(const Map& source, AssetPlacer& placer, const std::filesystem::path& toExport,
              std::vector<Problem>& warnings, const Progress& progress);

/// Adds the level's baked light beside its map at this path, unless it is unlit. An earlier bake is replaced even if it
/// has been changed, since that can only be damage. Throws ReadFailure.
void addBakedLight(const Map& source, const std::filesystem::path& mapFile, FileSet& files, const Progress& progress);
bool isBakedLight(const std::filesystem::path& file);

/// The name itself for 1, and then `name-2`.
std::string numberedName(const std::string& name, int number);

/// As `Build::name`, from the files' paths and contents.
std::string buildNameOf(const FileSet& files);

} // namespace brushwalk
