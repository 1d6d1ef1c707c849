#pragma once

#include "runtime/play/Bindings.h"
#include "runtime/sim/Simulation.h"

#include <QImage>
#include <QString>

namespace brushwalk {

/// The words shown over the game.
struct Hud {
    struct Held {
        QString text;
        QColor color;

        bool operator==(const Held&) const = default;
    };

    QString status;
    QString keys;
    /// Something that needs the player's attention; often empty.
    QString notice;
    /// The keys of the body, above those that every game has.
    QString bodyKeys;
    std::vector<Held> items;

    /// `viewWidth` is where the row of items wraps.
    QImage paint(double devicePixelRatio, int viewWidth) const;
    bool operator==(const Hud&) const = default;
};

/// The state and the speed.
QString statusText(const State& state);
/// What the player holds, each in the colour of an item of its name.
std::vector<Hud::Held> heldItems(const Simulation& simulation);
QString bodyKeysText(const Bindings& bindings, const Player& player, const KeyboardLayout& layout = {});
QString commonKeysText(const Bindings& bindings, const KeyboardLayout& layout = {});

} // namespace brushwalk
