#include "editor/project/GameExport.h"

#include "editor/formats/AssetAccess.h"
#include "editor/formats/ExportLedger.h"
#include "editor/formats/LevelPacker.h"
#include "editor/project/GameArchive.h"
#include "editor/project/RuntimeBundle.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/storage/AtomicFile.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// Puts the assets of all levels into `assets/`, each only once.
class SharedAssets : public AssetPlacer {
public:
    explicit SharedAssets(FileSet& files) : m_files(files) {}

    /// Levels share a folder of images while they agree on what each name in it shows.
    fs::path placeImages(const MaterialImages& images) override
    {
        const auto agrees = [&](const MaterialImages& held) {
            return std::ranges::all_of(images, [&](const auto& image) {
                const auto other = held.find(image.first);
                return other == held.end() || other->second.png == image.second.png;
            });
        };
        const auto index =
            static_cast<std::size_t>(std::ranges::find_if(m_imageFolders, agrees) - m_imageFolders.begin());
        m_imageFolders.resize(std::max(m_imageFolders.size(), index + 1));
        // Not `textures`, which a map beside it would search unasked.
        fs::path place = numberedName("assets/images", static_cast<int>(index) + 1);
        for (const auto& [key, image] : images) {
            if (m_imageFolders[index].emplace(key, image).second && !image.png.empty()) {
                m_files.written[place / image.fileName] = image.png;
            }
        }
        return place;
    }

    fs::path placeFile(const std::string& kind, const fs::path& name, std::string bytes) override
    {
        for (int number = 1;; ++number) {
            fs::path path =
                "assets/" + kind + "/" + numberedName(name.stem().string(), number) + name.extension().string();
            if (m_files.written.try_emplace(path, bytes).first->second == bytes) {
                return path;
            }
        }
    }

private:
    FileSet& m_files;
    std::vector<MaterialImages> m_imageFolders;
};

/// The path of each level in the export: as in the project or, if some lie outside it, from the folder above them all.
std::map<fs::path, fs::path> placesOfLevels(const OpenedGame& game)
{
    fs::path root = game.project.folder;
    for (const Level& level : game.levels) {
        while (!isWithin(root, level.file) && root.has_relative_path()) {
            root = root.parent_path();
        }
    }
    std::map<fs::path, fs::path> places;
    std::set<fs::path> taken;
    for (const Level& level : game.levels) {
        const fs::path place = level.file.lexically_relative(root).replace_extension(".bwmap");
        if (!taken.insert(place).second) {
            throw ReadFailure(0, "cannot be written: two levels would be called " + place.generic_string());
        }
        places[level.file] = place;
    }
    return places;
}

/// A `next` stays as it is written wherever it can, since it is part of the map's fingerprint.
void redirectExits(Map& map, const Level& level, const std::map<fs::path, fs::path>& places)
{
    const fs::path folder = "/" / places.at(level.file).parent_path();
    MapChange change;
    for (const LevelExit& exit : *level.exits) {
        const auto place = exit.level ? places.find(wholePathOf(*exit.level)) : places.end();
        if (place == places.end()) {
            continue;
        }
        std::string typed = exit.next;
        std::ranges::replace(typed, '\\', '/');
        const fs::path meant = "/" / place->second;
        const fs::path way = meant.lexically_relative(folder);
        const auto isWay = [&](const fs::path& path) {
            return equalIgnoringCase(path.lexically_normal().generic_string(), way.generic_string());
        };
        if (Entity entity = *map.entity(exit.entity); entity.properties.contains("next") && !isWay(typed + ".bwmap") &&
                                                      !isWay(fs::path(typed).replace_extension(".bwmap"))) {
            entity.properties.setJson("next", toJson(way.generic_string()));
            change.put(std::move(entity));
        }
    }
    map.apply(change);
}

/// Throws ReadFailure.
Build packLevels(const OpenedGame& game, bool isForTesters, FileSet& files, std::vector<Problem>& warnings,
                 const Progress& progress)
{
    const std::map<fs::path, fs::path> places = placesOfLevels(game);
    SharedAssets assets(files);
    constexpr double packing = 0.2;
    const auto stageOf = [&](std::size_t level, const Progress& all) {
        return all.stage(shareOf(level, places.size()), shareOf(level + 1, places.size()));
    };
    for (std::size_t index = 0; index < game.levels.size(); ++index) {
        const fs::path& place = places.at(game.levels[index].file);
        const Progress stage = stageOf(index, progress.stage(0, packing));
        Map packed =
            packLevel(game.maps[index], assets, fs::path(".").lexically_relative(place.parent_path()), warnings, stage);
        redirectExits(packed, game.levels[index], places);
        files.written[place] = writeMap(packed, {});
    }
    const Project exported{.title = game.project.title,
                           .start = places.at(game.levels.front().file),
                           .build = Build{buildNameOf(files), isForTesters}};
    files.written[projectFileName] = writeProject(exported);
    for (std::size_t index = 0; index < game.levels.size(); ++index) {
        addBakedLight(game.maps[index], places.at(game.levels[index].file), files,
                      stageOf(index, progress.stage(packing, 1)));
    }
    return *exported.build;
}

