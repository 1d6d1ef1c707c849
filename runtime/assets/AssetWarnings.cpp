#include "runtime/assets/AssetWarnings.h"

#include "runtime/assets/Model.h"
#include "runtime/assets/Sound.h"
#include "runtime/base/Text.h"

namespace brushwalk {

std::vector<std::string> materialsMissingFrom(const MaterialLibrary& library, const Map& map)
{
    std::vector<std::string> names = materialsInUse(map);
    std::erase_if(names, [&](const std::string& name) { return library.has(name); });
    return names;
}

std::vector<Problem> assetWarnings(const Map& map, const MaterialLibrary& library)
{
    // An image is found to be damaged only once it has been asked for.
    materialsMissingFrom(library, map);
    std::vector<Problem> warnings = library.warnings();
    std::set<std::filesystem::path> paths{avatarPathOf(map)};
    for (const auto& [id, entity] : map.entities()) {
        if (entity->properties.contains("model") && !map.isOmitted(*entity)) {
            paths.insert(modelPathOf(map, *entity));
        }
    }
    paths.erase(std::filesystem::path());
    for (const std::filesystem::path& path : paths) {
        if (const Result<Model> model = loadModel(path)) {
            warnings.insert(warnings.end(), model->warnings.begin(), model->warnings.end());
        } else {
            warnings.push_back({path.string(), 0, model.error().what + "; the model is skipped"});
        }
    }
    for (const std::filesystem::path& path : soundPathsOf(map)) {
        if (const Result<std::string> sound = readSoundFile(path); !sound) {
            warnings.push_back({path.string(), 0, sound.error().what + "; the sound is skipped"});
        }
    }
    return warnings;
}

std::optional<Problem> missingMaterialsWarning(const Map& map, const MaterialLibrary& library)
{
    constexpr std::size_t mostNamed = 6;
    const std::vector<std::string> names = materialsMissingFrom(library, map);
    if (names.empty()) {
        return std::nullopt;
    }
    const std::string some = joined(std::span(names).first(std::min(names.size(), mostNamed)), ", ");
    return Problem{.what = counted(names.size(), "material has", "materials have") + " no image: " + some +
                           (names.size() > mostNamed ? " and more" : "")};
}

} // namespace brushwalk
