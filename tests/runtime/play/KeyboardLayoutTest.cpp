#include "runtime/play/KeyboardLayout.h"

#include "runtime/play/Hud.h"
#include "runtime/play/PlaySettings.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QKeyEvent>
#include <QTemporaryDir>

namespace brushwalk::test::keyboardLayoutSuite {
namespace {

KeyboardLayout layoutNamed(const QString& name)
{
    return KeyboardLayout::named(qPrintable(name.section(' ', 0, 0)), qPrintable(name.section(' ', 1)));
}

/// The positions of the first controls for forward, left, back, right and jump.
QString positionsIn(const Bindings& bindings)
{
    using enum Command;
    QStringList names;
    for (const Command command : {Forward, Left, Back, Right, Jump}) {
        names.append(bindings.of(command).front().name());
    }
    return names.join(' ');
}

} // namespace

class KeyboardLayoutTest : public QObject {
    Q_OBJECT

    const QTemporaryDir m_folder;

private slots:
    void theHudShowsTheLabelsOfTheLayout_data()
    {
        QTest::addColumn<QString>("labels");
        QTest::newRow("us") << "W A S D";
        QTest::newRow("fr") << "Z Q S D";
        QTest::newRow("de") << "W A S D";
        QTest::newRow("us dvorak") << ", A O E";
        QTest::newRow("us colemak") << "W A R S";
        QTest::newRow("fr bepo") << "É A U I";
        QTest::newRow("ru") << "Ц Ф Ы В";
    }

    void theHudShowsTheLabelsOfTheLayout()
    {
        QFETCH(QString, labels);
        const QString text = bodyKeysText(Bindings(), Player(), layoutNamed(QTest::currentDataTag()));
        VERIFY_CONTAINS(text, labels + " move  ·  Shift run  ·  Space jump");
    }

    void digitsAndDeadKeysHaveLabels()
    {
        const KeyboardLayout french = KeyboardLayout::named("fr");
        QCOMPARE(Control::named("1")->label(french), "1");
        QCOMPARE(Control::named("[")->label(french), "^");
        QCOMPARE(Control::named("Pad A")->label(french), "Pad A");
    }

    void aKeyEventHasAPositionAndAShortcutKey_data()
    {
        QTest::addColumn<int>("scanCode");
        QTest::addColumn<int>("key");
        QTest::addColumn<int>("position");
        QTest::addColumn<int>("shortcutKey");
        const auto row = [](const char* name, int scanCode, int key, int position, int shortcutKey) {
            QTest::newRow(name) << scanCode << key << position << shortcutKey;
        };
        row("AZERTY Z", 25, 'Z', 'W', 'Z');
        row("AZERTY M", 47, 'M', ';', 'M');
        row("Hebrew apostrophe", 25, '\'', 'W', '\'');
        row("Russian letter on the comma", 59, u'Б', ',', ',');
        row("Shift and 1", 10, '!', '1', '!');
        row("keypad", 87, '1', '1', '1');
        row("Caps Lock made Ctrl", 66, Qt::Key_Control, Qt::Key_Control, Qt::Key_Control);
        row("no scan code", 0, 'W', 'W', 'W');
    }

    void aKeyEventHasAPositionAndAShortcutKey()
    {
        QFETCH(int, scanCode);
        QFETCH(int, key);
        const QKeyEvent event(QEvent::KeyPress, key, {}, scanCode, 0, 0);
        QTEST(positionOf(event), "position");
        QTEST(shortcutKeyOf(event), "shortcutKey");
    }

    void storedKeysStayWhereTheirUserMeant_data()
    {
        QTest::addColumn<QString>("layout");
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("positions");
        const QString zqsd = R"("keys": {"forward": ["Z"], "left": ["Q"]})";
        QTest::newRow("defaults, written out")
            << "fr" << R"("version": 1, "keys": {"forward": ["W", "Up"], "left": ["A", "Left"]})" << "W A S D Space";
        QTest::newRow("no character chosen") << "fr" << R"("version": 1, "keys": {"jump": ["F2"]})" << "W A S D F2";
        QTest::newRow("rebound by hand") << "fr" << R"("version": 1, )" + zqsd << "W A S D Space";
        QTest::newRow("no version") << "fr" << zqsd << "W A S D Space";
        QTest::newRow("on a default's position") << "fr" << R"("version": 1, "keys": {"jump": ["Z"]})" << "Z Q S D W";
        QTest::newRow("US") << "us" << R"("version": 1, )" + zqsd << "Z Q S D Space";
        QTest::newRow("non-Latin") << "ru" << R"("version": 1, )" + zqsd << "Z Q S D Space";
        QTest::newRow("positions") << "fr" << R"("version": 2, )" + zqsd << "Z Q S D Space";
        QTest::newRow("not a US key") << "fr" << R"("version": 2, "keys": {"jump": ["Ù"]})" << "W A S D '";
    }

    void storedKeysStayWhereTheirUserMeant()
    {
        QFETCH(QString, layout);
        QFETCH(QString, members);
        const std::string path =
            writeFile(m_folder.filePath("play.json"), R"({"format": "brushwalk-settings", )" + members.toUtf8() + "}")
                .toStdString();
        const auto placed = [&] { return loadSettings(path).value().byPosition(layoutNamed(layout)); };
        QTEST(positionsIn(placed().bindings), "positions");
        // As --save-settings does, which has no display to ask for the layout.
        VERIFY_OK(saveSettings(loadSettings(path).value(), path));
        QTEST(positionsIn(placed().bindings), "positions");
        // As the dialog does.
        VERIFY_OK(saveSettings(placed(), path));
        QTEST(positionsIn(loadSettings(path).value().byPosition(KeyboardLayout()).bindings), "positions");
    }

    void theFrozenSamplesOpen()
    {
        const auto positionsOf = [](const QString& name) {
            const PlaySettings settings = loadSettings(projectFile("tests/samples/" + name).toStdString()).value();
            return positionsIn(settings.byPosition(KeyboardLayout::named("us", "dvorak")).bindings);
        };
        QCOMPARE(positionsOf("version1.settings.json"), "D A ; H Mouse Right");
        QCOMPARE(positionsOf("version2.settings.json"), "E S D F Space");
    }
};

REGISTER_SUITE(KeyboardLayoutTest);

} // namespace brushwalk::test::keyboardLayoutSuite

#include "KeyboardLayoutTest.moc"
