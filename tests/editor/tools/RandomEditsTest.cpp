#include "editor/document/Clipboard.h"
#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"
#include "editor/document/Grouping.h"
#include "editor/document/InstanceEdits.h"
#include "editor/document/Selecting.h"
#include "editor/tools/PlaceFile.h"
#include "editor/tools/Storeys.h"
#include "runtime/map/Fingerprint.h"
#include "runtime/map/Instances.h"
#include "runtime/map/Solids.h"
#include "tests/editor/tools/ToolRig.h"
#include "tests/support/InstanceSample.h"
#include "tests/support/Journals.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::randomEditsSuite {

class RandomEditsTest : public QObject, ToolRig {
    Q_OBJECT

    Random m_random{0};

    Id anyBrush()
    {
        const Objects<Brush>& brushes = m_document->map().brushes();
        return brushes.empty() ? noId : std::next(brushes.begin(), m_random.below(brushes.size()))->first;
    }

    void selectSome()
    {
        const std::array chosen{anyBrush(), m_random.chance(0.5) ? anyBrush() : noId};
        m_document->select(editableWhere(*m_document, [&](Id id) { return std::ranges::count(chosen, id) > 0; }));
    }

    void clearSome()
    {
        closeGroup(*m_document);
        m_document->setFilter({});
        showAll(*m_document);
        unlockAll(*m_document);
        selectSome();
        deleteSelection(*m_document);
    }

    /// From a corner of the selection, where most tools have a handle.
    void dragWith(ToolKind kind)
    {
        m_tools->choose(kind);
        const std::vector<const Brush*> brushes = solidsIn(m_document->map(), m_document->selection());
        const Viewpoint& view = m_random.chance(0.5) ? top : front;
        Vec3 from = m_random.offset(200);
        if (!brushes.empty()) {
            const ConvexSolid& solid = *brushes.front()->shape.solid();
            const auto& ends = solid.edges()[m_random.below(solid.edges().size())].vertices;
            from = glm::mix(solid.vertices()[ends[0]], solid.vertices()[ends[1]], m_random.chance(0.5) ? 0.0 : 0.5);
        }
        drag(view, from, from + m_random.offset(150), m_random.chance(0.6) ? None : m_random.below(8));
        m_tools->confirm();
    }

    void dragGizmo()
    {
        m_tools->choose(ToolKind::Select);
        if (const Bounds bounds = selected(); !bounds.isNone()) {
            const Vec3 arrow = bounds.center() + axisVector(m_random.below(2)) * 50.0;
            drag(front, arrow, arrow + m_random.offset(150), m_random.chance(0.8) ? None : Control);
        }
    }

