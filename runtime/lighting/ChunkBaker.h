#pragma once

#include "runtime/lighting/ChunkContent.h"

#include <QThreadPool>

namespace brushwalk {

/// Finishes chunks on a thread of its own: it leaves out covered faces and works out the light. It keeps a copy of the
/// map, which shares its objects with the original. Everything happens in the order in which it was asked for.
class ChunkBaker : public QObject {
public:
    explicit ChunkBaker(ChunkAssets& assets);
    /// Waits for the thread, so stop the chunks that are under way first.
    ~ChunkBaker() override;

    void follow(const Map& map);
    void update(const Map& map, const Touched& touched);
    void wait() { m_thread.waitForDone(); }
    /// Its copy, once the thread has caught up.
    Map map();
    /// Calls `done` from the event loop, unless it is stopped first. `lighting` is null for a map that is not lit.
    void finish(std::vector<ChunkObject> objects, std::shared_ptr<const Lighting> lighting, std::stop_token stop,
                std::function<void(const ChunkContent&)> done);
    /// The same, with every face and no light.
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
