#pragma once

#include "editor/document/Document.h"
#include "runtime/base/Problem.h"

namespace brushwalk {

// Each of these is one undo step, and refuses a model that cannot be read.

/// Sets the entities' `model` or `fit`, or with no value removes it, and fits those that are actors to their models.
Result<void> setModelProperty(Document& document, std::span<const Id> entities, const std::string& key,
                              const std::optional<std::string>& json);

/// Adds and selects a prop. `place` is given the box around its model at the origin, and returns its position.
Result<void> addProp(Document& document, const std::filesystem::path& model, std::string_view collision,
                     const std::function<Vec3(const Bounds&)>& place);

} // namespace brushwalk