    std::vector<std::function<void()>> allEdits()
    {
        Document& document = *m_document;
        const auto axis = [this] { return m_random.below(3); };
        std::vector<std::function<void()>> edits{
            [this] {
                m_tools->setShape({.kind = static_cast<ShapeKind>(m_random.below(shapeNames.size())),
                                   .sides = 3 + m_random.below(6),
                                   .winding = 90});
                drag(front, m_random.offset(200), m_random.offset(200), m_random.chance(0.5) ? Shift | Alt : None);
            },
            [this, axis] { m_tools->transform("Turn", Affine::turning(Vec3{0}, axis(), m_random.between(0, 360))); },
            [this] { m_tools->transform("Scale", Affine::scaling(Vec3{0}, 1.0 + m_random.offset(0.5))); },
            [this, axis] { m_tools->turnQuarter(axisVector(axis())); },
            [this, axis] { m_tools->mirror(axisVector(axis())); },
            [this, axis] { m_tools->nudge(axisVector(axis()), m_random.chance(0.3)); },
            [this] { m_tools->remove(); },
            [this] { m_tools->repeat(); },
            [this] { dragGizmo(); },
            [this] { std::ignore = dropToFloor(m_tools->bench()); },
            [this] { std::ignore = m_tools->moveHandlesTo(glm::round(m_random.offset(200))); },
            [this, axis] {
                m_document->setFilter(m_random.chance(0.3)
                                          ? ViewFilter{.section = sectionInSight(m_tools->bench(), axis())}
                                          : ViewFilter());
            },
            [&] { std::ignore = subtractSelection(document); },
            [&] { std::ignore = hollowSelection(document, 8); },
            [&] { std::ignore = mergeSelection(document); },
            [&] { std::ignore = intersectSelection(document); },
            [&] { std::ignore = snapSelection(document, 8); },
            [&] { groupSelection(document); },
            [&] { ungroupSelection(document); },
            [&] { duplicateLinked(document); },
            [&] { hideSelection(document); },
            [&] { showAll(document); },
            [&] { closeGroup(document); },
            [&] { setClassOfBrushes(document, m_random.chance(0.5) ? "door" : ""); },
            [&] {
                if (const Entity* group = document.map().entity(clickTarget(document, anyBrush()));
                    group != nullptr && group->isGroup()) {
                    openGroup(document, group->id);
                }
            },
            [&] {
                m_random.chance(0.5) ? removeLayer(document, document.focus().currentLayer)
                                     : static_cast<void>(addLayer(document));
            },
            [&] {
                if (const Result<Map> copied = parsePasted(selectionAsText(document), "the clipboard")) {
                    m_tools->pasteAt(at(top, m_random.offset(200)), *copied);
                }
            }};
        edits.insert(edits.end(), 8, [this] { selectSome(); });
        for (int kind = 0; kind < static_cast<int>(ToolKind::Ruler); ++kind) {
            edits.emplace_back([this, kind] { dragWith(static_cast<ToolKind>(kind)); });
        }
        return edits;
    }

    std::vector<std::function<void()>> instanceEdits(const InstanceSample& sample)
    {
        Document& document = *m_document;
        const auto anyEntity = [this, &document] {
            const Objects<Entity>& entities = document.map().entities();
            return entities.empty() ? noId : std::next(entities.begin(), m_random.below(entities.size()))->first;
        };
        const auto place = [this](const QString& file) {
            placeFileAt(*m_tools, at(top, m_random.offset(200)), file.toStdString(),
                        m_random.chance(0.5) ? "box" : "hull");
        };
        return {
            [place, &sample] { place(sample.gate); },
            [place, &sample] { place(sample.wedge); },
            [&document] { std::ignore = makeInstancesUnique(document); },
            [anyEntity, &document] {
                const Id chosen = document.map().sourceOf(anyEntity());
                document.select(editableWhere(document, [&](Id id) { return covers(document.map(), {chosen}, id); }));
            },
            [&document] {
                if (const std::vector<const Entity*> chosen = instancesIn(document); !chosen.empty()) {
                    std::ignore = openInstance(document, chosen.front()->id);
                }
            },
            [&document] {
                if (const Id open = instanceBeingEdited(document); open != noId && !finishInstance(document, open)) {
                    abandonInstance(document, open);
                }
            }};
    }

private slots:
    void instancesAlwaysMatchTheirFilesAndUndoToTheSameBytes()
    {
        const OwnDataFolder backups;
        const InstanceSample sample;
        const QByteArray gate = readFile(sample.gate);
        m_random = Random(1);
        startAfresh();
        Document& document = *m_document;
        const std::string first = writeMap(document.map());
        std::vector<std::function<void()>> edits = allEdits();
        for (const std::function<void()>& edit : instanceEdits(sample)) {
            edits.insert(edits.end(), 3, edit);
        }
        int rewrites = 0;
        for (int count = 0; count < 1500; ++count) {
            const QByteArray before = readFile(sample.gate);
            document.map().brushes().size() > 60 ? clearSome() : edits[m_random.below(edits.size())]();
            rewrites += readFile(sample.gate) != before ? 1 : 0;
            if (count % 10 == 0) {
                const Document::Prepared read(parseMap(writeMap(document.map()), "the edited map").value().map);
                QCOMPARE(writeMap(read.map), writeMap(document.map()));
                QCOMPARE(fingerprintOf(read.map), fingerprintOf(document.map()));
                QCOMPARE(errorOf(flattened(read.map)), errorOf(flattened(document.map())));
                QCOMPARE(writeMap(flattened(read.map).value_or(Map())),
                         writeMap(flattened(document.map()).value_or(Map())));
            }
        }
        QVERIFY(rewrites > 0);
        const std::string last = fingerprintOf(document.map());
        const int steps = document.history().index();
        document.goToStep(0);
        QCOMPARE(writeMap(document.map()), first);
        QCOMPARE(readFile(sample.gate), gate);
        document.goToStep(steps);
        QCOMPARE(fingerprintOf(document.map()), last);
    }

