#include "editor/formats/AssetAccess.h"

#include "runtime/assets/AssetFiles.h"
#include "runtime/assets/Home.h"
#include "runtime/assets/MaterialIndex.h"
#include "runtime/assets/Model.h"
#include "runtime/assets/Palettes.h"
#include "runtime/assets/Sound.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/AssetPath.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSettings>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// `brushwalk/allowed-assets.ini` under the user's configuration folder, with a group for each home.
class AllowedPlaces {
public:
    explicit AllowedPlaces(const fs::path& mapFolder) : m_home(homeOf(mapFolder))
    {
        m_settings.beginGroup(QCryptographicHash::hash(m_home.string(), QCryptographicHash::Sha1).toHex());
    }

    std::vector<fs::path> all() const
    {
        std::vector<fs::path> places;
        for (const QString& place : m_settings.value("places").toStringList()) {
            places.emplace_back(QFile::encodeName(place).toStdString());
        }
        return places;
    }

    void add(const fs::path& place)
    {
        QStringList places = m_settings.value("places").toStringList();
        places.append(QFile::decodeName(place.string().c_str()));
        places.removeDuplicates();
        m_settings.setValue("home", QFile::decodeName(m_home.string().c_str()));
        m_settings.setValue("places", places);
    }

private:
    fs::path m_home;
    QSettings m_settings{QSettings::IniFormat, QSettings::UserScope, "brushwalk", "allowed-assets"};
};

fs::path realPathOf(const fs::path& path)
{
    std::error_code ignored;
    return fs::canonical(path, ignored);
}

/// Whether this is the user's home folder or one above it, which is too wide to allow just because a file lies in it.
bool holdsAllOfTheUsers(const fs::path& folder)
{
    return isWithin(folder, realPathOf(QFile::encodeName(QDir::homePath()).toStdString()));
}

bool isAtHome(const fs::path& file, const fs::path& mapFolder)
{
    const fs::path home = homeOf(mapFolder);
    if (!holdsAllOfTheUsers(home)) {
        return isWithin(home, file);
    }
    std::error_code ignored;
    return (file.parent_path() == home && !fs::is_directory(file, ignored)) ||
           std::ranges::any_of(std::array{"textures", "wads", "models", "gfx", "maps"},
                               [&](const char* name) { return isWithin(home / name, file); });
}

} // namespace

std::vector<fs::path> filesOutOfBounds(const std::set<fs::path>& files, const fs::path& mapFolder,
                                       std::span<const fs::path> alsoAllowed)
{
    std::vector<fs::path> places = AllowedPlaces(mapFolder).all();
    std::ranges::transform(alsoAllowed, std::back_inserter(places), realPathOf);
    std::vector<fs::path> outside;
    std::ranges::copy_if(files, std::back_inserter(outside), [&](const fs::path& file) {
        return !isAtHome(file, mapFolder) &&
               std::ranges::none_of(places, [&](const fs::path& place) { return isWithin(place, file); });
    });
    return outside;
}

Result<void> checkPackable(const std::set<fs::path>& files, const fs::path& mapFolder,
                           std::span<const fs::path> alsoAllowed)
{
    const std::vector<fs::path> outside = filesOutOfBounds(files, mapFolder, alsoAllowed);
    if (outside.empty()) {
        return {};
    }
    std::string text = "not written, since it would pack " + counted(outside.size(), "file", "files") +
                       " from outside the map's home:";
    for (const fs::path& file : outside) {
        text += "\n  " + file.string();
    }
    return refusal(text + "\nTo pack them, give each folder with --assets FOLDER");
}

void allowAssets(const fs::path& mapFolder, std::span<const fs::path> places)
{
    AllowedPlaces allowed(mapFolder);
    for (const fs::path& place : places) {
        std::error_code ignored;
        if (const fs::path real = realPathOf(place); !real.empty() && !isAtHome(real, mapFolder)) {
            const bool standsAlone = fs::is_directory(real, ignored) || holdsAllOfTheUsers(real.parent_path());
            allowed.add(standsAlone ? real : real.parent_path());
        }
    }
}

void carryAllowedAssets(const Map& map, const fs::path& newFolder)
{
    std::set<fs::path> named{realPathOf(avatarPathOf(map)), realPathOf(musicPathOf(map)),
                             realPathOf(walPalette(gameFilesOf(map)).holder)};
    std::ranges::transform(textureSourcesOf(map), std::inserter(named, named.end()), realPathOf);
    for (const auto& [id, entity] : map.entities()) {
        named.insert(realPathOf(assetPathIn(map, entity->file())));
    }
    named.merge(placedFilesOf(map));
    for (const fs::path& outside : filesOutOfBounds(named, map.folder)) {
        named.erase(outside);
    }
    allowAssets(newFolder, std::vector(named.begin(), named.end()));
}

} // namespace brushwalk
