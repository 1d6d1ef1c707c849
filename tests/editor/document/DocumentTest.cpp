#include "editor/analysis/Wiring.h"
#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"
#include "editor/document/MaterialEdits.h"
#include "tests/support/Editing.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/ScriptedSession.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QTemporaryDir>

namespace brushwalk::test::documentSuite {

class DocumentTest : public QObject {
    Q_OBJECT

    std::optional<ScriptedSession> m_editor;
    Document* m_document = nullptr;

    const Map& map() const { return m_document->map(); }

private slots:
    void init()
    {
        m_document = &m_editor.emplace().document;
        VERIFY_OK(m_editor->open(projectFile("tests/samples/version1.bwmap").toStdString()));
    }

    void selectingIsUndoneButIsNoModification()
    {
        m_document->select({1});
        m_document->select({1});
        QCOMPARE(m_document->history().count(), 1);
        QVERIFY(!m_document->isModified());
        VERIFY_OK(moveSelection(*m_document, {0, 8, 0}));
        QVERIFY(m_document->isModified());
        m_document->undo();
        QVERIFY(!m_document->isModified());
        QCOMPARE(m_document->selection(), Selection{1});
        m_document->undo();
        QVERIFY(m_document->selection().empty());
    }

    void anEditAnnouncesOnlyWhatItTouchedAndCollisionFollows()
    {
        std::set<Id> touched;
        connect(m_document, &Document::changed, this, [&](const Touched& now) { touched = now.ids; });
        const auto floorHeight = [&] {
            return m_document->world().sweep({{400, 99, 400}, {400, -99, 400}}).plane.distance;
        };
        m_document->select({1});
        VERIFY_OK(moveSelection(*m_document, {0, 8, 0}));
        QCOMPARE(touched, std::set<Id>{1});
        QCOMPARE(floorHeight(), 8.0);
        m_document->undo();
        QCOMPARE(floorHeight(), 0.0);
        m_document->disconnect(this);
    }

    void anEntityIsCopiedAndDeletedWithItsBrushes()
    {
        m_document->select({4, 8});
        VERIFY_OK(duplicateSelection(*m_document, {0, 0, 64}));
        const Id first = *map().allIds().upper_bound(10);
        QCOMPARE(m_document->selection(), (Selection{first, first + 1}));
        QCOMPARE(map().entity(first)->name, std::string("entrée 2"));
        QCOMPARE(map().brush(first + 2)->owner, first + 1);
        QCOMPARE(map().boundsOf(first + 2)->min, Vec3(-100, 0, -136));
        m_document->select({first + 2, 4});
        deleteSelection(*m_document);
        QCOMPARE(map().allIds(), (std::set<Id>{1, 2, 3, 5, 7, 8, 9, 10, first}));
    }

    void tickingAKindReplacesTheKindOfEveryBrush()
    {
        m_document->select({1, 9});
        setContentsFlag(*m_document, contents::clip, true);
        QCOMPARE(map().brush(1)->contents, contents::clip);
        QCOMPARE(contentsFlags().describe(map().brush(9)->contents), std::string("translucent, clip, user16"));
        setContentsFlag(*m_document, contents::water, true);
        QCOMPARE(map().brush(1)->contents, contents::empty | contents::water);
        setContentsFlag(*m_document, contents::solid, true);
        setContentsFlag(*m_document, contents::detail, true);
        QCOMPARE(map().brush(1)->contents, contents::solid | contents::detail);
        setCollideFlag(*m_document, collide::actors, false);
        QVERIFY(!map().brush(9)->collide);
        setCollideFlag(*m_document, collide::meshes, false);
        QVERIFY(!m_document->world().answers(1, {}));
    }

    void leavingTheWorldIsRefused()
    {
        m_document->select({1});
        VERIFY_CONTAINS(errorOf(moveSelection(*m_document, {65500, 0, 0})), "Brush 1 would leave the world");
        VERIFY_CONTAINS(errorOf(addSpawn(*m_document, {0, 70000, 0}, 0)), "would leave the world");
        QVERIFY(!m_document->isModified());
    }

