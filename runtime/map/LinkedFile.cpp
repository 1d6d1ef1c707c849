#include "runtime/map/LinkedFile.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/base/Paths.h"

namespace brushwalk {

namespace fs = std::filesystem;

void adoptFilesBesideLink(Map& map, const fs::path& file)
{
    const fs::path beside = wholePathOf(file).parent_path();
    if (beside == map.folder) {
        return;
    }
    const auto adopt = [&](fs::path& path) {
        if (!path.empty() && !findFile(path, map.folder)) {
            path = findFile(path.lexically_relative(map.folder), beside).value_or(path);
        }
    };
    MapChange change{.look = map.look()};
    std::vector<fs::path>& textures = change.look->textures;
    std::ranges::for_each(textures, adopt);
    std::ranges::for_each(change.look->definitions, adopt);
    adopt(change.look->avatar);
    adopt(change.look->music);
    std::error_code ignored;
    if (fs::is_directory(beside / "textures", ignored) && !fs::exists(map.folder / "textures", ignored) &&
        std::ranges::count(textures, beside / "textures") == 0) {
        textures.push_back(beside / "textures");
    }
    for (const auto& [id, entity] : map.entities()) {
        if (fs::path own = entity->file(); !own.empty()) {
            adopt(own);
            Entity adopter = *entity;
            adopter.properties.setJson(entity->definition().fileKey(), toJson(own.string()));
            change.put(std::move(adopter));
        }
    }
    map.apply(change);
}

} // namespace brushwalk
