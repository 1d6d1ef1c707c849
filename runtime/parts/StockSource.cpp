#include "runtime/parts/StockSource.h"

#include "runtime/base/Text.h"

#include <cmath>

namespace brushwalk {
namespace {

bool staysPut(const GameProfile& game, const Entity& owner)
{
    const StockKeys keys(game, owner);
    if (keys.stockClass() == nullptr) {
        return owner.definition().behaviour == Behaviour::None;
    }
    return keys.is(Stock::Scenery) || keys.is(Stock::Conveyor) || keys.is(Stock::Unsimulated) ||
           (keys.is(Stock::Wall) && keys.name().empty() && !keys.startsOff());
}

} // namespace

std::optional<Part> stockPart(const PartSource& source)
{
    const StockSource keys(source);
    for (const auto make : {stockDoor, stockMover, stockTrain, stockCycler, stockBeam, stockVolume, stockLogic}) {
        if (std::optional<Part> part = keys.stockClass() != nullptr ? make(keys) : std::nullopt) {
            const auto isGiven = [&](const auto& value) { return keys.number(value.first) == value.second; };
            part->isApproximate = part->isApproximate || keys.has(Trait::Approximate) ||
                                  (part->isMover() && std::ranges::any_of(keys.game().unsimulatedValues, isGiven));
            part->ignoresFirings = keys.has(Trait::IgnoresFirings);
            return part;
        }
    }
    return std::nullopt;
}

Part StockSource::silent(Part::Kind kind) const
{
    Part part = source.begin(kind);
    part.startsOn = !has(Trait::Deactivated) && missingKey().empty();
    for (const auto& [trait, key] : {std::pair(Trait::GoldKey, "gold key"), {Trait::SilverKey, "silver key"}}) {
        if (has(trait)) {
            part.needs = {{.name = ItemName(key)}};
        }
    }
    for (const std::string_view key : game().lockKeys) {
        if (const std::string item = text(key); !item.empty()) {
            part.needs.push_back({.name = ItemName(item), .absent = has(Trait::Inverted)});
        }
    }
    part.spends = has(Trait::Spends) && !has(Trait::Inverted) && !part.needs.empty();
    // A master that is missing locks nothing.
    const auto isMaster = [&](const Entity* entity) { return StockKeys(game(), *entity).is(Stock::Master); };
    if (game().hasMasters && std::ranges::any_of(source.names.all(text("master")), isMaster)) {
        part.needs.push_back({.name = ItemName(text("master"))});
        part.locksAll = true;
    }
    return part;
}

Part StockSource::begin(Part::Kind kind) const
{
    Part part = silent(kind);
    part.removes = text("killtarget");
    part.target = !part.removes.empty() && game().killtargetSkipsTarget ? "" : text("target");
    const double delay = game().hasDelays || is(Stock::Auto) || has(Trait::DelayIsWait) ? number("delay") : 0;
    part.delay = std::max(0, ticksIn(delay == 0 && has(Trait::DelayIsWait) ? number("wait") : delay));
    for (std::string& target : numberedTargetsOf(game(), source.entity)) {
        part.implied.push_back({.target = std::move(target), .delay = part.delay * secondsPerTick});
    }
    // A delayed firing comes from another entity, which has neither this one's class nor its `pathtarget`.
    if (part.delay > 0) {
        return part;
    }
    part.togglesTargets = has(Trait::TogglesTargets);
    if (part.togglesTargets || has(Trait::DisablesTargets)) {
        part.toTargets = part.togglesTargets ? Action::Enable : Action::Disable;
    }
    const Entity* const corner = source.names.place(text("pathtarget"));
    if (corner == nullptr) {
        return part;
    }
    for (const Entity* target : source.names.all(part.target)) {
        if (const StockKeys elevator(game(), *target); elevator.is(Stock::Elevator)) {
            part.callsTo = corner->id;
            part.implied.push_back({.target = elevator.text("target")});
        }
    }
    return part;
}

void StockSource::awaitFiring(Part& part)
{
    part.use = Part::Use::WithinReach;
    part.useStandsIn = true;
}

std::optional<Vec3> StockSource::origin() const
{
    for (const Id member : source.map.membersOf(source.entity.id)) {
        const Brush* const brush = source.map.brush(member);
        if (brush != nullptr && brush->shape.solid() != nullptr &&
            lowerCase(brush->shape.faces().front().material).ends_with("origin")) {
            return brush->shape.solid()->bounds().center();
        }
    }
    return source.entity.position;
}

Vec3 StockSource::axis() const
{
    return has(Trait::AboutX) ? Vec3{1, 0, 0} : (has(Trait::AboutY) ? Vec3{0, 0, -1} : worldUp);
}

double StockSource::hit() const
{
    return damage() * (has(Trait::PerSecond) ? stockClass()->hurtEvery : 1);
}

int StockSource::ticksToKill() const
{
    const double every = has(Trait::Slow) ? 1 : stockClass()->hurtEvery;
    return every > 0 && damage() >= 1 ? ticksIn((std::ceil(fullHealth / hit()) - 1) * every) + 1 : 0;
}

std::optional<double> StockSource::firstFixedHit(const Sweep& sweep, bool sticks) const
{
    const Map& map = source.map;
    std::optional<double> first;
    for (const auto& [id, brush] : map.brushes()) {
        const ConvexSolid* const solid = brush->shape.solid();
        const Entity* const owner = map.entity(brush->owner);
        if (solid == nullptr || !solid->bounds().meets(sweep.region()) ||
            (brush->contents & sweep.filter.contents) == 0 || map.roleOf(*brush) == Role::Volume ||
            map.isOmitted(*brush) || (owner != nullptr && !staysPut(game(), *owner))) {
            continue;
        }
        if (const std::optional<Meeting> meeting = Collider(brush->shape).meet(sweep);
            meeting && (sticks || meeting->entry > 0)) {
            first = std::min(first.value_or(1), std::max(meeting->entry, 0.0));
        }
    }
    return first;
}

void StockSource::setBlocking(Part& part, Part::Blocked unlessDeadly) const
{
    part.blocked = damage() >= fullHealth ? Part::Blocked::Crush : unlessDeadly;
    part.killsAfter = part.blocked == Part::Blocked::Wait ? ticksToKill() : 0;
}

} // namespace brushwalk
