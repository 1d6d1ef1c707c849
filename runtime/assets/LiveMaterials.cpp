#include "runtime/assets/LiveMaterials.h"

#include "runtime/assets/Home.h"
#include "runtime/assets/TextureCache.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

constexpr int settlingMilliseconds = 200;
/// File watches are limited. Past this many, a change is noticed only when the image is replaced, as most programs do.
constexpr qsizetype mostWatches = 2000;
constexpr qsizetype mostWatchesInTurn = 500;
constexpr int turnMilliseconds = 10;

} // namespace

LiveMaterials::LiveMaterials()
{
    m_settling.setSingleShot(true);
    m_settling.setInterval(settlingMilliseconds);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_settling, &QTimer::timeout, this, &LiveMaterials::reload);
    m_watchingMore.setSingleShot(true);
    connect(&m_watchingMore, &QTimer::timeout, this, &LiveMaterials::watchSome);
}

void LiveMaterials::follow(const Map& map)
{
    MapChange sources{.look = Look{.textures = map.textureFolders()}};
    if (const Entity* world = map.worldspawn()) {
        sources.put(*world);
    }
    m_sources = {};
    m_sources.folder = map.folder;
    m_sources.apply(sources);
    reload();
}

void LiveMaterials::update(const Map& map, const Touched& touched)
{
    const auto isTouched = [&](const Entity* world) { return world != nullptr && touched.ids.contains(world->id); };
    if (touched.look || isTouched(map.worldspawn()) || isTouched(m_sources.worldspawn()) ||
        map.folder != m_sources.folder) {
        follow(map);
    }
}

void LiveMaterials::watchAlso(const std::vector<fs::path>& files)
{
    for (const fs::path& file : files) {
        if (m_others.insert(file).second) {
            watch({file});
        }
    }
}

void LiveMaterials::reload()
{
    const MaterialLibrary library = m_offered ? *std::exchange(m_offered, std::nullopt) : MaterialLibrary(m_sources);
    std::vector<fs::path> paths(m_others.begin(), m_others.end());
    std::ranges::copy(library.dependencies(), std::back_inserter(paths));
    std::string stamps;
    for (const fs::path& path : paths) {
        stamps += stampOf(path);
    }
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty()) {
        m_watcher.removePaths(watched);
    }
    m_unwatched.clear();
    watch(paths);
    if (!m_sources.folder.empty()) {
        // A missing source, an archive, a shader script or a palette may yet be put there.
        const fs::path home = homeOf(m_sources.folder);
        watch({m_sources.folder, home, home / "scripts", home / "pics", home / "gfx"});
    }
    if (std::exchange(m_stamps, stamps) != stamps) {
        m_library = library;
        emit changed();
    }
}

void LiveMaterials::watch(const std::vector<fs::path>& paths)
{
    std::set<fs::path> folders;
    QStringList wanted;
    for (const fs::path& path : paths) {
        std::error_code ignored;
        folders.insert(fs::is_directory(path, ignored) ? path : path.parent_path());
        if (fs::is_regular_file(path, ignored) && wanted.size() < mostWatches) {
            wanted.append(QString::fromStdString(path.string()));
        }
    }
    for (const fs::path& folder : folders) {
        if (std::error_code ignored; fs::is_directory(folder, ignored)) {
            wanted.prepend(QString::fromStdString(folder.string()));
        }
    }
    m_unwatched = wanted + m_unwatched;
    watchSome();
}

void LiveMaterials::watchSome()
{
    if (const qsizetype count = std::min(m_unwatched.size(), mostWatchesInTurn); count > 0) {
        m_watcher.addPaths(m_unwatched.first(count));
        m_unwatched.remove(0, count);
        m_watchingMore.start(turnMilliseconds);
    }
}

} // namespace brushwalk
