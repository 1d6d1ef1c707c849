#include "runtime/lighting/ChunkBaker.h"

#include "runtime/base/Report.h"
#include "runtime/base/System.h"
#include "runtime/base/Text.h"
#include "runtime/lighting/LevelLight.h"
#include "runtime/map/PickObjects.h"

#include <QCoreApplication>
#include <QDeadlineTimer>

#include <utility>

namespace brushwalk {

class ChunkBaker::Worker {
public:
    Worker(ChunkBaker& baker, ChunkAssets& shared) : assets(shared), m_baker(baker) {}

    ChunkAssets& assets;
    Map map;
    std::vector<Id> switched;
    std::vector<PosedEntity> poses;
    std::optional<Bounds> avatar;
    std::vector<std::function<void()>> waiting;
    /// A turn of work waits for the thread.
    bool hasTurn = false;

    void follow(Map next, const std::filesystem::path& bakeFile)
    {
        m_light.reset();
        m_occluders.reset();
        map = std::move(next);
        m_lights.emplace(map);
        m_isSettled = false;
        if (bakeFile.empty() || !m_lights->isLit()) {
            return;
        }
        std::future<Result<LightBake>> reading = std::async(std::launch::async, [&] {
            const Result<std::string> bytes = readFile(bakeFile);
            return bytes ? parseBake(*bytes, bakeFile.string()) : std::unexpected(bytes.error());
        });
        settle();
        Result<LightBake> bake = reading.get();
        if (bake && !m_light->adopt(std::move(*bake), m_allCores)) {
            bake = std::unexpected(Problem{bakeFile.string(), 0, "was made for another version of the level"});
        }
        if (!bake) {
            // The window's thread may be writing warnings of its own.
            const Problem warning{bakeFile.string(), 0, bake.error().what + ", so the light is baked again"};
            post([warning] { reportWarnings(std::array{warning}); });
        }
    }

    void update(const MapChange& change, const Touched& touched)
    {
        const bool changesGlow = change.look && change.look->glow != map.look().glow;
        map.apply(change);
        m_isSettled = false;
        if (m_lights) {
            m_lights->update(map, touched);
        }
        if (changesGlow) {
            m_light.reset();
            m_occluders.reset();
        }
        if (m_occluders) {
            m_occluders->update(map, touched, assets.places);
        }
        if (m_light) {
            m_light->update(touched);
        }
    }

    void doubtMaterials()
    {
        if (m_light) {
            m_light->doubtAll();
            m_isSettled = false;
        }
    }

    void settle()
    {
        m_isSettled = true;
        if (m_light && m_light->suitsMap()) {
            m_light->settle(m_spareCores);
        }
        if (m_light && !m_light->suitsMap()) {
            m_light.reset();
        }
        if (!m_light && m_lights && m_lights->isLit()) {
            m_light.emplace(*m_lights, map, assets, occluders());
            m_paintedRevision = 0;
        }
        m_mayBeOutdated = true;
    }

    ChunkContent finish(std::span<const ChunkObject> objects, const std::stop_token& stop)
    {
        auto lightmap = std::make_shared<Lightmap>();
        if (m_light) {
            m_light->setSwitched(switched);
            std::vector<Id> ids;
            std::ranges::transform(objects, std::back_inserter(ids), &ChunkObject::id);
            *lightmap = m_light->lightmapOf(ids, m_baker.m_isHurried ? m_allCores : m_spareCores);
        }
        ChunkContent content =
            buildChunk(map, objects, assets, {&occluders(), m_light ? lightmap.get() : nullptr, stop});
        content.lightImage = m_light ? lightmap->paint(m_light->lights().daylight().ambient) : QImage();
        m_lightmaps.push_back(lightmap);
        content.lightmap = std::move(lightmap);
        return content;
    }

