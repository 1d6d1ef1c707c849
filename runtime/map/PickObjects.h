#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// The objects with these rising ids, as a `MapChange` holds them: null for an id that is not there.
template <typename Object, typename Ids>
Objects<Object> pickObjects(const Objects<Object>& held, const Ids& ids)
{
    Objects<Object> picked;
    for (const Id id : ids) {
        const auto found = held.find(id);
        picked.emplace_hint(picked.end(), id, found != held.end() ? found->second : nullptr);
    }
    return picked;
}

} // namespace brushwalk
