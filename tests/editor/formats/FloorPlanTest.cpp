#include "editor/formats/plans/PlanLevel.h"
#include "runtime/sim/Start.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

#include <QImage>
#include <QJsonArray>
#include <QTemporaryDir>

#include <random>

namespace brushwalk::test::floorPlanSuite {

class FloorPlanTest : public QObject {
    Q_OBJECT

    Result<LoadedMap> opened(const QString& name, const QByteArray& content, const PlanOptions& options = {})
    {
        return openMap(writeFile(m_folder.filePath(name), content).toStdString(), options);
    }

    QTemporaryDir m_folder;

private slots:
    void mergedWallsHaveEveryCellsHeight()
    {
        std::mt19937 random(3);
        for (int round = 0; round < 30; ++round) {
            FloorPlan plan(FloorPlan::Kind::Table, 1 + random() % 12, 1 + random() % 12);
            double volume = 0;
            for (double& height : plan.heights) {
                height = std::array{0, 0, 100, 100, 100, 240}.at(random() % 6);
                volume += (height + 16) * 64 * 64;
            }
            const Map map = levelFromPlan(plan, {.cellSize = 64}, "a.csv").value().map;
            COMPARE_NEAR(volumeOf(map, map.allIds()), volume, 1e-3);
            const CollisionWorld world(map);
            for (int index = 0; index < std::ssize(plan.heights); ++index) {
                const int row = index / plan.columns;
                const Vec3 middle{index % plan.columns * 64 + 32, 0, row * 64 + 32};
                COMPARE_NEAR(world.sweep({middle + worldUp * 999.0, middle - worldUp}).impact.y, plan.heights[index],
                             0.1);
            }
            QVERIFY(Body(world, map.player()).fitsAt(map.spawns().front()->origin()));
        }
    }

    void aMazeIsWalkedFromItsStartToItsGoal()
    {
        const Result<LoadedMap> loaded = opened("a.txt", "\r\n  ██████\r\n  █S. G█\r\n  +----+\r\n\r\n");
        VERIFY_OK(loaded);
        QCOMPARE(loaded->map.brushes().size(), 5U);
        QCOMPARE(loaded->map.bounds(), (Bounds{{0, -16, 0}, {768, 256, 384}}));
        Trial trial(loaded->map, findSpawn(loaded->map, "").value());
        QCOMPARE(trial.state().position, Vec3(192, 0, 192));
        trial.run(150, {.forward = 1});
        QVERIFY(trial.met(Event::Kind::Goal));
    }

    void anImagesInkIsWallAndThePlayerStartsIndoors()
    {
        QImage image(40, 40, QImage::Format_ARGB32);
        image.fill(Qt::transparent);
        for (int row = 10; row < 25; ++row) {
            for (int column = 10; column < 25; ++column) {
                const bool isWall = row == 10 || row == 24 || column == 10 || column == 24;
                const int grain = (row + column) % 4;
                image.setPixel(column, row, isWall ? qRgb(grain, grain, grain) : qRgb(255 - grain, 252, 255));
            }
        }
        image.setPixel(0, 0, qRgb(128, 128, 128));
        const QString path = m_folder.filePath("a.png");
        QVERIFY(image.save(path));
        const Map map = openMap(path.toStdString(), {16, 300}).value().map;
        QCOMPARE(map.brushes().size(), 6U);
        QCOMPARE(map.bounds().max, Vec3(640, 300, 640));
        QCOMPARE(map.spawns().front()->origin(), Vec3(280, 0, 280));
        COMPARE_NEAR(CollisionWorld(map).sweep({{8, 999, 8}, {8, 0, 8}}).impact.y, 150.0, 0.1);
        const CollisionWorld swapped(openMap(path.toStdString(), {16, 300, true}).value().map);
        QCOMPARE(swapped.contentsAt({280, 290, 280}), contents::solid);
        VERIFY_CONTAINS(errorOf(opened("b.png", readFile(path).left(90))), "damaged or cut short");
    }

