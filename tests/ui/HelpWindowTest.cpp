#include "editor/session/EditorSettings.h"
#include "runtime/play/PlaySettings.h"
#include "tests/support/Journals.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/help/ManualPages.h"
#include "ui/help/ManualView.h"
#include "ui/help/Samples.h"
#include "ui/help/Welcome.h"
#include "ui/widgets/Fields.h"

#include <QDockWidget>
#include <QListWidget>
#include <QPointer>
#include <QScrollBar>
#include <QTextBlock>

#include <algorithm>
#include <filesystem>

namespace brushwalk::test::helpWindowSuite {
namespace {

/// A widget without a tooltip shows its parent's.
QStringList fieldsWithoutTooltip(const QWidget& dock)
{
    QStringList bare;
    for (const QWidget* field : dock.findChildren<QWidget*>()) {
        if (!field->inherits("QLineEdit") && !field->inherits("QAbstractSpinBox") && !field->inherits("QComboBox") &&
            !field->inherits("QCheckBox")) {
            continue;
        }
        const QWidget* teller = field;
        while (teller != &dock && teller->toolTip().isEmpty()) {
            teller = teller->parentWidget();
        }
        if (teller == &dock || teller->toolTip().contains("<p></p>")) {
            bare.append(dock.objectName() + " " + field->parent()->objectName() + " " + field->objectName() + " " +
                        field->metaObject()->className());
        }
    }
    return bare;
}

QList<QTextCharFormat> formatsIn(const QTextDocument& document)
{
    QList<QTextCharFormat> formats;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            formats.append(part.fragment().charFormat());
        }
    }
    return formats;
}

QString lineAtTop(const QTextBrowser& view)
{
    return view.cursorForPosition({40, 20}).block().text();
}

QPointer<QWidget> welcome(Designer& designer)
{
    designer.find<QAction>("welcome")->trigger();
    QWidget* const page = designer.find("welcomePage");
    designer.waitUntil([&] { return page->windowHandle()->isExposed(); }, "the page");
    return page;
}

} // namespace

class HelpWindowTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { EditorSettings().clear(); }

    void everySampleHasACardThatOpensIt()
    {
        QCOMPARE(std::ssize(samples()), QDir(projectFile("maps")).entryList({"*.bwmap"}).size());
        Designer designer;
        for (const Sample& sample : samples()) {
            QVERIFY(!QPixmap(QString(":/help/pictures/%1.jpg").arg(sample.name)).isNull());
            QVERIFY(designer.find<QAction>(sample.name)->isEnabled());
            const QPointer<QWidget> page = welcome(designer);
            QTest::mouseClick(designer.find(QString("welcome ") + sample.name), Qt::LeftButton);
            QTRY_VERIFY(page.isNull());
            QTRY_COMPARE(designer.document.path().stem().string(), std::string(sample.name));
        }
    }

    void theWelcomePageListsRecentMapsAndYieldsToDrawing()
    {
        Designer designer;
        designer.open(projectFile("maps/maze.bwmap"));
        designer.key(Qt::Key_N, Qt::ControlModifier);
        QPointer<QWidget> page = welcome(designer);
        designer.drag("Top", {0, 0, 0}, {128, 0, 128});
        QCOMPARE(designer.map().brushes().size(), 1U);
        QTRY_VERIFY(page.isNull());
        designer.key(Qt::Key_Z, Qt::ControlModifier);

        page = welcome(designer);
        QVERIFY(welcomesAtStart());
        designer.find<QCheckBox>("welcomeAtStart")->click();
        QVERIFY(!welcomesAtStart());
        QTest::mouseClick(designer.find("welcomeRecent"), Qt::LeftButton);
        QTRY_VERIFY(designer.document.hasFile());
        QCOMPARE(designer.document.path().filename().string(), std::string("maze.bwmap"));
    }

    void everyLinkAndImageOfTheManualLeadsSomewhere()
    {
        QCOMPARE(std::ssize(manualPages()), QDir(projectFile("docs")).entryList({"*.md"}).size());
        ManualView view;
        QStringList broken;
        int links = 0;
        for (const ManualPage& page : manualPages()) {
            QVERIFY(view.display(page.path));
            for (const QTextCharFormat& format : formatsIn(*view.document())) {
                const QUrl link(format.anchorHref());
                if (const QString image = format.toImageFormat().name(); !image.isEmpty()) {
                    if (view.document()->resource(QTextDocument::ImageResource, image).value<QImage>().isNull()) {
                        broken.append(page.path + ": " + image);
                    }
                } else if (format.isAnchor() && link.isRelative()) {
                    QTextDocument target;
                    const bool found = readManualPage(view.pageOf(link), target);
                    if (!found || (link.hasFragment() && std::ranges::count(sectionsOf(target), link.fragment(),
                                                                            &ManualSection::anchor) == 0)) {
                        broken.append(page.path + ": " + link.toString());
                    }
                    ++links;
                }
            }
        }
        QCOMPARE(broken.join('\n'), QString());
        QVERIFY(links > 50);
    }

    void theManualIsSearchedFollowedAndGoneBackIn()
    {
        Designer designer;
        designer.key(Qt::Key_F1);
        auto& view = dynamic_cast<ManualView&>(*designer.find("manualView"));
        QVERIFY(QTest::qWaitForWindowExposed(view.window()));
        QCOMPARE(view.page(), manualPages().front().path);
        auto* const search = designer.find<QLineEdit>("manualSearch");
        QTest::keyClicks(search, "version CONTROL\r");
        QCOMPARE(view.page(), "docs/formats.md");
        QCOMPARE(lineAtTop(view), "Version control");
        QVERIFY(!view.extraSelections().isEmpty());

        QTextCursor link = view.document()->find("Contents flags");
        link.movePosition(QTextCursor::Left, QTextCursor::MoveAnchor, 1);
        link.movePosition(QTextCursor::Right, QTextCursor::MoveAnchor, 3);
        view.setTextCursor(link);
        const int left = view.verticalScrollBar()->value();
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.cursorRect().center());
        QCOMPARE(view.page(), "docs/editing.md");
        QCOMPARE(lineAtTop(view), "Contents");
        QTest::mouseClick(designer.find("manualBack"), Qt::LeftButton);
        QCOMPARE(view.page(), "docs/formats.md");
        QCOMPARE(view.verticalScrollBar()->value(), left);
    }

    void theTutorialIsReadBesideTheViews()
    {
        Designer designer;
        designer.find<QAction>("tutorial")->trigger();
        auto* const text = designer.find<QTextBrowser>("tutorialText");
        QTRY_VERIFY(text->isVisible());
        QCOMPARE(text->window(), &designer.window);
        VERIFY_CONTAINS(text->toPlainText(), "Press Ctrl+N for an empty map");
        QVERIFY(!text->toPlainText().contains(QChar::ObjectReplacementCharacter));
        designer.click(text->viewport(), QPoint(4, 4));
        designer.key(Qt::Key_6);
        QCOMPARE(designer.window.workspace().tools.grid().size, 32.0);
    }

    void theSheetShowsKeysAsTheUserHasChosenThem()
    {
        EditorSettings().setValue("shortcuts/duplicate", "F1");
        PlaySettings settings;
        settings.bindings.set(Command::Jump, {Control::named("Mouse Right").value()});
        VERIFY_OK(saveSettings(settings, usualSettingsPath()));
        Designer designer;
        QVERIFY(designer.find<QAction>("manual")->shortcuts().isEmpty());
        designer.key(Qt::Key_F1, Qt::ShiftModifier);
        std::filesystem::remove(usualSettingsPath());
        const QString sheet =
            designer.find("shortcutSheetWindow")->findChild<QTextBrowser*>()->toPlainText().simplified();
        VERIFY_CONTAINS(sheet, "Duplicate F1");
        VERIFY_CONTAINS(sheet, "Save Ctrl+S");
        VERIFY_CONTAINS(sheet, "Jump, swim up Mouse Right");
    }

    void everyFieldHasATooltip()
    {
        Designer designer;
        Document& document = designer.window.workspace().document;
        QStringList bare = fieldsWithoutTooltip(*designer.find<QDockWidget>("Player")) +
                           fieldsWithoutTooltip(*designer.find<QDockWidget>("Look"));
        QVERIFY(designer.find<QDockWidget>("Player")->findChildren<NumberField*>().size() > 20);
        for (const EntityClass& definition : entityClasses()) {
            MapChange change;
            const Identity identity = document.newIdentity();
            change.put(Entity{identity, std::string(definition.name), {}, Vec3{0}});
            document.edit("Place", change, Selection{identity.id});
            for (const PropertyKey& key : definition.keys) {
                QVERIFY(designer.find(QString::fromUtf8(key.name), "Inspector") != nullptr);
            }
            bare += fieldsWithoutTooltip(*designer.find<QDockWidget>("Inspector"));
        }
        bare.removeDuplicates();
        QCOMPARE(bare.join('\n'), QString());
    }

    void emptyListsSayWhatTheyAreFor()
    {
        const OwnDataFolder noPrefabs;
        Designer designer;
        for (const char* dock : {"Prefabs", "Layers", "History", "Outliner"}) {
            designer.showTab(dock);
            QVERIFY2(designer.find("emptyHint", dock)->isVisible(), dock);
        }
        designer.drag("Top", {0, 0, 0}, {128, 0, 128});
        QTRY_VERIFY(designer.find("emptyHint", "outlinerTree")->isHidden());
        QVERIFY(designer.find("emptyHint", "History")->isHidden());
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QTRY_VERIFY(designer.find("emptyHint", "outlinerTree")->isVisible());
    }

    void entityClassesAreSearched()
    {
        Designer designer;
        designer.showTab("Entities");
        const auto* const list = designer.find<QListWidget>("entityPalette");
        const auto isShown = [&](const char* name) {
            return !list->findItems(name, Qt::MatchExactly).at(0)->isHidden();
        };
        designer.fill(designer.find("entitySearch"), "TELEP");
        QVERIFY(isShown("teleporter") && !isShown("light"));
        designer.find<QLineEdit>("entitySearch")->clear();
        QVERIFY(isShown("light"));
    }
};

REGISTER_SUITE(HelpWindowTest);

} // namespace brushwalk::test::helpWindowSuite

#include "HelpWindowTest.moc"
