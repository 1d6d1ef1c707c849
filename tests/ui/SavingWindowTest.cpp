#include "editor/formats/Backups.h"
#include "editor/session/RecoveryOffer.h"
#include "tests/runtime/assets/SampleFiles.h"
#include "tests/support/FullDisk.h"
#include "tests/support/Journals.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"

#include <QAbstractButton>
#include <QApplication>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QStringEncoder>

#include <memory>
#include <optional>

namespace brushwalk::test::savingWindowSuite {
namespace {

namespace fs = std::filesystem;

constexpr const char* discard = "Discard|without";

QByteArray floorText()
{
    return QByteArray::fromStdString(writeMap(floorOnly()));
}

void draw(Designer& designer)
{
    designer.key(Qt::Key_A, Qt::ControlModifier | Qt::ShiftModifier);
    designer.press("Front", {0, 0, 0});
    designer.moveBy({40, -40});
    designer.release();
}

QStringList save(Designer& designer, const QStringList& answers = {})
{
    return designer.answer(Qt::Key_S, Qt::ControlModifier, answers);
}

/// Leaves on disk what a crash would, once the journal has caught up.
void leaveWork(Designer& designer)
{
    designer.waitUntil([&] { return keptText() == writeMap(designer.map()); }, "the journal");
    const fs::path folder = journalFolders().at(0);
    designer.waitUntil([&] { return fs::exists(folder / journalBaseName); }, "the base");
    fs::copy(folder, folder.parent_path() / "left");
}

} // namespace

class SavingWindowTest : public QObject {
    Q_OBJECT

    std::optional<OwnDataFolder> m_folder;

private slots:
    void init() { m_folder.emplace(); }
    void cleanup() { m_folder.reset(); }

    void aConflictedFileOpensWithBothSidesAndSavesClean()
    {
        const QByteArray conflicted = floorText().replace("\"entities\": []", "\"entities\": [\n<<<<<<< HEAD\n"
                                                                              R"({"id": 20, "class": "light"})"
                                                                              "\n=======\n"
                                                                              R"({"id": 30, "class": "light"})"
                                                                              "\n>>>>>>> theirs\n]");
        const QString file = writeFile(m_folder->filePath("a.bwmap"), conflicted);
        Designer designer;
        designer.open(file);
        QCOMPARE(designer.map().entities().size(), 2U);
        QVERIFY(designer.window.isWindowModified());
        save(designer);
        QCOMPARE(loadMap(file.toStdString()).value().map.entities().size(), 2U);
        QCOMPARE(readFile(backupsOf(file.toStdString()).at(0).path.c_str()), conflicted);
    }

    void saveAsIntoAnotherFolderKeepsTheTextures()
    {
        QVERIFY(QDir(m_folder->path()).mkpath("old/textures") && QDir(m_folder->path()).mkpath("new"));
        writeFile(m_folder->filePath("old/textures/mine.png"), encoded(plainImage(Qt::red)));
        Designer designer;
        designer.open(writeFile(m_folder->filePath("old/a.bwmap"), floorText()));
        const QString moved = m_folder->filePath("new/a.bwmap");
        designer.answer(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier, {moved});
        QVERIFY(designer.window.workspace().materials.library().has("mine") && !designer.window.isWindowModified());
        QVERIFY(MaterialLibrary(loadMap(moved.toStdString()).value().map).has("mine"));
    }

    void aFailedSaveIsAnnouncedAndLosesNothing()
    {
        Designer designer;
        QVERIFY(QDir(m_folder->path()).mkdir("maps"));
        const QString file = writeFile(m_folder->filePath("maps/a.bwmap"), floorText());
        designer.open(file);
        draw(designer);
        QStringList messages;
        {
            const FullDisk full(floorText().size() + 10);
            messages = save(designer, {"OK"});
        }
        VERIFY_CONTAINS(messages.at(0), "a.bwmap: cannot be written");
        QCOMPARE(readFile(file), floorText());
        QCOMPARE(QDir(m_folder->filePath("maps")).entryList(QDir::Files | QDir::Hidden), QStringList("a.bwmap"));
        QVERIFY(designer.window.isWindowModified());

        // Not even root can make a file in a folder that is gone.
        QVERIFY(QDir(m_folder->filePath("maps")).removeRecursively());
        bool closed = true;
        messages = designer.answer([&] { closed = designer.window.close(); }, {"^Save", "OK"});
        VERIFY_CONTAINS(messages.at(1), "The map was not saved");
        QVERIFY(!closed && designer.window.isWindowModified());
        QTRY_COMPARE(keptText(), writeMap(designer.map()));
    }

