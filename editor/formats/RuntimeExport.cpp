#include "editor/formats/RuntimeExport.h"

#include "editor/formats/AssetAccess.h"
#include "editor/formats/ExportLedger.h"
#include "editor/formats/LevelPacker.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/assets/Model.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/AssetPath.h"
#include "runtime/map/Lights.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/Project.h"
#include "runtime/storage/Output.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// Two files of a texture folder that have the same key would give the same material.
std::string materialKeyOf(const fs::path& file)
{
    return lowerCase(QByteArray::fromPercentEncoding(file.stem().string().c_str()).toStdString());
}

class FolderExport : private AssetPlacer {
public:
    FolderExport(const Map& source, const fs::path& folder)
        : m_source(source), m_library(source), m_ledger(folder, exportLedgerName), m_files{folder}
    {
    }

    std::vector<Problem> warnings;

    /// Throws ReadFailure.
    FileSet plan(const std::string& level, const Progress& progress)
    {
        const double packing = isLit(m_source) ? 0.2 : 1;
        keepWhatTheSourceNeeds();
        const std::string text = writeMap(packLevel(m_source, *this, {}, warnings, progress.stage(0, packing)), {});
        const std::optional<std::string> displaced = placeMap(text);
        const std::string heading = level.empty() ? "" : ledgerHeadingOf({level, buildNameOf(m_files)});
        addBakedLight(m_source, exportedMapName, m_files, progress.stage(packing, 1));
        m_ledger.settle(m_files, m_kept);
        m_files.written[exportLedgerName].insert(0, heading);
        if (displaced) {
            setAside(*displaced);
        }
        return std::move(m_files);
    }

private:
    /// The map may use files of an earlier export in this very folder, even for what it leaves out of play.
    void keepWhatTheSourceNeeds()
    {
        std::set<fs::path> named{avatarPathOf(m_source), musicPathOf(m_source)};
        for (const auto& [id, entity] : m_source.entities()) {
            named.insert(assetPathIn(m_source, entity->file()));
        }
        std::set<std::string> materials;
        for (const auto& [id, brush] : m_source.brushes()) {
            for (const Face& face : brush->shape.faces()) {
                materials.insert(lowerCase(face.material));
            }
        }
        for (const auto& [id, patch] : m_source.patches()) {
            for (const std::string& name : patch->materials()) {
                materials.insert(lowerCase(name));
            }
        }
        for (const std::string& name : m_source.look().sky) {
            materials.insert(lowerCase(name));
        }
        for (const fs::path& own : m_ledger.ownFiles()) {
            const fs::path whole = m_files.folder / own;
            const MaterialLibrary::Entry* const entry =
                materials.contains(materialKeyOf(own)) ? m_library.find(materialKeyOf(own)) : nullptr;
            if ((entry != nullptr && isSameFile(entry->source, whole.parent_path())) ||
                std::ranges::any_of(named, [&](const fs::path& file) { return isSameFile(file, whole); })) {
                m_kept.insert(own);
            }
        }
    }

    /// Whether the images can go into this folder without replacing, or being hidden by, any of the user's.
    bool hasRoomFor(const fs::path& name, const std::map<fs::path, std::string>& images) const
    {
        if (!staysInside(m_files.folder, name / "image")) {
            return false;
        }
        std::map<std::string, const std::string*> wanted;
        for (const auto& [file, bytes] : images) {
            wanted[materialKeyOf(file)] = &bytes;
        }
        std::error_code error;
        const fs::path place = m_files.folder / name;
        for (fs::recursive_directory_iterator entry(place, error); !error && entry != fs::end(entry);
             entry.increment(error)) {
            const fs::path within = entry->path().lexically_relative(place);
            const std::string above =
                within.has_parent_path() ? lowerCase(within.parent_path().generic_string()) + "/" : "";
            const auto found = wanted.find(above + materialKeyOf(within));
            if (found != wanted.end() && m_ledger.isUsers(name / within) &&
                !isAlreadyThere(name / within, *found->second)) {
                return false;
            }
        }
        return true;
    }

    bool isAlreadyThere(const fs::path& path, const std::string& bytes) const
    {
        std::error_code ignored;
        return fs::is_regular_file(fs::symlink_status(m_files.folder / path, ignored)) &&
               readFile(m_files.folder / path).value_or("") == bytes;
    }