    void aSpreadsheetsCsvGivesTheSameLevel_data()
    {
        QTest::addColumn<QByteArray>("text");
        const auto add = [](const char* name, const char* text) { QTest::newRow(name) << QByteArray(text); };
        add("semicolons", "1200;1200;1200\r\n64,5;0;1200\r\n1200;0;32\r\n");
        add("tabs", "1200\t1200\t1200\r64,5\t\t1200\r1200\t\t32");
        add("spaces", "1200 1200  1200\n64.5    0  1200\n1200    0    32\n");
        add("quotes", "\"1200\",\"1200\",\"1200\"\n\"64,5\",\"\",\"1200\"\n\"1200\", 0 ,=\"32\"\n");
        add("sep", "\xEF\xBB\xBFsep=|\n1200|1200|1200\n64.5|0|1200\n1200|0|32\n");
        add("title",
            "\"Cellar; first\n\"\"draft\"\"\",,\n,,\nA,B,C\n1200,1200,1200\n64.5,,1200\n1200,,32\n,,\nby Ann,,");
        add("labels", ";A;B;C;\nnorth;1200;1200;1200;\nmiddle;64,5;;1200;\n\nsouth;1200;;32;\n");
        add("numbered", ",0,1,2\n0,1200,1200,1200\n1,64.5,0,1200\n2,1200,0,32\n");
        add("lettered", ",A,B,C\n1,1200,1200,1200\n2,64.5,0,1200\n3,1200,0,32\n");
        add("thousands", "1.200;1 200;1.200,0\n64,50;0;1.200\n1,2E+03;0;32\n");
    }

    void aSpreadsheetsCsvGivesTheSameLevel()
    {
        QFETCH(QByteArray, text);
        const Map plain = opened("plain.csv", "1200,1200,1200\n64.5,0,1200\n1200,0,32\n").value().map;
        QCOMPARE(plain.bounds().max, Vec3(384, 1200, 384));
        const Result<LoadedMap> loaded = opened("a.csv", text);
        VERIFY_OK(loaded);
        QCOMPARE(writeMap(loaded->map), writeMap(plain));
    }

    void aRefusalNamesItsCause()
    {
        for (const auto& [name, text, message] : std::vector<std::array<const char*, 3>>{
                 {"a.csv", "Plan\n1,1\n1,x1\n", R"(a.csv:3: column B has "x1", which is not a height)"},
                 {"a.csv", "1,-2\n", R"(a.csv:1: column B has "-2")"},
                 {"a.csv", "1,nan\n", R"(a.csv:1: column B has "nan")"},
                 {"a.csv", "0;0\n1,024;0\n", R"(a.csv:2: "1,024" may mean 1.024 or 1024)"},
                 {"a.csv", "1,1\n\"1,1\n", "a.csv:2: a quotation mark is not closed"},
                 {"a.csv", "name,age\n", "holds no heights"},
                 {"a.csv", "", "holds no heights"},
                 {"a.txt", "\n###\n#\t#\n", "a.txt:3: column 2 has a tab"},
                 {"a.txt", "Dear Ann,\n", R"(a.txt:1: column 1 has "D", which is not part of a maze)"},
                 {"a.txt", " \n", "holds no floor plan"},
                 {"a.png", "words", "is not an image"},
             }) {
            VERIFY_CONTAINS(errorOf(opened(name, text)), message);
        }
        VERIFY_CONTAINS(errorOf(opened("a.txt", QByteArray(5000, '#'))), "has 5000 columns");
        VERIFY_CONTAINS(errorOf(opened("a.txt", "# #", {40000})), "use a cell size of at most 21845");
        VERIFY_CONTAINS(errorOf(opened("a.txt", "# #", {std::nan("")})), "must be from 1 to");
        QVERIFY(opened("a.txt", "# #", {16})->warnings.at(0).what.contains("no room at the start"));
    }

    void theCommandLineTakesTheSizes()
    {
        const QString plan = writeFile(m_folder.filePath("blocks.csv"), "1,2\n0,1\n");
        const auto topCorner = [&](const QStringList& options) {
            return cli(QStringList{"info", plan, "--json"} + options)
                .lines()
                .at(0)["bounds"]
                .toObject()["max"]
                .toArray();
        };
        QCOMPARE(topCorner({}), (QJsonArray{256, 256, 256}));
        QCOMPARE(topCorner({"--cell-size", "50", "--height", "90"}), (QJsonArray{100, 90, 100}));
        QCOMPARE(cli({"info", plan, "--height", "0"}).code, 2);
    }
};

REGISTER_SUITE(FloorPlanTest);

} // namespace brushwalk::test::floorPlanSuite

#include "FloorPlanTest.moc"
