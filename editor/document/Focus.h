#pragma once

#include "editor/document/Selection.h"
#include "runtime/map/Presence.h"

namespace brushwalk {

/// What the designer is working on, besides the selection. It is undone with edits, and is not saved.
struct Focus {
    /// A set of ids whose storage is shared between undo steps.
    class Ids {
    public:
        Ids() : Ids(std::set<Id>()) {}
        explicit Ids(std::set<Id> ids) : m_ids(std::make_shared<const std::set<Id>>(std::move(ids))) {}
        const std::set<Id>& operator*() const { return *m_ids; }
        bool operator==(const Ids& other) const { return m_ids == other.m_ids || **this == *other; }

    private:
        std::shared_ptr<const std::set<Id>> m_ids;
    };

    /// Empty whenever objects are selected.
    FaceSelection faces;
    /// `noId` stands for the default layer.
    Ids hidden;
    Ids locked;
    Id openGroup = noId;
    Id currentLayer = noId;

    bool operator==(const Focus&) const = default;
};

/// A layer's `hidden` or `locked`, which is saved with it.
bool hasLayerFlag(const Entity& layer, std::string_view flag);

Presence presenceOf(const Map& map, const Focus& focus, Id id);
/// The objects whose presence may differ between the two.
std::set<Id> differingPresence(const Map& map, const Focus& a, const Focus& b);

} // namespace brushwalk
