#include "editor/document/DefinitionEdits.h"
#include "editor/document/EntityEdits.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/views/LegibleTags.h"

#include <QDir>
#include <QTemporaryDir>

namespace brushwalk::test::definedEntitiesSuite {
namespace {

constexpr const char* classes =
    "@PointClass color(10 200 30) size(-32 -32 0, 32 32 96) model({ \"path\": \"models/flag.obj\", \"scale\": 2 })"
    " = banner [ angle(integer) wakes(target_destination) ]\n"
    "@PointClass size(-32 -32 0, 32 32 64) model(\"models/missing.obj\") = beast []";

/// A magenta sheet that faces +Z, to one side of its origin.
constexpr const char* flag = "mtllib flag.mtl\nv 0 10 0\nv 30 10 0\nv 30 40 0\nv 0 40 0\nusemtl cloth\nf 1 2 3 4\n";

struct Modder : Designer {
    Modder()
    {
        QDir(folder.path()).mkdir("models");
        writeFile(folder.filePath("models/flag.obj"), flag);
        writeFile(folder.filePath("models/flag.mtl"), "newmtl cloth\nKd 1 0 1\n");
        Map level = floorOnly("quake");
        banner = addEntity(level, R"("class": "banner", "position": [0, 0, 0], "properties": {"angle": "270"})");
        beast = addEntity(level, R"("class": "beast", "position": [-160, 0, 0])");
        Document& edited = window.workspace().document;
        edited.replace(level);
        addDefinitions(edited, writeFile(folder.filePath("game.fgd"), classes).toStdString()).value();
        emit window.workspace().frameRequested(Bounds::around(Vec3{0}, 200));
        window.perspectiveView().setPose({.position = {0, 64, 320}});
    }

    bool seesFlagAt(const Vec3& point) const
    {
        const QColor seen = frame().pixelColor(pixelOf(point));
        return seen.red() > seen.green() + 60 && seen.blue() > seen.green() + 60;
    }
    const Overlay& overlay(const char* name) { return window.workspace().overlays().at(name).overlay; }

    QTemporaryDir folder;
    Id banner = noId;
    Id beast = noId;
};

} // namespace

class DefinedEntitiesTest : public QObject {
    Q_OBJECT

private slots:
    void theModelAndTheArrowFollowTheEntity()
    {
        Modder modder;
        const auto reachesTo = [&](const Vec3& tip) {
            return std::ranges::any_of(modder.overlay("facings").lines,
                                       [&](const Overlay::Line& line) { return glm::distance(line.to, tip) < 1e-6; });
        };
        QVERIFY(modder.seesFlagAt({48, 64, 0}) && !modder.seesFlagAt({-48, 64, 0}));
        QVERIFY(reachesTo({0, 48, 52}));

        // The top of its box is far from its origin.
        modder.click("3D", {0, 80, 32});
        QCOMPARE(modder.document.selection(), Selection{modder.banner});
        modder.fill(modder.find("yaw"), "-90");
        QVERIFY(!modder.seesFlagAt({48, 64, 0}) && reachesTo({52, 48, 0}));
        modder.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(modder.seesFlagAt({48, 64, 0}));
        modder.key(Qt::Key_Delete);
        QVERIFY(!modder.seesFlagAt({48, 64, 0}));
        modder.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(modder.seesFlagAt({48, 64, 0}));
    }

    void namesShowWhereNoWallHidesThem()
    {
        Modder modder;
        const auto seen = [&] {
            QStringList names;
            for (const Overlay::Tag& tag :
                 legibleTags(modder.overlay("names").tags, modder.viewpoint("3D"), modder.document.world())) {
                names.append(QString::fromStdString(tag.text));
            }
            return names;
        };
        QCOMPARE(seen(), (QStringList{"banner", "beast"}));
        Document& document = modder.window.workspace().document;
        rename(document, modder.banner, "ours");
        Map walled = modder.map();
        addBox(walled, {-256, 0, 64}, {-64, 256, 80});
        document.replace(walled);
        modder.window.perspectiveView().setPose({.position = {0, 64, 320}});
        QCOMPARE(seen(), QStringList{"banner: ours"});
        QVERIFY(modder.seesFlagAt({48, 64, 0}));
        modder.find<QAction>("show names")->trigger();
        QCOMPARE(seen(), QStringList());
    }

    void aMixedFieldThatIsOnlyVisitedChangesNothing()
    {
        Modder modder;
        Document& document = modder.window.workspace().document;
        Selection named;
        for (const auto& [id, entity] : modder.map().entities()) {
            rename(document, id, "number " + std::to_string(id));
            named.insert(id);
        }
        document.select(named);
        const int steps = document.history().index();
        modder.click(modder.find("names"));
        modder.key(Qt::Key_Tab);
        modder.key(Qt::Key_F5);
        QCOMPARE(document.history().index(), steps);
    }

    void aTargetIsPickedInAViewOrFromAList()
    {
        Modder modder;
        const auto target = [&] { return modder.map().entity(modder.banner)->properties.text("wakes"); };
        modder.click("Top", {24, 0, 24});
        modder.click(modder.find("pick wakes"));
        modder.click("Top", {-184, 0, 24});
        QCOMPARE(modder.map().entity(modder.beast)->targetName(), "beast 1");
        QCOMPARE(target(), "beast 1");
        modder.choose(modder.find<QComboBox>("wakes"), "");
        QVERIFY(!target());
        modder.choose(modder.find<QComboBox>("wakes"), "beast 1");
        QCOMPARE(target(), "beast 1");

        modder.click("Top", {-184, 0, 24});
        modder.fill(modder.find("name"), "sleeper");
        QCOMPARE(target(), "sleeper");
    }
};

REGISTER_SUITE(DefinedEntitiesTest);

} // namespace brushwalk::test::definedEntitiesSuite

#include "DefinedEntitiesTest.moc"
