#include "editor/document/Edits.h"
#include "editor/document/Grouping.h"
#include "editor/formats/Backups.h"
#include "editor/formats/Formats.h"
#include "tests/support/Editing.h"
#include "tests/support/Journals.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/ScriptedSession.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::sessionSuite {

class SessionTest : public QObject {
    Q_OBJECT

    std::optional<OwnDataFolder> m_data;
    std::optional<ScriptedSession> m_editor;
    QString m_file;

    Document& document() { return m_editor->document; }
    Session& session() { return m_editor->session; }
    QByteArray text() { return QByteArray::fromStdString(writeMap(document().map())); }

    void raiseTheFloor()
    {
        document().select({1});
        VERIFY_OK(moveSelection(document(), {0, 8, 0}));
    }

private slots:
    void init()
    {
        m_data.emplace();
        m_file = writeFile(m_data->filePath("a.bwmap"), readFile(projectFile("tests/samples/version1.bwmap")));
        VERIFY_OK(m_editor.emplace().open(m_file.toStdString()));
    }

    void cleanup()
    {
        m_editor.reset();
        m_data.reset();
    }

    void savingBacksUpAndAsksNothing()
    {
        const QByteArray before = readFile(m_file);
        raiseTheFloor();
        QVERIFY(session().files.save());
        QCOMPARE(m_editor->user.questions, QStringList());
        QCOMPARE(readFile(m_file), text());
        QCOMPARE(readFile(backupsOf(m_file.toStdString()).at(0).path.c_str()), before);
        QVERIFY(!session().files.hasUnsavedWork());
    }

    void theCommandLineSavesTheSameBytes()
    {
        QVERIFY(QDir(m_data->path()).mkpath("textures") && QDir(m_data->path()).mkpath("far"));
        VERIFY_OK(m_editor->saveAs(m_data->filePath("far/b.bwmap").toStdString()));
        QCOMPARE(cli({"convert", m_file, m_data->filePath("far/c.bwmap")}).code, 0);
        QCOMPARE(readFile(m_data->filePath("far/c.bwmap")), readFile(m_data->filePath("far/b.bwmap")));
    }

    void aCancelledSaveLeavesTheFileAndTheWork()
    {
        const QByteArray before = readFile(m_file);
        raiseTheFloor();
        m_editor->user.cancelsWork = true;
        QVERIFY(!session().files.save());
        QCOMPARE(readFile(m_file), before);
        QVERIFY(session().files.hasUnsavedWork() && m_editor->user.told.what.empty());
    }

    void workIsSavedEvenWhereNoBackupCanBe()
    {
        QVERIFY(QDir().mkpath(dataFolder().c_str()));
        writeFile((dataFolder() / "backups").c_str(), "in the way");
        raiseTheFloor();
        QStringList notices;
        connect(&session(), &Session::noticed, &session(), [&](const QStringList& shown) { notices = shown; });
        QVERIFY(session().files.save());
        QCOMPARE(readFile(m_file), text());
        VERIFY_CONTAINS(notices.value(0), "was not backed up");
    }

    void unsavedWorkGoesOnlyWithConsent_data()
    {
        QTest::addColumn<Answer>("answer");
        QTest::addColumn<bool>("isReplaced");
        QTest::addColumn<bool>("isSaved");
        QTest::newRow("cancel") << Answer::Cancel << false << false;
        QTest::newRow("discard") << Answer::Discard << true << false;
        QTest::newRow("save") << Answer::Save << true << true;
    }

    void unsavedWorkGoesOnlyWithConsent()
    {
        QFETCH(const Answer, answer);
        raiseTheFloor();
        const QByteArray work = text();
        m_editor->user.answers = {answer};
        session().files.openSample();
        QTEST(text() != work, "isReplaced");
        QTEST(readFile(m_file) == work, "isSaved");
    }

