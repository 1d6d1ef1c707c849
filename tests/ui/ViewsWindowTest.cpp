#include "editor/tools/Marks.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/views/FlatPainter.h"
#include "ui/views/TagLayout.h"
#include "ui/widgets/Fields.h"

#include <QTemporaryDir>

namespace brushwalk::test::viewsWindowSuite {

/// The move gizmo, sections, filters and bookmarks.
class ViewsWindowTest : public QObject {
    Q_OBJECT

    static constexpr Id floorId = 1;
    static constexpr Id crateId = 2;
    static constexpr Id roofId = 3;
    const Bounds m_crate{{0, 32, 0}, {128, 96, 64}};
    const QTemporaryDir m_folder;
    std::optional<Designer> m_designer;

    static Map level()
    {
        Map map;
        addBox(map, {-512, -16, -512}, {512, 0, 512});
        addBox(map, {0, 32, 0}, {128, 96, 64});
        addBox(map, {-512, 384, -512}, {512, 400, 512});
        addEntity(map, R"("class": "spawn", "position": [-256, 0, 384])");
        return map;
    }

    void show(const Map& map)
    {
        m_designer->window.workspace().document.replace(map);
        m_designer->window.perspectiveView().setPose({{300, 260, 400}, 33, -24});
    }

    /// So many pixels' length from the selection's middle.
    Vec3 onGizmo(const QString& view, const Vec3& pixels) const
    {
        const Vec3 center = m_designer->selected().center();
        return center + pixels * m_designer->viewpoint(view).unitsPerPixel(center);
    }

    void chooseFromList(const char* name, const QString& text) const
    {
        QMenu* const list = QMenu::menuInAction(m_designer->find<QAction>(name));
        list->popup({100, 100});
        const QList<QAction*> entries = list->actions();
        const auto entry =
            std::ranges::find_if(entries, [&](const QAction* each) { return each->text().startsWith(text); });
        QVERIFY2(entry != entries.end(), qPrintable(text));
        QTest::mouseClick(list, Qt::LeftButton, {}, list->actionGeometry(*entry).center());
    }

    int brightnessAt(const QString& view, const Vec3& point)
    {
        auto* const flat = m_designer->find<FlatView>(view);
        m_designer->waitUntil([&] { return !flat->grab().isNull() && flat->isComplete(); }, "the view");
        const Vec2 pixel = glm::floor(*flat->viewpoint().project(point));
        return qGray(flat->grab().toImage().pixel(static_cast<int>(pixel.x), static_cast<int>(pixel.y)));
    }

private slots:
    void initTestCase() { m_designer.emplace("buildLayout"); }
    void cleanupTestCase() { m_designer.reset(); }
    void init()
    {
        m_designer->window.workspace().document.setFilter({});
        show(level());
    }

    void aHandleOfTheGizmoMovesAlongItsAxesAlone_data()
    {
        QTest::addColumn<QString>("view");
        QTest::addColumn<Vec3>("handle");
        QTest::addColumn<Vec3>("pull");
        QTest::addColumn<Vec3>("moved");
        QTest::newRow("X from the top") << "Top" << Vec3{50, 0, 0} << Vec3{64, 0, 96} << Vec3{64, 0, 0};
        QTest::newRow("Y from the front") << "Front" << Vec3{0, 50, 0} << Vec3{96, 64, 0} << Vec3{0, 64, 0};
        QTest::newRow("a square from the side") << "Side" << Vec3{0, 28, 28} << Vec3{0, 32, -64} << Vec3{0, 32, -64};
        QTest::newRow("Y in 3D") << "3D" << Vec3{0, 50, 0} << Vec3{0, 64, 0} << Vec3{0, 64, 0};
        QTest::newRow("Z in 3D") << "3D" << Vec3{0, 0, 60} << Vec3{0, 0, -96} << Vec3{0, 0, -96};
        QTest::newRow("an upright square in 3D") << "3D" << Vec3{28, 28, 0} << Vec3{-64, 48, 0} << Vec3{-64, 48, 0};
    }
    void aHandleOfTheGizmoMovesAlongItsAxesAlone()
    {
        QFETCH(QString, view);
        QFETCH(Vec3, handle);
        QFETCH(Vec3, pull);
        QFETCH(Vec3, moved);
        Designer& designer = *m_designer;
        designer.click("Top", m_crate.center());
        const Vec3 grip = onGizmo(view, handle);
        designer.drag(view, grip, grip + pull);
        QCOMPARE(designer.selected(), m_crate.moved(moved));
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(designer.selected(), m_crate);
        designer.drag(view, grip, grip + pull, Qt::ControlModifier);
        QCOMPARE(designer.selected(), m_crate.moved(moved));
        QCOMPARE(designer.map().boundsOf(crateId), m_crate);
    }

