#include "editor/session/Recovery.h"

#include "editor/document/Edits.h"
#include "editor/document/Grouping.h"
#include "editor/formats/Backups.h"
#include "runtime/base/FileStamp.h"
#include "tests/support/Editing.h"
#include "tests/support/FullDisk.h"
#include "tests/support/Journals.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/ScriptedSession.h"
#include "tests/support/Suite.h"

#include <chrono>
#include <functional>
#include <iterator>
#include <set>
#include <tuple>

namespace brushwalk::test::recoverySuite {
namespace {

namespace fs = std::filesystem;

constexpr int patience = 30000;

void addABox(Document& document)
{
    MapChange change;
    change.put(Brush{document.newIdentity(), noId, BrushShape::box({{0, 0, 0}, {16, 16, 16}})});
    document.edit("Draw", change);
}

void editAtRandom(Document& document, Random& random)
{
    const std::set<Id> ids = document.map().allIds();
    const Id any = ids.empty() ? noId : *std::next(ids.begin(), random.below(ids.size()));
    document.select(any == noId ? Selection{} : Selection{clickTarget(document, any)});
    Look look = document.map().look();
    look.textures.push_back(document.map().folder / "more");
    std::vector<PinnedWalk> routes = document.map().routes;
    routes.push_back({R"({"name": "é\n", "inputs": []})"});
    const std::vector<std::function<void()>> edits{
        [&] { addABox(document); },
        [&] { deleteSelection(document); },
        [&] { std::ignore = moveSelection(document, random.offset(9)); },
        [&] { std::ignore = duplicateSelection(document); },
        [&] { groupSelection(document); },
        [&] { duplicateLinked(document); },
        [&] { addLayer(document); },
        [&] { document.goToStep(random.below(document.history().count() + 1)); },
        [&] { document.edit("Player", {.player = PlayerSettings(walkerPresets.at(random.below(3)))}); },
        [&] { document.edit("Look", {.look = look}); },
        [&] { document.setRoutes("Pin", routes); },
    };
    edits[random.below(edits.size())]();
}

QString pathText(const fs::path& path)
{
    return QString::fromStdString(path.string());
}

} // namespace

class RecoveryTest : public QObject {
    Q_OBJECT

    std::optional<OwnDataFolder> m_data;

    fs::path leaveSample()
    {
        const fs::path folder = dataFolder() / "recovery" / "left";
        fs::create_directories(folder);
        fs::copy(projectFile("tests/samples/version1.recovery").toStdString(), folder);
        return folder;
    }

private slots:
    void init() { m_data.emplace(); }
    void cleanup() { m_data.reset(); }

    void everyEditComesBackToTheByte_data()
    {
        QTest::addColumn<QString>("file");
        for (const char* name : {"version1", "version1.groups", "version1.look", "version1.routes"}) {
            QTest::newRow(name) << projectFile(QString("tests/samples/%1.bwmap").arg(name));
        }
        QTest::newRow("monastery") << projectFile("maps/monastery.bwmap");
    }

    void everyEditComesBackToTheByte()
    {
        QFETCH(const QString, file);
        ScriptedSession editor;
        Document& document = editor.document;
        VERIFY_OK(editor.open(file.toStdString()));
        Random random(7);
        for (int round = 0; round < 6; ++round) {
            for (int edit = 0; edit < 25; ++edit) {
                editAtRandom(document, random);
            }
            addABox(document);
            QTRY_COMPARE_WITH_TIMEOUT(keptText(), writeMap(document.map()), patience);
        }
    }

    void theSourceStandsInForABaseThatIsNotYetWritten()
    {
        const QString file = writeFile(m_data->filePath("plain.map"), "{\n\"classname\" \"info_player_start\"\n}\n");
        ScriptedSession editor;
        Document& document = editor.document;
        VERIFY_OK(editor.open(file.toStdString()));
        addABox(document);
        QTRY_COMPARE_WITH_TIMEOUT(keptText(), writeMap(document.map()), patience);
        const fs::path folder = journalFolders().at(0);
        QTRY_VERIFY_WITH_TIMEOUT(fs::exists(folder / journalBaseName), patience);
        fs::remove(folder / journalBaseName);
        QCOMPARE(keptText(), writeMap(document.map()));
        writeFile(file, "{\n\"classname\" \"light\"\n}\n");
        VERIFY_CONTAINS(errorOf(readJournal(folder)), "plain.map: has changed");
    }

