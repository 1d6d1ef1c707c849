#include "runtime/parts/Part.h"

namespace brushwalk {

bool Part::takes(Action action) const
{
    switch (action) {
    case Action::Fire:
        return isMover() || kind == Kind::Trigger || kind == Kind::Flag || dormant ||
               (kind == Kind::Fixture && outputs.size() > 1) || breaks || actsFromAfar || whenFired != WhenFired::Acts;
    case Action::Open:
    case Action::Close:
        return isMover();
    case Action::Enable:
    case Action::Disable:
        return kind != Kind::Flag && (kind != Kind::Fixture || outputs.size() > 1);
    case Action::Remove:
        return true;
    case Action::Set:
    case Action::Clear:
        return kind == Kind::Flag;
    }
    return false;
}

bool Part::gives(Signal signal) const
{
    switch (signal) {
    case Signal::Activate:
        return true;
    case Signal::Opened:
    case Signal::Closed:
        return kind == Kind::Door;
    case Signal::Leave:
        return zone || opensOnTouch || (!volume.empty() && use != Use::FromAfar && kind != Kind::Item);
    }
    return false;
}

} // namespace brushwalk
