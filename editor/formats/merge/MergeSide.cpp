#include "editor/formats/merge/MergeSide.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"

namespace brushwalk::merging {
namespace {

void noteStatedIds(const JsonValue& holder, std::set<Id>& ids)
{
    for (const std::string_view name : {"brushes", "patches", "entities"}) {
        const std::optional<JsonValue> list = holder.find(name);
        for (const JsonValue& object : list ? list->elements() : std::vector<JsonValue>()) {
            if (const std::optional<JsonValue> id = object.find("id")) {
                ids.insert(id->integer(0, maxId));
            }
            if (name == "entities") {
                noteStatedIds(object, ids);
            }
        }
    }
}

} // namespace

Identity& identityOf(Object& object)
{
    return std::visit([](Identity& identity) -> Identity& { return identity; }, object);
}

Id& holderOf(Object& object)
{
    if (auto* entity = std::get_if<Entity>(&object)) {
        return entity->parent;
    }
    return std::holds_alternative<Brush>(object) ? std::get<Brush>(object).owner : std::get<Patch>(object).owner;
}

Id holderOf(const Object& object)
{
    if (const auto* entity = std::get_if<Entity>(&object)) {
        return entity->parent;
    }
    return std::holds_alternative<Brush>(object) ? std::get<Brush>(object).owner : std::get<Patch>(object).owner;
}

bool isSameKind(const Object& a, const Object& b)
{
    return a.index() == b.index() && (!std::holds_alternative<Entity>(a) ||
                                      equalIgnoringCase(std::get<Entity>(a).className, std::get<Entity>(b).className));
}

std::string describe(const Object& object)
{
    const std::string id = std::to_string(std::visit([](const Identity& identity) { return identity.id; }, object));
    if (const auto* entity = std::get_if<Entity>(&object)) {
        return entity->className + " " + id + (entity->name.empty() ? "" : " " + inQuotes(entity->name));
    }
    const auto* const patch = std::get_if<Patch>(&object);
    return (patch == nullptr ? "brush " : (patch->terrain ? "terrain " : "patch ")) + id;
}

Side Side::read(const LoadedMap& loaded, std::string_view text)
{
    const Map& map = loaded.map;
    Side side{.player = membersOfJson(map.playerSettings().toJson()),
              .look = membersOfJson(map.look().toJson({})),
              .unknownKeys = map.unknownKeys};
    // These are merged like any other key, and read again from the merged text.
    if (!map.game().name.empty()) {
        side.unknownKeys.setJson("game", toJson(map.game().name));
    }
    if (map.game().isAssumed) {
        side.unknownKeys.setJson("gameAssumed", "true");
    }
    std::ranges::transform(map.routes, std::back_inserter(side.routes), &PinnedWalk::json);

    std::set<Id> stated;
    noteStatedIds(JsonDocument(text).root(), stated);
    std::map<std::int64_t, Id> byRank;
    const auto take = [&](const auto& objects) {
        for (const auto& [id, object] : objects) {
            byRank[object->rank] = id;
            identityOf(side.objects.emplace(id, *object).first->second).rank = 0;
            if (!stated.contains(id)) {
                side.unnumbered.insert(id);
            }
        }
    };
    take(map.brushes());
    take(map.patches());
    take(map.entities());
    for (const auto& [rank, id] : byRank) {
        side.order.push_back(id);
    }
    return side;
}

Map Side::toMap() const
{
    std::vector<Problem> faults;
    MapChange change{.player = PlayerSettings::read(JsonDocument(jsonOf(player)).root(), &faults),
                     .look = Look::read(JsonDocument(jsonOf(look)).root(), {})};
    std::int64_t rank = 0;
    for (const Id id : order) {
        Object object = objects.at(id);
        identityOf(object).rank = ++rank;
        std::visit([&](auto& each) { change.put(std::move(each)); }, object);
    }
    Map map;
    map.apply(change);
    map.unknownKeys = unknownKeys;
    for (const std::string& route : routes) {
        map.routes.push_back({route});
    }
    return map;
}

const Object* Side::find(Id id) const
{
    const auto found = objects.find(id);
    return found == objects.end() ? nullptr : &found->second;
}

const Entity* Side::entity(Id id) const
{
    return std::get_if<Entity>(find(id));
}

std::map<Id, std::vector<Id>> Side::members() const
{
    std::map<Id, std::vector<Id>> lists;
    for (const Id id : order) {
        if (const Object& object = objects.at(id); !std::holds_alternative<Entity>(object)) {
            lists[holderOf(object)].push_back(id);
        }
    }
    return lists;
}

void Side::renumber(const std::map<Id, Id>& ids)
{
    const auto change = [&](Id& id) { id = ids.contains(id) ? ids.at(id) : id; };
    std::map<Id, Object> renumbered;
    for (auto& [id, object] : objects) {
        change(identityOf(object).id);
        change(holderOf(object));
        renumbered.emplace(identityOf(object).id, object);
    }
    objects = std::move(renumbered);
    std::ranges::for_each(order, change);
}

void FreshIds::avoid(const Side& side)
{
    m_used.insert(side.order.begin(), side.order.end());
    m_last = m_used.empty() ? 0 : *m_used.rbegin();
}

Id FreshIds::take()
{
    do {
        m_last = m_last % maxId + 1;
    } while (!m_used.insert(m_last).second);
    return m_last;
}

KeyValues membersOfJson(std::string_view json)
{
    const JsonDocument document(json);
    KeyValues members;
    for (const JsonValue& member : document.root().isObject() ? document.root().members() : std::vector<JsonValue>()) {
        members.setJson(member.key(), member.toText());
    }
    return members;
}

std::string jsonOf(const KeyValues& members)
{
    JsonObject object;
    for (const KeyValues::Entry& entry : members.entries()) {
        object.addRaw(entry.key, entry.json);
    }
    return object.text();
}

} // namespace brushwalk::merging