    /// One turn of work. False once none is left for now.
    bool work(const Vec3& eye)
    {
        if (m_isSettled && std::exchange(m_mayBeOutdated, false)) {
            reportOutdated();
        }
        bool hasRelit = false;
        bool hasRefined = false;
        bool hasPosed = false;
        if (m_light && m_light->suitsMap()) {
            m_light->setSwitched(switched);
            hasRelit = m_light->relight(m_spareCores, eye);
            hasRefined = !hasRelit && m_isSettled && refine(eye);
            // Unsettled objects have the sheets of their former shapes, which no probe may look at.
            hasPosed = m_isSettled && m_light->pose(poses);
        }
        showAvatar();
        if (!hasRefined || hasPosed || m_nextRepaint.hasExpired()) {
            repaint();
        }
        if (!hasRelit && !hasRefined && m_isSettled && !waiting.empty()) {
            m_baker.m_isHurried = false;
            std::ranges::for_each(std::exchange(waiting, {}),
                                  [this](const std::function<void()>& done) { post(done); });
        }
        return hasRelit || hasRefined;
    }

private:
    /// Each repaint costs the window's thread a frame.
    static constexpr int millisecondsBetweenRepaints = 300;

    const Occluders& occluders() { return m_occluders ? *m_occluders : m_occluders.emplace(map, assets.places); }

    void post(const std::function<void()>& call) const
    {
        QMetaObject::invokeMethod(&m_baker, call, Qt::QueuedConnection);
    }

    bool refine(const Vec3& eye)
    {
        if (m_light->progress() == 1 || m_baker.m_isHurried) {
            return m_light->refine(m_allCores, std::nullopt);
        }
        // A thread cannot raise its priority again, so this is another.
        return std::async(std::launch::async,
                          [&] {
                              lowerThreadPriority();
                              return m_light->refine(m_idleCores, eye);
                          })
            .get();
    }

    void reportOutdated()
    {
        std::erase_if(m_lightmaps, [this](const std::weak_ptr<Lightmap>& each) {
            const std::shared_ptr<Lightmap> lightmap = each.lock();
            const bool isOutdated = lightmap && (lightmap->isOutdated() || lightmap->isLit() != m_light.has_value());
            if (isOutdated) {
                post([&baker = m_baker, lightmap] { baker.m_listeners.outdated(*lightmap); });
            }
            return !lightmap || isOutdated;
        });
    }

    void showAvatar()
    {
        if (!m_isSettled || !avatar) {
            return;
        }
        const std::optional<AmbientCube> light = m_light ? m_light->lightAround(*avatar) : std::nullopt;
        if (std::exchange(m_avatarLight, light) != light) {
            post([&baker = m_baker, light] { baker.m_listeners.avatarLit(light); });
        }
    }

    void repaint()
    {
        const double progress = m_light ? m_light->progress() : 1;
        const bool isDue = m_nextRepaint.hasExpired();
        if ((isDue || progress == 1) && std::exchange(m_progress, progress) != progress) {
            post([&baker = m_baker, progress] { baker.m_listeners.progressed(progress); });
        }
        if (isDue) {
            m_nextRepaint.setRemainingTime(millisecondsBetweenRepaints);
        }
        if (!m_light || std::exchange(m_paintedRevision, m_light->revision()) == m_light->revision()) {
            return;
        }
        for (const std::weak_ptr<Lightmap>& each : m_lightmaps) {
            if (const std::shared_ptr<Lightmap> lightmap = each.lock(); lightmap && lightmap->needsPaint()) {
                post([&baker = m_baker, lightmap, image = lightmap->paint(m_light->lights().daylight().ambient)] {
                    baker.m_listeners.repainted(*lightmap, image);
                });
            }
        }
    }