    void theSelectionShowsItsSizeAndBothABrightAndADarkEdge()
    {
        Designer& designer = *m_designer;
        designer.click("Top", m_crate.center());
        QStringList lengths;
        for (const Overlay::Tag& tag : designer.window.workspace().tools.overlay().tags) {
            lengths.append(QString::fromStdString(tag.text));
        }
        QCOMPARE(lengths, (QStringList{"128", "64", "64"}));
        const QImage frame = designer.frame();
        std::set<QRgb> across;
        for (int offset = -4; offset <= 4; ++offset) {
            across.insert(frame.pixel(designer.pixelOf({0, 48, 64}) + QPoint(offset, 0)));
        }
        QVERIFY(across.contains(toQColor(selectionColor).rgb()));
        QVERIFY(across.contains(toQColor(casingColor).rgb()));
    }

    void aVertexTakesTypedCoordinates()
    {
        Designer& designer = *m_designer;
        designer.click("Top", m_crate.center());
        designer.key(Qt::Key_V);
        QVERIFY(!designer.find("vertexPosition")->isEnabled());
        designer.click("3D", m_crate.max);
        designer.fill(designer.find("vertexPosition")->findChildren<NumberField*>().at(1), "133");
        QCOMPARE(std::ranges::count(designer.map().brush(crateId)->shape.solid()->vertices(), Vec3{128, 133, 64}), 1);
        QCOMPARE(designer.find<VectorField>("vertexPosition")->value(), Vec3(128, 133, 64));
        designer.click("3D", {128, 133, 64});
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(designer.selected(), m_crate);
    }

    void endDropsToTheFloor()
    {
        m_designer->click("Top", m_crate.center());
        m_designer->key(Qt::Key_End);
        QCOMPARE(m_designer->selected(), m_crate.moved({0, -32, 0}));
    }

    void aSpawnFromTheTopViewLandsUnderTheRoof()
    {
        m_designer->click("Top", {560, 0, 0});
        m_designer->key(Qt::Key_P);
        m_designer->click("Top", {-256, 0, -256});
        QCOMPARE(m_designer->map().entity(*m_designer->document.selection().begin())->origin(), Vec3(-256, 0, -256));
    }

