#include "editor/project/NewProject.h"

#include "runtime/map/MapFile.h"
#include "runtime/storage/AtomicFile.h"

namespace brushwalk {

namespace fs = std::filesystem;

Map starterLevel()
{
    constexpr std::string_view text = R"({"format": "brushwalk-map", "version": 1, "brushes": [
        {"material": "tiles", "box": {"min": [-416, -32, -416], "max": [416, 0, 416]}},
        {"material": "brick", "box": {"min": [-416, 0, -416], "max": [416, 256, -384]}},
        {"material": "brick", "box": {"min": [-416, 0, 384], "max": [416, 256, 416]}},
        {"material": "brick", "box": {"min": [-416, 0, -384], "max": [-384, 256, 384]}},
        {"material": "brick", "box": {"min": [384, 0, -384], "max": [416, 256, 384]}}], "entities": [
        {"class": "spawn", "position": [0, 0, 256]},
        {"class": "goal", "name": "exit", "position": [0, 96, -256], "properties": {"exit": true}}]})";
    Map map = parseMap(text, "the starter level").value().map;
    map.apply({.look = Look{.bounces = Look::bouncesOfNewMaps}});
    return map;
}

Result<Project> createProject(const fs::path& folder, const fs::path& start)
{
    Project project{
        .folder = folder, .title = folder.filename().string(), .start = start, .prefabs = folder / "prefabs"};
    if (isProject(folder)) {
        return unwritable(project.file(), "this folder is a project already");
    }
    // Every map finds `textures` in its home. Listed, it would be missed once git has dropped the empty folder.
    for (const fs::path& place : {start.parent_path(), folder / "textures", project.prefabs}) {
        std::error_code error;
        fs::create_directories(place, error);
        if (error) {
            return unwritable(place, error.message());
        }
    }
    if (const Result<void> saved = saveProject(project); !saved) {
        return std::unexpected(saved.error());
    }
    return project;
}

Result<void> saveProject(const Project& project)
{
    return writeAtomically(project.file(), writeProject(project));
}

} // namespace brushwalk