    void workThatCannotBeKeptIsAnnounced()
    {
        writeFile(m_folder->filePath("brushwalk"), "a file in the folder's place");
        Designer designer;
        draw(designer);
        QTRY_VERIFY(designer.find("recoveryNotice")->isVisible());
        QVERIFY(QFile::remove(m_folder->filePath("brushwalk")));
        designer.waitUntil([&] { return !designer.find("recoveryNotice")->isVisible(); }, "the notice to go");
        QCOMPARE(keptText(), writeMap(designer.map()));
    }

    void theJournalGoesOnSavingDiscardingAndClosing()
    {
        {
            Designer designer;
            draw(designer);
            QTRY_VERIFY(!keptText().empty());
            save(designer, {m_folder->filePath("a.bwmap")});
            QTRY_VERIFY(journalFolders().empty());
            draw(designer);
            QTRY_COMPARE(keptText(), writeMap(designer.map()));
            designer.answer(Qt::Key_N, Qt::ControlModifier, {discard});
            QTRY_VERIFY(journalFolders().empty());
            draw(designer);
            QTRY_COMPARE(keptText(), writeMap(designer.map()));
            VERIFY_CONTAINS(designer.answer(Qt::Key_Q, Qt::ControlModifier, {"Cancel"}).at(0), "Save the changes");
            QVERIFY(designer.window.isVisible());
        }
        QVERIFY(journalFolders().empty());
    }

