#include "editor/formats/Backups.h"
#include "editor/session/RecoveryOffer.h"
#include "tests/support/Journals.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"

#include <QApplication>
#include <QDateTime>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <map>
#include <optional>

namespace brushwalk::test::killSuite {
namespace {

constexpr const char* victimFolder = "BRUSHWALK_VICTIM_FOLDER";
constexpr const char* victimSaves = "BRUSHWALK_VICTIM_SAVES";

/// The editor's window in a process of its own. It starts as the program does, and then presses Ctrl+D, and perhaps
/// Ctrl+S, until it is killed. Each edit adds a brush, so their number tells how far it has come.
[[noreturn]] void beTheVictim(const QString& folder)
{
    qputenv("XDG_DATA_HOME", QFile::encodeName(folder));
    Designer designer;
    QTimer agreeing;
    QObject::connect(&agreeing, &QTimer::timeout, &agreeing, [] {
        if (const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
            const QList<QAbstractButton*> buttons = box->buttons();
            (*std::ranges::find(buttons, QMessageBox::AcceptRole, [&](auto* each) {
                return box->buttonRole(each);
            }))->click();
        }
    });
    agreeing.start(5);
    MapFiles& files = designer.window.files();
    if (offerRecovery(designer.window.workspace().session) != RecoveryOutcome::Recovered) {
        files.open((folder + "/level.bwmap").toStdString());
    }
    const auto tell = [&](const char* what) {
        std::cout << what << ' ' << designer.map().brushes().size() << ' ' << QDateTime::currentMSecsSinceEpoch()
                  << '\n'
                  << std::flush;
    };
    tell("started");
    designer.window.workspace().document.select({designer.map().brushes().begin()->first});
    for (int edit = 1;; ++edit) {
        designer.answer(Qt::Key_D, Qt::ControlModifier, {});
        tell("edited");
        if (qEnvironmentVariableIsSet(victimSaves) && edit % 2 == 0) {
            tell("saving");
            if (files.save()) {
                tell("saved");
            }
        }
        QTest::qWait(1);
    }
}

/// What a victim has told so far.
struct Told {
    void readFrom(QProcess& victim)
    {
        while (victim.canReadLine()) {
            const QList<QByteArray> words = victim.readLine().trimmed().split(' ');
            last = words[0];
            brushesWhen[last] = words.value(1).toLongLong();
            if (last == "edited") {
                timeOfEdit.emplace(brushesWhen[last], words.value(2).toLongLong());
            }
        }
    }

    QByteArray last;
    std::map<QByteArray, qint64> brushesWhen;
    std::map<qint64, qint64> timeOfEdit;
};

qint64 brushesKept()
{
    qint64 most = 0;
    for (const std::filesystem::path& folder : journalFolders()) {
        most = std::max<qint64>(most, std::ssize(mapInJournal(folder).value_or(Map()).brushes()));
    }
    return most;
}

/// Empty for a file that is not just what a save writes.
std::optional<qint64> brushesSavedIn(const std::filesystem::path& file)
{
    const Result<LoadedMap> loaded = loadMap(file);
    return loaded && brushwalk::readFile(file) == writeMap(loaded->map)
               ? std::optional(std::ssize(loaded->map.brushes()))
               : std::nullopt;
}

} // namespace

class KillTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (qEnvironmentVariableIsSet(victimFolder)) {
            beTheVictim(qEnvironmentVariable(victimFolder));
        }
    }

    /// BRUSHWALK_KILLS sets how often.
    void noKillDamagesAFileOrLosesWhatWasKept()
    {
        const int kills = qEnvironmentVariable("BRUSHWALK_KILLS", "6").toInt();
        const OwnDataFolder folder;
        Map level;
        for (int index = 0; index < 1000; ++index) {
            addBox(level, {index * 32, 0, 0}, {index * 32 + 16, 16, 16});
        }
        const std::filesystem::path file =
            writeFile(folder.filePath("level.bwmap"), QByteArray::fromStdString(writeMap(level))).toStdString();
        Random random(9);
        qint64 owed = 1000;
        qint64 longestLoss = 0;
        int killsInSaves = 0;
        for (int round = 0; round < kills; ++round) {
            const bool saves = round % 3 != 0;
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert(victimFolder, folder.path());
            environment.insert("TMPDIR", folder.path());
            if (saves) {
                environment.insert(victimSaves, "1");
            }
            QProcess victim;
            victim.setProcessEnvironment(environment);
            const qint64 savedBefore = brushesSavedIn(file).value_or(0);
            victim.start(QCoreApplication::applicationFilePath(), {"KillTest"});
            Told told;
            const auto waitFor = [&](const auto& condition) {
                return QTest::qWaitFor(
                    [&] {
                        told.readFrom(victim);
                        return condition();
                    },
                    60000);
            };
            QVERIFY(waitFor([&] { return told.brushesWhen.contains("edited"); }));
            // A kill just after a save can leave the journal from before it, and then the file is the newer.
            QVERIFY2(std::max(told.brushesWhen["started"], savedBefore) >= owed,
                     qPrintable(QString("kill %1").arg(round)));
            const qint64 first = told.brushesWhen["edited"];
            QVERIFY(first > told.brushesWhen["started"]);
            if (!saves) {
                QVERIFY(waitFor([&] { return brushesKept() >= first; }));
            }
            QTest::qWait(random.below(250));
            const qint64 killedAt = QDateTime::currentMSecsSinceEpoch();
            victim.kill();
            QVERIFY(victim.waitForFinished());
            QCOMPARE(victim.exitCode(), SIGKILL);
            told.readFrom(victim);

            const std::optional<qint64> saved = brushesSavedIn(file);
            QVERIFY(saved && *saved >= told.brushesWhen["saved"] && (saves || *saved == savedBefore));
            for (const Backup& backup : backupsOf(file)) {
                QVERIFY(brushesSavedIn(backup.path));
            }
            owed = std::max(brushesKept(), *saved);
            QVERIFY(owed >= (saves ? told.brushesWhen["started"] : first));
            if (const auto lost = told.timeOfEdit.upper_bound(owed); lost != told.timeOfEdit.end()) {
                longestLoss = std::max(longestLoss, killedAt - lost->second);
            }
            killsInSaves += told.last == "saving" ? 1 : 0;
        }
        qInfo("%d kills, %d of them in a save. The oldest edit lost was %lld ms old.", kills, killsInSaves,
              longestLoss);
    }
};

REGISTER_SUITE(KillTest);

} // namespace brushwalk::test::killSuite

#include "KillTest.moc"
