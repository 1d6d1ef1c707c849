#pragma once

#include <QImage>
#include <QString>

namespace brushwalk {

/// The words shown over the game.
struct Hud {
    QString status;
    QString keys;
    /// Something that needs the player's attention; often empty.
    QString notice;

    QImage paint(double devicePixelRatio) const;
    bool operator==(const Hud&) const = default;
};

} // namespace brushwalk
