#pragma once

#include <QString>

#include <span>

namespace brushwalk {

/// A map that is built in.
struct Sample {
    /// The base name of its map and of its picture.
    const char* name;
    /// With a mnemonic.
    QString title;
    QString line;
};

std::span<const Sample> samples();

} // namespace brushwalk
