#include "editor/document/Document.h"
#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"
#include "editor/document/Grouping.h"
#include "editor/document/RouteEdits.h"
#include "editor/document/SolidEdits.h"
#include "editor/formats/Conversion.h"
#include "runtime/map/Fingerprint.h"
#include "tests/support/Editing.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/ScriptedSession.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QTemporaryDir>

#include <algorithm>
#include <functional>
#include <set>
#include <stdexcept>
#include <vector>

namespace brushwalk::test::versionControlSuite {
namespace {

constexpr double roomSize = 512;

/// Rooms from the origin on, on one floor and with one wall between two. The brushes are in any order.
Map gridOfRooms(int columns, int rows, Random& random)
{
    std::vector<Bounds> boxes{{{0, -16, 0}, {columns * roomSize, 0, rows * roomSize}}};
    for (int column = 0; column <= columns; ++column) {
        for (int row = 0; row <= rows; ++row) {
            const Vec3 corner{column * roomSize, 0, row * roomSize};
            if (column < columns) {
                boxes.push_back(Bounds{{0, 0, -8}, {roomSize, 256, 8}}.moved(corner));
            }
            if (row < rows) {
                boxes.push_back(Bounds{{-8, 0, 0}, {8, 256, roomSize}}.moved(corner));
            }
        }
    }
    Map map;
    while (!boxes.empty()) {
        const auto box = boxes.begin() + random.below(boxes.size());
        addBox(map, box->min, box->max);
        boxes.erase(box);
    }
    addEntity(map, R"("class": "spawn", "position": [64, 0, 64])");
    return map;
}

/// A box and a turned one, which takes several lines.
void addCrates(Document& document, int column, int row, Random& random)
{
    const Vec3 corner{column * roomSize, 0, row * roomSize};
    const auto place = [&] { return corner + glm::round(random.within({{32, 0, 32}, {480, 0, 480}})); };
    const Bounds crate{{-16, 0, -16}, {16, 32, 16}};
    addBrush(document, "Crate", BrushShape::box(crate.moved(place()))).value();
    addBrush(document, "Crate", turnedBox(crate, 30, place())).value();
}

/// A git repository of one map.
class MapRepository {
public:
    explicit MapRepository(const Map& map)
    {
        saveMap(map, path()).value();
        mustRun({"init", "--initial-branch=main"});
        mustRun({"add", "."});
        mustRun({"commit", "--message=first"});
    }

    std::filesystem::path path() const { return m_folder.filePath("level.bwmap").toStdString(); }

    Outcome git(const QStringList& arguments) const
    {
        QProcessEnvironment environment;
        environment.insert("PATH", qEnvironmentVariable("PATH"));
        environment.insert("GIT_CONFIG_NOSYSTEM", "1");
        return run("git", QStringList{"-C", m_folder.path(), "-c", "user.name=test", "-c", "user.email="} + arguments,
                   {}, environment);
    }

    /// Each edit is made in the editor, on a branch of its own from the first commit.
    Outcome merged(const std::function<void(Document&)>& theirs, const std::function<void(Document&)>& ours) const
    {
        for (const auto& [branch, edit] : {std::pair("theirs", theirs), {"ours", ours}}) {
            mustRun({"checkout", "--force", "-B", branch, "main"});
            ScriptedSession editor;
            Document& document = editor.document;
            editor.open(path()).value();
            edit(document);
            editor.saveAs(path()).value();
            mustRun({"commit", "--all", "--message=edit"});
        }
        return git({"merge", "--no-edit", "theirs"});
    }

private:
    void mustRun(const QStringList& arguments) const
    {
        if (const Outcome outcome = git(arguments); outcome.code != 0) {
            throw std::runtime_error("git failed or is missing: " + outcome.errors.toStdString());
        }
    }

    QTemporaryDir m_folder;
};

} // namespace

class VersionControlTest : public QObject {
    Q_OBJECT

private slots:
    void openingAndSavingChangesNoByte()
    {
        const QTemporaryDir folder;
        const QFileInfoList files = QDir(projectFile("tests/samples")).entryInfoList({"*.bwmap"}) +
                                    QDir(projectFile("maps")).entryInfoList({"*.bwmap"});
        QVERIFY(files.size() > 5);
        for (const QFileInfo& file : files) {
            const QString copy = writeFile(folder.filePath(file.fileName()), readFile(file.filePath()));
            ScriptedSession editor;
            VERIFY_OK(editor.open(copy.toStdString()));
            VERIFY_OK(editor.saveAs(copy.toStdString()));
            QVERIFY2(readFile(copy) == readFile(file.filePath()), qPrintable(file.fileName()));
        }
    }