    ChunkBaker& m_baker;
    std::optional<Occluders> m_occluders;
    /// They tell when the map becomes lit.
    std::optional<LightList> m_lights;
    std::optional<LevelLight> m_light;
    std::vector<std::weak_ptr<Lightmap>> m_lightmaps;
    bool m_isSettled = true;
    bool m_mayBeOutdated = false;
    std::optional<AmbientCube> m_avatarLight;
    double m_progress = 1;
    std::uint64_t m_paintedRevision = 0;
    QDeadlineTimer m_nextRepaint{0};
    ThreadPool m_allCores;
    /// All but one, which is left to the window.
    ThreadPool m_spareCores{std::max(m_allCores.size() - 1, 1)};
    /// Only threads of a low priority use it, and so start its own.
    ThreadPool m_idleCores;
};

ChunkBaker::ChunkBaker(ChunkAssets& assets, Listeners listeners)
    : m_listeners(std::move(listeners)), m_worker(std::make_unique<Worker>(*this, assets))
{
    m_thread.setMaxThreadCount(1);
}

ChunkBaker::~ChunkBaker()
{
    m_isClosing = true;
    m_thread.clear();
    m_thread.waitForDone();
}

void ChunkBaker::request(std::function<void(Worker&)> task)
{
    m_thread.start([this, task = std::move(task)] {
        task(*m_worker);
        workSoon();
    });
}

void ChunkBaker::workSoon()
{
    if (m_isClosing || std::exchange(m_worker->hasTurn, true)) {
        return;
    }
    m_thread.start([this] {
        m_worker->hasTurn = false;
        std::unique_lock lock(m_eyeMutex);
        const Vec3 eye = m_eye;
        lock.unlock();
        if (m_worker->work(eye)) {
            workSoon();
        }
    });
}

void ChunkBaker::follow(const Map& map, const std::filesystem::path& bakeFile)
{
    request(
        [copy = std::make_shared<Map>(map), bakeFile](Worker& worker) { worker.follow(std::move(*copy), bakeFile); });
}

void ChunkBaker::update(const Map& map, const Touched& touched)
{
    const auto change = std::make_shared<MapChange>(MapChange{pickObjects(map.brushes(), touched.ids),
                                                              pickObjects(map.patches(), touched.ids),
                                                              pickObjects(map.entities(), touched.ids)});
    if (touched.look) {
        change->look = map.look();
    }
    request([change, touched, folder = map.folder](Worker& worker) {
        worker.map.folder = folder;
        worker.update(*change, touched);
    });
}

void ChunkBaker::settle()
{
    request(&Worker::settle);
}

void ChunkBaker::doubtMaterials()
{
    request(&Worker::doubtMaterials);
}

std::future<void> ChunkBaker::requestsSoFar()
{
    const auto reached = std::make_shared<std::promise<void>>();
    request([reached](Worker& /*worker*/) { reached->set_value(); });
    return reached->get_future();
}

void ChunkBaker::wait()
{
    requestsSoFar().wait();
}

void ChunkBaker::catchUp()
{
    const std::future<void> reached = requestsSoFar();
    // Each chunk is shown while the next is built.
    for (bool isReached = false; !isReached;) {
        isReached = reached.wait_for(std::chrono::milliseconds(1)) == std::future_status::ready;
        QCoreApplication::sendPostedEvents(this);
    }
}

Map ChunkBaker::map()
{
    wait();
    return m_worker->map;
}

void ChunkBaker::finish(std::vector<ChunkObject> objects, std::stop_token stop,
                        std::function<void(const ChunkContent&)> done)
{
    request([this, objects = std::move(objects), stop = std::move(stop), done = std::move(done)](Worker& worker) {
        if (!stop.stop_requested()) {
            deliver(worker.finish(objects, stop), stop, done);
        }
    });
}

void ChunkBaker::draft(std::vector<ChunkObject> objects, std::stop_token stop,
                       std::function<void(const ChunkContent&)> done)
{
    request([this, objects = std::move(objects), stop = std::move(stop), done = std::move(done)](Worker& worker) {
        deliver(buildChunk(worker.map, objects, worker.assets, {.stop = stop}), stop, done);
    });
}

void ChunkBaker::setEye(const Vec3& eye)
{
    const std::scoped_lock lock(m_eyeMutex);
    m_eye = eye;
}

void ChunkBaker::setSwitched(std::vector<Id> lights)
{
    request([lights = std::move(lights)](Worker& worker) { worker.switched = lights; });
}

void ChunkBaker::setPoses(std::vector<PosedEntity> poses)
{
    request([poses = std::move(poses)](Worker& worker) { worker.poses = poses; });
}

void ChunkBaker::setAvatar(const std::optional<Bounds>& box)
{
    request([box](Worker& worker) { worker.avatar = box; });
}

void ChunkBaker::whenLit(std::function<void()> done)
{
    request([done = std::move(done)](Worker& worker) { worker.waiting.push_back(done); });
}

void ChunkBaker::deliver(ChunkContent content, const std::stop_token& stop,
                         const std::function<void(const ChunkContent&)>& done)
{
    QMetaObject::invokeMethod(
        this,
        [stop, done, made = std::move(content)] {
            if (!stop.stop_requested()) {
                done(made);
            }
        },
        Qt::QueuedConnection);
}

} // namespace brushwalk
