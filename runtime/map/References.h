#pragma once

#include "runtime/map/Entity.h"
#include "runtime/map/Logic.h"

#include <set>

// Entities refer to each other by name: in targets, connections, needs and wiring.

namespace brushwalk {

struct NameReference {
    /// The property that holds it.
    std::string key;
    std::string name;

    /// It names an item or a flag, as `givenNameOf` has it, and not a target.
    bool isNeed() const { return key == "needs"; }
};

/// None has an empty name.
std::vector<NameReference> referencesOf(const Entity& entity);
/// The name by which needs know an item or a flag of ours; empty for any other entity.
std::string givenNameOf(const Entity& entity);

/// Renames what one property refers to. Renaming `a/` to `b/` renames all that starts so, as an instance's names do.
void redirectKey(Entity& entity, const std::string& key, const Renames& renames);
void redirect(Entity& entity, const Renames& targets, const Renames& needs);

/// The name with a number at its end that is not taken.
std::string nextFreeName(const std::string& name, const std::set<std::string>& taken);

} // namespace brushwalk