    void anEditWritesOnlyItsOwnObjects()
    {
        Document document;
        Recovery recovery(document);
        document.replace(loadMap(projectFile("maps/monastery.bwmap").toStdString())->map);
        recovery.startOver();
        addABox(document);
        QTRY_COMPARE_WITH_TIMEOUT(keptText(), writeMap(document.map()), patience);
        const fs::path folder = journalFolders().at(0);
        const QByteArray before = readFile(pathText(folder / journalName));
        const std::string baseStamp = fileStampOf(folder / journalBaseName);
        addABox(document);
        QTRY_COMPARE_WITH_TIMEOUT(keptText(), writeMap(document.map()), patience);
        const QByteArray after = readFile(pathText(folder / journalName));
        QVERIFY(after.startsWith(before) && after.size() < before.size() + 400);
        QCOMPARE(fileStampOf(folder / journalBaseName), baseStamp);
    }

    void itGoesWithTheLastUnsavedEdit()
    {
        Document document;
        {
            Recovery recovery(document);
            recovery.startOver();
            addABox(document);
            QTRY_VERIFY_WITH_TIMEOUT(!keptText().empty(), patience);
            document.undo();
            QTRY_VERIFY_WITH_TIMEOUT(journalFolders().empty(), patience);
            document.redo();
            QTRY_COMPARE_WITH_TIMEOUT(keptText(), writeMap(document.map()), patience);
        }
        QVERIFY(fs::is_empty(dataFolder() / "recovery"));
    }

    void noEditorTakesWhatAnotherHolds()
    {
        Document document;
        Recovery recovery(document);
        recovery.startOver();
        addABox(document);
        QTRY_VERIFY_WITH_TIMEOUT(!keptText().empty(), patience);
        const fs::path heldLock = journalFolders().at(0) += ".lock";
        fs::last_write_time(heldLock, fs::file_time_type::clock::now() - std::chrono::hours(48));
        QVERIFY(RecoveryFolder::abandoned().empty());
        // Its lock names a process that still exists, as that of an editor which was killed and not yet waited for.
        const fs::path left = leaveSample();
        fs::copy(heldLock, fs::path(left) += ".lock");
        const auto taken = RecoveryFolder::abandoned();
        QCOMPARE(taken.size(), 1U);
        QVERIFY(taken.front()->path() == left);
        QVERIFY(RecoveryFolder::abandoned().empty());
    }

    void aFullDiskIsToldOfAndCaughtUpWith()
    {
        Document document;
        Recovery recovery(document);
        QStringList troubles;
        connect(&recovery, &Recovery::troubleChanged, &recovery, [&](const QString& text) { troubles.append(text); });
        recovery.startOver();
        addABox(document);
        QTRY_COMPARE_WITH_TIMEOUT(keptText(), writeMap(document.map()), patience);
        {
            const FullDisk full(fs::file_size(journalFolders().at(0) / journalName) + 20);
            addABox(document);
            std::ignore = QTest::qWaitFor([&] { return !troubles.isEmpty(); }, patience);
        }
        VERIFY_CONTAINS(troubles.value(0), "journal.jsonl: cannot be written");
        QTRY_COMPARE_WITH_TIMEOUT(troubles.value(1, "none"), QString(), patience);
        QCOMPARE(keptText(), writeMap(document.map()));
    }

    void theFrozenSampleIsReadWhole()
    {
        const fs::path folder = leaveSample();
        const Result<Journal> journal = readJournal(folder);
        VERIFY_OK(journal);
        QVERIFY(!journal->damage && journal->head.hasFile && journal->head.path == "/levels/hall.bwmap");
        QCOMPARE(keptText(), readFile(projectFile("tests/samples/version1.recovery/recovered.bwmap")).toStdString());
    }

