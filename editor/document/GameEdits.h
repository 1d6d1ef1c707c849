#pragma once

#include "editor/document/Document.h"
#include "runtime/parts/games/GameProfile.h"

namespace brushwalk {

void setGame(Document& document, const GameProfile& game);

/// Makes every entity of the class play as one of `bindableClasses` or, for an empty name, as itself.
void bindClass(Document& document, const std::string& className, const std::string& binding);
/// What the map's entities of the class play as; empty for themselves.
std::string bindingOf(const Map& map, std::string_view className);

} // namespace brushwalk
