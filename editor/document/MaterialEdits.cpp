#include "editor/document/MaterialEdits.h"

#include "runtime/base/Text.h"
#include "runtime/parts/games/ContentsRules.h"

namespace brushwalk {
namespace {

void addFaces(const Brush& brush, FaceSelection& faces)
{
    for (int index = 0; index < std::ssize(brush.shape.faces()); ++index) {
        faces.insert(faces.end(), {brush.id, index});
    }
}

void putWithMaterial(Patch patch, const std::string& material, MapChange& change)
{
    patch.material = material;
    change.put(std::move(patch));
}

} // namespace

FaceSelection facesInHand(const Document& document)
{
    FaceSelection faces = document.focus().faces;
    for (const Brush* brush : brushesIn(document.map(), document.selection())) {
        addFaces(*brush, faces);
    }
    return faces;
}

const Face& faceAt(const Map& map, const FaceRef& face)
{
    return map.brush(face.brush)->shape.faces().at(face.face);
}

MapChange withFacesAltered(const Map& map, const FaceSelection& faces,
                           const std::function<void(const FaceRef&, Face&)>& alter)
{
    MapChange change;
    for (auto face = faces.begin(); face != faces.end();) {
        Brush brush = *map.brush(face->brush);
        std::vector<Face> altered = brush.shape.faces();
        for (; face != faces.end() && face->brush == brush.id; ++face) {
            alter(*face, altered.at(face->face));
        }
        if (altered != brush.shape.faces()) {
            brush.shape = brush.shape.withFaces(std::move(altered));
            change.put(std::move(brush));
        }
    }
    return change;
}

Surface surfaceFor(const std::string& material)
{
    return surfaceInAnyGame(material);
}

void giveSurface(Face& face, Surface surface)
{
    // Quake 2's flags would otherwise bring the old surface back through a `.map`.
    constexpr std::int64_t skyOrNoDraw = 0x84;
    if (std::vector<double>& numbers = face.quakeNumbers;
        surface != face.surface && numbers.size() >= 3 && std::abs(numbers[1]) < 0x1p32) {
        numbers[1] = static_cast<double>(static_cast<std::int64_t>(numbers[1]) & ~skyOrNoDraw);
    }
    face.surface = surface;
}

void giveMaterial(Face& face, const std::string& material)
{
    face.material = material;
    giveSurface(face, surfaceFor(material));
    if (material.empty()) {
        face.alignment.reset();
    }
}

bool hasMaterial(const Patch& patch, const std::string& material)
{
    return std::ranges::any_of(patch.materials(),
                               [&](const std::string& own) { return equalIgnoringCase(own, material); });
}

std::map<std::string, MaterialUse> materialUses(const Map& map)
{
    std::map<std::string, MaterialUse> uses;
    const auto count = [&](const std::string& name) {
        ++uses.try_emplace(lowerCase(name), MaterialUse{name}).first->second.count;
    };
    for (const auto& [id, brush] : map.brushes()) {
        std::ranges::for_each(brush->shape.faces(), count, &Face::material);
    }
    for (const auto& [id, patch] : map.patches()) {
        std::ranges::for_each(patch->materials(), count);
    }
    return uses;
}

void setMaterial(Document& document, const std::string& material)
{
    document.interruptGesture();
    MapChange change = withFacesAltered(document.map(), facesInHand(document),
                                        [&](const FaceRef&, Face& face) { giveMaterial(face, material); });
    for (const Patch* patch : patchesIn(document.map(), document.selection())) {
        putWithMaterial(*patch, material, change);
    }
    document.edit(Document::tr("Change Material"), change);
}

void setSurface(Document& document, Surface surface)
{
    document.interruptGesture();
    document.edit(Document::tr("Change Surface"),
                  withFacesAltered(document.map(), facesInHand(document),
                                   [&](const FaceRef&, Face& face) { giveSurface(face, surface); }));
}

int replaceMaterial(Document& document, const std::string& from, const std::string& to, bool inSelection)
{
    document.interruptGesture();
    const Map& map = document.map();
    FaceSelection faces = facesInHand(document);
    std::vector<const Patch*> patches = patchesIn(map, document.selection());
    if (!inSelection) {
        for (const auto& [id, brush] : map.brushes()) {
            addFaces(*brush, faces);
        }
        patches = inFileOrder(map.patches());
    }
    std::erase_if(faces, [&](const FaceRef& face) {
        return map.isDerived(face.brush) || !equalIgnoringCase(faceAt(map, face).material, from);
    });
    std::erase_if(patches, [&](const Patch* patch) { return patch->isDerived() || !hasMaterial(*patch, from); });
    MapChange change = withFacesAltered(map, faces, [&](const FaceRef&, Face& face) {
        // A surface that did not come with the old material was chosen for this face, and stays.
        if (face.surface == surfaceFor(face.material)) {
            giveSurface(face, surfaceFor(to));
        }
        face.material = to;
        face.alignment = to.empty() ? std::nullopt : face.alignment;
    });
    for (const Patch* patch : patches) {
        Patch replaced = *patch;
        if (replaced.terrain && !from.empty() && equalIgnoringCase(replaced.terrain->secondMaterial, from)) {
            replaced.terrain->secondMaterial = to;
        }
        putWithMaterial(std::move(replaced), equalIgnoringCase(patch->material, from) ? to : patch->material, change);
    }
    document.edit(Document::tr("Replace Material"), change);
    return static_cast<int>(faces.size() + patches.size());
}

void selectFacesWith(Document& document, const std::string& material)
{
    document.interruptGesture();
    FaceSelection faces;
    for (const auto& [id, brush] : document.map().brushes()) {
        if (const ConvexSolid* solid = brush->shape.solid(); solid != nullptr && document.isEditable(id)) {
            for (const ConvexSolid::Side& side : solid->sides()) {
                if (equalIgnoringCase(brush->shape.faces()[side.face].material, material)) {
                    faces.insert({id, side.face});
                }
            }
        }
    }
    document.selectFaces(faces);
}

void addTextureSource(Document& document, const std::filesystem::path& source)
{
    Look look = document.map().look();
    std::erase(look.textures, source);
    look.textures.insert(look.textures.begin(), source);
    document.edit(Document::tr("Add Texture Source"), {.look = std::move(look)});
}

void removeTextureSource(Document& document, const std::filesystem::path& source)
{
    Look look = document.map().look();
    std::erase(look.textures, source);
    document.edit(Document::tr("Remove Texture Source"), {.look = std::move(look)});
}

} // namespace brushwalk