    /// An existing file of the user's with exactly these bytes is used as it is, and is not listed as the export's.
    void put(const fs::path& path, std::string bytes)
    {
        if (!m_ledger.isUsers(path)) {
            m_files.written[path] = std::move(bytes);
        }
    }

    fs::path placeImages(const MaterialImages& materials) override
    {
        std::map<fs::path, std::string> images;
        for (const auto& [key, image] : materials) {
            if (!image.png.empty()) {
                images[image.fileName] = image.png;
            }
        }
        int number = 1;
        while (!hasRoomFor(numberedName("textures", number), images)) {
            failIfEndless(++number);
        }
        fs::path place = numberedName("textures", number);
        for (auto& [file, bytes] : images) {
            put(place / file, std::move(bytes));
        }
        return place;
    }

    fs::path placeFile(const std::string& kind, const fs::path& name, std::string bytes) override
    {
        const bool hasFolder = staysInside(m_files.folder, kind / name);
        for (int number = 1;; failIfEndless(++number)) {
            fs::path path =
                hasFolder ? fs::path(kind) / (numberedName(name.stem().string(), number) + name.extension().string())
                          : numberedName(kind, number + 1) / name;
            if (staysInside(m_files.folder, path) && !m_kept.contains(path) && !m_files.written.contains(path) &&
                (!m_ledger.isUsers(path) || isAlreadyThere(path, bytes))) {
                put(path, std::move(bytes));
                return path;
            }
        }
    }

    std::optional<fs::path> placeOf(const fs::path& source) const override
    {
        const auto isSource = [&](const fs::path& own) { return isSameFile(source, m_files.folder / own); };
        const auto own = std::ranges::find_if(m_kept, isSource);
        return own != m_kept.end() ? std::optional(*own) : std::nullopt;
    }

    /// Returns the bytes of a map of the user's that this one takes the place of.
    std::optional<std::string> placeMap(const std::string& text)
    {
        if (!m_ledger.isUsers(exportedMapName) || isAlreadyThere(exportedMapName, text)) {
            put(exportedMapName, text);
            return std::nullopt;
        }
        const Result<std::string> present = readFile(m_files.folder / exportedMapName);
        if (!present || isSameFile(m_source.folder, m_files.folder)) {
            throw ReadFailure(0,
                              "cannot be written: its " + std::string(exportedMapName) +
                                  " is not an export, or has been changed since; rename it or choose another folder");
        }
        m_files.written[exportedMapName] = text;
        return *present;
    }

    void setAside(const std::string& bytes)
    {
        int number = 1;
        const auto path = [&] { return numberedName("map-replaced", number) + ".bwmap"; };
        while (m_ledger.isUsers(path())) {
            failIfEndless(++number);
        }
        m_files.written[path()] = bytes;
        warnings.push_back({(m_files.folder / exportedMapName).string(), 0,
                            "was not an unchanged export, so it is kept as " + path()});
    }

    /// Bounds the search for a free name: in a folder that cannot be read, every name looks taken.
    static void failIfEndless(int tries)
    {
        constexpr int mostTries = 1000;
        if (tries > mostTries) {
            throw ReadFailure(0, "cannot be written: no free file name was found in it");
        }
    }

    const Map& m_source;
    MaterialLibrary m_library;
    ExportLedger m_ledger;
    FileSet m_files;
    std::set<fs::path> m_kept;
};

} // namespace

Result<void> exportMap(const Map& map, const fs::path& folder, const Progress& progress, std::vector<Problem>* warnings,
                       std::span<const fs::path> allowedFolders, const std::string& level)
{
    if (const Result<void> packable = checkPackable(assetFilesOf(map, true), map.folder, allowedFolders); !packable) {
        return std::unexpected(Problem{folder.string(), 0, packable.error().what});
    }
    constexpr double planning = 0.7;
    FolderExport work(map, folder);
    const Result<FileSet> files =
        readingFile(folder.string(), [&] { return work.plan(level, progress.stage(0, planning)); });
    Result<void> written = files ? files->commit(progress.stage(planning, 1)) : std::unexpected(files.error());
    if (written && warnings != nullptr) {
        warnings->insert(warnings->end(), work.warnings.begin(), work.warnings.end());
    }
    return written;
}

} // namespace brushwalk
