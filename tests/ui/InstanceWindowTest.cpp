#include "editor/document/EntityEdits.h"
#include "runtime/map/Instances.h"
#include "runtime/map/Properties.h"
#include "tests/support/Corridor.h"
#include "tests/support/InstanceSample.h"
#include "tests/support/Journals.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"

#include <QApplication>
#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QListWidget>

namespace brushwalk::test::instanceWindowSuite {

/// Instances, props and many entities at once, with the mouse and keys.
class InstanceWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<OwnDataFolder> m_data;
    std::unique_ptr<InstanceSample> m_sample;
    std::unique_ptr<Designer> m_designer;

    const Entity& selected() const { return *m_designer->map().entity(*m_designer->document.selection().begin()); }

    /// As `corridorWith`, less its floor, which is too wide to show them large enough to click.
    void startWith(const QString& entities) const
    {
        Map level = corridorWith(entities);
        MapChange removal;
        removal.remove(level, *level.membersOf(noId).begin());
        level.apply(removal);
        m_designer->window.workspace().document.replace(level);
    }

private slots:
    void init()
    {
        m_data = std::make_unique<OwnDataFolder>();
        m_sample = std::make_unique<InstanceSample>();
        writeFile(m_sample->folder.filePath("brushwalk-project.json"),
                  R"({"format": "brushwalk-project", "version": 1, "start": "level.bwmap", "prefabs": "prefabs"})");
        m_designer = std::make_unique<Designer>();
        m_designer->open(m_sample->level);
    }
    void cleanup()
    {
        m_designer.reset();
        m_data.reset();
    }

    void aDroppedPrefabIsWiredEditedInPlaceAndMadeUnique()
    {
        Designer& designer = *m_designer;
        designer.showTab("Prefabs");
        designer.drop("Top", {0, 0, -272}, designer.find<QListView>("prefabList"), 0);
        QCOMPARE(selected().name, std::string("gate 1"));
        QCOMPARE(selected().origin().y, 0.0);
        const Id copy = selected().id;
        designer.showTab("Inspector");
        designer.choose(designer.find<QComboBox>("wiring key"), "red key");
        QCOMPARE(Properties(entityNamed(designer.map(), "gate 1/door")).needs().at(0).name, std::string("red key"));

        const Vec3 post = selected().origin() + Vec3{112, 0, 0};
        designer.doubleClick("Top", post);
        QCOMPARE(designer.document.focus().openGroup, copy);
        designer.click("Top", post);
        designer.key(Qt::Key_Delete);
        QCOMPARE(designer.map().membersOf(InstanceSample::first).size(), 2U);
        designer.key(Qt::Key_Escape);
        QCOMPARE(designer.map().membersOf(InstanceSample::first).size(), 1U);
        QVERIFY(designer.map().entity(copy)->isInstance());

        designer.click(designer.find("makeUniqueButton"));
        QVERIFY(designer.map().entity(copy)->isGroup());
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(designer.map().membersOf(InstanceSample::first).size(), 2U);
    }

    void theWindowFollowsTheFile()
    {
        Designer& designer = *m_designer;
        designer.click("Top", {112, 0, -160});
        QCOMPARE(selected().id, InstanceSample::first);
        QFile::remove(m_sample->gate);
        const auto* caution = designer.find<QLabel>("caution");
        designer.waitUntil([&] { return caution->text().contains("gate.bwmap is missing"); }, "the caution");
        QCOMPARE(designer.map().brushes().size(), 6U);
    }

    void aModelIsDroppedAsAProp()
    {
        Designer& designer = *m_designer;
        designer.showTab("Models");
        auto* models = designer.find<QListWidget>("modelList");
        const auto hasPicture = [&] {
            return models->count() == 1 &&
                   models->item(0)->icon().pixmap(64).toImage().pixelColor(32, 32).alpha() == 255;
        };
        designer.waitUntil(hasPicture, "the thumbnail");
        designer.choose(designer.find<QComboBox>("newPropCollision"), "box");
        designer.drop("Top", {-96, 0, -560}, models, 0);
        QCOMPARE(selected().name, std::string("wedge 1"));
        const Bounds box = designer.map().boundsOf(*designer.map().derivedOf(selected().id).begin()).value();
        QCOMPARE(box, designer.selected());
        QCOMPARE(box.min.y, 0.0);
        designer.showTab("Inspector");
        designer.choose(designer.find<QComboBox>("collision"), "none");
        QVERIFY(designer.map().derivedOf(selected().id).empty());
    }