    void randomEditsUndoAndRedoByteForByte()
    {
        Random random(11);
        const std::string before = writeMap(map());
        const std::vector<std::function<void()>> edits{
            [&] { VERIFY_OK(moveSelection(*m_document, random.offset(50))); },
            [&] { VERIFY_OK(duplicateSelection(*m_document, random.offset(50))); },
            [&] { VERIFY_OK(duplicateSelection(*m_document)); },
            [&] { VERIFY_OK(addSpawn(*m_document, random.offset(500), 45)); },
            [&] { deleteSelection(*m_document); },
            [&] { std::ignore = transformSelection(*m_document, "Turn", Affine::turning(Vec3{0}, 1, 90)); },
            [&] { setMaterial(*m_document, "wood"); },
            [&] { setContentsFlag(*m_document, 1U << random.below(9), random.chance(0.5)); },
            [&] { m_document->undo(); }};
        for (int count = 0; count < 1000; ++count) {
            const std::set<Id> ids = map().allIds();
            m_document->select({*std::next(ids.begin(), random.below(ids.size()))});
            edits[random.below(edits.size())]();
        }
        m_document->select({});
        const std::string after = writeMap(map());
        QCOMPARE(writeMap(parseMap(after, "").value().map), after);
        while (m_document->history().canUndo()) {
            m_document->undo();
        }
        QCOMPARE(writeMap(map()), before);
        while (m_document->history().canRedo()) {
            m_document->redo();
        }
        QCOMPARE(writeMap(map()), after);
    }

    void failuresLeaveTheDocumentAsItWas()
    {
        const QTemporaryDir folder;
        m_document->select({1});
        deleteSelection(*m_document);
        const std::string text = writeMap(map());
        const std::filesystem::path path = m_document->path();
        VERIFY_CONTAINS(errorOf(m_editor->open(writeFile(folder.filePath("a.map"), "{\n(").toStdString())), "a.map:2:");
        VERIFY_CONTAINS(errorOf(m_editor->saveAs(folder.filePath("no/a.bwmap").toStdString())), "cannot be written");
        QCOMPARE(writeMap(map()), text);
        QCOMPARE(m_document->path(), path);
        QVERIFY(m_document->isModified() && m_document->history().canUndo());

        VERIFY_OK(m_editor->saveAs(folder.filePath("é b.BWMAP").toStdString()));
        QVERIFY(!m_document->isModified());
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), (QStringList{"a.map", "é b.BWMAP"}));
    }

    void anImportIsNeverSavedOver()
    {
        const QTemporaryDir folder;
        VERIFY_OK(m_editor->open(writeFile(folder.filePath("a.MAP"), "{ }").toStdString()));
        QVERIFY(!m_document->hasFile());
        QCOMPARE(m_document->path().filename().string(), std::string("a.bwmap"));
    }

    void renamingTakesLinksAlongAndLooseWiresAreNamed()
    {
        Map map;
        const Id door = addEntity(map, R"("class": "door", "name": "a", "properties": {"opens": "fired"})",
                                  Bounds::around(Vec3{0}, 8));
        const Id trigger =
            addEntity(map, R"("class": "trigger", "properties": {"target": "a"})", Bounds::around(Vec3{0}, 8));
        m_document->replace(map);
        rename(*m_document, door, "gate");
        QVERIFY(wiringFaults(m_document->map()).empty());
        VERIFY_OK(setEntityProperty(*m_document, trigger, "target", R"("Gate")"));
        const std::vector<std::string> faults = wiringFaults(m_document->map());
        QVERIFY(faults.size() == 2 && faults[0].contains("nothing has it as its target") && faults[1].contains("Gate"));
    }
};

REGISTER_SUITE(DocumentTest);

} // namespace brushwalk::test::documentSuite

#include "DocumentTest.moc"
