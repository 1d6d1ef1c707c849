#include "runtime/assets/Archive.h"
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

bool holdsWad(const fs::path& source, const fs::path& name)
{
    if (!isArchive(source)) {
        return false;
    }
    const std::shared_ptr<const Archive> archive = Archive::at(source);
    return std::ranges::any_of(archive->files(), [&](const auto& file) {
        return equalIgnoringCase(fileNameOf(file.first).string(), name.string());
    });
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
    const fs::path home = homeOf(map.folder);
    const std::vector<fs::path> archives = archivesIn(home);
    for (const fs::path& named : map.textureFolders()) {
        const fs::path source = findFile(named, map.folder).value_or(named);
        // An import lists the home's archives in the look. One that comes later must still win over them.
        if (const auto own = std::ranges::find(archives, source); own != archives.end()) {
            std::for_each(archives.begin(), own, add);
        }
        add(source);
    }
    const Entity* const world = map.worldspawn();
    std::istringstream wads(world != nullptr ? world->properties.text("wad").value_or("") : "");
    for (std::string wad; std::getline(wads, wad, ';');) {
        wad = QByteArray::fromStdString(wad).trimmed().toStdString();
        const fs::path name = fileNameOf(wad);
        const auto isSame = [&](const fs::path& source) {
            return equalIgnoringCase(source.filename().string(), name.string());
        };
        if (!name.has_stem() || !name.has_extension() || std::ranges::any_of(sources, isSame)) {
            continue;
        }
        const auto holdsIt = [&](const fs::path& source) { return holdsWad(source, name); };
        if (const std::optional<fs::path> loose =
                findFile(wad, map.folder).or_else([&] { return findFile(wad, home); })) {
            add(*loose);
        } else if (std::ranges::none_of(sources, holdsIt) && std::ranges::none_of(archives, holdsIt)) {
            add(map.folder / name);
        }
    }
    const auto addTexturesIn = [&](const fs::path& folder) {
        if (std::error_code ignored; !folder.empty() && fs::is_directory(folder / "textures", ignored)) {
            add(folder / "textures");
        }
    };
    if (map.folder != home) {
        addTexturesIn(map.folder);
    }
    std::ranges::for_each(archives, add);
    addTexturesIn(home);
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
            std::ranges::for_each(patch->materials(), note);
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
