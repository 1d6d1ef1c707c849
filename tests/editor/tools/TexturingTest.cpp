#include "runtime/map/Texturing.h"
#include "editor/document/MaterialEdits.h"
#include "editor/document/Selecting.h"
#include "tests/editor/tools/ToolRig.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::texturingSuite {

class TexturingTest : public QObject, ToolRig {
    Q_OBJECT

    static constexpr Vec2 imageSize{64, 32};
    static constexpr FaceRef rightFace{boxId, 1};
    static constexpr FaceRef topFace{boxId, 3};
    static constexpr FaceRef frontFace{boxId, 5};
    static constexpr FaceRef floorTop{floorId, 3};

    const Map& map() const { return m_document->map(); }
    const Face& face(const FaceRef& which) const { return faceAt(map(), which); }
    Vec3 uvAt(const FaceRef& which, const Vec3& point) const
    {
        return {textureCoordinates(alignmentOf(face(which)), point, imageSize), 0};
    }
    std::array<double, 5> numbersOf(const FaceRef& which) const
    {
        return alignmentNumbers(face(which), m_tools->bench().imageSizes);
    }
    void dress(const FaceRef& which, const std::optional<Alignment>& alignment = std::nullopt)
    {
        m_document->edit("Dress", withFacesAltered(map(), {which}, [&](const FaceRef&, Face& each) {
                             each.material = "plate";
                             each.alignment = alignment;
                         }));
        m_document->selectFaces({which});
    }
    static Alignment upright(bool inImages)
    {
        return inUnitsOf({.inImages = inImages}, defaultAlignment({0, 0, 1}), imageSize);
    }

private slots:
    void init()
    {
        startAfresh();
        m_tools->setImageSizes([](const std::string&) { return imageSize; });
    }

    void theCurrentMaterialGoesToTheSelectionAndToNewBrushes()
    {
        m_document->selectFaces({topFace});
        m_tools->applyMaterial("wood");
        QCOMPARE(std::ranges::count(map().brush(boxId)->shape.faces(), "wood", &Face::material), 1);
        m_document->select({});
        drag(top, {200, 0, 200}, {264, 0, 264});
        QCOMPARE(
            std::ranges::count(map().brush(*m_document->selection().begin())->shape.faces(), "wood", &Face::material),
            6);
    }

    void aMaterialBringsItsSurface()
    {
        m_document->edit("Import", withFacesAltered(map(), {topFace}, [](const FaceRef&, Face& each) {
                             each.surface = Surface::Sky;
                             each.quakeNumbers = {0, 5, 300};
                         }));
        m_document->selectFaces({topFace});
        for (const auto& [name, surface] : {std::pair{"e1u1/floor", Surface::Normal},
                                            {"SKY4", Surface::Sky},
                                            {"common/caulk", Surface::Hidden},
                                            {"skip", Surface::Hidden},
                                            {"brick", Surface::Normal}}) {
            setMaterial(*m_document, name);
            QCOMPARE(face(topFace).surface, surface);
        }
        QCOMPARE(face(topFace).quakeNumbers, (std::vector<double>{0, 1, 300}));
    }

    void replacingIsOneStepInTheSelectionOrTheMap()
    {
        m_document->select({floorId, boxId});
        setMaterial(*m_document, "Plate");
        m_document->selectFaces({topFace});
        setSurface(*m_document, Surface::Hidden);
        m_document->select({boxId});
        QCOMPARE(replaceMaterial(*m_document, "plate", "wood", true), 6);
        QCOMPARE(face(floorTop).material, "Plate");
        QCOMPARE(face(topFace).surface, Surface::Hidden);
        m_document->undo();
        hideSelection(*m_document);
        selectFacesWith(*m_document, "PLATE");
        QCOMPARE(m_document->focus().faces, facesOf(*map().brush(floorId)));
        QCOMPARE(replaceMaterial(*m_document, "plate", "sky1", false), 12);
        QCOMPARE(face(frontFace).surface, Surface::Sky);
        QCOMPARE(materialUses(map()).at("sky1").count, 12);
        m_document->undo();
        QCOMPARE(materialUses(map()).at("plate").count, 12);
    }