/// Throws ReadFailure unless all that the files replace is an earlier export's, which the game does not need.
void settleInFolder(FileSet& files, const std::set<fs::path>& sources)
{
    const ExportLedger ledger(files.folder, exportLedgerName);
    for (const fs::path& own : ledger.ownFiles()) {
        if (std::error_code ignored; sources.contains(fs::canonical(files.folder / own, ignored))) {
            throw ReadFailure(0, "cannot be written: the game is made from its " + own.generic_string() +
                                     "; choose another folder");
        }
    }
    for (const auto& [path, bytes] : files.written) {
        if (ledger.isUsers(path) && !isBakedLight(path)) {
            throw ReadFailure(0,
                              "cannot be written: its " + path.generic_string() +
                                  " is not an export's, or has been changed since; move it or choose another folder");
        }
    }
    ledger.settle(files, {});
}

} // namespace

std::set<fs::path> OpenedGame::sourceFiles() const
{
    std::set<fs::path> files;
    for (std::size_t index = 0; index < levels.size(); ++index) {
        std::error_code ignored;
        files.insert(fs::weakly_canonical(levels[index].file, ignored));
        files.merge(assetFilesOf(maps[index], true));
    }
    return files;
}

Result<OpenedGame> openGame(const LevelSet& set, const LevelOpener& open, std::vector<Problem>& warnings)
{
    OpenedGame game{set.project};
    game.levels = levelsOf(set, [&](const fs::path& file) -> Result<std::vector<LevelExit>> {
        Result<LoadedMap> loaded = playable(open(file));
        if (!loaded) {
            return std::unexpected(loaded.error());
        }
        return waysOutOf(game.maps.emplace_back(std::move(loaded->map)));
    });
    for (const LinkFault& fault : linkFaultsOf(set.project, game.levels)) {
        const Problem problem{fault.file.string(), 0, fault.message};
        if (fault.kind == LinkFault::Kind::NoStart) {
            return std::unexpected(problem);
        }
        warnings.push_back(problem);
    }
    for (const Level& level : game.levels) {
        if (!level.exits && level.isReached) {
            return std::unexpected(level.exits.error());
        }
        if (!level.exits) {
            warnings.push_back(level.exits.error());
            warnings.back().what += "; it is left out of the export";
        }
    }
    std::erase_if(game.levels, [](const Level& level) { return !level.exits; });
    return game;
}

Result<Build> exportGame(const OpenedGame& game, const fs::path& destination, const GameExportOptions& options,
                         std::vector<Problem>& warnings, const Progress& progress)
{
    const std::set<fs::path> sources = game.sourceFiles();
    if (const Result<void> packable = checkPackable(sources, game.project.folder, options.allowedFolders); !packable) {
        return std::unexpected(Problem{destination.string(), 0, packable.error().what});
    }
    // Its project file would take the place of their project, or of having none.
    std::error_code ignored;
    if (const fs::path real = fs::canonical(destination, ignored);
        std::ranges::any_of(game.levels, [&](const Level& level) { return isWithin(real, level.file); })) {
        return unwritable(destination, "it holds the game's own levels; choose another folder");
    }
    const bool isArchive = isGameArchive(destination);
    FileSet files{destination};
    Result<Build> build = readingFile(destination.string(), [&] {
        Build packed = packLevels(game, options.isForTesters, files, warnings, progress.stage(0, 0.6));
        if (options.isStandalone) {
            bundleRuntime(files, warnings, progress.stage(0.6, 0.65));
        }
        if (isArchive) {
            ExportLedger(destination, exportLedgerName).settle(files, {});
        } else {
            settleInFolder(files, sources);
        }
        return packed;
    });
    if (!build) {
        return build;
    }
    const Progress writing = progress.stage(0.65, 1);
    const Result<void> written = isArchive ? writeGameArchive(files, writing) : files.commit(writing);
    return written ? build : std::unexpected(written.error());
}

} // namespace brushwalk
