#pragma once

#include "editor/formats/Losses.h"
#include "editor/formats/quake/QuakeDialect.h"
#include "runtime/assets/MaterialLibrary.h"

namespace brushwalk {

/// Puts brushes and patches into the terms of one dialect.
class QuakeBrushes {
public:
    /// `objects` are those to be written; `source` is the map whose materials and game they have.
    QuakeBrushes(const Map& objects, const Map& source, QuakeDialect dialect, Losses& losses);

    /// Valve 220 in place of Standard, when any face needs it.
    const QuakeDialect& dialect() const { return m_dialect; }
    ContentsIn language() const { return m_language; }
    const ContentsRules& rules() const { return m_rules; }

    /// Whether its textures and bits, left as they are, give it its contents in an entity that fills it so.
    bool says(const Brush& brush, const Filling& filling) const;

    // Textures move with the shift.
    QuakeBrush written(const Brush& brush, const Filling& filling, const Vec3& shift);
    Patch written(Patch patch, const Vec3& shift);
    QuakeBrush inTexture(const BrushShape& shape, std::string_view texture);

private:
    QuakeBrush aligned(const BrushShape& shape, const Vec3& shift);
    Alignment alignmentFor(const Face& face, bool inImages);
    void noteChanges(const Brush& brush, const QuakeBrush& written, const Filling& filling);

    const Map& m_source;
    QuakeDialect m_dialect;
    ContentsRules m_rules;
    ContentsIn m_language;
    Losses& m_losses;
    /// Loaded on demand, since few maps need the size of an image.
    std::optional<MaterialLibrary> m_library;
};

} // namespace brushwalk
