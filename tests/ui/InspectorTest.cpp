#include "editor/document/DefinitionEdits.h"
#include "editor/document/EntityEdits.h"
#include "editor/formats/quake/QuakeExport.h"
#include "tests/editor/formats/QuakeComparison.h"
#include "tests/editor/formats/QuakeSamples.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/panels/EntityInspector.h"

#include <QApplication>
#include <QTemporaryDir>

namespace brushwalk::test::inspectorSuite {
namespace {

constexpr const char* gameClasses = R"fgd(
@BaseClass = Named [ targetname(target_source) : "Name" origin(string) : "Origin" ]
@PointClass base(Named) = monster_dog : "It bites." [ angle(integer) : "Direction" Health(integer) : "Health" : 25 ]
@PointClass base(Named) = misc_model [ angles(string) : "Pitch Yaw Roll" ]
@PointClass base(Named) = light [ light(integer) : "Brightness" : 300 _color(string) : "Colour" ]
@SolidClass base(Named) = func_button [ angle(integer) : "Direction" OnUse(string) : "Output" ])fgd";

Map importedLevel()
{
    return imported(entity("worldspawn", box()) +
                    entity("monster_dog", R"("origin" "64 0 24" "angle" "270" "targetname" "rex" "health" "40")") +
                    entity("misc_model", R"("origin" "0 64 24" "angles" "10 20 30")") +
                    entity("misc_model", R"("origin" "0 96 24")") +
                    entity("info_intermission", R"("origin" "0 0 99" "mangle" "20 45 0")") +
                    entity("info_player_start", R"("origin" "-64 0 24" "angle" "45" "targetname" "begin")") +
                    entity("light", R"("origin" "0 0 64" "light" "150" "_color" "1 0.5 0" "wait" "2")") +
                    entity("light", R"("origin" "0 0 80")") +
                    entity("func_button", R"("angle" "-2" "OnUse" "a" "OnUse" "b" "OnUse" "c")" + box()))
        .value()
        .map;
}

std::vector<QuakeEntity> exportOf(const Map& map)
{
    Losses losses;
    return parseQuakeEntities(writeQuakeMap(map, {}, losses));
}

/// Each as the entity's number and the key: "1 angle".
QStringList keysThatDiffer(std::vector<QuakeEntity> before, std::vector<QuakeEntity> after)
{
    QStringList keys;
    for (std::size_t index = 0; index < before.size(); ++index) {
        for (const QuakeEntity* either : {&before[index], &after.at(index)}) {
            for (const auto& [key, value] : either->keys) {
                if (allValuesOf(before[index], key) != allValuesOf(after[index], key)) {
                    keys.append(QString::number(index) + " " + QString::fromStdString(key));
                }
            }
        }
        before[index].keys = after[index].keys;
    }
    keys.removeDuplicates();
    return differenceBetween(before, after).isEmpty() ? keys : QStringList{"brushes"};
}

/// What can be typed into, by the name of its row. The parts of a position are "position X" and so on.
QMap<QString, QLineEdit*> typedFields(const Designer& designer)
{
    QMap<QString, QLineEdit*> fields;
    for (QLineEdit* field : designer.window.findChild<EntityInspector*>()->findChildren<QLineEdit*>()) {
        const QWidget* named = field;
        while (named->objectName().isEmpty() || named->objectName().startsWith("qt_")) {
            named = named->parentWidget();
        }
        if (field->isVisible() && field->isEnabled() && named->objectName() != "newKey") {
            fields[(named->objectName() + " " + field->parentWidget()->accessibleName()).trimmed()] = field;
        }
    }
    return fields;
}

QMap<QString, QString> textsOfFields(const Designer& designer)
{
    QMap<QString, QString> texts;
    const QMap<QString, QLineEdit*> fields = typedFields(designer);
    for (const QString& name : fields.keys()) {
        texts[name] = fields[name]->text().remove("°");
    }
    return texts;
}

Id firstOfClass(const Map& map, std::string_view className)
{
    return std::ranges::find(map.entities(), className, [](const auto& entry) { return entry.second->className; })
        ->first;
}

} // namespace

class InspectorTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    void openLevel(Document& document, Map map, bool defined)
    {
        document.replace(std::move(map));
        if (defined) {
            addDefinitions(document, writeFile(m_folder.filePath("game.fgd"), gameClasses).toStdString()).value();
        }
    }

    static void addRowsForBothForms()
    {
        QTest::addColumn<bool>("defined");
        QTest::newRow("plain") << false;
        QTest::newRow("defined") << true;
    }

