#pragma once

#include "runtime/lighting/ChunkAssets.h"
#include "runtime/scene/Mesh.h"
#include "runtime/scene/OcclusionCulling.h"
#include "runtime/scene/Pass.h"

#include <stop_token>

namespace brushwalk {

class Lightmap;
class Occluders;

/// A vertex of a textured triangle.
struct SurfaceVertex {
    glm::vec3 position;
    /// In whole layers.
    glm::vec2 uv;
    glm::u16vec2 lightUv;
    Color tint;
    std::uint8_t layer;
    /// The brightness in unlit shading.
    std::uint8_t shade;
    /// The low two bits are the axis that the editing grid is projected along, or 3 for no grid. The rest are steps by
    /// which the face's depth is set back.
    std::uint8_t gridAndSetback;
    /// 255 on a wavy surface.
    std::uint8_t waves;
};

template <typename Element>
QByteArray bytesOf(const std::vector<Element>& elements)
{
    return {reinterpret_cast<const char*>(elements.data()), static_cast<qsizetype>(elements.size() * sizeof(Element))};
}

/// What some objects are drawn as, ready to upload.
struct ChunkContent {
    struct Key {
        Pass pass = Pass::Opaque;
        /// False for what shows only while editing.
        bool inPlay = true;
        /// Of `MaterialSlots`, for a pass that has textures.
        int page = 0;

        auto operator<=>(const Key&) const = default;
    };
    /// One draw call.
    struct Geometry {
        /// An object's indices reach up to `end`, from the end of the run before.
        struct Run {
            Id id = noId;
            std::uint32_t end = 0;
        };

        /// Of `SurfaceVertex` or of `Mesh::Vertex`, as the pass has it.
        QByteArray vertices;
        QByteArray indices;
        /// By rising id.
        std::vector<Run> runs;
    };

    std::map<Key, Geometry> geometries;
    /// Null in a draft. Only the baker's thread may look into it.
    std::shared_ptr<const Lightmap> lightmap;
    /// Null in a draft, and in an unlit map.
    QImage lightImage;
    Bounds bounds = Bounds::none();
    /// By rising id.
    std::vector<Silhouette> silhouettes;
    /// The material of one of the chunk's sky faces.
    std::string skyMaterial;
    bool hasWaves = false;
};

struct ChunkObject {
    Id id = noId;
    /// Drawn dull, as something that cannot be edited.
    bool dimmed = false;
};

/// What baking a chunk needs. A draft has none of it.
struct ChunkSurroundings {
    /// Leaves out the faces that other brushes cover.
    const Occluders* occluders = nullptr;
    const Lightmap* lightmap = nullptr;
    std::stop_token stop;
};

/// `objects` are brushes, patches and point entities, by rising id.
ChunkContent buildChunk(const Map& map, std::span<const ChunkObject> objects, ChunkAssets& assets,
                        const ChunkSurroundings& surroundings = {});

/// A model by itself, in its own units. It can be lit by a `ballLightmap`.
ChunkContent buildModel(const Model& model, ChunkAssets& assets);

} // namespace brushwalk