    void manyEntitiesAreEditedAsOne()
    {
        Designer& designer = *m_designer;
        startWith("door a 'speed': 100, 'move': [0, 64, 8], 'toggle': true; door b 'move': [0, 96, 8]; button c");
        const auto given = [&](const char* name) { return Properties(entityNamed(designer.map(), name)); };
        designer.click("Top", {0, 0, -200});
        designer.click("Top", {0, 0, -400}, Qt::ControlModifier);
        const QString many = "entitiesInspector";
        QCOMPARE(designer.find<QDoubleSpinBox>("speed", many)->text(), QString("mixed"));
        QCOMPARE(designer.find<QDoubleSpinBox>("wait", many)->value(), 2.0);
        const int steps = designer.document.history().index();
        // The first one's own value must count as an edit too.
        designer.fill(designer.find("speed", many), "100");
        QCOMPARE(given("b").number("speed"), 100.0);
        QCOMPARE(designer.document.history().index(), steps + 1);
        designer.fill(designer.find("move", many)->findChild<QDoubleSpinBox*>(), "32");
        QCOMPARE(given("a").vector("move"), Vec3(32, 64, 8));
        QCOMPARE(given("b").vector("move"), Vec3(32, 96, 8));
        QCOMPARE(designer.find<QCheckBox>("toggle", many)->checkState(), Qt::PartiallyChecked);
        designer.click(designer.find("toggle", many), QPoint(6, designer.find("toggle", many)->height() / 2));
        QVERIFY(given("a").isOn("toggle") && given("b").isOn("toggle"));

        designer.click("Top", {0, 0, -600}, Qt::ControlModifier);
        QVERIFY(designer.find(many)->findChild<QWidget*>("toggle") == nullptr);
        designer.fill(designer.find("wait", many), "-7");
        VERIFY_CONTAINS(designer.find<QLabel>("caution wait", many)->text(), "Not changed");
        designer.fill(designer.find("wait", many), "5");
        QCOMPARE(given("a").number("wait") + given("b").number("wait") + given("c").number("wait"), 15.0);
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(given("a").number("wait") + given("c").number("wait"), 3.0);
    }

    void rowsKeepTheirPlaces()
    {
        Designer& designer = *m_designer;
        startWith("door a; door b 'target': 'nothing', 'motion': 'swing'");
        const auto places = [&] {
            QTest::qWait(50);
            const QWidget* const inspector = designer.find("name")->parentWidget();
            return QList{designer.find("name")->mapTo(inspector, QPoint()),
                         designer.find("wait")->mapTo(inspector, QPoint())};
        };
        designer.click("Top", {0, 0, -200});
        const QList<QPoint> first = places();
        designer.choose(designer.find<QComboBox>("opens"), "use");
        QVERIFY(!designer.find("range")->isEnabled());
        QCOMPARE(places(), first);
        designer.click("Top", {0, 0, -400});
        QCOMPARE(entityInHand(designer.document)->name, std::string("b"));
        QCOMPARE(places(), first);
    }

    void aSavedSelectionBecomesItsFirstInstance()
    {
        Designer& designer = *m_designer;
        Map level;
        const Bounds crate{{32, 0, 32}, {96, 64, 160}};
        addBox(level, crate.min, crate.max);
        addBox(level, {-256, 0, -256}, {-192, 64, -192});
        addEntity(level, R"("class": "light", "position": [-128, 64, 0])");
        designer.window.workspace().document.replace(level);
        designer.click("Top", {-128, 0, 0});
        designer.click("Top", crate.center());
        designer.showTab("Prefabs");
        designer.answer([&] { designer.click(designer.find("savePrefab")); }, {"crate", "Yes"});
        QVERIFY(selected().isInstance());
        QCOMPARE(designer.selected(), crate);
        QCOMPARE(std::ranges::count_if(designer.window.workspace().tools.overlay().tags,
                                       [](const Overlay::Tag& tag) { return tag.axis.has_value(); }),
                 3);
        // Its file has no names, and the remark that says so once squeezed these rows to nothing.
        for (const char* name : {"file", "editInstanceButton"}) {
            QTRY_VERIFY(designer.find(name)->visibleRegion().boundingRect().height() > 16);
        }
    }

    void tabGoesDownTheInspector()
    {
        Designer& designer = *m_designer;
        startWith("door a; door b");
        designer.click("Top", {0, 0, -200});
        designer.click("Top", {0, 0, -400});
        designer.click(designer.find("name"));
        const QWidget* const inspector = designer.find("name")->parentWidget()->parentWidget();
        QStringList visited;
        for (int height = 0; QApplication::focusWidget() != designer.find("class");) {
            designer.key(Qt::Key_Tab);
            const QWidget* const field = QApplication::focusWidget();
            QVERIFY(inspector->isAncestorOf(field) && visited.size() < 60);
            QVERIFY(std::exchange(height, field->mapTo(inspector, QPoint()).y()) <
                    field->mapTo(inspector, field->rect().bottomLeft()).y());
            visited.append(field->objectName());
        }
        QVERIFY(visited.contains("speed") && visited.contains("wait"));
    }
};

REGISTER_SUITE(InstanceWindowTest);

} // namespace brushwalk::test::instanceWindowSuite

#include "InstanceWindowTest.moc"