    void aSectionHidesFromEveryKindOfSelectingButNotFromPlay()
    {
        Designer& designer = *m_designer;
        const std::string saved = writeMap(designer.map());
        designer.window.perspectiveView().setPose({{0, 160, 300}, 0, 60});
        const QPoint middle = designer.window.perspectiveView().rect().center();
        const QRgb roof = designer.frame().pixel(middle);
        designer.click("Top", {560, 0, 0});
        designer.key(Qt::Key_C, Qt::ShiftModifier);
        QCOMPARE(designer.document.filter().section, Section(1, 0, 176));
        QVERIFY(designer.find("filterBar")->isVisible());
        QVERIFY(designer.frame().pixel(middle) != roof);

        designer.click("Front", {-300, 392, 0});
        QVERIFY(designer.document.selection().empty());
        designer.drag("Front", {-560, 440, 0}, {560, 200, 0}, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(designer.document.selection().empty());
        designer.key(Qt::Key_A, Qt::ControlModifier);
        QVERIFY(designer.document.selection().contains(floorId) && !designer.document.selection().contains(roofId));
        QVERIFY(designer.document.world().sweep({{300, 100, 300}, {300, 900, 300}}).hit);
        QCOMPARE(writeMap(designer.map()), saved);
        QVERIFY(!designer.document.isModified());

        const QRectF grip = gripsOf(*designer.document.filter().section, designer.viewpoint("Front")).at(1);
        const Vec3 held = designer.viewpoint("Front").rayThrough({grip.center().x(), grip.center().y()}).origin;
        designer.drag("Front", held, held + Vec3{0, 240, 0});
        QCOMPARE(designer.document.filter().section, Section(1, 0, 416));
        QVERIFY(designer.document.isEditable(roofId));
        designer.key(Qt::Key_BracketRight, Qt::ControlModifier);
        QCOMPARE(designer.document.filter().section, Section(1, 208, 624));
        QVERIFY(designer.document.selection().empty());
        designer.fill(designer.find("sectionHigh"), "100");
        QCOMPARE(designer.document.filter().section, Section(1, -316, 100));
        designer.click(designer.find("clearFiltersButton"));
        QVERIFY(!designer.find("filterBar")->isVisible());
        QCOMPARE(designer.document.presenceOf(roofId), Presence::Shown);
    }

    void classesAndToolTexturesAreFiltered()
    {
        Designer& designer = *m_designer;
        show(mapFrom(R"("brushes": [{"id": 1, "box": {"min": [0, 0, 0], "max": [64, 64, 64]}, "material": "brick"},
            {"id": 2, "box": {"min": [128, 0, 0], "max": [192, 64, 64]}, "material": "PlayerClip", "contents": ["clip"]}],
            "entities": [{"id": 3, "class": "light", "position": [0, 128, 0]},
                         {"id": 4, "class": "goal", "position": [128, 128, 0]}])"));
        QCOMPARE(toolTexturesIn(designer.map()), std::set<std::string>{"playerclip"});
        chooseFromList("showClasses", "light");
        chooseFromList("showToolTextures", "playerclip");
        QCOMPARE(designer.find<QLabel>("hiddenKinds")->text(), "Hidden: light, playerclip");
        designer.click("Top", {160, 0, 48});
        QVERIFY(designer.document.selection().empty());
        designer.key(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(designer.document.selection(), (Selection{1, 4}));
    }

    void whatIsFarFromTheCameraFades()
    {
        Map map;
        addBox(map, {-600, 0, 0}, {-100, 300, 64});
        addBox(map, {100, 0, -4000}, {600, 300, -3936});
        show(map);
        const Vec3 near{-100, 150, 0};
        const Vec3 far{100, 150, 0};
        QVERIFY(brightnessAt("Front", near) > 2 * brightnessAt("Front", far));
        m_designer->window.perspectiveView().setPose({{0, 0, -3900}});
        QVERIFY(brightnessAt("Front", far) > 2 * brightnessAt("Front", near));
        m_designer->find<QAction>("depthFade")->trigger();
        QCOMPARE(brightnessAt("Front", far), brightnessAt("Front", near));
        m_designer->find<QAction>("depthFade")->trigger();
    }

    void aBookmarkOutlastsClosingTheMap()
    {
        Designer& designer = *m_designer;
        designer.click("Top", {560, 0, 0});
        designer.key(Qt::Key_C, Qt::ShiftModifier);
        designer.wheel("Top", {200, 0, 200}, 2);
        const CameraPose pose = designer.window.perspectiveView().pose();
        const Viewpoint top = designer.viewpoint("Top");
        designer.key(Qt::Key_3, Qt::ControlModifier | Qt::AltModifier);
        const QString file = m_folder.filePath("marked.bwmap");
        QCOMPARE(designer.answer(Qt::Key_S, Qt::ControlModifier, {file}), QStringList());
        designer.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(!designer.find<QAction>("bookmark 3")->isEnabled());
        designer.open(file);
        QVERIFY(designer.window.perspectiveView().pose() != pose && !designer.document.filter().section);
        designer.key(Qt::Key_3, Qt::AltModifier);
        QCOMPARE(designer.window.perspectiveView().pose(), pose);
        QCOMPARE(designer.viewpoint("Top").position, top.position);
        QCOMPARE(designer.viewpoint("Top").scale, top.scale);
        QCOMPARE(designer.document.filter().section, Section(1, 0, 176));
    }

    void the2dViewsFollowThePlayerWhenAsked()
    {
        Designer& designer = *m_designer;
        designer.click("Top", {560, 0, 0});
        designer.key(Qt::Key_F2);
        QTRY_VERIFY(designer.isInFront("Impacts"));
        designer.wheel("Top", {400, 0, -400}, 8);
        designer.find<QAction>("followPlayer")->trigger();
        designer.key(Qt::Key_F5);
        designer.waitTicks(2);
        designer.keyDown(Qt::Key_W);
        designer.waitUntil([&] { return designer.player().position.z < 0; }, "the walk");
        designer.keyUp(Qt::Key_W);
        designer.window.playMode().pause();
        const Viewpoint top = designer.viewpoint("Top");
        const Vec3 player = designer.window.playMode().timeline()->simulation().state().position;
        COMPARE_NEAR(glm::length(*top.project(player) / top.size - 0.5), 0, 0.3);
        designer.window.playMode().stop();
    }

    void theOutlinerSaysWhatABrushIs()
    {
        const QAbstractItemModel& rows = *m_designer->find<QAbstractItemView>("outlinerTree")->model();
        const auto count = [&](const QString& label) {
            return rows.match(rows.index(0, 0), Qt::DisplayRole, label, -1, Qt::MatchExactly | Qt::MatchRecursive)
                .size();
        };
        QCOMPARE(count("Slab 1024×16×1024"), 2);
        QCOMPARE(count("Block 128×64×64"), 1);
    }

    void lengthsKeepClearOfEachOtherAndOfTheGizmo()
    {
        Designer& designer = *m_designer;
        designer.click("Front", m_crate.center());
        const Workspace& workspace = designer.window.workspace();
        // So far off that the crate is a few pixels wide.
        for (const Viewpoint& view :
             {Viewpoint::perspective({900, 900, 4000}, Orientation::fromAngles(10, -10), 70, {520, 340}),
              Viewpoint::flat(1, Vec3{0}, 0.05, {450, 340})}) {
            const std::vector<Overlay::Tag> tags = tagsIn(workspace, view);
            const Overlay gizmo = workspace.tools.gizmoIn(view);
            const std::vector<PlacedTag> placed =
                layOutTags(tags, view, gizmo, [](const std::string&) { return QSizeF(34, 18); });
            QCOMPARE(placed.size(), view.flatAxis ? 2U : 3U);
            QVERIFY(!gizmo.fills.empty());
            for (const PlacedTag& label : placed) {
                QCOMPARE(std::ranges::count_if(
                             placed, [&](const PlacedTag& other) { return other.plate.intersects(label.plate); }),
                         1);
                for (const Overlay::Fill& fill : gizmo.fills) {
                    const Vec2 middle = *view.project((fill.polygon[0] + fill.polygon[2]) / 2.0);
                    QVERIFY(!label.plate.contains(middle.x, middle.y));
                }
            }
        }
    }
};

REGISTER_SUITE(ViewsWindowTest);

} // namespace brushwalk::test::viewsWindowSuite

#include "ViewsWindowTest.moc"
