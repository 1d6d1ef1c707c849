#include "runtime/map/AssetPath.h"

#include "runtime/base/Paths.h"
#include "runtime/map/Project.h"

namespace brushwalk {

std::filesystem::path assetPathIn(const Map& map, const std::filesystem::path& named)
{
    std::optional<std::filesystem::path> found = findFile(named, map.folder);
    for (const char* shared : {"sounds", "models"}) {
        if (!found && map.project() && named.has_filename()) {
            found = entryNamed(map.project()->folder / shared, named.filename());
        }
    }
    return found.value_or(named);
}

} // namespace brushwalk
