#include "tests/fuzz/Readers.h"
#include "editor/formats/Conversion.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QScopeGuard>
#include <QStringEncoder>
#include <QTemporaryDir>

#include <clocale>
#include <locale>
#include <string>
#include <vector>

namespace brushwalk::test::readersSuite {
namespace {

QByteArray withMark(const QString& text, QStringEncoder::Encoding encoding)
{
    return QStringEncoder(encoding, QStringEncoder::Flag::WriteBom).encode(text);
}

/// The same text as other programs save it.
QByteArrayList savedElsewhere(const QByteArray& bytes)
{
    const QString windows = QString::fromUtf8(bytes).replace("\n", "\r\n");
    return {windows.toUtf8(),
            bytes.trimmed(),
            bytes + "\n\n",
            QByteArray(bytes).replace("\n", " \n"),
            withMark(windows, QStringEncoder::Utf8),
            withMark(windows, QStringEncoder::Utf16LE),
            withMark(bytes, QStringEncoder::Utf16BE)};
}

std::vector<std::string> everySeedRead()
{
    std::vector<std::string> made;
    for (const Reader& reader : readers()) {
        for (const QByteArray& seed : reader.seeds()) {
            made.push_back(reader.read(seed.toStdString()));
        }
    }
    return made;
}

} // namespace

class ReadersTest : public QObject {
    Q_OBJECT

private slots:
    void seedsAreReadAndTheirDamagedCopiesDoNoHarm()
    {
        Random random(1);
        for (const Reader& reader : readers()) {
            int refused = 0;
            for (const QByteArray& seed : reader.seeds()) {
                QVERIFY2(!reader.read(seed.toStdString()).empty(), std::string(reader.name).c_str());
                for (int trial = 0; trial < 50; ++trial) {
                    std::string damaged = seed.toStdString();
                    damaged[random.below(damaged.size())] = seed[random.below(seed.size())];
                    damaged.resize(random.chance(0.2) ? random.below(damaged.size()) : damaged.size());
                    refused += reader.read(damaged).empty() ? 1 : 0;
                }
            }
            QVERIFY2(refused > 0, std::string(reader.name).c_str());
        }
    }

    void textReadsTheSameInEveryEncodingAndWithWindowsLineEnds()
    {
        for (const Reader& reader : readers()) {
            for (const QByteArray& seed : reader.readsText ? reader.seeds() : QByteArrayList()) {
                const std::string expected = reader.read(seed.toStdString());
                for (const QByteArray& variant : savedElsewhere(seed)) {
                    QVERIFY2(reader.read(variant.toStdString()) == expected,
                             QByteArrayView(reader.name).toByteArray() + " " + variant.left(8).toHex());
                }
            }
        }
    }

    void levelsOpenAndSaveUnderAnyName()
    {
        const QTemporaryDir folder;
        const QDir place(folder.filePath("Mes niveaux (été) 地図"));
        QVERIFY(place.mkpath("."));
        const QStringList levels{".BWMAP", ".MAP", ".3DT", ".CSV", ".TXT", ".PNG"};
        QStringList opened;
        for (const Reader& reader : readers()) {
            const QString extension = QString::fromUtf8(reader.extension).toUpper();
            if (!levels.contains(extension)) {
                continue;
            }
            const QByteArray seed = reader.seeds().first();
            const QString file = writeFile(place.filePath("Forêt n° 1.v2" + extension),
                                           reader.readsText ? withMark(seed, QStringEncoder::Utf16LE) : seed);
            const Result<LoadedMap> loaded = openMap(file.toStdString());
            VERIFY_OK(loaded);
            const QString saved = place.filePath("Kopie für Zoë.BwMap");
            VERIFY_OK(saveMap(loaded->map, saved.toStdString()));
            QCOMPARE(readFile(saved).toStdString(), reader.read(seed.toStdString()));
            opened.append(extension);
        }
        QCOMPARE(opened, QStringList(".BWMAP") + levels);
    }

    void aDecimalCommaLocaleChangesNothing()
    {
        const std::vector<std::string> expected = everySeedRead();
        const QTemporaryDir folder;
        const Outcome made = run("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", folder.filePath("de_DE")});
        QVERIFY2(made.code == 0, "localedef failed, or the package locales is missing: " + made.errors);
        qputenv("LOCPATH", folder.path().toUtf8());
        const auto restore = qScopeGuard([before = std::string(std::setlocale(LC_ALL, nullptr))] {
            qunsetenv("LOCPATH");
            std::locale::global(std::locale::classic());
            std::setlocale(LC_ALL, before.c_str());
            QLocale::setDefault(QLocale::system());
        });
        std::locale::global(std::locale("de_DE"));
        QLocale::setDefault(QLocale(QLocale::German));
        QCOMPARE(std::to_string(0.5), std::string("0,500000"));
        QVERIFY(everySeedRead() == expected);
    }

    void flagsAreReadInAnyLetterCase()
    {
        const QByteArray sample = readFile(projectFile("tests/samples/version1.bwmap"));
        const QByteArray shouted = QByteArray(sample)
                                       .replace(R"("window", "translucent")", R"("WINDOW", "Translucent")")
                                       .replace(R"("meshes")", R"("Meshes")")
                                       .replace(R"("hidden")", R"("HIDDEN")")
                                       .replace(R"("preset": "quake")", R"("preset": "Quake")");
        QVERIFY(shouted != sample);
        QCOMPARE(writeMap(parseMap(shouted.toStdString(), "a").value().map), sample.toStdString());
    }

    void aMisspeltKeyThatIsNeededNamesItself()
    {
        const QByteArray sample = readFile(projectFile("tests/samples/version1.bwmap"));
        for (const auto& [right, wrong] : {std::pair(R"("format")", R"("Format")"),
                                           {R"("class")", R"("clas")"},
                                           {R"("points")", R"("pionts")"},
                                           {R"("rows")", R"("Rows")"},
                                           {R"("faces")", R"("face")"},
                                           {R"("box")", R"("Box")"},
                                           {R"("min")", R"("mins")"}}) {
            VERIFY_CONTAINS(errorOf(parseMap(QByteArray(sample).replace(right, wrong).toStdString(), "a")),
                            "unknown key " + QByteArray(wrong) + "; did you mean " + right + "?");
        }
    }
};

REGISTER_SUITE(ReadersTest);

} // namespace brushwalk::test::readersSuite

#include "ReadersTest.moc"
