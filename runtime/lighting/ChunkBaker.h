#pragma once

#include "runtime/lighting/ChunkContent.h"

#include <QThreadPool>

namespace brushwalk {

/// Bakes chunks on a thread of its own: it removes covered faces and computes the lightmaps. It keeps a copy of the
/// map, which shares its objects with the original. Requests are handled in order.
class ChunkBaker : public QObject {
public:
    explicit ChunkBaker(ChunkAssets& assets);
    /// Waits for the thread, so stop the chunks that are under way first.
    ~ChunkBaker() override;

    void follow(const Map& map);
    void update(const Map& map, const Touched& touched);
    void wait() { m_thread.waitForDone(); }
    /// The baker's copy of the map, once the thread has caught up.
    Map map();
    /// Calls `done` from the event loop, unless it is stopped first. `lighting` is null for a map that is not lit.
    void finish(std::vector<ChunkObject> objects, std::shared_ptr<const Lighting> lighting, std::stop_token stop,
                std::function<void(const ChunkContent&)> done);
    /// As `finish`, but keeps every face and bakes no lightmap.
    void draft(std::vector<ChunkObject> objects, std::stop_token stop, std::function<void(const ChunkContent&)> done);

private:
    void deliver(ChunkContent content, const std::stop_token& stop,
                 const std::function<void(const ChunkContent&)>& done);

    ChunkAssets& m_assets;
    // Only the thread uses these two.
    Map m_map;
    std::optional<Occluders> m_occluders;
    QThreadPool m_thread;
};

} // namespace brushwalk
