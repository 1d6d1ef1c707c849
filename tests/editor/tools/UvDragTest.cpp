#include "editor/tools/UvDrag.h"
#include "editor/document/MaterialEdits.h"
#include "tests/editor/tools/ToolRig.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::uvDragSuite {

class UvDragTest : public QObject, ToolRig {
    Q_OBJECT

    static constexpr FaceRef frontFace{boxId, 5};
    const UvGuides guides{Vec2{128}, {{{0}, {0, 40}}}};

    UvOutline outline(const FaceRef& face = frontFace) const { return {m_document->map(), face, guides.size}; }
    Vec3 extent() const { return {outline().high - outline().low, 0}; }
    void pull(const UvDrag::Grip& grip, const Vec2& from, const UvDrag::Hand& hand, const FaceRef& face = frontFace)
    {
        UvDrag drag(*m_document, face, guides, grip, from);
        drag.follow({from + 7.0});
        drag.follow(hand);
        m_document->commitPreview(drag.name());
    }

private slots:
    void init()
    {
        startAfresh();
        m_document->select({boxId});
        setMaterial(*m_document, "brick");
    }

    void trimsAreFoundAndNoiseIsNot()
    {
        Random random(1);
        QImage image(64, 128, QImage::Format_RGB32);
        for (int y = 0; y < 128; ++y) {
            for (int x = 0; x < 64; ++x) {
                const int grey = (y < 24 ? 60 : (y < 88 ? 150 : 100)) + random.below(40);
                image.setPixel(x, y, qRgb(grey, grey, grey));
            }
        }
        const UvGuides found = UvGuides::ofTrims(image, {64, 128});
        QCOMPARE(found.lines[0], std::vector{0.0});
        QCOMPARE(found.lines[1], (std::vector{0.0, 24.0, 88.0}));
        QCOMPARE(found.nearest(1, -45), -40.0);
        QCOMPARE(UvGuides::ofTrims(QImage(), {1, 1}).lines[0], std::vector{0.0});
    }

    void aSlideSnapsToATrimOrKeepsToWholeTexels()
    {
        QCOMPARE(outline().low, Vec2(0, -64));
        pull({}, Vec2{0}, {{20.3, 101}, 5});
        QCOMPARE(outline().low, Vec2(20, 40));
        pull({}, Vec2{0}, {{-18, 2}, 0, true});
        QCOMPARE(outline().low, Vec2(2, 40));
    }

    void aScaleKeepsTheOtherSide()
    {
        pull({{1, 1}}, {64, 0}, {{125, 38}, 5});
        COMPARE_NEAR(Vec3(outline().low, 0), Vec3(0, -64, 0), 1e-6);
        COMPARE_NEAR(extent(), Vec3(128, 104, 0), 1e-6);
        m_document->undo();
        pull({{-1, 0}}, {0, -32}, {{32, 0}, 0, true});
        COMPARE_NEAR(extent(), Vec3(32, 32, 0), 1e-6);
        QCOMPARE(outline().high.x, 64.0);
        pull({{1, 0}}, {64, 0}, {{-500, 0}});
        COMPARE_NEAR(extent().x, 1.0, 1e-6);
    }

    void aTurnFollowsTheHandAndSnapsSquare()
    {
        for (const bool isMirrored : {false, true}) {
            VERIFY_OK(isMirrored ? m_tools->aligner().flip(0) : Result<void>());
            const Vec2 center = (outline().low + outline().high) / 2.0;
            const Vec2 corner = outline().points[0] - center;
            const auto turnedBy = [&](double degrees) {
                return center + corner * cosDegrees(degrees) + Vec2{-corner.y, corner.x} * sinDegrees(degrees);
            };
            pull({.turns = true}, center + corner, {turnedBy(23), 5});
            COMPARE_NEAR(Vec3(outline().points[0], 0), Vec3(turnedBy(23), 0), 1e-6);
            pull({.turns = true}, turnedBy(23), {turnedBy(87), 5});
            COMPARE_NEAR(Vec3(outline().points[0], 0), Vec3(turnedBy(90), 0), 1e-6);
        }
    }

    void randomDragsSaveAndUndoToTheSameBytes()
    {
        Random random(2);
        m_tools->transform("Turn", Affine::turning(Vec3{0}, 0, 31));
        const std::string first = writeMap(m_document->map());
        const int start = m_document->history().index();
        for (int count = 0; count < 500; ++count) {
            const FaceRef face{boxId, random.below(6)};
            const Vec2 from = outline(face).points[0];
            pull({{random.below(3) - 1, random.below(3) - 1}, random.chance(0.3)}, from,
                 {from + Vec2(random.offset(100)), random.chance(0.5) ? 6.0 : 0.0, random.chance(0.3)}, face);
            const std::string text = writeMap(m_document->map());
            QCOMPARE(writeMap(parseMap(text, "a").value().map), text);
        }
        QVERIFY(m_document->history().index() > start + 450);
        m_document->goToStep(start);
        QCOMPARE(writeMap(m_document->map()), first);
    }
};

REGISTER_SUITE(UvDragTest);

} // namespace brushwalk::test::uvDragSuite

#include "UvDragTest.moc"
