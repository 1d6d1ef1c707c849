#pragma once

#include "runtime/collision/SpatialIndex.h"
#include "runtime/lighting/LitObject.h"

namespace brushwalk {

/// The lit objects of a level, and which of their sheets a ray meets.
class Surfaces {
public:
    struct Sighting {
        /// Null for the sky, and for what is dark.
        const Sheet* sheet = nullptr;
        bool isSky = false;
        Vec3 point{0};
    };

    /// The occluders must outlive it.
    explicit Surfaces(const Occluders& occluders) : m_occluders(occluders) {}
    ~Surfaces();

    /// Null for an id that it does not hold.
    std::shared_ptr<LitObject> find(Id id) const;
    /// A null object removes the id. The former one is retired.
    void replace(Id id, std::shared_ptr<LitObject> object);
    /// By rising id.
    std::vector<LitObject*> objects() const;
    /// Of the objects that are laid out, in their order.
    std::vector<Sheet*> sheets() const;
    /// Those whose `reach` meets any of the regions.
    std::vector<Sheet*> sheetsIn(std::span<const Bounds> regions) const;

    /// Call it once all objects are laid out. It makes `forEachNear` work, and `look` quick on faces of many sheets.
    void index();
    template <typename Visit>
    void forEachNear(const Bounds& region, const Visit& visit) const
    {
        m_index->near(region, [&](const Entry& entry) { visit(*entry.sheet); });
    }

    Sighting look(const Vec3& from, const Vec3& direction) const
    {
        return lookFor(Occluders::Stops::Drawn, from, direction);
    }

private:
    struct Entry {
        Id id = noId;
        Bounds bounds;
        Sheet* sheet = nullptr;
    };

    static Entry entryOf(Sheet& sheet);
    Sighting lookFor(Occluders::Stops stops, const Vec3& from, const Vec3& direction) const;
    const Sheet* sheetOn(const LitObject& object, const Trace& met, const Vec3& direction) const;

    const Occluders& m_occluders;
    std::map<Id, std::shared_ptr<LitObject>> m_objects;
    std::unordered_map<Id, const LitObject*> m_byId;
    std::optional<SpatialIndex<Entry>> m_index;
};

/// The share of the sky's light that comes from below the horizon.
inline constexpr float lightFromBelow = 0.35F;

} // namespace brushwalk
