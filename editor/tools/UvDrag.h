#pragma once

#include "editor/document/AlignmentEdits.h"

#include <QImage>

// What the UV editor does, in texels: the image stays still, and the face's outline is moved over it.

namespace brushwalk {

/// The lines of an image that an outline snaps to. They repeat as the image does.
struct UvGuides {
    /// Its edges, and the borders between the strips that it is painted in.
    static UvGuides ofTrims(const QImage& image, const Vec2& size);
    /// Its edges, and what cuts it into so many parts each way.
    static UvGuides ofParts(const Vec2& size, int parts);

    double nearest(int axis, double texel) const;

    Vec2 size{1};
    /// Values of u, and of v, from 0.
    std::array<std::vector<double>, 2> lines;
};

/// A face's corners on its image.
struct UvOutline {
    UvOutline(const Map& map, const FaceRef& face, const Vec2& imageSize);

    Polygon corners;
    /// In texels.
    Alignment alignment;
    std::vector<Vec2> points;
    Vec2 low{0};
    Vec2 high{0};
};

/// One drag of an outline. It previews its edit, which its owner commits under `name` or cancels.
class UvDrag {
public:
    /// What is held. With neither member set, it is the whole outline.
    struct Grip {
        /// For each axis, -1 or 1 holds that side of the outline's box, and scales from the other.
        glm::ivec2 side{0};
        bool turns = false;
    };
    struct Hand {
        Vec2 texel{0};
        /// How near a guide draws the outline to it, in texels. 0 snaps to none, and to no edge in a turn.
        double reach = 0;
        /// Keeps a slide to one axis, a scale in proportion, and a turn to steps of 15 degrees.
        bool constrained = false;
    };

    UvDrag(Document& document, const FaceRef& face, UvGuides guides, const Grip& grip, const Vec2& start);

    void follow(const Hand& hand);
    QString name() const;

private:
    Alignment slid(const Hand& hand) const;
    Alignment scaled(const Hand& hand) const;
    Alignment rotated(const Hand& hand) const;

    Document& m_document;
    FaceRef m_which;
    Face m_face;
    UvGuides m_guides;
    UvOutline m_outline;
    Grip m_grip;
    Vec2 m_start;
};

} // namespace brushwalk
