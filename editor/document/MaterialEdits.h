#pragma once

#include "editor/document/Document.h"

namespace brushwalk {

/// The selected faces, or else every face of the selected brushes.
FaceSelection facesInHand(const Document& document);
const Face& faceAt(const Map& map, const FaceRef& face);
/// The change that `alter` makes to these faces.
MapChange withFacesAltered(const Map& map, const FaceSelection& faces,
                           const std::function<void(const FaceRef&, Face&)>& alter);

/// Sky or hidden for the names that the Quake family gives those meanings.
Surface surfaceFor(const std::string& material);
void giveSurface(Face& face, Surface surface);
/// Sets the face's material, and the surface that the material's name implies.
void giveMaterial(Face& face, const std::string& material);

/// In any letter case, and as a terrain's second material too.
bool hasMaterial(const Patch& patch, const std::string& material);

struct MaterialUse {
    /// In the letter case of its first use.
    std::string name;
    /// The number of faces and patches that use it.
    int count = 0;
};
/// By name in lower case. Having no material counts as one.
std::map<std::string, MaterialUse> materialUses(const Map& map);

// Each of these is one undo step.

/// Sets the material of `facesInHand` and of the selected patches.
void setMaterial(Document& document, const std::string& material);
void setSurface(Document& document, Surface surface);
/// In the selection, or in the whole map with all that is hidden or locked. Returns how many faces and patches had it.
int replaceMaterial(Document& document, const std::string& from, const std::string& to, bool inSelection);
/// Selects the faces with this material, on editable brushes only.
void selectFacesWith(Document& document, const std::string& material);

/// The source is put first, so that its materials win over others of the same names.
void addTextureSource(Document& document, const std::filesystem::path& source);
void removeTextureSource(Document& document, const std::filesystem::path& source);

} // namespace brushwalk
