#pragma once

#include "editor/document/Document.h"

// An edit must not change which of two coplanar faces is visible, even when it gives out new ids.

namespace brushwalk {

/// Gives a brush that replaces the sources, or part of one, a draw order at which it covers what they covered and is
/// covered by what covered them. Where no order does both, it takes that of the first source.
void inheritDrawOrder(const Document& document, std::span<const Brush> sources, Brush& brush);

/// Gives the copies the order that the originals have among themselves. The nth copy by id is of the nth original.
void copyDrawOrder(const Objects<Brush>& originals, std::span<Brush> copies);

} // namespace brushwalk
