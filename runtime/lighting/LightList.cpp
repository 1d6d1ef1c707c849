#include "runtime/lighting/LightList.h"

#include <utility>

namespace brushwalk {
namespace {

Bounds reachOf(const PointLight& light)
{
    return Bounds::around(light.position, std::max(light.range, light.size));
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

std::vector<Bounds> LightList::update(const Map& map, const Touched& touched)
{
    std::set<Id> ids;
    for (const Id id : touched.ids) {
        if (map.brush(id) == nullptr && map.patch(id) == nullptr) {
            ids.insert(ids.end(), id);
        }
    }
    if (ids.empty() && !touched.look) {
        return {};
    }
    ids.insert(m_aimed.begin(), m_aimed.end());
    if (touched.look) {
        std::ranges::for_each(m_lights, [&](const auto& entry) { ids.insert(entry.first); });
    }
    std::vector<Bounds> changed;
    LightAiming aiming(map);
    for (const Id id : ids) {
        const Entity* const entity = map.entity(id);
        const std::optional<PointLight> light = entity != nullptr ? aiming.lightOf(*entity) : std::nullopt;
        const auto held = m_lights.extract(id);
        const std::optional<PointLight> former = held ? std::optional(held.mapped()) : std::nullopt;
        for (const std::optional<PointLight>& each : {former, light}) {
            if (each && former != light) {
                changed.push_back(reachOf(*each));
            }
        }
        m_aimed.erase(id);
        if (light) {
            m_lights.emplace(id, *light);
        }
        if (light && entity->properties.contains("target")) {
            m_aimed.insert(id);
        }
    }
    m_hasDaylight = givesLight(map.look());
    const Daylight former = std::exchange(m_daylight, daylightOf(map));
    return former == m_daylight ? changed : std::vector{Bounds::world()};
}

std::vector<Bounds> LightList::setSwitched(std::vector<Id> switched)
{
    std::vector<Id> toggled;
    std::ranges::set_symmetric_difference(m_switched, switched, std::back_inserter(toggled));
    m_switched = std::move(switched);
    std::vector<Bounds> changed;
    for (const Id id : toggled) {
        if (const auto found = m_lights.find(id); found != m_lights.end()) {
            changed.push_back(reachOf(found->second));
        }
    }
    return changed;
}

bool LightList::isOn(Id light) const
{
    const auto found = m_lights.find(light);
    return found != m_lights.end() && found->second.startsOn != std::ranges::binary_search(m_switched, light);
}

std::vector<Bounds> LightList::affectedBy(const Bounds& region) const
{
    std::vector<Bounds> regions{region.grown(1)};
    for (const auto& [id, light] : m_lights) {
        if (reachOf(light).meets(region) && !region.contains(reachOf(light))) {
            regions.push_back(reachOf(light));
        }
    }
    // The sun's shadow, in pieces: one box around all of it would take in most of the level.
    constexpr int pieceLength = 1024;
    for (int start = 0; m_daylight.sunColor != Vec3{0} && start < 2 * worldLimit; start += pieceLength) {
        regions.push_back(region.moved(m_daylight.towardsSun * -static_cast<double>(start)));
        regions.back().include(region.moved(m_daylight.towardsSun * -static_cast<double>(start + pieceLength)));
        regions.back() = regions.back().grown(sunRadius * (start + pieceLength));
    }
    return regions;
}

} // namespace brushwalk