    void arrowsSlideTheImageAsItIsSeen()
    {
        Random random(3);
        for (int trial = 0; trial < 300; ++trial) {
            const FaceRef which{boxId, random.below(6)};
            const Vec3 normal = planeOf(face(which)).normal;
            const Vec3 middle = box.center() + normal * 32.0;
            Alignment own = turned(defaultAlignment(normal), normal, 90 * random.below(4));
            own.scale = {random.chance(0.5) ? -2 : 0.5, random.chance(0.5) ? -1 : 1};
            dress(which, inUnitsOf({.inImages = random.chance(0.5)}, own, imageSize));
            const Vec3 sight = glm::normalize(random.offset(0.6) - normal);
            const Viewpoint view = Viewpoint::perspective(
                middle - sight * 300.0, Orientation::fromAngles(yawOf(sight), std::asin(sight.y) * degreesPerRadian),
                70, {1000, 700});
            const Vec3 step = axisVector(random.below(2)) * (random.chance(0.5) ? 1.0 : -1.0);
            const Vec3 before = uvAt(which, middle);
            m_tools->nudgeTexture(view, step, Stride::Usual);
            int found = 0;
            for (const Plane& side : planesOf({})) {
                const Vec3 landing = middle + side.normal * 16.0;
                if (glm::dot(side.normal, normal) == 0 && glm::length(uvAt(which, landing) - before) < 1e-6) {
                    const Vec2 seen = glm::normalize(*view.project(landing) - *view.project(middle));
                    QVERIFY(glm::dot(seen, Vec2{step.x, -step.y}) > 0.5);
                    ++found;
                }
            }
            QCOMPARE(found, 1);
        }
    }

    void stridesAreATexelTheGridAndTwiceTheGrid()
    {
        for (const auto& [stride, texels, degrees] :
             {std::tuple{Stride::Fine, 1.0, 1.0}, {Stride::Usual, 16, 15}, {Stride::Coarse, 32, 90}}) {
            dress(frontFace);
            m_tools->nudgeTexture(front, {1, 0, 0}, stride);
            QCOMPARE(numbersOf(frontFace)[0], -texels);
            const Vec3 before = uvAt(frontFace, {32, 32, 64});
            m_tools->nudgeTexture(front, {0, 0, -1}, stride);
            QCOMPARE(numbersOf(frontFace)[4], degrees);
            COMPARE_NEAR(uvAt(frontFace, {32, 32, 64}), before, 1e-9);
            QVERIFY2(face(frontFace).alignment->uAxis.y > 0, "anticlockwise lifts the image's right end");
        }
    }

    void typedNumbersFlipsAndResetsWorkInTexelsAndInImages()
    {
        const std::array<double, 5> wanted{12, -7.5, 0.25, -2, 30};
        for (const bool inImages : {false, true}) {
            dress(frontFace, upright(inImages));
            for (int index = 0; index < 5; ++index) {
                VERIFY_OK(m_tools->aligner().set(static_cast<AlignmentNumber>(index), wanted.at(index)));
            }
            for (int index = 0; index < 5; ++index) {
                COMPARE_NEAR(numbersOf(frontFace).at(index), wanted.at(index), 1e-6);
            }
            QCOMPARE(face(frontFace).alignment->inImages, inImages);
            const Vec3 before = uvAt(frontFace, {5, 9, 64});
            VERIFY_OK(m_tools->aligner().flip(0));
            COMPARE_NEAR(uvAt(frontFace, {5, 9, 64}), (before * Vec3{-1, 1, 1}), 1e-8);
            VERIFY_OK(m_tools->aligner().reset());
            QCOMPARE(uvAt(frontFace, {32, -8, 64}), Vec3(0.5, 0.25, 0));
        }
    }

    void senselessNumbersAndBareFacesAreRefused()
    {
        m_document->selectFaces({topFace});
        VERIFY_CONTAINS(errorOf(m_tools->aligner().flip(0)), "no material");
        dress(frontFace);
        const int steps = m_document->history().index();
        for (const double number : {0.0, 1e9, std::nan("")}) {
            QVERIFY(!m_tools->aligner().set(AlignmentNumber::ScaleU, number));
            QVERIFY(!m_tools->aligner().fit({1, number}, false));
        }
        QVERIFY(!m_tools->aligner().set(AlignmentNumber::OffsetV, 1e300));
        QCOMPARE(m_document->history().index(), steps);
    }

