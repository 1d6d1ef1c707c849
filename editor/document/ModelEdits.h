#pragma once

#include "editor/document/Document.h"

namespace brushwalk {

/// Sets an actor's `model` or `fit`, or with no value removes it, and fits the actor to its model, in one undo step.
/// A model that cannot be read is refused.
Result<void> setModelProperty(Document& document, Id actor, const std::string& key,
                              const std::optional<std::string>& json);

} // namespace brushwalk