    void anImportIsRecoveredUnsavedAndOverwritesNothing()
    {
        const QByteArray quake = "{\n\"classname\" \"info_player_start\"\n}\n";
        const QString original = writeFile(m_folder->filePath("e1.map"), quake);
        const QString namesake = writeFile(m_folder->filePath("e1.bwmap"), floorText());
        std::string work;
        {
            Designer crashed;
            crashed.open(original);
            draw(crashed);
            crashed.window.workspace().document.setRoutes("Pin", {{R"({"inputs": []})"}});
            work = writeMap(crashed.map());
            leaveWork(crashed);
        }
        Designer designer;
        const auto offer = [&] { offerRecovery(designer.window.workspace().session); };
        VERIFY_CONTAINS(designer.answer(offer, {"Later"}).at(0), "unsaved changes to e1.bwmap");
        designer.answer([&] { designer.find<QAction>("recover")->trigger(); }, {"Recover"});
        QCOMPARE(writeMap(designer.map()), work);
        QVERIFY(designer.window.isWindowModified() && !designer.document.hasFile());
        draw(designer);
        QTRY_COMPARE(keptText(), writeMap(designer.map()));

        // This question comes while the designer is still pressing Enter in the file dialog.
        QString question;
        QTimer refusing;
        connect(&refusing, &QTimer::timeout, &refusing, [&] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                question = box->text();
                box->button(QMessageBox::No)->click();
            }
        });
        refusing.start(20);
        save(designer, {"e1", m_folder->filePath("e2")});
        VERIFY_CONTAINS(question, "e1.bwmap already exists");
        QCOMPARE(readFile(original), quake);
        QCOMPARE(readFile(namesake), floorText());
        QCOMPARE(readFile(m_folder->filePath("e2.bwmap")).toStdString(), writeMap(designer.map()));
        QVERIFY(!designer.window.isWindowModified());
        QTRY_VERIFY(journalFolders().empty());
    }

    void discardedWorkIsNotOfferedAgain()
    {
        Designer designer;
        draw(designer);
        leaveWork(designer);
        designer.answer([&] { offerRecovery(designer.window.workspace().session); }, {"Discard"});
        QVERIFY(offerRecovery(designer.window.workspace().session) == RecoveryOutcome::NoneFound);
        QCOMPARE(keptText(), writeMap(designer.map()));
    }

    void aFileChangedFromOutsideIsReloadedOrKept()
    {
        Designer designer;
        const QString file = writeFile(m_folder->filePath("a.bwmap"), floorText());
        designer.open(file);
        const QByteArray theirs = QByteArray::fromStdString(writeMap(floorOnly("quake")));
        writeFile(file, theirs);
        QTRY_VERIFY(designer.find("fileWatch")->isVisible());
        designer.click(designer.find("reload"));
        QCOMPARE(writeMap(designer.map()), theirs.toStdString());
        QVERIFY(!designer.find("fileWatch")->isVisible() && !designer.window.isWindowModified());

        writeFile(file, floorText());
        QTRY_VERIFY(designer.find("fileWatch")->isVisible());
        designer.click(designer.find("keepMine"));
        QVERIFY(designer.window.isWindowModified());
        VERIFY_CONTAINS(save(designer, {"Cancel"}).at(0), "changed by another program");
        QCOMPARE(readFile(file), floorText());
        save(designer, {"^Save"});
        QCOMPARE(readFile(file), theirs);
        draw(designer);
        QCOMPARE(save(designer), QStringList());
    }

    void aBackupOpensFromTheMenuAndLeavesTheFile()
    {
        Designer designer;
        const QString file = writeFile(m_folder->filePath("a.bwmap"), floorText());
        designer.open(file);
        for (int round = 0; round < 2; ++round) {
            draw(designer);
            save(designer);
        }
        const QByteArray latest = readFile(file);
        QMenu* const list = QMenu::menuInAction(designer.find<QAction>("backups"));
        emit list->aboutToShow();
        QCOMPARE(list->actions().size(), 2);
        list->actions().constLast()->trigger();
        QCOMPARE(writeMap(designer.map()), floorText().toStdString());
        QVERIFY(designer.window.isWindowModified());
        QCOMPARE(readFile(file), latest);
        QCOMPARE(save(designer), QStringList());
        QCOMPARE(readFile(file), floorText());
        QCOMPARE(backupsOf(file.toStdString()).size(), 3U);
    }

    void aFileThatIsMovedAwayLeavesTheMapUnsaved()
    {
        Designer designer;
        const QString file = writeFile(m_folder->filePath("a.bwmap"), floorText());
        designer.open(file);
        QVERIFY(QFile::rename(file, file + ".old"));
        designer.waitUntil([&] { return designer.window.isWindowModified(); }, "the unsaved mark");
        VERIFY_CONTAINS(designer.find("fileWatch")->findChild<QLabel*>()->text(), "deleted or moved");
        QCOMPARE(save(designer), QStringList());
        QCOMPARE(readFile(file), floorText());
    }

    void aDamagedFileOffersItsLatestBackup()
    {
        Designer designer;
        const QString file = writeFile(m_folder->filePath("a.bwmap"), floorText());
        VERIFY_OK(backUp(file.toStdString(), "{"));
        writeFile(file, "{");
        VERIFY_CONTAINS(designer.answer(Qt::Key_O, Qt::ControlModifier, {file, "Cancel"}).at(0), "latest backup");
        QVERIFY(designer.map().brushes().empty());
        designer.answer(Qt::Key_O, Qt::ControlModifier, {file, "Open"});
        QCOMPARE(writeMap(designer.map()), floorText().toStdString());
        QVERIFY(designer.window.isWindowModified());
        QCOMPARE(readFile(file), "{");
        QCOMPARE(save(designer), QStringList());
        QCOMPARE(readFile(file), floorText());
    }

    void enterInTheReloadQuestionKeepsTheWork()
    {
        Designer designer;
        const QString file = writeFile(m_folder->filePath("a.bwmap"), floorText());
        designer.open(file);
        draw(designer);
        const std::string work = writeMap(designer.map());
        writeFile(file, floorText() + "\n");
        designer.waitUntil([&] { return designer.find("fileWatch")->isVisible(); }, "the bar");
        int questions = 0;
        QTimer entering;
        connect(&entering, &QTimer::timeout, &entering, [&] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                ++questions;
                QTest::keyClick(box, Qt::Key_Return);
            }
        });
        entering.start(20);
        designer.click(designer.find("reload"));
        QCOMPARE(questions, 1);
        QCOMPARE(writeMap(designer.map()), work);
    }

    void aPrefabMayBeUtf16()
    {
        fs::create_directories(dataFolder() / "prefabs");
        QStringEncoder encode(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        writeFile(m_folder->filePath("brushwalk/prefabs/slab.bwmap"), encode(QString(floorText())));
        Designer designer;
        designer.showTab("Prefabs");
        const QAbstractItemModel* const prefabs = designer.find<QListWidget>("prefabList")->model();
        const std::unique_ptr<QMimeData> carried(prefabs->mimeData({prefabs->index(0, 0)}));
        QCOMPARE(carried->text(), QString(floorText()));
    }
};

REGISTER_SUITE(SavingWindowTest);

} // namespace brushwalk::test::savingWindowSuite

#include "SavingWindowTest.moc"
