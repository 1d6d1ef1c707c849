#include "runtime/lighting/Radiosity.h"

#include "runtime/base/Progress.h"
#include "runtime/lighting/BounceFilter.h"
#include "runtime/lighting/Fan.h"

#include <utility>

namespace brushwalk {
namespace {

using Element = Gathering::Element;

// The first numbers stand for what is no sheet.
constexpr std::uint32_t darkLink = 0;
constexpr std::uint32_t skyLink = 1;
constexpr std::uint32_t groundLink = 2;
constexpr std::uint32_t firstElement = 3;

constexpr int raysOfElement = 56;
constexpr int raysUnderSky = 20;
/// A small face may have no neighbour that faces its way, to share rays with.
constexpr int fewestRaysOfSheet = 128;
constexpr int fewestRaysOfElement = 24;
/// A quarter of a luxel's smallest step. A change of less is not passed on.
constexpr float faintest = 0.002F;
/// About 15 ms of one core.
constexpr std::size_t elementsInStep = 600;
constexpr std::size_t sheetsInPreview = 1000;
/// A prop has no light of its own to give off, so this share of what lies behind it stands in.
constexpr double reflectanceOfScreens = 0.4;

glm::ivec2 cellCountsOf(const Sheet& sheet)
{
    return glm::max(sheet.nodeCounts() - 1, 1);
}

/// Empty for a cell that the sheet has no part in.
std::optional<Element> elementIn(const Sheet& sheet, const glm::ivec2& cell, const Occluders& occluders)
{
    const Vec2 low = sheet.placeOfNode(cell);
    const auto onCurve = [&](const Vec3& point, const Vec2& place, double area) {
        const Vec3 normal = sheet.normalAt(place);
        return Element{point, glm::length(normal) > 0 ? glm::normalize(normal) : worldUp, place,
                       static_cast<float>(area)};
    };
    if (sheet.kind == Sheet::Kind::Ball) {
        return onCurve(sheet.curve(low + 1.0).point + offTheGrid, low + 1.0, 4 * sheet.step * sheet.step);
    }
    Polygon part = sheet.polygon;
    for (int along = 0; along < 2; ++along) {
        const Vec3 axis = axisVector((dominantAxis(sheet.normal) + 1 + along) % 3);
        const double start = (sheet.first[along] + low[along]) * sheet.step;
        clipPolygon(part, {-axis, -start});
        clipPolygon(part, {axis, start + 2 * sheet.step});
    }
    double area = 0;
    Vec3 moment{0};
    for (std::size_t corner = 2; corner < part.size(); ++corner) {
        const double own = glm::length(glm::cross(part[corner - 1] - part[0], part[corner] - part[0])) / 2;
        area += own;
        moment += (part[0] + part[corner - 1] + part[corner]) * (own / 3);
    }
    if (area < 1e-4) {
        return std::nullopt;
    }
    const Vec2 place = sheet.placeInPlane(moment / area);
    if (sheet.kind == Sheet::Kind::Curve) {
        const std::optional<Vec3> point = sheet.locate(place, occluders);
        return point ? std::optional(onCurve(*point, place, area)) : std::nullopt;
    }
    return Element{moment / area + sheet.normal * sampleLift + offTheGrid, sheet.normalAt(place), place,
                   static_cast<float>(area)};
}

std::uint32_t elementAt(const Sheet& sheet, const Vec3& point)
{
    const Gathering& own = sheet.gathering;
    if (own.elements.size() <= 1) {
        return own.first;
    }
    const glm::ivec2 counts = cellCountsOf(sheet);
    const glm::ivec2 cell =
        glm::clamp(glm::ivec2((sheet.placeOf(point) + Vec2(sheet.parity())) / 2.0), glm::ivec2{0}, counts - 1);
    return own.first + own.elementOfCell[cell.y * counts.x + cell.x];
}

/// The sky is even, so few rays will do for such a sheet. Landscapes and the outsides of levels are most of all sheets.
bool seesMostlySky(std::span<const Element> elements, const Surfaces& surfaces)
{
    constexpr std::size_t trials = 4;
    constexpr int raysOfTrial = 8;
    int open = 0;
    for (std::size_t trial = 0; trial < trials; ++trial) {
        Element element = elements[trial * (elements.size() - 1) / (trials - 1)];
        element.linkCount = raysOfTrial;
        Fan fan(element);
        for (int ray = 0; ray < raysOfTrial; ++ray) {
            open += surfaces.look(element.point, fan.next()).isSky ? 1 : 0;
        }
    }
    return open > 0.4 * trials * raysOfTrial;
}

void makeElements(Sheet& sheet, const Surfaces& surfaces, const Occluders& occluders)
{
    Gathering& own = sheet.gathering;
    if (!sheet.glows) {
        forEachPoint({0, 0}, cellCountsOf(sheet) - 1, [&](const LatticePoint& cell) {
            if (const std::optional<Element> element = elementIn(sheet, cell, occluders)) {
                own.elements.push_back(*element);
            }
            own.elementOfCell.push_back(static_cast<std::uint16_t>(std::max<std::size_t>(own.elements.size(), 1) - 1));
        });
        own.elements.shrink_to_fit();
        own.elementOfCell.shrink_to_fit();
    }
    if (own.elements.empty()) {
        own.elements.emplace_back();
        own.elementOfCell.resize(std::max<std::size_t>(own.elementOfCell.size(), 1));
        return;
    }
    const int most = own.elements.size() > 16 && seesMostlySky(own.elements, surfaces) ? raysUnderSky : raysOfElement;
    const int fewest =
        std::max(std::min(fewestRaysOfElement, most), fewestRaysOfSheet / static_cast<int>(own.elements.size()));
    std::uint32_t links = 0;
    for (Element& element : own.elements) {
        const double share = std::min(element.area / (4 * sheet.step * sheet.step), 1.0);
        element.firstLink = links;
        element.linkCount = static_cast<std::uint16_t>(std::max(fewest, static_cast<int>(share * most)));
        links += element.linkCount;
    }
    own.disturbed = Bounds::world();
}

bool isAimedAt(const Bounds& region, const Vec3& from, const Vec3& direction)
{
    const Vec3 low = (region.min - from) / direction;
    const Vec3 high = (region.max - from) / direction;
    return std::max(largestComponent(glm::min(low, high)), 0.0) <= -largestComponent(-glm::max(low, high));
}

Light directLightOn(const Sheet& sheet, const Element& element)
{
    if (sheet.direct.empty()) {
        return Light{0};
    }
    Light sum{0};
    for (const Vec2& offset : {Vec2{-0.5, -0.5}, Vec2{0.5, -0.5}, Vec2{-0.5, 0.5}, Vec2{0.5, 0.5}}) {
        sum += interpolated(sheet.direct, sheet.size, Vec2(element.place) + offset);
    }
    return sum / 4.0F;
}

std::uint64_t bitsFrom(int first, int last)
{
    return (std::uint64_t{2} << last) - (std::uint64_t{1} << first);
}

} // namespace

Radiosity::Radiosity(Surfaces& surfaces, const Occluders& occluders, const Screens& screens, int bounces)
    : m_surfaces(surfaces), m_occluders(occluders), m_screens(screens), m_bounces(bounces),
      m_given(bounces, std::vector(firstElement, Light{0}))
{
}

void Radiosity::setDaylight(const Light& sky, const Light& ambient)
{
    m_ambient = ambient;
    if (m_given.front()[skyLink] == sky) {
        return;
    }
    for (std::vector<Light>& given : m_given) {
        given[skyLink] = sky;
        given[groundLink] = sky * lightFromBelow;
    }
    for (Sheet* sheet : m_surfaces.sheets()) {
        sheet->gathering.staleBounces |= bitsFrom(1, m_bounces);
    }
    m_stage = Stage::Planning;
}

void Radiosity::noteDirectLight(Sheet& sheet)
{
    sheet.gathering.staleBounces |= bitsFrom(0, m_bounces - 1);
    m_stage = Stage::Planning;
}

void Radiosity::remove(Sheet& sheet)
{
    if (sheet.gathering.first != 0) {
        m_unused.emplace(sheet.gathering.elements.size(), sheet.gathering.first);
    }
    sheet.gathering = {};
    m_stage = Stage::Planning;
}

void Radiosity::disturb(const Bounds& region)
{
    for (Sheet* sheet : m_surfaces.sheets()) {
        Gathering& own = sheet->gathering;
        if (own.sight.meets(region)) {
            own.disturbed.include(region);
        }
        own.needsFilter |= !own.links.empty() && filterReachOf(*sheet).meets(region);
    }
    m_stage = Stage::Planning;
}

bool Radiosity::step(ThreadPool& pool, const std::optional<Vec3>& eye)
{
    switch (m_stage) {
    case Stage::Planning:
        plan(pool);
        queue([](const Gathering& own) { return !own.disturbed.isNone(); });
        if (eye && m_queue.size() > sheetsInPreview) {
            spread(pool, m_sheets);
        }
        m_stage = Stage::Tracing;
        break;
    case Stage::Tracing: {
        const std::vector<Sheet*> batch = takeFromQueue(eye, elementsInStep * pool.size());
        pool.run(batch.size(), [&](std::size_t index, int) { trace(*batch[index]); });
        m_unshown.insert(m_unshown.end(), batch.begin(), batch.end());
        if (m_queue.empty()) {
            m_stage = Stage::Spreading;
        } else if (eye && m_unshown.size() >= sheetsInPreview) {
            spread(pool, m_unshown);
            filter(pool, std::exchange(m_unshown, {}));
        }
        break;
    }
    case Stage::Spreading:
        spread(pool, m_sheets);
        queue([](const Gathering& own) { return own.needsFilter; });
        m_stage = Stage::Filtering;
        break;
    case Stage::Filtering:
        filter(pool, takeFromQueue(eye, 8 * elementsInStep * pool.size()));
        m_stage = m_queue.empty() ? Stage::Done : Stage::Filtering;
        break;
    case Stage::Done:
        return false;
    }
    return true;
}

double Radiosity::progress() const
{
    constexpr double tracing = 0.85;
    const double share = shareOf(m_takenElements, m_queuedElements);
    const std::array byStage{0.0, tracing * share, tracing, tracing + (1 - tracing) * share, 1.0};
    return byStage.at(static_cast<std::size_t>(m_stage));
}

void Radiosity::plan(ThreadPool& pool)
{
    m_surfaces.index();
    m_sheets = m_surfaces.sheets();
    m_unshown.clear();
    std::vector<Sheet*> fresh;
    std::ranges::copy_if(m_sheets, std::back_inserter(fresh),
                         [](const Sheet* sheet) { return sheet->gathering.first == 0; });
    pool.run(fresh.size(), [&](std::size_t index, int) { makeElements(*fresh[index], m_surfaces, m_occluders); });
    for (Sheet* sheet : fresh) {
        number(sheet->gathering);
    }
}

void Radiosity::number(Gathering& gathering)
{
    const std::size_t count = gathering.elements.size();
    if (const auto run = m_unused.lower_bound(count); run != m_unused.end()) {
        const auto [length, first] = *run;
        m_unused.erase(run);
        gathering.first = first;
        if (length > count) {
            m_unused.emplace(length - count, first + count);
        }
    } else {
        gathering.first = static_cast<std::uint32_t>(m_given.front().size());
    }
    for (std::vector<Light>& given : m_given) {
        given.resize(std::max(given.size(), gathering.first + count));
        std::fill_n(given.begin() + gathering.first, count, Light{0});
    }
    gathering.gathered.assign(count, Light{0});
    gathering.staleBounces = bitsFrom(0, m_bounces);
}

void Radiosity::queue(bool (*isDue)(const Gathering&))
{
    m_queue.clear();
    m_sortedFrom.reset();
    m_queuedElements = 0;
    m_takenElements = 0;
    for (Sheet* sheet : m_sheets) {
        if (isDue(sheet->gathering)) {
            m_queue.push_back(sheet);
            m_queuedElements += sheet->gathering.elements.size();
        }
    }
}

std::vector<Sheet*> Radiosity::takeFromQueue(const std::optional<Vec3>& eye, std::size_t mostElements)
{
    constexpr double worthSorting = 512;
    constexpr std::size_t largerUnwatched = 64;
    if (eye && (!m_sortedFrom || glm::distance(*m_sortedFrom, *eye) > worthSorting)) {
        m_sortedFrom = eye;
        sortNearestLast(m_queue, *eye);
    }
    std::vector<Sheet*> batch;
    const std::size_t enough = m_takenElements + mostElements * (eye ? 1 : largerUnwatched);
    for (; !m_queue.empty() && m_takenElements < enough; m_queue.pop_back()) {
        m_takenElements += batch.emplace_back(m_queue.back())->gathering.elements.size();
    }
    return batch;
}

void Radiosity::trace(Sheet& sheet) const
{
    Gathering& own = sheet.gathering;
    const Bounds disturbed = std::exchange(own.disturbed, Bounds::none()).grown(1);
    const bool isFirst = own.links.empty();
    own.links.resize(own.elements.back().firstLink + own.elements.back().linkCount);
    const Id ignored = sheet.kind == Sheet::Kind::Ball ? sheet.object : noId;
    bool hasChanged = isFirst;
    for (Element& element : own.elements) {
        const Vec3 from = element.point;
        if (isFirst || disturbed.contains(from)) {
            element.isBuried = m_occluders.isInside(from);
        }
        own.sight.include(from);
        Fan fan(element);
        for (int ray = 0; ray < element.linkCount && !element.isBuried; ++ray) {
            Vec3 direction = fan.next();
            // A smooth normal leans out of its face, and so some of its rays would run into that.
            if (const double rise = sheet.smooth ? glm::dot(direction, sheet.normal) : 1; rise < 0) {
                direction -= sheet.normal * (2 * rise);
            }
            if (!isFirst && !isAimedAt(disturbed, from, direction)) {
                continue;
            }
            const Surfaces::Sighting met = m_surfaces.look(from, direction);
            own.sight.include(met.point);
            const double passing =
                glm::mix(reflectanceOfScreens, 1.0, m_screens.transmittance(from, met.point, ignored));
            std::uint32_t link = darkLink;
            if (passing > glm::fract(ray * std::numbers::sqrt2 + from.x)) {
                link = met.sheet != nullptr ? elementAt(*met.sheet, met.point)
                                            : (met.isSky ? (direction.y > 0 ? skyLink : groundLink) : darkLink);
            }
            if (link >= firstElement && (own.seen.empty() || own.seen.back() != met.sheet->gathering.first)) {
                own.seen.push_back(met.sheet->gathering.first);
            }
            // Even an equal number may now be that of another element.
            hasChanged |=
                std::exchange(own.links[element.firstLink + ray], link) != link || disturbed.contains(met.point);
        }
    }
    std::ranges::sort(own.seen);
    own.seen.erase(std::ranges::unique(own.seen).begin(), own.seen.end());
    own.seen.shrink_to_fit();
    own.staleBounces |= hasChanged ? bitsFrom(1, m_bounces) : 0;
    own.needsFilter |= isFirst;
}

void Radiosity::spread(ThreadPool& pool, std::span<Sheet* const> sheets)
{
    // By the number of a sheet's first element.
    std::vector<std::uint8_t> changed(m_given.front().size());
    const auto inShares = [&](std::span<Sheet* const> all, const auto& visit) {
        constexpr std::size_t share = 64;
        pool.run((all.size() + share - 1) / share, [&](std::size_t index, int) {
            for (Sheet* sheet : all.subspan(index * share, std::min(share, all.size() - index * share))) {
                visit(*sheet);
            }
        });
    };
    for (int bounce = 0; bounce <= m_bounces; ++bounce) {
        const std::uint64_t bit = bitsFrom(bounce, bounce);
        std::ranges::fill(changed, 0);
        std::atomic<bool> hasAnyChanged = false;
        inShares(sheets, [&](Sheet& sheet) {
            Gathering& own = sheet.gathering;
            if ((std::exchange(own.staleBounces, own.staleBounces & ~bit) & bit) != 0 && sum(sheet, bounce)) {
                changed[own.first] = 1;
                hasAnyChanged.store(true, std::memory_order_relaxed);
            }
        });
        if (!hasAnyChanged) {
            continue;
        }
        if (bounce < m_bounces) {
            inShares(m_sheets, [&](Sheet& sheet) {
                if (std::ranges::any_of(sheet.gathering.seen,
                                        [&](std::uint32_t first) { return changed[first] != 0; })) {
                    sheet.gathering.staleBounces |= bit << 1;
                }
            });
            continue;
        }
        inShares(sheets, [&](Sheet& sheet) {
            if (changed[sheet.gathering.first] == 0) {
                return;
            }
            std::atomic_ref(sheet.gathering.needsFilter).store(true, std::memory_order_relaxed);
            m_surfaces.forEachNear(filterReachOf(sheet), [&](Sheet& other) {
                if (mayShareBounces(sheet, other)) {
                    std::atomic_ref(other.gathering.needsFilter).store(true, std::memory_order_relaxed);
                }
            });
        });
    }
}

bool Radiosity::sum(Sheet& sheet, int bounce)
{
    Gathering& own = sheet.gathering;
    const bool isLast = bounce == m_bounces;
    const std::span<Light> held =
        isLast ? std::span(own.gathered) : std::span(m_given[bounce]).subspan(own.first, own.elements.size());
    std::vector<Light> values;
    values.reserve(held.size());
    float change = 0;
    for (const Element& element : own.elements) {
        Light arriving{0};
        if (bounce > 0 && !own.links.empty() && !element.isBuried) {
            const Light* const given = m_given[bounce - 1].data();
            for (const std::uint32_t link : std::span(own.links).subspan(element.firstLink, element.linkCount)) {
                arriving += given[link];
            }
            arriving /= element.linkCount;
        }
        if (!isLast) {
            arriving = sheet.glows ? sheet.emission : sheet.reflectance * (arriving + directLightOn(sheet, element));
        }
        change = std::max(change, strongestOf(glm::abs(arriving - held[values.size()])));
        values.push_back(arriving);
    }
    if (change > faintest) {
        std::ranges::copy(values, held.begin());
    }
    return change > faintest;
}

void Radiosity::filter(ThreadPool& pool, std::span<Sheet* const> sheets) const
{
    pool.run(sheets.size(), [&](std::size_t index, int) {
        Sheet& sheet = *sheets[index];
        sheet.gathering.needsFilter = false;
        if (!sheet.gathering.links.empty()) {
            sheet.gathering.nodes = filteredBounces(sheet, m_surfaces, m_occluders);
            sheet.encode(m_ambient);
        }
    });
}

} // namespace brushwalk
