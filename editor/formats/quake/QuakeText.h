#pragma once

#include "editor/formats/quake/QuakeSyntax.h"

namespace brushwalk {

/// The reverse of `parseQuakeEntities`, for the entity with this number in its file.
std::string quakeTextOf(const QuakeEntity& entity, std::size_t number, bool doom3);

/// Whether a key or a value can be written as it is, on one line.
bool fitsQuakeText(std::string_view text);

/// UTF-8 as Windows-1252. A letter that it lacks stays as it was.
std::string inSingleBytes(std::string_view text);

} // namespace brushwalk
