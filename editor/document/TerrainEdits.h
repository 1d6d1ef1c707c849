#pragma once

#include "editor/document/Document.h"
#include "editor/modelling/Sculpting.h"

namespace brushwalk {

inline constexpr int mostTerrainCells = 512;

/// Level ground in a group of its own, as one undo step.
Result<void> addTerrain(Document& document, const Lattice& lattice, const LatticePoint& cells,
                        const std::string& material);
/// Of the selected tiles, as one undo step.
void setSecondMaterial(Document& document, const std::string& material);

/// The tiles of the same terrain as `like` that come within reach of the point, seen from above.
std::vector<const Patch*> tilesAround(const Document& document, const Patch& like, const Vec3& point, double reach);

/// Previews dabs on one terrain, each on top of the last, at a cost that does not depend on its size. Entities that
/// stand on the ground rise and sink with it.
class TerrainStroke {
public:
    /// `tile` is any of the terrain's.
    TerrainStroke(Document& document, Patch tile) : m_document(document), m_like(std::move(tile)) {}

    const Patch& tile() const { return m_like; }
    /// Gives a terrain that has no second material this one. Refused when it is left with none.
    Result<void> readyPaint(const std::string& material);
    void add(std::span<const Dab> dabs);

private:
    /// An entity as the stroke found it.
    struct Rider {
        double height = 0;
        /// Empty for one that does not stand on this terrain.
        std::optional<double> ground;
    };

    std::optional<double> groundUnder(const Bounds& marker, double from, double to, bool throughBrushes) const;
    std::vector<Id> ridersIn(const Bounds& region);
    void carry(std::span<const Id> riders);

    Document& m_document;
    Patch m_like;
    std::map<Id, Rider> m_riders;
};

} // namespace brushwalk
