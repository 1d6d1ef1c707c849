#include "editor/cli/Commands.h"
#include "runtime/assets/ActorModels.h"
#include "runtime/assets/AssetFiles.h"

namespace brushwalk::cli {

Result<LoadedMap> open(const std::string& file, const Arguments& arguments)
{
    Result<LoadedMap> loaded = openMap(file, arguments.plan);
    if (!loaded) {
        return loaded;
    }
    for (const std::filesystem::path& folder : arguments.assets) {
        addAssetFolder(loaded->map, std::filesystem::canonical(folder));
        fitBareActors(loaded->map);
    }
    return loaded;
}

} // namespace brushwalk::cli
