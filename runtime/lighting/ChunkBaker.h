#pragma once

#include "runtime/lighting/ChunkContent.h"
#include "runtime/lighting/Luxel.h"

#include <QThreadPool>

#include <future>

namespace brushwalk {

/// Bakes chunks on a thread of its own: it removes covered faces and lights them. It keeps a copy of the map, which
/// shares its objects with the original. Requests are handled in order, and between them it goes on with the light:
/// first the direct, and once the edits have settled, at a low priority, the bounces.
class ChunkBaker : public QObject {
public:
    /// Each is called from the event loop.
    struct Listeners {
        std::function<void(const Lightmap&, const QImage&)> repainted;
        /// The chunk that has this lightmap must be finished again.
        std::function<void(const Lightmap&)> outdated;
        /// Empty while the avatar is drawn unlit.
        std::function<void(const std::optional<AmbientCube>&)> avatarLit;
        /// Of the bounces, from 0 to 1.
        std::function<void(double)> progressed;
    };

    ChunkBaker(ChunkAssets& assets, Listeners listeners);
    /// Waits for the thread, so stop the chunks that are under way first.
    ~ChunkBaker() override;

    /// The light is taken from the file of a bake, if there is one and it fits. If it does not, a warning says so.
    void follow(const Map& map, const std::filesystem::path& bakeFile = {});
    void update(const Map& map, const Touched& touched);
    /// Call it after a pause in the edits, before any chunk is finished.
    void settle();
    /// The materials' images have changed.
    void doubtMaterials();
    /// Waits for the requests so far, but not for the bounces.
    void wait();
    /// Waits likewise, and calls back for them at once.
    void catchUp();
    /// The baker's copy of the map, once the thread has caught up.
    Map map();

    /// Calls `done` from the event loop, unless it is stopped first. For as long as anyone holds on to the content's
    /// `lightmap`, the listeners hear of it.
    void finish(std::vector<ChunkObject> objects, std::stop_token stop, std::function<void(const ChunkContent&)> done);
    /// As `finish`, but keeps every face and has no lightmap.
    void draft(std::vector<ChunkObject> objects, std::stop_token stop, std::function<void(const ChunkContent&)> done);

    void setEye(const Vec3& eye);
    /// As `LightList::setSwitched`.
    void setSwitched(std::vector<Id> lights);
    /// The entities to light where they now are, with those at rest.
    void setPoses(std::vector<PosedEntity> poses);
    void setAvatar(const std::optional<Bounds>& box);
    /// Somebody waits, so the light takes every core at the usual priority until the next `whenLit` has called back.
    void hurry() { m_isHurried = true; }
    /// Calls back from the event loop once all light is done and shown.
    void whenLit(std::function<void()> done);

private:
    class Worker;

    /// Runs it on the thread, and goes on with the light afterwards.
    void request(std::function<void(Worker&)> task);
    /// Ready once the thread has handled them.
    std::future<void> requestsSoFar();
    void workSoon();
    void deliver(ChunkContent content, const std::stop_token& stop,
                 const std::function<void(const ChunkContent&)>& done);

    Listeners m_listeners;
    /// Only the thread uses it.
    std::unique_ptr<Worker> m_worker;
    std::mutex m_eyeMutex;
    Vec3 m_eye{0};
    std::atomic<bool> m_isHurried = false;
    std::atomic<bool> m_isClosing = false;
    QThreadPool m_thread;
};

} // namespace brushwalk
