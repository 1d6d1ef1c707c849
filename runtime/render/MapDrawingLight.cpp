#include "runtime/render/MapDrawing.h"

namespace brushwalk {

ChunkBaker::Listeners MapDrawing::listeners()
{
    const auto showing = [this](const Lightmap& lightmap) {
        return std::ranges::find_if(m_chunks, [&](const auto& entry) { return entry.second.whole.shows(lightmap); });
    };
    return {.repainted =
                [this, showing](const Lightmap& lightmap, const QImage& image) {
                    if (const auto chunk = showing(lightmap); chunk != m_chunks.end()) {
                        chunk->second.whole.setLightImage(image);
                    }
                },
            .outdated =
                [this, showing](const Lightmap& lightmap) {
                    if (const auto chunk = showing(lightmap);
                        chunk != m_chunks.end() && m_unfinished.insert(chunk->first).second && !m_pause.isActive()) {
                        m_pause.start(0);
                    }
                },
            .avatarLit = [this](const std::optional<AmbientCube>& light) { avatarLit(light); },
            .progressed =
                [this](double share) {
                    if (lightProgressed) {
                        lightProgressed(share);
                    }
                }};
}

void MapDrawing::sendPoses()
{
    std::vector<PosedEntity> poses;
    for (const auto& [entity, posed] : m_moving) {
        const auto chunk = m_chunks.find({.moving = entity});
        if (!posed.absent && chunk != m_chunks.end() && chunk->second.isShown) {
            poses.push_back(posed);
        }
    }
    if (poses != m_sentPoses) {
        m_sentPoses = poses;
        m_baker.setPoses(std::move(poses));
    }
}

void MapDrawing::setSwitchedLights(const std::vector<Id>& lights)
{
    if (lights != m_switchedLights) {
        m_switchedLights = lights;
        m_baker.setSwitched(lights);
    }
}

void MapDrawing::setAvatar(const std::optional<Bounds>& box)
{
    if (std::exchange(m_avatar, box) != box) {
        m_baker.setAvatar(box);
    }
}

void MapDrawing::whenFinished(std::function<void()> done)
{
    m_waiting.push_back(std::move(done));
    m_baker.hurry();
    startFinishing();
}

void MapDrawing::reportIfFinished()
{
    if (!m_unfinished.empty() || m_waiting.empty()) {
        return;
    }
    m_baker.whenLit([this, waiting = std::exchange(m_waiting, {})] {
        // The light may have outdated some chunks meanwhile.
        for (const std::function<void()>& done : waiting) {
            m_unfinished.empty() ? done() : whenFinished(done);
        }
    });
}

} // namespace brushwalk
