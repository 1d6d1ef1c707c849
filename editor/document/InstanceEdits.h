#pragma once

#include "editor/document/Document.h"

// While an instance is edited in place it is an open group of the map's own objects, so that every tool works on them
// and the journal keeps them. Finishing writes them to the instance's file, and makes the group an instance again.

namespace brushwalk {

/// The selected instances.
std::vector<const Entity*> instancesIn(const Document& document);
/// The instance that is being edited around the open group or, failing that, anywhere; `noId` for none.
Id instanceBeingEdited(const Document& document);
/// Whether this instance has the file's objects, at any depth.
bool isMadeFrom(const Entity& entity, const std::filesystem::path& file);

// Each of these is one undo step.

/// Adds and selects an instance. `place` is given the box around the file's objects, and returns its position.
Result<void> addInstance(Document& document, const std::filesystem::path& file,
                         const std::function<Vec3(const Bounds&)>& place);
/// For a selection that has just been saved as this prefab. The names that the rest of the level uses are wired to
/// stay as they are, so it plays as before.
Result<void> replaceWithInstance(Document& document, const std::filesystem::path& file);
Result<void> openInstance(Document& document, Id instance);
/// Undoing it restores the file too. Refused if another program has changed the file since it was opened.
Result<void> finishInstance(Document& document, Id group);
/// Makes it an instance again, and leaves its file as it is.
void abandonInstance(Document& document, Id group);
/// Turns the selected instances into groups that follow no file. Names stay as they are, and so does the wiring.
Result<void> makeInstancesUnique(Document& document);

} // namespace brushwalk