    void fitAndJustify()
    {
        const auto isWhole = [](double number) { return std::abs(number - std::round(number)) < 1e-8; };
        m_document->select({boxId});
        m_tools->transform("Move", Affine::moving({10, 3, 0}));
        const Vec3 topLeft{10, 67, 64};
        const Vec3 bottomRight{74, 3, 64};
        for (const bool inImages : {false, true}) {
            dress(frontFace, upright(inImages));
            VERIFY_OK(m_tools->aligner().fit({3, 2}, false));
            COMPARE_NEAR(uvAt(frontFace, bottomRight) - uvAt(frontFace, topLeft), Vec3(3, 2, 0), 1e-8);
            QVERIFY(isWhole(uvAt(frontFace, topLeft).x) && isWhole(uvAt(frontFace, topLeft).y));
            // Left is the face's left, though the image is mirrored.
            VERIFY_OK(m_tools->aligner().set(AlignmentNumber::ScaleU, -0.7));
            VERIFY_OK(m_tools->aligner().set(AlignmentNumber::ScaleV, 0.7));
            for (const auto& [side, point, axis] : {std::tuple{Justify::Left, topLeft, 0},
                                                    {Justify::Right, bottomRight, 0},
                                                    {Justify::Top, topLeft, 1},
                                                    {Justify::Bottom, bottomRight, 1}}) {
                VERIFY_OK(m_tools->aligner().justify(side, false));
                QVERIFY(isWhole(uvAt(frontFace, point)[axis]));
            }
            VERIFY_OK(m_tools->aligner().justify(Justify::Centre, false));
            const Vec3 middle = uvAt(frontFace, (topLeft + bottomRight) / 2.0);
            QVERIFY(isWhole(middle.x - 0.5) && isWhole(middle.y - 0.5));
        }
    }

    void oneImageCanBeFittedOverSeveralFaces()
    {
        m_document->select({boxId});
        m_tools->applyMaterial("plate");
        m_tools->transform("Duplicate", Affine::moving({64, 0, 0}), true);
        const FaceRef neighbour{*m_document->selection().begin(), frontFace.face};
        m_document->selectFaces({frontFace, neighbour});
        VERIFY_OK(m_tools->aligner().fit({1, 1}, true));
        COMPARE_NEAR(uvAt(neighbour, {128, 0, 64}) - uvAt(frontFace, {0, 64, 64}), Vec3(1, 1, 0), 1e-8);
    }

    void altClickCopiesWrapsOrGivesOnlyTheMaterial()
    {
        const Alignment own{{1, 0, 0}, {0, -1, 0}, {5, 9}, {0.5, 2}};
        dress(frontFace, own);
        click(perspective, {64, 32, 32}, Alt | Control);
        QCOMPARE(face(rightFace).material, "plate");
        QVERIFY(!face(rightFace).alignment);
        click(perspective, {64, 32, 32}, Alt);
        QCOMPARE(numbersOf(rightFace), numbersOf(frontFace));
        click(perspective, {64, 32, 32}, Alt | Shift);
        for (const Vec3& onEdge : {Vec3{64, 0, 64}, Vec3{64, 64, 64}}) {
            COMPARE_NEAR(uvAt(rightFace, onEdge), uvAt(frontFace, onEdge), 1e-9);
        }
        COMPARE_NEAR(uvAt(rightFace, {64, 0, 48}), uvAt(frontFace, {80, 0, 64}), 1e-9);
        QCOMPARE(m_document->focus().faces, FaceSelection{frontFace});
    }

    void altDragWrapsAlongARunAsOneStep()
    {
        dress(floorTop, Alignment{.offset = {3, 4}});
        const std::string before = writeMap(map());
        drag(perspective, {32, 8, 64}, {32, 64, 32}, Alt | Shift);
        COMPARE_NEAR(uvAt(frontFace, {9, 0, 64}), uvAt(floorTop, {9, 0, 64}), 1e-9);
        COMPARE_NEAR(uvAt(topFace, {9, 64, 64}), uvAt(frontFace, {9, 64, 64}), 1e-9);
        QCOMPARE(face(topFace).material, "plate");
        QCOMPARE(face(rightFace).material, "");
        m_document->undo();
        QCOMPARE(writeMap(map()), before);
    }

    void altDoubleClickDressesTheBrushAsOneStep()
    {
        const auto doubleClick = [&](const Vec3& point, int keys) {
            click(perspective, point, keys);
            m_tools->press(at(perspective, point, keys), true);
            m_tools->release(at(perspective, point, keys));
        };
        dress(floorTop);
        const std::string before = writeMap(map());
        doubleClick({32, 32, 64}, Alt);
        QCOMPARE(materialUses(map()).at("plate").count, 7);
        QVERIFY(map().brush(boxId)->shape.asBox());
        m_document->undo();
        QCOMPARE(writeMap(map()), before);
        doubleClick({32, 32, 64}, Alt | Shift);
        COMPARE_NEAR(uvAt(rightFace, {64, 9, 64}), uvAt(frontFace, {64, 9, 64}), 1e-9);

        m_document->select({});
        const std::string wrappedRound = writeMap(map());
        doubleClick({32, 64, 32}, Alt | Shift);
        QCOMPARE(m_document->focus().faces, FaceSelection{topFace});
        QCOMPARE(writeMap(map()), wrappedRound);
    }
};

REGISTER_SUITE(TexturingTest);

} // namespace brushwalk::test::texturingSuite

#include "TexturingTest.moc"
