#include "editor/document/GameEdits.h"

#include "editor/formats/GameTextures.h"
#include "runtime/base/Text.h"
#include "runtime/parts/games/GameChange.h"

namespace brushwalk {

void setGame(Document& document, const GameProfile& game)
{
    document.interruptGesture();
    document.edit(Document::tr("Change Game"),
                  changeOfGame(document.map(), game, texturesBeside(document.map().folder)));
}

void bindClass(Document& document, const std::string& className, const std::string& binding)
{
    document.interruptGesture();
    const GameProfile& game = gameOf(document.map());
    MapChange change;
    for (const auto& [id, entity] : document.map().entities()) {
        if (equalIgnoringCase(entity->className, className)) {
            change.put(boundAs(*entity, binding, game));
        }
    }
    document.edit(Document::tr("Bind Class"), change);
}

std::string bindingOf(const Map& map, std::string_view className)
{
    const auto bound = std::ranges::find_if(map.entities(), [&](const auto& entry) {
        return !entry.second->playsAs.empty() && equalIgnoringCase(entry.second->className, className);
    });
    return bound == map.entities().end() ? "" : bound->second->playsAs;
}

} // namespace brushwalk
