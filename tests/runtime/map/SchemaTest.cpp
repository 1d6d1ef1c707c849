#include "runtime/map/MapFile.h"
#include "runtime/map/PlayerKeys.h"
#include "runtime/sim/Walk.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

#include <variant>

namespace brushwalk::test::schemaSuite {
namespace {

QString schemaPath(const QString& kind)
{
    return projectFile("docs/schemas/" + kind + ".schema.json");
}

/// Each error is a line that starts with its file.
Outcome validated(const QString& kind, const QStringList& files)
{
    QStringList arguments{"--error-format", "{file_name}: {error.message}\n"};
    for (const QString& file : files) {
        arguments << "--instance" << file;
    }
    return run("jsonschema", arguments << schemaPath(kind));
}

QStringList ourFiles(const QString& pattern)
{
    QStringList files;
    for (const char* folder : {"maps", "tests/samples"}) {
        for (QDirIterator found(projectFile(folder), {pattern}, QDir::Files, QDirIterator::Subdirectories);
             found.hasNext();) {
            files.append(found.next());
        }
    }
    return files;
}

} // namespace

class SchemaTest : public QObject {
    Q_OBJECT

    /// Each of the cases is the members that follow `format`. The reader and the schema must both refuse it.
    template <typename Load>
    void checkRefused(const QByteArray& kind, const QByteArrayList& cases, const Load& load)
    {
        const QTemporaryDir folder;
        QStringList files;
        for (const QByteArray& members : cases) {
            files.append(
                writeFile(folder.filePath(QString::number(files.size())),
                          QByteArray(R"({"format": "brushwalk-KIND", )").replace("KIND", kind) + members + "}"));
            QVERIFY2(!load(files.last().toStdString()), members);
            QVERIFY2(QJsonDocument::fromJson(readFile(files.last())).isObject(), members);
        }
        const Outcome outcome = validated(kind, files);
        QCOMPARE(outcome.code, 1);
        for (int index = 0; index < cases.size(); ++index) {
            QVERIFY2(outcome.errors.contains(files[index].toUtf8() + ": "), cases[index]);
        }
    }

private slots:
    void ourFilesAreValid()
    {
        for (const auto& [kind, pattern] : {std::pair("map", "*.bwmap"), {"walk", "*.walk"}}) {
            QVERIFY(ourFiles(pattern).size() > 5);
            const Outcome outcome = validated(kind, ourFiles(pattern));
            QVERIFY2(outcome.code == 0, "the command jsonschema failed or is missing: " + outcome.errors);
        }
    }

    void badMapsAreNot()
    {
        checkRefused("map",
                     {R"("version": 4)", R"("patches": [{"terrain": {}}])", R"("brushes": [{}])", R"("brushes": {})",
                      R"("brushes": [{"faces": [], "box": {"min": [0, 0, 0], "max": [1, 1, 1]}}])",
                      R"("brushes": [{"box": {"min": [0, 0], "max": [1, 1, 1]}}])",
                      R"("brushes": [{"faces": [], "contents": ["soild"]}])",
                      R"("brushes": [{"faces": [], "collide": ["noSubModels"]}])",
                      R"("brushes": [{"faces": [{"points": [[0, 0, 0]]}]}])", R"("patches": [{"rows": [[[0, 0, 0]]]}])",
                      R"("entities": [{"id": 1}])", R"("entities": [{"id": 1.5, "class": "a"}])",
                      R"("entities": [{"class": "a", "position": [0, 70000, 0]}])",
                      R"("entities": [{"class": "door", "brushes": [{}]}])", R"("player": {"preset": "quak"})",
                      R"("player": {"stepHeight": -1})"},
                     [](const std::string& file) { return loadMap(file); });
    }

    void badWalksAreNot()
    {
        checkRefused("walk",
                     {R"("version": 1)", R"("version": 2, "inputs": [])", R"("inputs": [{"forward": 2}])",
                      R"("inputs": [{"foward": 1}])", R"("inputs": [{"ticks": -1}])", R"("inputs": [{"jump": 1}])",
                      R"("inputs": [], "start": {"yaw": 1})",
                      R"("inputs": [], "start": {"spawn": "a", "position": [0, 0, 0]})",
                      R"("inputs": [], "expect": [{"reach": {"min": [0, 0, 0]}}])",
                      R"("inputs": [], "recorded": {"fingerprint": "", "simulation": 1, "hashes": ["123"]})"},
                     loadWalk);
    }

    void theMapSchemaKeepsUpWithTheReadersTables()
    {
        const QJsonValue parts = QJsonDocument::fromJson(readFile(schemaPath("map")))["$defs"];
        const auto listOf = [](const auto& names) {
            QJsonArray list;
            for (const std::string_view name : names) {
                list.append(QString::fromUtf8(name));
            }
            return list;
        };
        QCOMPARE(parts["contents"]["items"]["enum"], listOf(contentsFlags().namesOf(~0U)));
        const QJsonValue player = parts["player"]["properties"];
        QCOMPARE(player["preset"]["enum"], listOf(playerPresetNames()));
        for (const PlayerKey& key : playerKeys()) {
            const QJsonValue stated = player[QString::fromUtf8(key.name)];
            QVERIFY2(stated.isObject(), std::string(key.name).c_str());
            if (const auto* number = std::get_if<PlayerKey::Number>(&key.field)) {
                QCOMPARE(stated["minimum"], number->lowest);
                QCOMPARE(stated["maximum"], number->highest);
            } else if (const auto* choice = std::get_if<PlayerKey::Choice>(&key.field)) {
                QCOMPARE(stated["enum"], listOf(choice->names));
            }
        }
    }
};

REGISTER_SUITE(SchemaTest);

} // namespace brushwalk::test::schemaSuite

#include "SchemaTest.moc"
