#include "editor/tools/CopyTexture.h"

#include "editor/document/MaterialEdits.h"
#include "editor/tools/Marks.h"
#include "editor/tools/Picking.h"

namespace brushwalk {
namespace {

using NewFaces = std::map<FaceRef, Face>;

FaceRef sourceOf(const Document& document)
{
    return *document.focus().faces.begin();
}

std::optional<FaceRef> faceUnder(const Document& document, const Pointer& pointer)
{
    const std::optional<Pick> pick = pickFace(document, pointer);
    return pick ? std::optional(FaceRef{pick->id, pick->face}) : std::nullopt;
}

Face dressedLike(const Face& model, Face face, const Pointer& keys)
{
    face.material = model.material;
    giveSurface(face, model.surface);
    if (keys.control && !model.material.empty()) {
        return face;
    }
    face.alignment.reset();
    if (!model.material.empty() && (keys.shift || model.alignment)) {
        face.alignment = (keys.shift ? wrapped : projected)(alignmentOf(model), planeOf(model), planeOf(face));
        dropDefaultAlignment(face);
    }
    return face;
}

/// A wrap spreads over the most upright edges first, so that it runs round the walls and not over the top; and both
/// ways at once, so that its seam is at the back.
void spreadOverBrush(const Brush& brush, const Face& source, const Pointer& keys, NewFaces& faces)
{
    const ConvexSolid& solid = *brush.shape.solid();
    // Pairs of a finished face and its neighbour, sorted by how level their edge is. Ties keep their order of
    // insertion.
    std::multimap<long, std::pair<FaceRef, FaceRef>> crossings;
    const auto addCrossingsFrom = [&](const FaceRef& done) {
        for (const ConvexSolid::Edge& edge : solid.edges()) {
            const int first = solid.sides()[edge.sides[0]].face;
            const int second = solid.sides()[edge.sides[1]].face;
            const Vec3 along = glm::normalize(solid.vertices()[edge.vertices[1]] - solid.vertices()[edge.vertices[0]]);
            if (done.brush == brush.id && (first == done.face || second == done.face)) {
                crossings.emplace(std::lround(-100 * std::abs(along.y)),
                                  std::pair(done, FaceRef{brush.id, first == done.face ? second : first}));
            }
        }
    };
    std::ranges::for_each(faces, addCrossingsFrom, &NewFaces::value_type::first);
    while (!crossings.empty()) {
        const auto [done, next] = crossings.extract(crossings.begin()).mapped();
        if (!faces.contains(next)) {
            faces[next] = dressedLike(keys.shift ? faces.at(done) : source, brush.shape.faces()[next.face], keys);
            addCrossingsFrom(next);
        }
    }
}

MapChange changeTo(const Map& map, const NewFaces& faces)
{
    FaceSelection which;
    std::ranges::transform(faces, std::inserter(which, which.end()), [](const auto& entry) { return entry.first; });
    MapChange change = withFacesAltered(map, which, [&](const FaceRef& each, Face& face) { face = faces.at(each); });
    // Each preview replaces the last, so the faces of earlier ones must be given again.
    for (const FaceRef& face : which) {
        change.brushes.insert(*map.brushes().find(face.brush));
    }
    return change;
}

class CopyTexture : public Gesture {
public:
    CopyTexture(Document& document, const Pointer& pointer)
        : m_document(document), m_keys(pointer), m_latest(sourceOf(document)),
          m_faces{{m_latest, faceAt(document.map(), m_latest)}}
    {
        paint(pointer);
    }

    Feedback update(const Pointer& pointer) override
    {
        // The path is sampled so that a fast drag does not skip a narrow face, which would break a wrap.
        constexpr double pixelsPerSample = 4;
        const Vec2 from = m_keys.pixel;
        const int samples = std::clamp(static_cast<int>(glm::length(pointer.pixel - from) / pixelsPerSample), 1, 200);
        const std::size_t before = m_previewed;
        m_keys = pointer;
        for (int sample = 1; sample <= samples; ++sample) {
            m_keys.pixel = glm::mix(from, pointer.pixel, static_cast<double>(sample) / samples);
            paint(m_keys);
        }
        m_previewed = m_faces.size();
        if (m_previewed != before) {
            m_document.preview(changeTo(m_document.map(), m_faces));
        }
        return {Document::tr("Faces copied to: %1  ·  Shift: wrap  ·  Ctrl: material only").arg(m_faces.size() - 1),
                hoverCopyTexture(m_document, pointer)};
    }

    QString name() const override { return Document::tr("Copy Texture"); }

private:
    void paint(const Pointer& pointer)
    {
        if (const std::optional<FaceRef> face = faceUnder(m_document, pointer)) {
            const Face& model = m_faces.at(pointer.shift ? m_latest : sourceOf(m_document));
            m_faces.try_emplace(*face, dressedLike(model, faceAt(m_document.map(), *face), pointer));
            m_latest = *face;
        }
    }

    Document& m_document;
    Pointer m_keys;
    FaceRef m_latest;
    /// Includes the source face, so that it is never painted over.
    NewFaces m_faces;
    std::size_t m_previewed = 1;
};

} // namespace

bool copiesTexture(const Document& document, const Pointer& pointer)
{
    return pointer.alt && document.focus().faces.size() == 1 && !(pointer.shift && pointer.control);
}

void copyTextureTo(Document& document, const Pointer& pointer, bool wholeBrush)
{
    const Map& map = document.map();
    if (const std::optional<FaceRef> face = faceUnder(document, pointer)) {
        const Face source = faceAt(map, sourceOf(document));
        NewFaces faces{{sourceOf(document), source}};
        faces.try_emplace(*face, dressedLike(source, faceAt(map, *face), pointer));
        if (wholeBrush) {
            spreadOverBrush(*map.brush(face->brush), source, pointer, faces);
        }
        document.edit(Document::tr("Copy Texture"), changeTo(map, faces));
    }
}

std::unique_ptr<Gesture> startCopyTexture(Document& document, const Pointer& pointer)
{
    return std::make_unique<CopyTexture>(document, pointer);
}

Overlay hoverCopyTexture(const Document& document, const Pointer& pointer)
{
    Overlay overlay;
    if (const std::optional<FaceRef> face = faceUnder(document, pointer)) {
        const ConvexSolid& solid = *document.map().brush(face->brush)->shape.solid();
        overlay.addOutline(solid.polygonOf(*solid.sideOfFace(face->face)), {handleColor, 3, true});
    }
    return overlay;
}

} // namespace brushwalk
