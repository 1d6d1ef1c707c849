#include "runtime/lighting/ChunkBaker.h"

#include "runtime/map/PickObjects.h"

namespace brushwalk {

ChunkBaker::ChunkBaker(ChunkAssets& assets) : m_assets(assets)
{
    m_thread.setMaxThreadCount(1);
}

ChunkBaker::~ChunkBaker()
{
    m_thread.clear();
    m_thread.waitForDone();
}

void ChunkBaker::follow(const Map& map)
{
    m_thread.start([this, copy = std::make_shared<Map>(map)] {
        m_occluders.reset();
        m_map = std::move(*copy);
    });
}

void ChunkBaker::update(const Map& map, const Touched& touched)
{
    const auto change = std::make_shared<MapChange>(MapChange{pickObjects(map.brushes(), touched.ids),
                                                              pickObjects(map.patches(), touched.ids),
                                                              pickObjects(map.entities(), touched.ids)});
    m_thread.start([this, change, touched, folder = map.folder] {
        m_map.folder = folder;
        m_map.apply(*change);
        if (m_occluders) {
            m_occluders->update(m_map, touched, m_assets.places);
        }
    });
}

Map ChunkBaker::map()
{
    wait();
    return m_map;
}

void ChunkBaker::finish(std::vector<ChunkObject> objects, std::shared_ptr<const Lighting> lighting,
                        std::stop_token stop, std::function<void(const ChunkContent&)> done)
{
    m_thread.start([this, objects = std::move(objects), lighting = std::move(lighting), stop = std::move(stop),
                    done = std::move(done)] {
        if (stop.stop_requested()) {
            return;
        }
        const Occluders& occluders = m_occluders ? *m_occluders : m_occluders.emplace(m_map, m_assets.places);
        deliver(buildChunk(m_map, objects, m_assets, {&occluders, lighting.get(), stop}), stop, done);
    });
}

void ChunkBaker::draft(std::vector<ChunkObject> objects, std::stop_token stop,
                       std::function<void(const ChunkContent&)> done)
{
    m_thread.start([this, objects = std::move(objects), stop = std::move(stop), done = std::move(done)] {
        deliver(buildChunk(m_map, objects, m_assets, {.stop = stop}), stop, done);
    });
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
