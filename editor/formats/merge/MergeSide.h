#pragma once

#include "editor/formats/merge/MapMerge.h"

#include <variant>

namespace brushwalk::merging {

using Object = std::variant<Brush, Patch, Entity>;

Identity& identityOf(Object& object);
/// A brush's or a patch's owner, or an entity's parent.
Id& holderOf(Object& object);
Id holderOf(const Object& object);
/// Of one type and, for entities, of one class.
bool isSameKind(const Object& a, const Object& b);
/// As in `door 12 "gate"`.
std::string describe(const Object& object);

/// One version of a map, in a form that compares by value.
struct Side {
    /// Throws ReadFailure.
    static Side read(const LoadedMap& loaded, std::string_view text);
    /// Throws ReadFailure.
    Map toMap() const;

    /// Null when it has no such object.
    const Object* find(Id id) const;
    const Entity* entity(Id id) const;
    /// The brushes and patches of each entity.
    std::map<Id, std::vector<Id>> members() const;
    /// Gives objects other ids, in all that refers to them too.
    void renumber(const std::map<Id, Id>& ids);

    /// With a rank of 0, since `order` holds that.
    std::map<Id, Object> objects;
    std::vector<Id> order;
    /// The objects to which the file gives no id. The ids that they have here only reflect their place in the file.
    std::set<Id> unnumbered;
    KeyValues player;
    KeyValues look;
    KeyValues unknownKeys;
    /// The JSON of each.
    std::vector<std::string> routes;
};

/// Gives out ids that no side has.
class FreshIds {
public:
    void avoid(const Side& side);
    Id take();

private:
    std::set<Id> m_used;
    Id m_last = 0;
};

/// Empty for JSON that is no object.
KeyValues membersOfJson(std::string_view json);
std::string jsonOf(const KeyValues& members);

} // namespace brushwalk::merging