private slots:
    void anUnknownClassIsBoundAndTheGameIsChosen()
    {
        Designer designer;
        Document& document = designer.window.workspace().document;
        document.replace(
            imported(entity("worldspawn", box()) + entity("buy_door", box()) + entity("buy_door", box())).value().map);
        const Id first = std::next(designer.map().entities().begin())->first;
        document.select({first});
        designer.choose(designer.find<QComboBox>("playsAs"), "door");
        QCOMPARE(EntityGraph(designer.map()).parts().size(), 2U);
        document.undo();
        QVERIFY(EntityGraph(designer.map()).parts().empty());

        designer.showTab("Player");
        auto* const game = designer.find<QComboBox>("game");
        QCOMPARE(game->currentText(), "Quake");
        QVERIFY(designer.find<QLabel>("caution game")->isVisible());
        designer.choose(game, "Half-Life");
        QCOMPARE(designer.find<QComboBox>("preset")->currentText(), "halflife");
        QVERIFY(!designer.find<QLabel>("caution game")->isVisible());
        document.undo();
        QCOMPARE(game->currentText(), "Quake");
    }

    void oneValueHasOneField_data() { addRowsForBothForms(); }
    void oneValueHasOneField()
    {
        QFETCH(bool, defined);
        Designer designer;
        Document& document = designer.window.workspace().document;
        openLevel(document, importedLevel(), defined);
        const auto shownFor = [&](std::string_view className) {
            document.select({firstOfClass(document.map(), className)});
            QMap<QString, QString> texts = textsOfFields(designer);
            QStringList shown;
            for (const QString& name : texts.keys()) {
                if (!name.startsWith("position")) {
                    shown.append(name + "=" + texts[name]);
                }
            }
            return shown.join("; ");
        };
        QCOMPARE(shownFor("monster_dog"), "health=40; name=rex; pitch=0; yaw=180");
        QCOMPARE(shownFor("misc_model"), "name=; pitch=-10; roll=30; yaw=-70");
        QCOMPARE(shownFor("light"), "light=150; lightColor=#ff8000; name=; wait=2");
        // With no Position, the definition's origin is a row like any other.
        QCOMPARE(shownFor("func_button"),
                 "OnUse=a; OnUse 2=b; OnUse 3=c; angle=-2; name=" + QString(defined ? "; origin=" : ""));
    }

    void eachFieldChangesJustItsKey_data() { addRowsForBothForms(); }
    void eachFieldChangesJustItsKey()
    {
        QFETCH(bool, defined);
        Random random(defined ? 1 : 2);
        Designer designer;
        Document& document = designer.window.workspace().document;
        const Map level = importedLevel();
        const QMap<QString, QString> keysOfFields{{"name", "targetname"},           {"position", "origin"},
                                                  {"lightColor", "_color"},         {"yaw", "angle|angles|mangle"},
                                                  {"pitch", "angle|angles|mangle"}, {"roll", "angles|mangle"}};
        int edits = 0;
        for (int number = 1; number < std::ssize(level.entities()); ++number) {
            const Id id = inFileOrder(level.entities())[number]->id;
            openLevel(document, level, defined);
            document.select({id});
            QStringList names = typedFields(designer).keys();
            while (!names.isEmpty()) {
                const QString name = names.takeAt(random.below(names.size()));
                const QString row = name.section(' ', 0, 0);
                const QString typed = row == "lightColor" ? QColor(255, random.below(256), random.below(128) + 1).name()
                                                          : QString::number(46.5 + random.below(40));
                const std::vector<QuakeEntity> before = exportOf(document.map());
                QMap<QString, QString> expected = textsOfFields(designer);
                expected[name] = typed;
                designer.fill(typedFields(designer)[name], typed);

                const QStringList changed = keysThatDiffer(before, exportOf(document.map()));
                const QRegularExpression own(QString("^%1 (%2)$").arg(number).arg(keysOfFields.value(row, row)));
                QVERIFY2(!changed.isEmpty() && changed.filter(own) == changed,
                         qPrintable(name + ": " + changed.join(", ")));
                // No other field has changed, here or in what the file gives back.
                Losses losses;
                const Map edited = document.map();
                for (const Map& map : {importQuakeMap(writeQuakeMap(edited, {}, losses), "out").value().map, edited}) {
                    openLevel(document, map, defined);
                    document.select({id});
                    const QMap<QString, QString> shown = textsOfFields(designer);
                    for (const QString& each : expected.keys()) {
                        QCOMPARE(each + "=" + shown.value(each), each + "=" + expected[each]);
                    }
                }
                ++edits;
            }
        }
        QVERIFY(edits >= 50);
    }

    void aNewKeysValueIsTypedNext_data()
    {
        QTest::addColumn<bool>("defined");
        QTest::addColumn<QString>("key");
        QTest::addColumn<Qt::Key>("ending");
        QTest::newRow("plain") << false << "team" << Qt::Key_Return;
        QTest::newRow("defined") << true << "team" << Qt::Key_Return;
        QTest::newRow("tab") << false << "team" << Qt::Key_Tab;
        QTest::newRow("a target") << false << "target" << Qt::Key_Enter;
        QTest::newRow("one that it has") << false << "health" << Qt::Key_Return;
        QTest::newRow("one that a field stands for") << true << "targetname" << Qt::Key_Return;
    }
    void aNewKeysValueIsTypedNext()
    {
        QFETCH(bool, defined);
        QFETCH(QString, key);
        QFETCH(Qt::Key, ending);
        Designer designer;
        Document& document = designer.window.workspace().document;
        openLevel(document, importedLevel(), defined);
        const Id dog = firstOfClass(document.map(), "monster_dog");
        document.select({dog});
        const ToolKind tool = designer.window.workspace().tools.kind();
        const auto typeAndPress = [&](const QString& text, Qt::Key last) {
            for (const char letter : text.toLatin1()) {
                QTest::keyClick(designer.window.windowHandle(), letter);
            }
            designer.key(last);
            QApplication::processEvents();
        };
        designer.click(designer.find("newKey"));
        typeAndPress(key, ending);
        typeAndPress("crv", Qt::Key_Return);
        QCOMPARE(document.map().entity(dog)->properties.text(key.toStdString()), "crv");
        QCOMPARE(designer.window.workspace().tools.kind(), tool);
    }

    void aKeyWithOtherAxesThanItsFieldIsNotTypedIntoThat()
    {
        Designer designer;
        Document& document = designer.window.workspace().document;
        openLevel(document, importedLevel(), false);
        for (const auto& [className, key] :
             {std::pair("monster_dog", "angle"), {"monster_dog", "origin"}, {"info_player_start", "angles"}}) {
            document.select({firstOfClass(document.map(), className)});
            const std::string before = writeMap(document.map());
            designer.fill(designer.find("newKey"), key);
            QCOMPARE(QApplication::focusWidget(), designer.find("newKey"));
            QCOMPARE(writeMap(document.map()), before);
        }
    }

    void noRowDependsOnWhatWasSelectedBefore()
    {
        Map own;
        const Id door = addEntity(own, R"("class": "door", "name": "gate")", Bounds{Vec3{0}, Vec3{64}});
        const auto layoutAfter = [&](bool seesMonster) {
            Designer designer;
            Document& document = designer.window.workspace().document;
            const auto settle = [] {
                // Each nested layout asks its parent for another pass, by an event.
                for (int pass = 0; pass < 20; ++pass) {
                    QApplication::processEvents();
                }
            };
            if (seesMonster) {
                document.replace(importedLevel());
                document.select({firstOfClass(document.map(), "monster_dog")});
                designer.click(designer.find("newKey"));
                QTest::keyClick(designer.window.windowHandle(), 'x');
                settle();
            }
            document.replace(own);
            document.select({door});
            settle();
            QMap<QString, QRect> places;
            const QMap<QString, QLineEdit*> fields = typedFields(designer);
            for (const QString& name : fields.keys()) {
                places[name] = {fields[name]->mapTo(designer.window.findChild<EntityInspector*>(), QPoint()),
                                fields[name]->size()};
            }
            return std::pair(places, designer.find<QLineEdit>("newKey")->text());
        };
        const auto [places, leftOver] = layoutAfter(true);
        QVERIFY(places["name"].height() > 10);
        QCOMPARE(places, layoutAfter(false).first);
        QCOMPARE(leftOver, "");
    }
};

REGISTER_SUITE(InspectorTest);

} // namespace brushwalk::test::inspectorSuite

#include "InspectorTest.moc"
