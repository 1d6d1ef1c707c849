#include "editor/document/Clipboard.h"
#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"
#include "editor/document/Grouping.h"
#include "editor/document/MaterialEdits.h"
#include "editor/document/Selecting.h"
#include "editor/document/SolidEdits.h"
#include "editor/formats/Formats.h"
#include "editor/formats/RuntimeExport.h"
#include "tests/support/Editing.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/ScriptedSession.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

namespace brushwalk::test::organisingSuite {

/// Groups, layers, hiding, selecting by rule, and the clipboard.
class OrganisingTest : public QObject {
    Q_OBJECT

    ScriptedSession m_editor;
    Document& m_document = m_editor.document;

    Id groupOf(const Selection& selection)
    {
        m_document.select(selection);
        groupSelection(m_document);
        return *m_document.selection().begin();
    }

private slots:
    void init()
    {
        Map map;
        for (const double x : {0, 64, 300}) {
            addBox(map, {x, 0, 0}, {x + 64, 64, 64}, x > 100 ? contents::window : contents::solid);
        }
        m_document.replace(map);
    }

    void aGroupIsOneThingUntilItIsOpened()
    {
        const Id group = groupOf({1, 2});
        QCOMPARE(clickTarget(m_document, 1), group);
        openGroup(m_document, group);
        QCOMPARE(clickTarget(m_document, 1), 1);
        QCOMPARE(m_document.presenceOf(3), Presence::Locked);
        closeGroup(m_document);
        ungroupSelection(m_document);
        QCOMPARE(m_document.selection(), (Selection{1, 2}));
        QVERIFY(m_document.map().entities().empty());
    }

    void aLinkedCopyFollowsEdits()
    {
        const Id group = groupOf({1, 2});
        duplicateLinked(m_document);
        VERIFY_OK(transformSelection(m_document, "Turn", Affine::turning(Vec3{0}, 1, 180)));
        const Selection copy = m_document.selection();
        openGroup(m_document, group);
        m_document.select({2});
        VERIFY_OK(moveSelection(m_document, {32, 0, 0}));
        QCOMPARE(boundsOf(m_document.map(), copy).min.x, -160.0);
        m_document.undo();
        QCOMPARE(boundsOf(m_document.map(), copy).min.x, -128.0);
    }

    void anOmittedLayerIsSavedButNotExported()
    {
        const Id layer = addLayer(m_document);
        groupOf({1});
        moveSelectionToLayer(m_document, layer);
        setLayerFlag(m_document, layer, LayerFlag::Omitted, true);
        setLayerFlag(m_document, layer, LayerFlag::Hidden, true);
        QVERIFY(m_document.selection().empty());
        QVERIFY(!m_document.mayAdd());
        const QTemporaryDir folder;
        const std::filesystem::path place = folder.path().toStdString();
        VERIFY_OK(m_editor.saveAs(place / "a.bwmap"));
        VERIFY_OK(m_editor.open(place / "a.bwmap"));
        QCOMPARE(m_document.presenceOf(1), Presence::Hidden);
        VERIFY_OK(exportMap(m_document.map(), place / "out"));
        QCOMPARE(openMap(place / "out").value().map.brushes().size(), 2U);
    }

    void hidingIsUndoneAndIsNoModification()
    {
        m_document.select({1});
        isolateSelection(m_document);
        selectAll(m_document);
        QCOMPARE(m_document.selection(), Selection{1});
        QVERIFY(!m_document.isModified());
        m_document.undo();
        QVERIFY(m_document.isEditable(3));
        m_document.setFilter({.contents = contents::window});
        invertSelection(m_document);
        QCOMPARE(m_document.selection(), Selection{2});
        m_document.setFilter({});
    }

    void selectingByRule()
    {
        selectByContents(m_document, contents::window);
        QCOMPARE(m_document.selection(), Selection{3});
        setMaterial(m_document, "brick");
        setClassOfBrushes(m_document, "door");
        m_document.select({});
        selectByMaterial(m_document, "brick");
        QCOMPARE(boundsOf(m_document.map(), m_document.selection()).min.x, 300.0);
        m_document.select({});
        selectByClass(m_document, "door");
        QCOMPARE(boundsOf(m_document.map(), m_document.selection()).min.x, 300.0);
        for (const bool inside : {true, false}) {
            VERIFY_OK(brushwalk::addBrush(m_document, "Draw", BrushShape::box({Vec3{-8}, Vec3{80}}, "")));
            selectWithBrushes(m_document, inside);
            QCOMPARE(m_document.selection(), inside ? Selection{1} : (Selection{1, 2}));
            QCOMPARE(m_document.map().brushes().size(), 3U);
        }
    }

    void textCarriesGroupsAndEntitiesToAnotherMap()
    {
        m_document.select({2});
        setClassOfBrushes(m_document, "door");
        groupOf({1, 2});
        Document other;
        VERIFY_OK(paste(other, parsePasted(selectionAsText(m_document), "text").value(), {0, 16, 0}));
        QCOMPARE(other.map().entities().size(), 2U);
        QCOMPARE(boundsOf(other.map(), other.selection()), (Bounds{{0, 16, 0}, {128, 80, 64}}));
        VERIFY_CONTAINS(errorOf(parsePasted("Dear all,", "The clipboard")), "The clipboard");
    }

    void theFrozenSampleOpensWhole()
    {
        const QString path = projectFile("tests/samples/version1.groups.bwmap");
        QVERIFY(m_editor.open(path.toStdString()).value().empty());
        QCOMPARE(writeMap(m_document.map()), readFile(path).toStdString());
        QCOMPARE(m_document.presenceOf(4), Presence::Locked);
        QVERIFY(m_document.map().spawns().empty());
        openGroup(m_document, 5);
        m_document.select({6});
        VERIFY_OK(moveSelection(m_document, {0, 16, 0}));
        QCOMPARE(m_document.map().boundsOfMembers(3), (Bounds{{0, 16, 0}, {64, 80, 64}}));
    }
};

REGISTER_SUITE(OrganisingTest);

} // namespace brushwalk::test::organisingSuite

#include "OrganisingTest.moc"
