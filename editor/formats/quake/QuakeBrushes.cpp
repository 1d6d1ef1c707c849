#include "editor/formats/quake/QuakeBrushes.h"

#include "editor/formats/GameTextures.h"
#include "editor/formats/quake/QuakeAlignment.h"
#include "runtime/base/Text.h"
#include "runtime/map/Texturing.h"

namespace brushwalk {
namespace {

using Faces = QuakeDialect::Faces;

QuakeFace unaligned(const Face& face, const Vec3& shift = Vec3{0})
{
    const auto point = [&](int index) { return toQuakeAxes(face.points[index] + shift); };
    return {.points = {point(0), point(2), point(1)}, .texture = face.material, .extra = face.quakeNumbers};
}

Vec3 normalOf(const Face& face)
{
    return Plane::through(face.points).value_or(Plane{}).normal;
}

Alignment shifted(Alignment alignment, const Vec3& shift)
{
    const Vec2 perImage{1};
    alignment.offset -= shift == Vec3{0} ? Vec2{0} : textureCoordinates(alignment, shift, perImage) - alignment.offset;
    return alignment;
}

bool isInImages(const Face& face)
{
    return face.alignment && face.alignment->inImages;
}

} // namespace

QuakeBrushes::QuakeBrushes(const Map& objects, const Map& source, QuakeDialect dialect, Losses& losses)
    : m_source(source), m_dialect(std::move(dialect)),
      m_rules(exportGameOf(source), texturesBeside(source.folder)(exportGameOf(source))),
      m_language(m_dialect.languageFor(m_rules.game())), m_losses(losses)
{
    const auto fitsStandard = [&](const Face& face) {
        QuakeFace trial = unaligned(face);
        return alignAsStandard(trial, alignmentFor(face, false));
    };
    // Compilers and editors take one style for a whole file.
    if (m_dialect.faces == Faces::Standard && !std::ranges::all_of(objects.brushes(), [&](const auto& entry) {
            return std::ranges::all_of(entry.second->shape.faces(), fitsStandard);
        })) {
        m_dialect.faces = Faces::Valve;
    }
}

Alignment QuakeBrushes::alignmentFor(const Face& face, bool inImages)
{
    // A degenerate alignment is rendered as the default. Only a Valve face can have been imported with one, and it is
    // written back unchanged.
    const bool keepsOwn = face.alignment && (m_dialect.faces != Faces::Standard || isInImages(face));
    const Alignment alignment = keepsOwn ? *face.alignment : alignmentOn(face, normalOf(face));
    if (alignment.inImages == inImages) {
        return alignment;
    }
    if (!m_library) {
        m_library.emplace(m_source);
    }
    if (!m_library->has(face.material)) {
        m_losses.note("This dialect needs an image's size to align it, and these are missing", inQuotes(face.material));
    }
    return recounted(alignment, inImages, m_library->sizeOf(face.material));
}

QuakeBrush QuakeBrushes::aligned(const BrushShape& shape, const Vec3& shift)
{
    const Faces style = m_dialect.faces;
    const bool inImages =
        style == Faces::Mixed ? std::ranges::any_of(shape.faces(), isInImages) : style >= Faces::BrushDef;
    QuakeBrush brush{.hasEquations = style == Faces::BrushDef3};
    for (const Face& face : shape.faces()) {
        QuakeFace& written = brush.faces.emplace_back(unaligned(face, shift));
        const Alignment alignment = shifted(alignmentFor(face, inImages), shift);
        if (inImages) {
            alignAsMatrix(written, alignment);
        } else if (style != Faces::Standard || !alignAsStandard(written, alignment)) {
            alignAsValve(written, alignment);
        }
        written.extra.resize(std::max(written.extra.size(), m_dialect.numbers));
    }
    return brush;
}

bool QuakeBrushes::says(const Brush& brush, const Filling& filling) const
{
    return m_rules.contentsOf(brush.shape.faces(), filling) == brush.contents;
}

QuakeBrush QuakeBrushes::written(const Brush& brush, const Filling& filling, const Vec3& shift)
{
    QuakeBrush result = aligned(brush.shape, shift);
    std::vector<Surface> surfaces;
    std::ranges::transform(brush.shape.faces(), std::back_inserter(surfaces), &Face::surface);
    restate(result, brush.contents, surfaces, filling, m_language, m_rules);
    noteChanges(brush, result, filling);
    return result;
}

void QuakeBrushes::noteChanges(const Brush& brush, const QuakeBrush& written, const Filling& filling)
{
    // The game has its own look for liquids.
    const bool isLiquid = (brush.contents & (contents::water | contents::lava)) != 0;
    const Contents unheeded = isLiquid ? contents::empty | contents::translucent | contents::wavy : 0;
    if (const Contents said = contentsOf(written, filling, m_rules); ((said ^ brush.contents) & ~unheeded) != 0) {
        m_losses.note("The contents \"" + contentsFlags().describe(brush.contents) + "\" become \"" +
                          contentsFlags().describe(said) + "\"",
                      brush);
    }
    for (std::size_t index = 0; index < written.faces.size() && (brush.contents & contents::drawn) != 0; ++index) {
        const Face& face = brush.shape.faces()[index];
        if (const std::string& texture = written.faces[index].texture;
            face.surface != Surface::Hidden && !face.material.empty() && texture != face.material) {
            m_losses.note("The game takes a brush's contents from its texture names, so these are renamed",
                          inQuotes(face.material) + " to " + inQuotes(texture.empty() ? "__TB_empty" : texture));
        }
    }
    if (brush.collide) {
        m_losses.note("A brush cannot have collide flags", brush);
    }
    if (!brush.unknownKeys.empty()) {
        m_losses.note("A brush cannot have keys of its own", brush);
    }
}

Patch QuakeBrushes::written(Patch patch, const Vec3& shift)
{
    const auto isFull = [&](const auto& row) { return row.size() == patch.rows.front().size(); };
    if (!std::ranges::all_of(patch.rows, isFull)) {
        m_losses.note("A patch's rows must be of one length, so longer ones are cut",
                      "patch " + std::to_string(patch.id));
    }
    const std::size_t width = patch.rows.empty() ? 0 : std::ranges::min_element(patch.rows, {}, [](const auto& row) {
                                                           return row.size();
                                                       })->size();
    for (std::vector<Patch::ControlPoint>& row : patch.rows) {
        row.resize(width);
        for (Patch::ControlPoint& point : row) {
            point.position = toQuakeAxes(point.position + shift);
        }
    }
    return patch;
}

QuakeBrush QuakeBrushes::inTexture(const BrushShape& shape, std::string_view texture)
{
    QuakeBrush brush = aligned(shape, Vec3{0});
    for (QuakeFace& face : brush.faces) {
        face.texture = texture;
    }
    return brush;
}

} // namespace brushwalk
