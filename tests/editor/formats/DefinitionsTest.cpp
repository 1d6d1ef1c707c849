#include "editor/formats/fgd/Definitions.h"
#include "editor/formats/Formats.h"
#include "editor/formats/fgd/ModelExpression.h"
#include "runtime/base/JsonWriter.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace brushwalk::test::definitionsSuite {
namespace {

constexpr const char* bases = "// Shared parts.\n"
                              "@include \"GAME.fgd\"\n"
                              "@mapsize(-4096, 4096)\n"
                              "@BaseClass color(0 0.5 1) size(-8 -16 0, 8 32 64) = Beast [\n"
                              "    health(integer) : \"Health\" : 100 : \"How much it \" + \"takes.\"\n"
                              "    spawnflags(Flags) = [ 1 : \"Asleep\" : 0  4 : \"Deaf\" : 1 ]\n"
                              "    input Wake(void) : \"Not a key\"\n"
                              "]";

constexpr const char* game =
    "@include \"bases.fgd\"\n"
    "@pointclass base(Beast) halfgridsnap model({{ a -> \":b)\", { \"path\": [1] } }}) = beast : \"A \\\"wild\\\" "
    "one\" [\n"
    "    mood(choices) readonly : \"Mood\" : : \"How it feels\" = [ -1 : \"Calm\" \"hot\" : \"Angry\" ]\n"
    "    bare(string)\n"
    "    blank(studio) : \"Blank\" :\n"
    "    health(float) : \"Life\" : \"2.5\"\n"
    "    spawnflags(flags) = [ 2 : \"Big\" : 1 : \"Twice the size\" ]\n"
    "]\n"
    "@SolidClass base(Missing, gate) = gate []";

} // namespace

class DefinitionsTest : public QObject {
    Q_OBJECT

    std::filesystem::path write(const QString& name, const QByteArray& text)
    {
        return writeFile(m_folder.filePath(name), text).toStdString();
    }

    QTemporaryDir m_folder;

private slots:
    void init()
    {
        write("bases.fgd", bases);
        write("game.fgd", game);
    }

