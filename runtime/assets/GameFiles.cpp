#include "runtime/assets/GameFiles.h"

#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"

#include <algorithm>
#include <set>
#include <utility>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> entriesOf(const fs::path& folder)
{
    std::set<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error)) {
        entries.insert(entry->path());
    }
    return entries;
}

/// All that the name can mean, since one folder may hold both `Base` and `base`. Each part of the name is matched with
/// the entries of a folder, so neither `..` nor a root leads anywhere.
std::vector<fs::path> belowInAnyCase(const fs::path& folder, std::string_view name)
{
    std::vector<fs::path> matches{folder};
    for (const fs::path& part : fs::path(name)) {
        for (const fs::path& above : std::exchange(matches, {})) {
            std::ranges::copy_if(entriesOf(above), std::back_inserter(matches), [&](const fs::path& entry) {
                return equalIgnoringCase(entry.filename().string(), part.string());
            });
        }
    }
    return matches;
}

} // namespace

Result<std::string> GameFile::read() const
{
    if (archive) {
        return archive->read(member);
    }
    // Reading a pipe might never end.
    if (std::error_code ignored; !fs::is_regular_file(holder, ignored)) {
        return std::unexpected(Problem{holder.string(), 0, "cannot be found"});
    }
    return readFile(holder);
}

GameFiles::GameFiles(std::span<const fs::path> places)
{
    for (const fs::path& place : places) {
        if (std::error_code ignored; fs::is_directory(place, ignored)) {
            m_places.push_back({place});
        } else if (isArchive(place)) {
            m_places.push_back({place, Archive::at(place)});
        }
    }
}

GameFiles GameFiles::in(const fs::path& folder)
{
    std::vector<fs::path> places = archivesIn(folder);
    places.push_back(folder);
    return GameFiles(places);
}

std::optional<GameFile> GameFiles::Place::find(std::string_view name) const
{
    if (archive) {
        const auto found = archive->files().find(gameNameOf(name));
        return found == archive->files().end() ? std::nullopt : std::optional(GameFile{path, archive, found->second});
    }
    for (const fs::path& loose : belowInAnyCase(path, gameNameOf(name))) {
        if (std::error_code ignored; fs::is_regular_file(loose, ignored)) {
            return GameFile{loose};
        }
    }
    return std::nullopt;
}

std::optional<GameFile> GameFiles::find(std::string_view name) const
{
    for (const Place& place : m_places) {
        if (std::optional<GameFile> file = place.find(name)) {
            return file;
        }
    }
    return std::nullopt;
}

std::vector<GameFile> GameFiles::findAll(std::string_view name) const
{
    std::vector<GameFile> files;
    for (const Place& place : m_places) {
        if (std::optional<GameFile> file = place.find(name)) {
            files.push_back(std::move(*file));
        }
    }
    return files;
}

std::vector<std::string> GameFiles::namesIn(std::string_view folder, std::string_view extension) const
{
    const std::string start = gameNameOf(folder) + '/';
    std::set<std::string> names;
    const auto add = [&](const std::string& name) {
        if (name.starts_with(start) && name.find('/', start.size()) == std::string::npos && name[start.size()] != '.' &&
            hasExtension(name, extension)) {
            names.insert(name);
        }
    };
    for (const Place& place : m_places) {
        if (place.archive) {
            for (const auto& [name, spelt] : place.archive->files()) {
                add(name);
            }
            continue;
        }
        for (const fs::path& loose : belowInAnyCase(place.path, folder)) {
            for (const fs::path& entry : entriesOf(loose)) {
                add(start + lowerCase(entry.filename().string()));
            }
        }
    }
    return {names.begin(), names.end()};
}

std::vector<Problem> GameFiles::warnings() const
{
    std::vector<Problem> faults;
    for (const Place& place : m_places) {
        if (place.archive && place.archive->fault()) {
            faults.push_back(*place.archive->fault());
        }
    }
    return faults;
}

std::string gameNameOf(std::string_view written)
{
    std::string name = lowerCase(written);
    std::ranges::replace(name, '\\', '/');
    return name;
}

} // namespace brushwalk
