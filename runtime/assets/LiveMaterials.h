#pragma once

#include "runtime/assets/MaterialLibrary.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace brushwalk {

/// A map's materials, read again whenever its sources change, in the map or on disk.
class LiveMaterials : public QObject {
    Q_OBJECT

public:
    LiveMaterials();

    const MaterialLibrary& library() const { return m_library; }

    void follow(const Map& map);
    /// The next `follow` takes this library, which another thread has just made of the same map, and lists no source.
    void offer(MaterialLibrary library) { m_offered = std::move(library); }
    /// It costs nothing unless the look or the worldspawn is among what was touched.
    void update(const Map& map, const Touched& touched);
    /// A change to one of these files, such as a model's, is announced too.
    void watchAlso(const std::vector<std::filesystem::path>& files);

signals:
    void changed();

private:
    void reload();
    void watch(const std::vector<std::filesystem::path>& paths);
    void watchSome();

    /// Holds only the parts of the map that say where its materials are.
    Map m_sources;
    MaterialLibrary m_library;
    std::optional<MaterialLibrary> m_offered;
    std::set<std::filesystem::path> m_others;
    /// The file stamps of all dependencies, from when the library was read.
    std::string m_stamps;
    QFileSystemWatcher m_watcher;
    /// Thousands of watches are added over several turns of the event loop.
    QStringList m_unwatched;
    QTimer m_watchingMore;
    /// Debounces changes, since a program may save an image in several steps.
    QTimer m_settling;
};

} // namespace brushwalk
