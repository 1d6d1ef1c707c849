#include "runtime/assets/Home.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/PatchFlags.h"

#include <sstream>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

fs::path fileNameOf(std::string written)
{
    std::ranges::replace(written, '\\', '/');
    return fs::path(written).filename();
}

} // namespace

std::vector<fs::path> textureSourcesOf(const Map& map)
{
    std::vector<fs::path> sources;
    const auto add = [&](const fs::path& source) {
        if (std::ranges::find(sources, source) == sources.end()) {
            sources.push_back(source);
        }
    };
    for (const fs::path& source : map.look().textures) {
        add(findFile(source, map.folder).value_or(source));
    }
    const Entity* const world = map.worldspawn();
    std::istringstream wads(world != nullptr ? world->properties.text("wad").value_or("") : "");
    for (std::string wad; std::getline(wads, wad, ';');) {
        wad = QByteArray::fromStdString(wad).trimmed().toStdString();
        const fs::path name = fileNameOf(wad);
        const auto isSame = [&](const fs::path& source) {
            return equalIgnoringCase(source.filename().native(), name.native());
        };
        if (name.has_stem() && name.has_extension() && std::ranges::none_of(sources, isSame)) {
            add(findFile(wad, map.folder)
                    .or_else([&] { return findFile(wad, homeOf(map.folder)); })
                    .value_or(map.folder / name));
        }
    }
    for (const fs::path& folder : {map.folder, homeOf(map.folder)}) {
        if (std::error_code ignored; !folder.empty() && fs::is_directory(folder / "textures", ignored)) {
            add(folder / "textures");
        }
    }
    return sources;
}

std::vector<std::string> materialsInUse(const Map& map)
{
    std::map<std::string, std::string> byLowerCase;
    std::string_view latest;
    const auto note = [&](const std::string& name) {
        if (!name.empty() && name != latest) {
            latest = byLowerCase.try_emplace(lowerCase(name), name).first->second;
        }
    };
    for (const auto& [id, brush] : map.brushes()) {
        if ((brush->contents & contents::drawn) == 0 || map.roleOf(*brush) == Role::Volume || map.isOmitted(*brush)) {
            continue;
        }
        for (const Face& face : brush->shape.faces()) {
            if (face.surface != Surface::Hidden) {
                note(face.material);
            }
        }
    }
    for (const auto& [id, patch] : map.patches()) {
        if (const PatchFlags flags(map, *patch);
            !flags.omitted && flags.role != Role::Volume && flags.surface != Surface::Hidden) {
            note(patch->material);
        }
    }
    std::ranges::for_each(map.look().sky, note);
    std::vector<std::string> names;
    names.reserve(byLowerCase.size());
    for (const auto& [lower, name] : byLowerCase) {
        names.push_back(name);
    }
    return names;
}

fs::path fileNameForMaterial(std::string_view name)
{
    // Slashes and dots are escaped too, so the result is one plain name.
    const std::string escaped =
        QByteArray(name.data(), static_cast<qsizetype>(name.size())).toPercentEncoding("+", ".~").toStdString();
    return escaped.empty() ? "%" : escaped;
}

} // namespace brushwalk