    void oneBrushIsOneLineOfTheDiff()
    {
        Random random(1);
        const MapRepository repository(gridOfRooms(3, 3, random));
        ScriptedSession editor;
        Document& document = editor.document;
        VERIFY_OK(editor.open(repository.path()));
        const auto linesChanged = [&] {
            editor.saveAs(repository.path()).value();
            QByteArray counts = repository.git({"diff", "--numstat"}).output;
            repository.git({"commit", "--all", "--message=edit"});
            return counts;
        };
        document.select({7});
        VERIFY_OK(moveSelection(document, {700, 8, 0}));
        QCOMPARE(linesChanged(), "1\t1\tlevel.bwmap\n");
        VERIFY_OK(addBrush(document, "Crate", BrushShape::box({{600, 0, 600}, {632, 32, 632}})));
        QCOMPARE(linesChanged(), "1\t0\tlevel.bwmap\n");
        VERIFY_OK(moveSelection(document, {8, 0, 0}));
        QCOMPARE(linesChanged(), "1\t1\tlevel.bwmap\n");
    }

    void additionsToDifferentRoomsMerge_data()
    {
        QTest::addColumn<int>("columns");
        QTest::addColumn<int>("rows");
        QTest::newRow("two side by side") << 2 << 1;
        QTest::newRow("two in a row") << 1 << 2;
        QTest::newRow("nine") << 3 << 3;
    }
    void additionsToDifferentRoomsMerge()
    {
        QFETCH(int, columns);
        QFETCH(int, rows);
        Random random(2);
        const int rooms = columns * rows;
        for (int trial = 0; trial < 20; ++trial) {
            const Map first = gridOfRooms(columns, rows, random);
            const MapRepository repository(first);
            const int one = random.below(rooms);
            const int other = (one + 1 + random.below(rooms - 1)) % rooms;
            std::set<Id> ids;
            const auto furnish = [&](int room) {
                return [&, room](Document& document) {
                    addCrates(document, room % columns, room / columns, random);
                    ids.merge(document.map().allIds());
                };
            };
            const Outcome merge = repository.merged(furnish(one), furnish(other));
            QVERIFY2(merge.code == 0, QByteArray::number(trial) + ": " + repository.git({"diff"}).output);
            const Result<LoadedMap> merged = loadMap(repository.path());
            VERIFY_OK(merged);
            QVERIFY(merged->warnings.empty());
            QCOMPARE(merged->map.brushes().size(), first.brushes().size() + 4);
            QVERIFY(merged->map.allIds() == ids);
        }
    }

    void newGroupsMergeToo()
    {
        Random random(3);
        Map first = gridOfRooms(3, 1, random);
        for (const double x : {roomSize, 2 * roomSize}) {
            addEntity(first, R"("class": "door")", Bounds{{x - 12, 0, 200}, {x + 12, 200, 300}});
        }
        const MapRepository repository(first);
        const auto furnish = [&](int room) {
            return [&, room](Document& document) {
                addCrates(document, room, 0, random);
                groupSelection(document);
            };
        };
        QCOMPARE(repository.merged(furnish(0), furnish(2)).code, 0);
        const Result<LoadedMap> merged = loadMap(repository.path());
        VERIFY_OK(merged);
        QVERIFY(merged->warnings.empty());
        QCOMPARE(merged->map.entities().size(), 5U);
    }

    void savingKeepsTheFirstSpawnAndTheFingerprint()
    {
        Random random(4);
        const MapRepository repository(gridOfRooms(2, 2, random));
        ScriptedSession editor;
        Document& document = editor.document;
        VERIFY_OK(editor.open(repository.path()));
        VERIFY_OK(addSpawn(document, {300, 0, 300}, 0));
        addCrates(document, 0, 0, random);
        groupSelection(document);
        VERIFY_OK(editor.saveAs(repository.path()));
        const Map saved = loadMap(repository.path()).value().map;
        QCOMPARE(saved.spawns().front()->origin(), Vec3(64, 0, 64));
        QCOMPARE(fingerprintOf(saved), fingerprintOf(document.map()));
    }