    void everyFormatOfTheTableIsExported()
    {
        for (const MapFormat& format : mapFormats()) {
            if (!format.exportTitle.empty()) {
                const QString path = m_data->filePath("out") + QString::fromUtf8(format.extensions.front());
                m_editor->user.paths = {path.toStdString()};
                m_editor->user.answers = {Answer::Export};
                session().exports.exportAs(format);
                QVERIFY2(QFileInfo(path).size() > 0, qPrintable(path));
                QCOMPARE(openMap(path.toStdString()).has_value(), !format.isMesh());
            }
        }
        QCOMPARE(document().path().string(), m_file.toStdString());
    }

    void allWhoAskBetweenTwoEditsShareOneSnapshot()
    {
        const MapSnapshot first = session().snapshots.current();
        document().select({1});
        QCOMPARE(&session().snapshots.current().world(), &first.world());
        raiseTheFloor();
        const MapSnapshot second = session().snapshots.current();
        QCOMPARE(session().snapshots.current().entityGraph(), second.entityGraph());
        const Sweep down{{400, 99, 400}, {400, -99, 400}};
        QCOMPARE(second.world().sweep(down).plane.distance, 8.0);
        QCOMPARE(first.world().sweep(down).plane.distance, 0.0);
    }

    void aSnapshotStaysTheMapAsItWas()
    {
        Random random(3);
        const std::vector<std::function<void()>> edits{
            [&] { std::ignore = moveSelection(document(), random.offset(50)); },
            [&] { std::ignore = duplicateSelection(document()); },
            [&] { deleteSelection(document()); },
            [&] { groupSelection(document()); },
            [&] { document().goToStep(random.below(document().history().count() + 1)); },
            [&] { document().edit("Player", {.player = PlayerSettings(walkerPresets.at(random.below(3)))}); },
            [&] { document().edit("Look", {.look = Look{.sky = {std::to_string(random.below(99))}}}); },
            [&] { document().setRoutes("Pin", std::vector(random.below(3), PinnedWalk{"{}"})); },
            [&] { VERIFY_OK(m_editor->saveAs(m_file.toStdString())); }};
        std::vector<std::pair<MapSnapshot, std::string>> taken;
        for (int count = 0; count < 300; ++count) {
            const std::set<Id> ids = document().map().allIds();
            document().select(ids.empty() ? Selection() : Selection{*std::next(ids.begin(), random.below(ids.size()))});
            edits[random.below(edits.size())]();
            if (random.chance(0.5)) {
                taken.emplace_back(session().snapshots.current(), writeMap(document().map()));
            }
        }
        for (const auto& [snapshot, written] : taken) {
            QCOMPARE(writeMap(snapshot.map()), written);
        }
    }

    void aSnapshotFollowsTheFolderAndReusesNoId()
    {
        session().snapshots.current();
        VERIFY_OK(addSpawn(document(), {0, 0, 0}, 0));
        const Id passing = *document().selection().begin();
        deleteSelection(document());
        QVERIFY(Map(session().snapshots.current().map()).newIdentity().id > passing);
        QVERIFY(QDir(m_data->path()).mkdir("far"));
        VERIFY_OK(m_editor->saveAs(m_data->filePath("far/b.bwmap").toStdString()));
        QCOMPARE(session().snapshots.current().map().folder.filename().string(), std::string("far"));
    }

    void theChecksFollowEditsWithoutAWindow()
    {
        const auto lacksSpawn = [&] {
            return std::ranges::count(session().checks.problems(), CheckKind::NoSpawn, &MapProblem::kind) > 0;
        };
        QTRY_VERIFY_WITH_TIMEOUT(!session().checks.isBusy(), 30000);
        QVERIFY(!lacksSpawn());
        while (!document().map().spawns().empty()) {
            document().select({document().map().spawns().front()->id});
            deleteSelection(document());
        }
        QTRY_VERIFY_WITH_TIMEOUT(!session().checks.isBusy(), 30000);
        QVERIFY(lacksSpawn());
    }
};

REGISTER_SUITE(SessionTest);

} // namespace brushwalk::test::sessionSuite

#include "SessionTest.moc"
