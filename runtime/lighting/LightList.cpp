#include "runtime/lighting/LightList.h"

namespace brushwalk {
namespace {

Bounds reachOf(const PointLight& light)
{
    return Bounds::around(light.position, light.range);
}

} // namespace

LightList::LightList(const Map& map)
{
    Touched all{.look = true};
    for (const auto& [id, entity] : map.entities()) {
        all.ids.insert(all.ids.end(), id);
    }
    update(map, all);
}

Bounds LightList::update(const Map& map, const Touched& touched)
{
    const bool wasLit = isLit();
    Bounds changed = Bounds::none();
    bool hasEntity = false;
    for (const Id id : touched.ids) {
        if (const auto held = m_lights.extract(id)) {
            changed.include(reachOf(held.mapped()));
        }
        const Entity* const entity = map.entity(id);
        hasEntity |= entity != nullptr;
        if (const auto light = entity != nullptr && !map.isOmitted(*entity) ? lightOf(*entity) : std::nullopt) {
            m_lights.emplace(id, *light);
            changed.include(reachOf(*light));
        }
    }
    const Daylight former = m_daylight;
    if (touched.look || hasEntity) {
        m_daylight = daylightOf(map);
        m_hasDaylight = map.look().ambient || map.look().sun;
    }
    return isLit() != wasLit || (isLit() && m_daylight != former) ? Bounds::world() : changed;
}

std::shared_ptr<const Lighting> LightList::lighting() const
{
    if (!isLit()) {
        return nullptr;
    }
    auto all = std::make_shared<Lighting>(Lighting{m_daylight});
    for (const auto& [id, light] : m_lights) {
        all->lights.push_back(light);
    }
    return all;
}

std::vector<Bounds> LightList::affectedBy(const Bounds& region) const
{
    if (region.isNone()) {
        return {};
    }
    std::vector<Bounds> regions{region.grown(1)};
    for (const auto& [id, light] : m_lights) {
        if (reachOf(light).meets(region) && !region.contains(reachOf(light))) {
            regions.push_back(reachOf(light));
        }
    }
    // The sun's shadow, in pieces: one box around all of it would take in most of the level.
    constexpr int pieceLength = 1024;
    for (int start = 0; isLit() && m_daylight.sunColor != Vec3{0} && start < 2 * worldLimit; start += pieceLength) {
        regions.push_back(region.moved(m_daylight.towardsSun * -static_cast<double>(start)));
        regions.back().include(region.moved(m_daylight.towardsSun * -static_cast<double>(start + pieceLength)));
    }
    return regions;
}

} // namespace brushwalk
