#include "runtime/parts/NextLevel.h"

#include "runtime/parts/games/StockKeys.h"

namespace brushwalk {

std::string nextLevelOf(const Map& map, const Entity& entity)
{
    if (entity.definition().behaviour == Behaviour::Goal) {
        return entity.properties.text("next").value_or("");
    }
    const StockKeys keys(gameOf(map), entity);
    return keys.is(Stock::Exit) ? keys.text(gameOf(map).nextMapKey) : "";
}

} // namespace brushwalk
