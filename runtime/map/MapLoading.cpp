#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/Instances.h"
#include "runtime/map/LinkedFile.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/Project.h"

namespace brushwalk {

Result<LoadedMap> loadMap(const std::filesystem::path& path, const Progress& progress, const ModelReader* models)
{
    std::error_code ignored;
    const std::filesystem::path file = std::filesystem::is_directory(path, ignored) ? path / exportedMapName : path;
    const Result<std::string> text = readTextFile(file);
    if (!text) {
        return std::unexpected(text.error());
    }
    Result<LoadedMap> loaded = parseMap(*text, file.string(), folderOf(file), progress);
    if (loaded) {
        adoptFilesBesideLink(loaded->map, file);
        joinProject(*loaded, file);
        joinSources(*loaded, file, models);
    }
    return loaded;
}

void joinSources(LoadedMap& loaded, const std::filesystem::path& file, const ModelReader* models)
{
    for (const PlacingFault& former : placingFaults(loaded.map)) {
        for (std::vector<Problem>* list : {&loaded.faults, &loaded.warnings}) {
            std::erase_if(*list, [&](const Problem& problem) { return problem.what == former.message; });
        }
    }
    SourceCache sources(models);
    expandAll(loaded.map, sources);
    for (const PlacingFault& fault : placingFaults(loaded.map)) {
        loaded.warnings.push_back(loaded.faults.emplace_back(file.string(), 0, fault.message));
    }
}

void joinProject(LoadedMap& loaded, const std::filesystem::path& file)
{
    if (const Result<std::shared_ptr<const Project>> project = projectOfMap(file, &loaded.warnings); !project) {
        loaded.faults.push_back(project.error());
        loaded.warnings.push_back(project.error());
    } else if (*project) {
        loaded.map.apply({.project = *project});
    }
}

} // namespace brushwalk
