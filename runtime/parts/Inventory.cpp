#include "runtime/parts/Inventory.h"

#include <algorithm>

namespace brushwalk {
namespace {

std::string_view nameOfStack(const Inventory::Stack& stack)
{
    return stack.name.text();
}

} // namespace

int Inventory::countOf(std::string_view name) const
{
    const auto found = std::ranges::lower_bound(m_stacks, name, {}, nameOfStack);
    return found != m_stacks.end() && found->name.text() == name ? found->count : 0;
}

void Inventory::setCount(const ItemName& name, int count)
{
    const auto place = std::ranges::lower_bound(m_stacks, name.text(), {}, nameOfStack);
    const bool held = place != m_stacks.end() && place->name == name;
    if (count > 0 && held) {
        place->count = count;
    } else if (count > 0) {
        m_stacks.insert(place, {name, count});
    } else if (held) {
        m_stacks.erase(place);
    }
}

} // namespace brushwalk
