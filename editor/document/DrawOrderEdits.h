#pragma once

#include "editor/document/Document.h"

// No edit may change which of two flush faces shows, though it gives out new ids.

namespace brushwalk {

/// For a brush that takes the place of the sources, or of part of one: a place in the draw order at which it covers
/// what they covered, and is covered by what covered them. Where no place does both, it takes that of the first.
void inheritDrawOrder(const Document& document, std::span<const Brush> sources, Brush& brush);

/// Gives the copies the order that the originals have among themselves. The nth copy by id is of the nth original.
void copyDrawOrder(const Objects<Brush>& originals, std::span<Brush> copies);

} // namespace brushwalk