    void aModelIsChosenByTheEntitysKeys_data()
    {
        QTest::addColumn<QByteArray>("header");
        QTest::addColumn<QString>("chosen");
        QTest::newRow("a path") << QByteArray("model(\":a.obj\")") << "a.obj 1";
        QTest::newRow("an older file's") << QByteArray("model(\"a.obj\" 0 1 style = 1, \"b.obj\")") << "a.obj 1";
        QTest::newRow("its own key") << QByteArray("studio()") << "own.obj 1";
        QTest::newRow("a default") << QByteArray("model({path: \"x/\" + kind, \"scale\": style})") << "x/oak 2";
        QTest::newRow("flags") << QByteArray("model({{ spawnflags&2->\"a\", spawnflags & 4 -> \"b\", \"c\" }})")
                               << "b 1";
        QTest::newRow("null") << QByteArray("model({{ hat != Null -> hat, {\"path\": \"c\"}}})") << "c 1";
        QTest::newRow("logic") << QByteArray(
                                      "model({{ style > 2 || !style -> \"a\", style >= 2.0 && (hat == 0) -> \"b\" }})")
                               << "b 1";
        QTest::newRow("no case") << QByteArray("model({{ kind == \"elm\" -> \"a\" }})") << "";
        QTest::newRow("not understood") << QByteArray("model({{ style % 2 -> \"a\" }})") << "";
        QTest::newRow("too deep") << "model(" + QByteArray(100'000, '[') + ")" << "";
    }
    void aModelIsChosenByTheEntitysKeys()
    {
        QFETCH(const QByteArray, header);
        QFETCH(const QString, chosen);
        const Definitions read = readDefinitions(std::array{
            write("tree.txt",
                  "@BaseClass " + header + " = Plant [ kind(string) : : \"oak\" ] @PointClass base(Plant) = tree []")});
        KeyValues keys;
        for (const auto& [key, value] : {std::pair("model", "own.obj"), {"style", "2"}, {"spawnflags", "5"}}) {
            keys.setJson(key, toJson(value));
        }
        const std::optional<ModelChoice> model = chooseModel(read.classes.at("tree"), keys);
        QCOMPARE(model ? QString::fromStdString(model->path + " " + readable(model->scale)) : QString(), chosen);
    }

    void classesInheritAcrossIncludedFiles()
    {
        const Definitions read = readDefinitions(std::array{write("game.fgd", game)});
        QVERIFY2(read.failures.empty(), read.failures.empty() ? "" : read.failures.front().text().c_str());
        QCOMPARE(read.classes.size(), 2U);
        const DefinedClass& beast = *read.find("BEAST");
        QCOMPARE(beast.description, "A \"wild\" one");
        QCOMPARE(beast.color, (Color{0, 127, 255}));
        QCOMPARE(beast.box, (Bounds{{-8, 0, -32}, {8, 64, 16}}));
        QCOMPARE(beast.keys.size(), 5U);
        QCOMPARE(beast.key("health")->fallback, "2.5");
        QCOMPARE(beast.key("mood")->help, "How it feels");
        QCOMPARE(beast.key("mood")->options.at(1).value, "hot");
        QCOMPARE(beast.key("spawnflags")->options.size(), 3U);
        QCOMPARE(beast.key("spawnflags")->options.at(1).help, "Twice the size");
        QCOMPARE(read.find("gate")->kind, DefinedClass::Kind::Brushes);
        QCOMPARE(read.warnings.size(), 1U);
        QVERIFY(read.warnings.front().text().ends_with(R"(game.fgd:9: the base "Missing" of "gate" is not defined)"));
    }

    void aNewEntityStartsWithItsFlagsAndTheFileIsFollowed()
    {
        Map map;
        map.apply({.look = Look{.definitions = {write("game.fgd", game)}}});
        Entity entity{{}, "beast", "beast 1"};
        startAsDefined(map, entity);
        QCOMPARE(entity.properties.text("spawnflags"), "6");
        QCOMPARE(entity.name, "");
        const std::shared_ptr<const Definitions> before = definitionsOf(map);
        QCOMPARE(definitionsOf(map), before);
        write("bases.fgd", "@PointClass = fern []");
        QVERIFY(definitionsOf(map)->find("fern") != nullptr);
    }

    void aDamagedFileIsNamedWithItsLine()
    {
        const QByteArray text = game;
        for (auto size = text.indexOf("base(Beast)"); size < text.indexOf("\n]\n"); size += 2) {
            const Definitions read = readDefinitions(std::array{write("cut.fgd", text.left(size))});
            QVERIFY(read.classes.empty() && read.failures.size() == 1 && read.failures.front().line > 1);
        }
        const Definitions deep =
            readDefinitions(std::array{write("cut.fgd", "@PointClass a" + QByteArray(99999, '('))});
        QCOMPARE(deep.failures.at(0).what, "expected a closing bracket, found the end of the file");
        QFile::remove(m_folder.filePath("cut.fgd"));
    }

    void aMistakeCostsOnlyItsClass()
    {
        for (const QByteArray slip : {"a(string : \"A\" ]", "a(string) : \"A ]", "a(string)"}) {
            const QByteArray text =
                "@PointClass = first []\n@PointClass = faulty [ " + slip + "\n@PointClass = last : \"Last\" []";
            const Definitions read = readDefinitions(std::array{write("slip.fgd", text)});
            QVERIFY(read.failures.empty() && read.find("first") != nullptr && read.find("last") != nullptr);
            QCOMPARE(read.classes.size(), 2U);
            QVERIFY(read.warnings.at(0).file.ends_with("slip.fgd") && read.warnings.at(0).line == 2);
        }
        QFile::remove(m_folder.filePath("slip.fgd"));
    }

    void anImportedMapTakesTheFileThatItNamesOrElseThoseBesideIt()
    {
        const auto filesOf = [&](const QByteArray& keys) {
            const Map map = openMap(write("a.map", "{\n\"classname\" \"worldspawn\"\n" + keys + "\n}")).value().map;
            std::string names;
            for (const std::filesystem::path& file : map.look().definitions) {
                names += file.filename().string() + " ";
            }
            return names;
        };
        QCOMPARE(filesOf(R"("_tb_def" "external:I:/mods/Game.fgd")"), "game.fgd ");
        QCOMPARE(filesOf(R"("_tb_def" "builtin:Quake.fgd")"), "bases.fgd game.fgd ");
        QCOMPARE(filesOf(""), "bases.fgd game.fgd ");
    }

    void quakesOwnAreRead()
    {
        const QString file = corpusFile("fgd/trenchbroom/Quake.fgd");
        if (!QFileInfo::exists(file)) {
            QSKIP("Quake.fgd is absent. BRUSHWALK_CORPUS names the folder that holds it.");
        }
        const Definitions read = readDefinitions(std::array{std::filesystem::path(file.toStdString())});
        QVERIFY(read.failures.empty() && read.warnings.empty());
        const QByteArray text = readFile(file).toLower();
        QCOMPARE(std::ssize(read.classes), text.count("\n@pointclass") + text.count("\n@solidclass"));
        QCOMPARE(read.find("item_cells")->key("spawnflags")->options.size(), 5U);
        QCOMPARE(read.find("item_cells")->color, (Color{80, 0, 200}));
        QCOMPARE(read.find("func_door")->key("speed")->fallback, "100");
        QVERIFY(read.find("light")->key("style") != nullptr);
    }
};

REGISTER_SUITE(DefinitionsTest);

} // namespace brushwalk::test::definitionsSuite

#include "DefinitionsTest.moc"