    void aTornRecordIsPassedOverAndADamagedOneIsNamed()
    {
        const fs::path folder = leaveSample();
        const QString file = pathText(folder / journalName);
        const QByteArray whole = readFile(file);
        const qsizetype lastRecord = whole.lastIndexOf("\n{\"brushes\"") + 1;
        writeFile(file, whole.left(lastRecord));
        const std::string earlier = keptText();
        QVERIFY(!earlier.empty());
        for (qsizetype length = lastRecord; length < whole.size(); ++length) {
            writeFile(file, whole.left(length));
            QVERIFY(!readJournal(folder)->damage);
            QCOMPARE(keptText(), earlier);
        }
        for (const qsizetype place : {lastRecord, whole.indexOf("60, ", lastRecord)}) {
            writeFile(file, QByteArray(whole).insert(place, "?"));
            QCOMPARE(readJournal(folder)->damage.value_or(Problem{}).line, 5);
            QCOMPARE(keptText(), earlier);
        }
        writeFile(file, QByteArray(whole).replace("\"version\": 1, \"path\"", "\"version\": 2, \"path\""));
        VERIFY_CONTAINS(errorOf(readJournal(folder)), "version");
        QCOMPARE(RecoveryFolder::abandoned().size(), 1U);
    }

    void aRecordThatDoesNotFitItsMapIsDamage_data()
    {
        QTest::addColumn<QByteArray>("right");
        QTest::addColumn<QByteArray>("wrong");
        QTest::newRow("no such owner") << QByteArray("[4, 4, 5]") << QByteArray("[4, 4, 9]");
        QTest::newRow("a ring of groups") << QByteArray("[6, 6, -1]") << QByteArray("[6, 6, 6]");
        QTest::newRow("a parent that is no group") << QByteArray("[5, 5, 6]") << QByteArray("[5, 5, 3]");
        QTest::newRow("an owner removed") << QByteArray("[5, 5, 6]") << QByteArray("[5]");
    }
    void aRecordThatDoesNotFitItsMapIsDamage()
    {
        QFETCH(QByteArray, right);
        QFETCH(QByteArray, wrong);
        const fs::path folder = leaveSample();
        const QString file = pathText(folder / journalName);
        writeFile(file, readFile(file).replace(right, wrong));
        const Result<Journal> journal = readJournal(folder);
        VERIFY_OK(journal);
        QCOMPARE(journal->damage.value_or(Problem{}).line, 3);
        QVERIFY(journal->edits.empty());
    }

    void aMapIsReadyForMergingOnceSaved()
    {
        ScriptedSession editor;
        Document& document = editor.document;
        addABox(document);
        VERIFY_OK(editor.saveAs(m_data->filePath("a.bwmap").toStdString()));
        QVERIFY(document.newIdentity().id > 10'000);
    }

    void theLastFiveVersionsAreBackedUp()
    {
        const QString file = m_data->filePath("a.bwmap");
        for (int version = 1; version <= 12; ++version) {
            // Twice, as when the first save fails.
            VERIFY_OK(backUp(file.toStdString(), std::to_string(version)));
            VERIFY_OK(backUp(file.toStdString(), std::to_string(version)));
            writeFile(file, QByteArray::number(version));
        }
        VERIFY_OK(backUp(file.toStdString(), "12"));
        QByteArrayList kept;
        for (const Backup& backup : backupsOf(file.toStdString())) {
            kept.append(QByteArray::number(backup.number) + "=" + readFile(pathText(backup.path)));
        }
        QCOMPARE(kept.join(' '), "11=11 10=10 9=9 8=8 7=7");
        QVERIFY(backupsOf(m_data->filePath("elsewhere/a.bwmap").toStdString()).empty());
    }
};

REGISTER_SUITE(RecoveryTest);

} // namespace brushwalk::test::recoverySuite

#include "RecoveryTest.moc"
