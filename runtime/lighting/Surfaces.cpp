#include "runtime/lighting/Surfaces.h"

namespace brushwalk {

Surfaces::~Surfaces()
{
    for (const auto& [id, object] : m_objects) {
        object->isRetired = true;
    }
}

std::shared_ptr<LitObject> Surfaces::find(Id id) const
{
    const auto found = m_objects.find(id);
    return found != m_objects.end() ? found->second : nullptr;
}

Surfaces::Entry Surfaces::entryOf(Sheet& sheet)
{
    return {static_cast<Id>(reinterpret_cast<std::intptr_t>(&sheet)), sheet.bounds, &sheet};
}

void Surfaces::replace(Id id, std::shared_ptr<LitObject> object)
{
    const auto held = m_objects.extract(id);
    m_byId.erase(id);
    if (held) {
        held.mapped()->isRetired = true;
    }
    if (held && m_index) {
        for (const std::shared_ptr<Sheet>& sheet : held.mapped()->sheets) {
            m_index->replace(entryOf(*sheet).id, std::nullopt);
        }
    }
    if (!object) {
        return;
    }
    if (!object->isLaidOut) {
        m_index.reset();
    }
    for (auto sheet = object->sheets.begin(); m_index && sheet != object->sheets.end(); ++sheet) {
        m_index->replace(entryOf(**sheet).id, entryOf(**sheet));
    }
    m_byId.emplace(id, object.get());
    m_objects.emplace(id, std::move(object));
}

std::vector<LitObject*> Surfaces::objects() const
{
    std::vector<LitObject*> all;
    all.reserve(m_objects.size());
    for (const auto& [id, object] : m_objects) {
        all.push_back(object.get());
    }
    return all;
}

std::vector<Sheet*> Surfaces::sheets() const
{
    std::vector<Sheet*> all;
    for (const auto& [id, object] : m_objects) {
        std::ranges::transform(object->sheets, std::back_inserter(all), &std::shared_ptr<Sheet>::get);
    }
    return all;
}

std::vector<Sheet*> Surfaces::sheetsIn(std::span<const Bounds> regions) const
{
    Bounds all = Bounds::none();
    std::ranges::for_each(regions, [&](const Bounds& region) { all.include(region); });
    std::vector<Sheet*> found;
    for (const auto& [id, object] : m_objects) {
        // No sheet's luxels are larger than this.
        if (!object->bounds.grown(3 * std::max(object->luxelSize, largestComponent(object->bounds.size())))
                 .meets(all)) {
            continue;
        }
        for (const std::shared_ptr<Sheet>& sheet : object->sheets) {
            const Bounds reach = sheet->reach();
            if (reach.meets(all) &&
                std::ranges::any_of(regions, [&](const Bounds& region) { return region.meets(reach); })) {
                found.push_back(sheet.get());
            }
        }
    }
    return found;
}

void Surfaces::index()
{
    if (m_index) {
        return;
    }
    std::vector<Entry> entries;
    for (Sheet* sheet : sheets()) {
        entries.push_back(entryOf(*sheet));
    }
    m_index.emplace(std::move(entries));
}

Surfaces::Sighting Surfaces::lookFor(Occluders::Stops stops, const Vec3& from, const Vec3& direction) const
{
    const Trace met = m_occluders.trace(from, from + direction * (2 * worldLimit), stops);
    if (!met.hit) {
        return {.isSky = true, .point = met.impact};
    }
    if (met.startSolid && stops == Occluders::Stops::Drawn) {
        return lookFor(Occluders::Stops::Solid, from, direction);
    }
    const Vec3 point = met.impact - met.plane.normal * met.gap;
    const auto found = met.startSolid ? m_byId.end() : m_byId.find(met.brush);
    if (found == m_byId.end() || (!met.isPatch && (met.face == noFace || found->second->sides.empty()))) {
        return {.point = point};
    }
    const LitObject& object = *found->second;
    const Sheet* const sheet = sheetOn(object, met, direction);
    if (object.isOfModel && stops == Occluders::Stops::Drawn && (sheet == nullptr || !sheet->glows)) {
        return lookFor(Occluders::Stops::Solid, from, direction);
    }
    return {sheet, !met.isPatch && object.sides[met.face].isSky, point};
}

const Sheet* Surfaces::sheetOn(const LitObject& object, const Trace& met, const Vec3& direction) const
{
    const Vec3 point = met.impact - met.plane.normal * met.gap;
    int face = met.face;
    Vec3 inPlane = point;
    if (met.isPatch) {
        if (object.sheets.empty() || object.sides.size() < 2) {
            return nullptr;
        }
        const Curve& curve = *object.sheets.front()->whole;
        const Curve::Footing footing = curve.footingOf(point);
        face = (met.isTerrain ? met.plane.normal.y : -glm::dot(footing.front, direction)) > 0 ? 0 : 1;
        inPlane = Vec3(footing.place * curve.step(), 0);
    }
    constexpr std::size_t mostInTurn = 12;
    const std::span<const std::shared_ptr<Sheet>> parts = object.sheetsOf(face);
    if (parts.size() == 1) {
        return parts.front().get();
    }
    if (parts.size() <= mostInTurn || !m_index) {
        const auto part = std::ranges::find_if(parts, [&](const auto& sheet) { return sheet->contains(inPlane); });
        return part != parts.end() ? part->get() : nullptr;
    }
    const Sheet* found = nullptr;
    forEachNear(Bounds::around(point, 0.1), [&](const Sheet& sheet) {
        if (found == nullptr && sheet.object == object.id && sheet.face == face && sheet.contains(inPlane)) {
            found = &sheet;
        }
    });
    return found;
}

} // namespace brushwalk
