#include "ui/help/Samples.h"

#include <QObject>

#include <array>

namespace brushwalk {

std::span<const Sample> samples()
{
    static const std::array all{
        Sample{"monastery", QObject::tr("M&onastery"), QObject::tr("The showcase: a whole level, textured and lit.")},
        Sample{"courtyard", QObject::tr("&Courtyard"), QObject::tr("A small level to walk around and to change.")},
        Sample{"faults", QObject::tr("&Ten Faults"), QObject::tr("Find them with the Impacts dock and the survey.")},
        Sample{"gym", QObject::tr("Movement &Gym"), QObject::tr("Every step, slope and mover, side by side.")},
        Sample{"maze", QObject::tr("&Maze, from Above"), QObject::tr("Walls to thread under the top camera.")},
        Sample{"library", QObject::tr("&Library, by Drone"), QObject::tr("Hover between the shelves.")},
        Sample{"meteors", QObject::tr("Meteor &Field, by Ship"), QObject::tr("Pitch and roll through the rocks.")},
    };
    return all;
}

} // namespace brushwalk
