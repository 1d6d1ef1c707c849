#include "runtime/lighting/LevelLight.h"

#include "runtime/lighting/Cells.h"
#include "runtime/scene/BrushLook.h"

#include <utility>

namespace brushwalk {
namespace {

constexpr double finestLuxel = 16;
// These bound the time and the memory that a vast level takes: for each chunk in classic light, and otherwise for all.
constexpr double mostLuxelsOfChunk = 600'000;
constexpr double mostLuxelsOfLevel = 6'000'000;

/// Each about 30 ms of one core.
constexpr int luxelsInStep = 30'000;
constexpr std::size_t objectsInStep = 100;

double surfaceOf(const Vec3& size)
{
    return 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
}

double luxelSizeFor(double area, double mostLuxels)
{
    double size = finestLuxel;
    while (area > mostLuxels * size * size) {
        size *= 2;
    }
    return size;
}

bool isSameFace(const Sheet& first, const Sheet& second)
{
    const bool areAsSmooth =
        first.smooth && second.smooth ? *first.smooth == *second.smooth : first.smooth == second.smooth;
    return !first.polygon.empty() && first.bounds == second.bounds && first.face == second.face &&
           first.polygon == second.polygon && first.step == second.step && areAsSmooth;
}

/// So many small regions cost more to test than they save.
void mergeIfMany(std::vector<Bounds>& regions)
{
    constexpr std::size_t mostRegions = 16;
    if (regions.size() > mostRegions) {
        std::ranges::for_each(regions, [&](const Bounds& region) { regions.front().include(region); });
        regions.resize(1);
    }
}

} // namespace

LevelLight::LevelLight(LightList lights, const Map& map, ChunkAssets& assets, const Occluders& occluders)
    : m_map(map), m_assets(assets), m_occluders(occluders), m_bounces(map.look().bounces), m_glow(map.look().glow),
      m_lights(std::move(lights))
{
    const SheetLayout layout(map, assets, occluders);
    for (const Id id : map.allIds()) {
        if (std::optional<LitObject> object = layout.describe(id)) {
            if (m_bounces && object->isScenery) {
                m_screens.update(map, id, assets);
            }
            m_surfaces.replace(id, std::make_shared<LitObject>(std::move(*object)));
        }
    }
    chooseLuxelSizes();
    if (m_bounces > 0) {
        m_radiosity.emplace(m_surfaces, occluders, m_screens, *m_bounces);
        m_radiosity->setDaylight(m_lights.daylight().skyColor, ambient());
    }
}

void LevelLight::chooseLuxelSizes()
{
    const std::vector<LitObject*> objects = m_surfaces.objects();
    if (m_bounces) {
        // One size for all, or a seam would show where two meet.
        double area = 0;
        for (const LitObject* object : objects) {
            area += surfaceOf(glm::min(object->bounds.size(), longestSheet * finestLuxel));
        }
        m_luxelSize = luxelSizeFor(area, mostLuxelsOfLevel);
        std::ranges::for_each(objects, [&](LitObject* object) { object->luxelSize = m_luxelSize; });
        return;
    }
    m_luxelSize = finestLuxel;
    const double cubeSize = cubeSizeFor(m_map);
    std::map<Cell, std::pair<double, std::vector<Id>>> chunks;
    for (const Id id : m_map.allIds()) {
        if (const std::optional<Bounds> bounds = drawnBounds(m_map, id)) {
            const Entity* const owner = m_map.entity(m_map.entity(id) != nullptr ? id : m_map.holderOf(id));
            auto& [area, ids] = chunks[owner != nullptr && mayMove(*owner) ? Cell{owner->id}
                                                                           : Cell::around(bounds->center(), cubeSize)];
            area += surfaceOf(bounds->size());
            ids.push_back(id);
        }
    }
    for (const auto& [cell, chunk] : chunks) {
        for (const Id id : chunk.second) {
            if (const std::shared_ptr<LitObject> object = m_surfaces.find(id)) {
                object->luxelSize = luxelSizeFor(chunk.first, mostLuxelsOfChunk);
            }
        }
    }
}

bool LevelLight::suitsMap() const
{
    return m_lights.isLit() && m_map.look().bounces == m_bounces && m_map.look().glow == m_glow &&
           !(m_baked && m_baked->isStale);
}

const DirectLight& LevelLight::direct()
{
    return m_direct ? *m_direct : m_direct.emplace(m_lights, m_occluders, m_screens);
}

LightProbes& LevelLight::probes()
{
    return m_probes ? *m_probes
                    : m_probes.emplace(m_surfaces, m_occluders, direct(), m_lights.daylight(), m_bounces > 0);
}

void LevelLight::noteNewLight()
{
    ++m_revision;
    m_probes.reset();
    m_posed.clear();
}

void LevelLight::darken(std::span<const Bounds> regions)
{
    if (regions.empty()) {
        return;
    }
    noteNewLight();
    m_direct.reset();
    if (m_baked) {
        return;
    }
    for (Sheet* sheet : m_surfaces.sheetsIn(regions)) {
        sheet->needsDirect = true;
    }
    m_mayNeedDirect = true;
}

void LevelLight::update(const Touched& touched)
{
    m_unsettled.insert(touched.ids.begin(), touched.ids.end());
    std::vector<Bounds> changed = m_lights.update(m_map, touched);
    std::ranges::for_each(changed, [this](const Bounds& region) { m_editedLamps.include(region); });
    mergeIfMany(changed);
    darken(changed);
    if (m_baked) {
        m_baked->isStale |= !changed.empty();
    } else if (m_radiosity) {
        m_radiosity->setDaylight(m_lights.daylight().skyColor, ambient());
    }
}

void LevelLight::doubtAll()
{
    m_unsettled.merge(m_map.allIds());
}

void LevelLight::setSwitched(std::vector<Id> switched)
{
    const std::vector<Bounds> changed = m_lights.setSwitched(std::move(switched));
    darken(changed);
    if (m_baked && !changed.empty()) {
        showLayers();
    }
}

void LevelLight::settle(ThreadPool& pool)
{
    const SheetLayout layout(m_map, m_assets, m_occluders);
    std::vector<Bounds> solids;
    std::map<Id, std::optional<LitObject>> edited;
    bool hasScenery = false;
    for (const Id id : std::exchange(m_unsettled, {})) {
        std::optional<LitObject> object = layout.describe(id);
        const std::shared_ptr<const LitObject> former = m_surfaces.find(id);
        hasScenery |= former && former->isScenery;
        if (object ? former && former->stamp == object->stamp : !former) {
            continue;
        }
        for (const LitObject* each : {former.get(), object ? &std::as_const(*object) : nullptr}) {
            if (each != nullptr && each->isScenery) {
                solids.push_back(each->bounds);
            }
        }
        if (object) {
            object->luxelSize = former ? former->luxelSize : m_luxelSize;
        }
        edited.emplace(id, std::move(object));
    }
    const Bounds lamps = std::exchange(m_editedLamps, Bounds::none());
    for (const LitObject* object :
         lamps.isNone() || !m_bounces || m_baked ? std::vector<LitObject*>() : m_surfaces.objects()) {
        if (object->isLaidOut && m_map.brush(object->id) != nullptr && isVast(object->bounds, object->luxelSize) &&
            object->bounds.grown(reachOfDetail).meets(lamps)) {
            edited.try_emplace(object->id, object->blank());
        }
    }
    const Bounds provisional = std::exchange(m_provisional, Bounds::none());
    if ((hasScenery || !solids.empty()) && !provisional.isNone()) {
        solids.push_back(provisional);
    }
    if (m_baked || (edited.empty() && solids.empty())) {
        if (m_baked) {
            m_baked->isStale |= !edited.empty();
        }
        return;
    }
    mergeIfMany(solids);
    std::vector<Bounds> changed = solids;
    for (const LitObject* object : m_surfaces.objects()) {
        const Bounds near = object->bounds.grown(isVast(object->bounds, object->luxelSize) ? reachOfDetail + 1 : 1);
        if (object->isLaidOut && (m_bounces || m_map.patch(object->id) == nullptr) &&
            std::ranges::any_of(solids, [&](const Bounds& region) { return region.meets(near); })) {
            edited.try_emplace(object->id, object->blank());
        }
    }
    std::vector<LitObject*> fresh;
    for (auto& [id, object] : edited) {
        if (object) {
            fresh.push_back(&*object);
        }
    }
    layOut(fresh, pool);
    for (auto& [id, object] : edited) {
        renew(id, std::move(object), changed);
    }
    for (Sheet* sheet : m_surfaces.sheetsIn(solids)) {
        sheet->corners.clear();
    }
    std::vector<Bounds> shadows;
    for (const Bounds& region : solids) {
        std::ranges::copy(m_lights.affectedBy(region), std::back_inserter(shadows));
    }
    darken(shadows);
    noteNewLight();
    m_mayNeedDirect = true;
    mergeIfMany(changed);
    for (auto region = changed.begin(); m_radiosity && region != changed.end(); ++region) {
        m_radiosity->disturb(*region);
    }
}

void LevelLight::renew(Id id, std::optional<LitObject> object, std::vector<Bounds>& changed)
{
    const std::shared_ptr<const LitObject> former = m_surfaces.find(id);
    std::vector<std::shared_ptr<Sheet>> gone = former ? former->sheets : std::vector<std::shared_ptr<Sheet>>();
    if (former && object && former->stamp == object->stamp) {
        for (std::shared_ptr<Sheet>& sheet : object->sheets) {
            const auto same =
                std::ranges::find_if(gone, [&](const auto& held) { return held && isSameFace(*held, *sheet); });
            sheet = same != gone.end() ? std::exchange(*same, nullptr) : sheet;
        }
        if (object->sheets == former->sheets && object->sides == former->sides) {
            return;
        }
    } else if (m_bounces) {
        m_screens.update(m_map, id, m_assets);
    }
    std::erase(gone, nullptr);
    for (auto sheet = gone.begin(); m_radiosity && sheet != gone.end(); ++sheet) {
        m_radiosity->remove(**sheet);
        if (former->isScenery) {
            changed.push_back((*sheet)->bounds);
        }
    }
    m_surfaces.replace(id, object ? std::make_shared<LitObject>(std::move(*object)) : nullptr);
}

void LevelLight::layOut(std::span<LitObject* const> objects, ThreadPool& pool)
{
    const SheetLayout layout(m_map, m_assets, m_occluders);
    pool.run(objects.size(), [&](std::size_t index, int) {
        if (!objects[index]->isLaidOut) {
            layout.layOut(*objects[index]);
        }
    });
}

void LevelLight::shineOn(std::span<Sheet* const> sheets, ThreadPool& pool)
{
    if (sheets.empty()) {
        return;
    }
    const DirectLight& light = direct();
    std::vector<std::uint8_t> changed(sheets.size());
    pool.run(sheets.size(), [&](std::size_t index, int) {
        Sheet& sheet = *sheets[index];
        const std::vector<Light> former = std::exchange(sheet.direct, {});
        if (!sheet.glows) {
            m_bounces ? light.shineOn(sheet) : light.shineClassicallyOn(sheet);
        }
        if (std::ranges::all_of(sheet.direct, [](const Light& falling) { return falling == Light{0}; })) {
            sheet.direct = std::vector<Light>();
        }
        sheet.needsDirect = false;
        changed[index] = sheet.direct != former || sheet.luxels.empty() ? 1 : 0;
        sheet.encode(ambient());
    });
    for (std::size_t index = 0; index < sheets.size(); ++index) {
        if (m_radiosity && changed[index] != 0) {
            m_radiosity->noteDirectLight(*sheets[index]);
        }
        if (!m_unsettled.empty()) {
            m_provisional.include(sheets[index]->bounds);
        }
    }
    noteNewLight();
}

std::vector<Sheet*> LevelLight::unlitSheetsOf(std::span<LitObject* const> objects)
{
    std::vector<Sheet*> sheets;
    for (const LitObject* object : objects) {
        for (const std::shared_ptr<Sheet>& sheet : object->sheets) {
            if (sheet->needsDirect) {
                sheets.push_back(sheet.get());
            }
        }
    }
    return sheets;
}

Lightmap LevelLight::lightmapOf(std::span<const Id> ids, ThreadPool& pool)
{
    std::vector<std::shared_ptr<const LitObject>> held;
    std::vector<LitObject*> objects;
    for (const Id id : ids) {
        if (const std::shared_ptr<LitObject> object = m_surfaces.find(id)) {
            held.push_back(object);
            objects.push_back(object.get());
        }
    }
    layOut(objects, pool);
    shineOn(unlitSheetsOf(objects), pool);
    return Lightmap(std::move(held));
}

bool LevelLight::relight(ThreadPool& pool, const std::optional<Vec3>& eye)
{
    if (!m_mayNeedDirect) {
        return false;
    }
    std::vector<Sheet*> sheets = unlitSheetsOf(m_surfaces.objects());
    auto first = sheets.begin();
    if (eye) {
        sortNearestLast(sheets, *eye);
        first = sheets.end();
        for (int luxels = 0; first != sheets.begin() && luxels < luxelsInStep * pool.size();) {
            luxels += (*--first)->luxelCount();
        }
    }
    m_mayNeedDirect = first != sheets.begin();
    shineOn({first, sheets.end()}, pool);
    return !sheets.empty();
}

bool LevelLight::refine(ThreadPool& pool, const std::optional<Vec3>& eye)
{
    if (!m_radiosity) {
        return false;
    }
    if (!m_isAllLaidOut) {
        return layOutMore(pool, eye ? objectsInStep : 10 * objectsInStep);
    }
    if (!m_radiosity->step(pool, eye)) {
        return false;
    }
    ++m_revision;
    if (m_radiosity->progress() == 1) {
        noteNewLight();
    }
    return true;
}

bool LevelLight::layOutMore(ThreadPool& pool, std::size_t most)
{
    std::vector<LitObject*> objects = m_surfaces.objects();
    std::erase_if(objects, [](const LitObject* object) { return object->isLaidOut; });
    m_isAllLaidOut = objects.size() <= most;
    objects.resize(std::min(objects.size(), most));
    layOut(objects, pool);
    shineOn(unlitSheetsOf(objects), pool);
    return true;
}

double LevelLight::progress() const
{
    return m_radiosity ? m_radiosity->progress() : 1;
}

bool LevelLight::finish(ThreadPool& pool, const Progress& progress)
{
    constexpr double lightingDirectly = 0.25;
    settle(pool);
    const std::size_t count = m_surfaces.objects().size();
    const std::size_t inStep = std::max(10 * objectsInStep, count / 20);
    for (std::size_t done = 0; !m_isAllLaidOut; done += inStep) {
        if (!progress(lightingDirectly * std::min(shareOf(done, count), 1.0))) {
            return false;
        }
        layOutMore(pool, inStep);
    }
    while (relight(pool, {}) || refine(pool, {})) {
        if (!progress(glm::mix(lightingDirectly, 1.0, this->progress()))) {
            return false;
        }
    }
    return true;
}

bool LevelLight::pose(Poses poses)
{
    // A mover's light is renewed when it has moved or turned this far, or has come to rest.
    constexpr double leastMove = 6;
    constexpr double leastTurn = 0.9995;
    const std::uint64_t before = m_revision;
    for (const PosedEntity& posed : m_bounces ? poses : Poses()) {
        const auto [held, isNew] = m_posed.try_emplace(posed.entity, posed.pose);
        const Pose& former = held->second;
        if (!isNew && former.isAtRest() == posed.pose.isAtRest() &&
            glm::distance(former.offset, posed.pose.offset) < leastMove &&
            std::abs(glm::dot(former.turn, posed.pose.turn)) > leastTurn) {
            continue;
        }
        held->second = posed.pose;
        ++m_revision;
        std::vector<Id> ids(m_map.membersOf(posed.entity).begin(), m_map.membersOf(posed.entity).end());
        ids.push_back(posed.entity);
        for (const Id id : ids) {
            if (const std::shared_ptr<LitObject> object = m_surfaces.find(id)) {
                std::ranges::for_each(object->sheets, [&](const auto& sheet) { probes().shineOn(*sheet, posed.pose); });
            }
        }
    }
    return m_revision != before;
}

std::optional<AmbientCube> LevelLight::lightAround(const Bounds& body)
{
    return m_bounces ? std::optional(probes().around(body)) : std::nullopt;
}

} // namespace brushwalk