    void editsStayValidAndUndoToTheSameBytes_data()
    {
        QTest::addColumn<int>("seed");
        QTest::addColumn<int>("count");
        QTest::newRow("ten thousand") << 4 << 10000;
        QTest::newRow("a nudge of faces that are nearly one plane") << 6 << 2000;
        QTest::newRow("a drag of a hairline edge") << 9 << 2000;
    }
    void editsStayValidAndUndoToTheSameBytes()
    {
        QFETCH(int, seed);
        QFETCH(int, count);
        m_random = Random(seed);
        startAfresh();
        Document& document = *m_document;
        const std::string first = writeMap(document.map());
        const std::vector<std::function<void()>> edits = allEdits();
        int made = 0;
        int latest = 0;
        connect(&document, &Document::changed, this, [&](const Touched& touched) {
            for (const Id id : touched.ids) {
                const Brush* const brush = document.map().brush(id);
                QVERIFY2(brush == nullptr || (brush->shape.solid() != nullptr && isClosed(*brush->shape.solid())),
                         qPrintable(QString("edit %1, brush %2").arg(latest).arg(id)));
            }
        });
        while (made < count && !QTest::currentTestFailed()) {
            const Objects<Brush> before = document.map().brushes();
            if (before.size() > 60) {
                clearSome();
            } else {
                latest = m_random.below(edits.size());
                edits[latest]();
            }
            const bool changed = document.map().brushes() != before;
            made += changed ? 1 : 0;
            if (changed && made % 20 == 0) {
                const std::string text = writeMap(document.map());
                const Result<LoadedMap> read = parseMap(text, "the edited map");
                VERIFY_OK(read);
                QCOMPARE(writeMap(read->map), text);
                QCOMPARE(fingerprintOf(read->map), fingerprintOf(document.map()));
            }
        }
        const std::string last = writeMap(document.map());
        const int steps = document.history().index();
        document.goToStep(0);
        QCOMPARE(writeMap(document.map()), first);
        document.goToStep(steps);
        QCOMPARE(writeMap(document.map()), last);
        document.disconnect(this);
    }

    void aBrushThatIsABoxAgainKeepsItsFingerprintWhenSaved()
    {
        startAfresh();
        m_document->select({boxId});
        // The shears cancel, and the move between them has slid the faces' points along their planes.
        m_tools->transform("Shear", Affine::shearing(Vec3{0}, 1, {1, 0, 0}));
        m_tools->transform("Move", Affine::moving({0, 0, 48}));
        m_tools->transform("Shear", Affine::shearing(Vec3{0}, 1, {-1, 0, 0}));
        const Map& map = m_document->map();
        QCOMPARE(map.brush(boxId)->shape.asBox(), std::optional(box.moved({0, 0, 48})));
        QCOMPARE(fingerprintOf(parseMap(writeMap(map), "saved").value().map), fingerprintOf(map));
    }
};

REGISTER_SUITE(RandomEditsTest);

} // namespace brushwalk::test::randomEditsSuite

#include "RandomEditsTest.moc"
