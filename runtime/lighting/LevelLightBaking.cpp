#include "runtime/base/Hasher.h"
#include "runtime/lighting/LevelLight.h"
#include "runtime/parts/EntityGraph.h"

#include <utility>

namespace brushwalk {
namespace {

/// The lamps that start alike, and that the same outputs reach, are always on together.
std::vector<std::vector<Id>> switchedGroupsOf(const Map& map, const LightList& lights)
{
    const EntityGraph graph(map);
    std::map<Id, std::vector<const Output*>> outputs;
    for (const Part& part : graph.parts()) {
        for (const Output& output : part.outputs) {
            std::ranges::for_each(output.lights, [&](Id light) { outputs[light].push_back(&output); });
        }
    }
    std::vector<std::vector<Id>> groups;
    std::map<std::pair<bool, std::vector<const Output*>>, std::size_t> indices;
    for (const auto& [id, reaching] : outputs) {
        if (lights.all().contains(id)) {
            const std::size_t index = indices.try_emplace({lights.isOn(id), reaching}, groups.size()).first->second;
            groups.resize(indices.size());
            groups[index].push_back(id);
        }
    }
    return groups;
}

std::vector<Light> lightOfLuxels(const Sheet& sheet)
{
    std::vector<Light> values(sheet.luxelCount());
    for (int index = 0; index < sheet.luxelCount(); ++index) {
        values[index] = sheet.lightOfLuxel(index);
    }
    return values;
}

} // namespace

std::uint64_t LevelLight::stamp() const
{
    Hasher hasher;
    const Daylight& daylight = m_lights.daylight();
    hasher.addAll(m_bounces.value_or(-1), daylight.ambient, daylight.sunColor, daylight.towardsSun, daylight.skyColor);
    for (const auto& [id, light] : m_lights.all()) {
        hasher.addAll(id, light.position, light.color, light.range, light.cone, light.direction, light.size,
                      light.startsOn);
    }
    for (const std::vector<Id>& group : switchedGroupsOf(m_map, LightList(m_map))) {
        hasher.add(group.size());
        std::ranges::for_each(group, [&](Id id) { hasher.add(id); });
    }
    for (const LitObject* object : m_surfaces.objects()) {
        // In halves, since the hasher takes doubles.
        hasher.addAll(object->stamp >> 32, object->stamp & 0xFFFFFFFF, object->sheets.size());
        for (const std::shared_ptr<Sheet>& sheet : object->sheets) {
            hasher.add(sheet->size.x * 0x10000 + sheet->size.y);
        }
    }
    return hasher.value();
}

std::optional<LightBake> LevelLight::bake(ThreadPool& pool, const Progress& progress)
{
    const std::vector<std::vector<Id>> groups = switchedGroupsOf(m_map, m_lights);
    std::set<Id> switched;
    for (const std::vector<Id>& group : groups) {
        std::ranges::copy_if(group, std::inserter(switched, switched.end()), [&](Id id) { return m_lights.isOn(id); });
    }
    setSwitched({switched.begin(), switched.end()});
    const double first = groups.empty() ? 1 : 0.8;
    if (!finish(pool, progress.stage(0, first))) {
        return std::nullopt;
    }
    LightBake made{stamp()};
    const std::vector<Sheet*> sheets = m_surfaces.sheets();
    // Light adds up, so each layer is what its lamps add to those before.
    std::vector<std::pair<std::uint32_t, std::vector<Light>>> before;
    for (const Sheet* sheet : sheets) {
        made.luxels.insert(made.luxels.end(), sheet->luxels.begin(), sheet->luxels.end());
        before.emplace_back(sheet->revision, groups.empty() ? std::vector<Light>() : lightOfLuxels(*sheet));
    }
    for (const std::vector<Id>& group : groups) {
        for (const Id id : group) {
            if (switched.erase(id) == 0) {
                switched.insert(id);
            }
        }
        setSwitched({switched.begin(), switched.end()});
        if (!progress(glm::mix(first, 1.0, shareOf(made.layers.size(), groups.size()))) || !finish(pool)) {
            return std::nullopt;
        }
        LightBake::Layer& layer = made.layers.emplace_back(LightBake::Layer{group.front()});
        for (std::uint32_t index = 0; index < sheets.size(); ++index) {
            auto& [revision, former] = before[index];
            if (std::exchange(revision, sheets[index]->revision) == sheets[index]->revision) {
                continue;
            }
            std::vector<Light> now = lightOfLuxels(*sheets[index]);
            LightBake::Gain gain{index};
            std::ranges::transform(now, former, std::back_inserter(gain.luxels),
                                   [](const Light& with, const Light& without) { return luxelOf(with - without); });
            if (std::ranges::any_of(gain.luxels, [](Color luxel) { return luxel != Color{}; })) {
                layer.gains.push_back(std::move(gain));
            }
            former = std::move(now);
        }
    }
    return made;
}

bool LevelLight::adopt(LightBake bake, ThreadPool& pool)
{
    layOut(m_surfaces.objects(), pool);
    Baked baked{std::move(bake.layers), m_surfaces.sheets()};
    std::size_t count = 0;
    for (const Sheet* sheet : baked.sheets) {
        count += sheet->luxelCount();
    }
    const auto fits = [&](const LightBake::Layer& layer) {
        return std::ranges::all_of(layer.gains, [&](const LightBake::Gain& gain) {
            return gain.sheet < baked.sheets.size() &&
                   std::ssize(gain.luxels) == baked.sheets[gain.sheet]->luxelCount();
        });
    };
    m_isAllLaidOut = true;
    if (bake.stamp != stamp() || bake.luxels.size() != count || !std::ranges::all_of(baked.layers, fits)) {
        m_mayNeedDirect = true;
        return false;
    }
    auto next = bake.luxels.begin();
    for (Sheet* sheet : baked.sheets) {
        sheet->luxels.assign(next, next + sheet->luxelCount());
        next += sheet->luxelCount();
        sheet->needsDirect = false;
        ++sheet->revision;
    }
    for (const LightBake::Layer& layer : baked.layers) {
        for (const LightBake::Gain& gain : layer.gains) {
            baked.unswitched.try_emplace(gain.sheet, baked.sheets[gain.sheet]->luxels);
        }
    }
    baked.isLayerOn.resize(baked.layers.size());
    m_baked = std::move(baked);
    m_radiosity.reset();
    m_mayNeedDirect = false;
    showLayers();
    return true;
}

void LevelLight::showLayers()
{
    Baked& baked = *m_baked;
    const std::vector<LightBake::Layer>& layers = baked.layers;
    std::vector<bool> isDue(baked.sheets.size());
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (const bool isOn = m_lights.isOn(layers[index].light); isOn != baked.isLayerOn[index]) {
            baked.isLayerOn[index] = isOn;
            std::ranges::for_each(layers[index].gains, [&](const LightBake::Gain& gain) { isDue[gain.sheet] = true; });
        }
    }
    std::map<std::uint32_t, std::vector<const LightBake::Gain*>> gains;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        for (const LightBake::Gain& gain : layers[index].gains) {
            if (baked.isLayerOn[index] && isDue[gain.sheet]) {
                gains[gain.sheet].push_back(&gain);
            }
        }
    }
    for (const auto& [index, luxels] : baked.unswitched) {
        if (isDue[index]) {
            baked.sheets[index]->luxels = luxels;
            ++baked.sheets[index]->revision;
        }
    }
    for (const auto& [index, added] : gains) {
        std::vector<Color>& luxels = baked.sheets[index]->luxels;
        for (std::size_t luxel = 0; luxel < luxels.size(); ++luxel) {
            Light sum = lightIn(luxels[luxel]);
            for (const LightBake::Gain* gain : added) {
                sum += lightIn(gain->luxels[luxel]);
            }
            luxels[luxel] = luxelOf(sum);
        }
    }
}

std::optional<LightBake> bakeLight(const Map& map, const MaterialLibrary& library, const Progress& progress)
{
    LightList lights(map);
    if (!lights.isLit()) {
        return std::nullopt;
    }
    ChunkAssets assets;
    assets.places.setLibrary(library);
    const Occluders occluders(map, assets.places);
    ThreadPool pool;
    std::optional<LightBake> bake = LevelLight(std::move(lights), map, assets, occluders).bake(pool, progress);
    if (!bake) {
        throw ReadFailure(0, "the writing was cancelled");
    }
    return bake;
}

} // namespace brushwalk