    void aConflictNamesItselfAndOpensWithBothSides()
    {
        Random random(5);
        const MapRepository repository(gridOfRooms(2, 1, random));
        const auto crate = [](Document& document) {
            addBrush(document, "Crate", BrushShape::box({{100, 0, 100}, {132, 32, 132}})).value();
        };
        QCOMPARE(repository.merged(crate, crate).code, 1);
        const Result<LoadedMap> refused = loadMap(repository.path());
        VERIFY_CONTAINS(errorOf(refused), "a merge conflict starts here");
        const QByteArrayList lines = readFile(repository.path().c_str()).split('\n');
        QVERIFY(lines.at(refused.error().line - 1).startsWith("<<<<<<<"));
        QCOMPARE(openMap(repository.path()).value().map.brushes().size(), 10U);
    }

    void withTheDriverTwoPeopleAddDoorsLightsAndRoutes()
    {
        Random random(5);
        const MapRepository repository(gridOfRooms(2, 1, random));
        const auto furnish = [](double x) {
            return [x](Document& document) {
                addBrush(document, "Door", BrushShape::box({{x, 0, 100}, {x + 8, 99, 164}})).value();
                setClassOfBrushes(document, "door");
                addEntity(document, "light", {x, 200, 100}, 0).value();
                pinRoute(document, {.inputs = {{static_cast<std::int64_t>(x), {}}}}).value();
            };
        };
        QCOMPARE(repository.merged(furnish(100), furnish(600)).code, 1);
        const Map byHand = openMap(repository.path()).value().map;

        writeFile((repository.path().parent_path() / ".gitattributes").c_str(), "*.bwmap merge=brushwalk\n");
        const QString driver = "'" + programPath("brushwalk-cli") + "' merge %O %A %B";
        QCOMPARE(repository.git({"config", "merge.brushwalk.driver", driver}).code, 0);
        QCOMPARE(repository.merged(furnish(100), furnish(600)).code, 0);
        for (const Map& map : {byHand, loadMap(repository.path()).value().map}) {
            std::set<std::string> names;
            std::ranges::for_each(map.entities(), [&](const auto& entry) { names.insert(entry.second->name); });
            QVERIFY(names == (std::set<std::string>{"", "door 1", "door 2", "light 1", "light 2"}));
            QCOMPARE(map.routes.size(), 2U);
        }
    }

    void clashingIdsWarnAndLoseNothing()
    {
        const Result<LoadedMap> loaded = parseMap(R"({"format": "brushwalk-map",
            "brushes": [{"id": 5, "box": {"min": [0, 0, 0], "max": [1, 1, 1]}}, {"id": 6, "box": {"min": [0, 0, 0], "max": [2, 2, 2]}}],
            "entities": [
                {"id": 5, "class": "group", "name": "ours"}, {"id": 7, "class": "light", "name": "ours", "parent": 5},
                {"id": 5, "class": "group", "name": "theirs", "brushes": [{"id": 6, "box": {"min": [0, 0, 0], "max": [3, 3, 3]}}]},
                {"id": 8, "class": "light", "name": "theirs", "parent": 5}]})",
                                                  "a.bwmap");
        VERIFY_OK(loaded);
        QCOMPARE(loaded->warnings.size(), 3U);
        const Map& map = loaded->map;
        QCOMPARE(map.allIds().size(), 7U);
        for (const Id light : {7, 8}) {
            QVERIFY(map.entity(map.holderOf(light)) != nullptr);
            QCOMPARE(map.entity(map.holderOf(light))->name, map.entity(light)->name);
        }
        COMPARE_NEAR(volumeOf(map, {map.holderOf(8)}), 27.0, 1e-9);
        QVERIFY(parseMap(writeMap(map), "saved").value().warnings.empty());
    }
};

REGISTER_SUITE(VersionControlTest);

} // namespace brushwalk::test::versionControlSuite

#include "VersionControlTest.moc"
