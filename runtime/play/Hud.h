#pragma once

#include "runtime/play/Bindings.h"
#include "runtime/sim/State.h"

#include <QImage>
#include <QString>

namespace brushwalk {

/// The words shown over the game.
struct Hud {
    QString status;
    QString keys;
    /// Something that needs the player's attention; often empty.
    QString notice;
    /// The keys of the body, above those that every game has.
    QString bodyKeys;

    QImage paint(double devicePixelRatio) const;
    bool operator==(const Hud&) const = default;
};

/// The state and the speed.
QString statusText(const State& state);
QString bodyKeysText(const Bindings& bindings, const Player& player, const KeyboardLayout& layout = {});
QString commonKeysText(const Bindings& bindings, const KeyboardLayout& layout = {});

} // namespace brushwalk
