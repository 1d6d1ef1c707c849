#include "runtime/assets/AssetWarnings.h"
#include "runtime/assets/LiveMaterials.h"
#include "runtime/map/Materials.h"
#include "tests/runtime/assets/SampleFiles.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QSignalSpy>
#include <QTemporaryDir>

#include <random>

namespace brushwalk::test::materialLibrarySuite {

class MaterialLibraryTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    void write(const QString& name, const QByteArray& bytes)
    {
        QDir().mkpath(QFileInfo(m_folder->filePath(name)).path());
        writeFile(m_folder->filePath(name), bytes);
    }

    Map mapWith(const std::vector<std::string>& sources, std::string_view members = R"("brushes": [])")
    {
        Map map = mapFrom(members);
        map.folder = m_folder->path().toStdString();
        Look look;
        std::ranges::transform(sources, std::back_inserter(look.textures),
                               [&](const auto& name) { return map.folder / name; });
        map.apply({.look = look});
        return map;
    }

    static QString warningsOf(const MaterialLibrary& library)
    {
        QString all;
        for (const Problem& warning : library.warnings()) {
            all += QString::fromStdString(warning.text()) + '\n';
        }
        return all;
    }

private slots:
    void init() { m_folder.emplace(); }

    void anImagesSizeIsKeptButNotItsPixels()
    {
        write("set/wall.png", encoded(plainImage(Qt::red, {48, 32})));
        const MaterialLibrary library(mapWith({"set"}));
        QVERIFY(!library.isRead("wall"));
        const QImage image = library.image("wall");
        QCOMPARE(image.pixelColor(0, 0), QColor(Qt::red));
        QVERIFY(image.isDetached());
        QVERIFY(library.isRead("wall"));
        QVERIFY(QFile::remove(m_folder->filePath("set/wall.png")));
        QVERIFY(library.sizeOf("wall") == Vec2(48, 32));
    }

    void eachKindOfSourceGivesItsTexels_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("material");
        QTest::addColumn<QSize>("size");
        QTest::addColumn<QColor>("first");
        QTest::addColumn<int>("lastAlpha");
        const QColor first(128, 127, 7);
        const QByteArray indices = QByteArray::fromHex("800102ff");
        QTest::newRow("WAD2") << "a.wad" << sampleWad(2, {"Rock"}) << "rOCK" << QSize(16, 8) << first << 255;
        QTest::newRow("WAD2, cut out") << "a.wad" << sampleWad(2, {"{net"}) << "{net" << QSize(16, 8) << first << 0;
        QTest::newRow("WAD3") << "a.WAD" << sampleWad(3, {"x", "{net"}) << "{net" << QSize(16, 8) << first << 0;
        QTest::newRow("TXL") << "a.txl" << sampleTxl(1, indices) << "rock" << QSize(2, 2) << first << 255;
        QTest::newRow("TXL, cut out") << "a.txl" << sampleTxl(1, indices) << "{rock" << QSize(2, 2) << first << 0;
        QTest::newRow("TXL, 565") << "a.txl" << sampleTxl(5, field(0xF81F, 2).repeated(4)) << "rock" << QSize(2, 2)
                                  << QColor(255, 0, 255) << 255;
        QTest::newRow("TXL, ARGB") << "a.txl" << sampleTxl(17, field(0x40010203).repeated(4)) << "rock" << QSize(2, 2)
                                   << QColor(1, 2, 3, 64) << 64;
        QTest::newRow("PNG") << "set/base/Wall.PNG" << encoded(plainImage(first)) << "base/wall" << QSize(16, 16)
                             << first << 255;
        QTest::newRow("as Doom 3 names it")
            << "set/a.png" << encoded(plainImage(first)) << "textures/a" << QSize(16, 16) << first << 255;
        QTest::newRow("a liquid") << "set/#slime.png" << encoded(plainImage(first)) << "*slime" << QSize(16, 16)
                                  << first << 255;
        QTest::newRow("JPEG") << "set/a.jpg" << encoded(plainImage(Qt::white), "JPEG") << "a" << QSize(16, 16)
                              << QColor(Qt::white) << 255;
        QTest::newRow("packed TGA") << "set/a.tga" << sampleTga() << "a" << QSize(2, 2) << QColor(Qt::blue) << 255;
    }

    void eachKindOfSourceGivesItsTexels()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, material);
        write(file, bytes);
        write("palette.lmp", file == "a.WAD" ? QByteArray(768, 0) : samplePalette());
        const MaterialLibrary library(mapWith({file.section('/', 0, 0).toStdString()}));
        const QImage image = library.image(material.toStdString());
        QTEST(image.size(), "size");
        QTEST(image.pixelColor(0, 0), "first");
        QTEST(image.pixelColor(image.rect().bottomRight()).alpha(), "lastAlpha");
        QCOMPARE(warningsOf(library), "");
    }

    void aMapInMapsFindsWhatLiesBesideThatFolder()
    {
        write("game/textures/plank.png", encoded(plainImage(Qt::red)));
        write("game/gfx/set.wad", sampleWad(3, {"stone"}));
        write("game/maps/a.map", "");
        Map map = mapFrom(R"("entities": [{"class": "worldspawn", "properties": {"wad": "gfx/set.wad"}}])");
        map.folder = mapWith({}).folder / "game" / "maps";
        const std::filesystem::path home = map.folder.parent_path();
        QVERIFY(textureSourcesOf(map) == (std::vector{home / "gfx/set.wad", home / "textures"}));
        map.folder = home / "levels";
        QCOMPARE(std::ranges::count(textureSourcesOf(map), home / "textures"), 0);
    }

    void aFileThatIsCutShortAnywhereIsNamedAndSkipped_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<int>("spare");
        QTest::newRow("WAD2") << "rock.wad" << sampleWad(2, {"rock"}) << 0;
        QTest::newRow("WAD3") << "rock.wad" << sampleWad(3, {"rock"}) << 0;
        QTest::newRow("TXL") << "rock.txl" << sampleTxl(1, "abcd") << 0;
        QTest::newRow("TGA") << "rock.tga" << sampleTga() << 0;
        QTest::newRow("JPEG") << "rock.jpg" << encoded(plainImage(Qt::red), "JPEG") << 0;
        // Its last chunk holds no texel.
        QTest::newRow("PNG") << "rock.png" << encoded(plainImage(Qt::red)) << 12;
    }

    void aFileThatIsCutShortAnywhereIsNamedAndSkipped()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, bytes);
        QFETCH(int, spare);
        write("good.wad", sampleWad(3, {"sound"}));
        const Map map = mapWith({file.toStdString(), "good.wad"});
        for (qsizetype size = 0; size < bytes.size() - spare; size += 1 + bytes.size() / 200) {
            write(file, bytes.left(size));
            const MaterialLibrary library(map);
            QVERIFY2(!library.has("rock") && library.has("sound"), qPrintable(QString::number(size)));
            VERIFY_CONTAINS(warningsOf(library), file);
        }
    }

    void aCorruptArchiveGivesEachTextureWholeOrNotAtAll()
    {
        std::mt19937 random(7);
        for (int trial = 0; trial < 1500; ++trial) {
            const std::string file = trial % 3 == 0 ? "a.txl" : "a.wad";
            QByteArray bytes = trial % 3 == 0 ? sampleTxl(5, "abcdefgh") : sampleWad(1 + trial % 3, {"rock", "b"});
            for (int change = 0; change < 3; ++change) {
                const auto near = static_cast<qsizetype>(random() % 64);
                bytes[random() % 2 == 0 ? near : bytes.size() - 1 - near] = static_cast<char>(random());
            }
            write(file.c_str(), bytes);
            const MaterialLibrary library(mapWith({file}));
            for (const MaterialLibrary::Entry& entry : library.entries()) {
                QVERIFY(library.has(entry.name) || warningsOf(library).contains(file.c_str()));
            }
        }
    }

    void aDamagedTextureLeavesTheRestOfItsWad()
    {
        write("a.wad", sampleWad(3, {"bad", "good"}).replace(28, 4, field(1 << 30)));
        const MaterialLibrary library(mapWith({"a.wad"}));
        QVERIFY(!library.has("bad") && library.has("good"));
        VERIFY_CONTAINS(warningsOf(library), "a.wad: the texture \"bad\"");
    }

    void wadsAreFoundByTheirNamesBesideTheMap()
    {
        write("Mine.wad", sampleWad(2, {"rock"}));
        const Map map = mapWith(
            {}, R"("entities": [{"class": "worldspawn", "properties": {"wad": "C:\\q\\mine.WAD; ../x/gone.wad;"}}])");
        VERIFY_CONTAINS(warningsOf(MaterialLibrary(map)), "Mine.wad: is shown in grey");
        write("palette.lmp", samplePalette());
        const MaterialLibrary library(map);
        QCOMPARE(library.image("rock").pixelColor(0, 0), QColor(128, 127, 7));
        QCOMPARE(library.warnings().size(), 1U);
        VERIFY_CONTAINS(warningsOf(library), "gone.wad: cannot be found");
    }

    void anEarlierSourceWinsAndTheBuiltInOnesComeLast()
    {
        write("one/brick.png", encoded(plainImage(Qt::red)));
        write("two/brick.png", encoded(plainImage(Qt::blue)));
        const MaterialLibrary library(mapWith({"two", "one"}));
        QCOMPARE(library.image("brick").pixelColor(0, 0), QColor(Qt::blue));
        QCOMPARE(library.entries().size(), builtInMaterials().size());
        QVERIFY(library.find("stone")->source.empty() && library.has("stone"));
    }

    void anyNameComesBackFromItsFile()
    {
        for (const std::string name : {"../../x", "/etc/x", "*water", "a/b", "C:\\x", "..", "50%41", "{né", "a.png"}) {
            const std::filesystem::path file = fileNameForMaterial(name);
            QVERIFY(file == file.filename() && !file.string().contains('.'));
            write("set/" + QString::fromStdString(file.string()) + ".png", encoded(plainImage(Qt::red)));
            QVERIFY2(MaterialLibrary(mapWith({"set"})).has(name), name.c_str());
        }
    }

    void onlyWhatShowsInPlayCanBeMissing()
    {
        const Map map = mapFrom(R"("look": {"sky": ["night"]}, "brushes": [
            {"material": "Gone", "box": {"min": [0, 0, 0], "max": [8, 8, 8]}},
            {"material": "brick", "box": {"min": [0, 0, 0], "max": [8, 8, 8]}},
            {"material": "tool", "contents": ["clip"], "box": {"min": [0, 0, 0], "max": [8, 8, 8]}}])");
        QCOMPARE(missingMaterialsWarning(map, {}).value().what, "2 materials have no image: Gone, night");
    }

    void aChangedFileIsReadAgain()
    {
        write("set/a.png", encoded(plainImage(Qt::red)));
        LiveMaterials live;
        live.follow(mapWith({"set", "late.wad"}));
        QCOMPARE(live.library().image("a").pixelColor(0, 0), QColor(Qt::red));
        QSignalSpy changed(&live, &LiveMaterials::changed);
        write("set/a.png", encoded(plainImage(Qt::blue, {8, 8})));
        QVERIFY(changed.wait(20000));
        QCOMPARE(live.library().image("a").pixelColor(0, 0), QColor(Qt::blue));
        write("late.wad", sampleWad(3, {"b"}));
        QVERIFY(changed.wait(20000));
        QVERIFY(live.library().has("b"));
    }

    void theCorpusLibraryDecodes()
    {
        const QString path = corpusFile("../genesis/gedit.txl");
        if (!QFile::exists(path)) {
            QSKIP("The corpus is absent; set BRUSHWALK_CORPUS");
        }
        const MaterialLibrary library(mapWith({path.toStdString()}));
        QCOMPARE(std::ranges::count_if(library.entries(), [](const auto& entry) { return !entry.source.empty(); }), 98);
        for (const auto& [name, expected] :
             {std::pair("bkrock", 0x313c0ee0U), {"rock7", 0x2c24dbbdU}, {"cloudbox_UP", 0x6fed03feU}}) {
            const QImage image = library.image(name).convertToFormat(QImage::Format_RGB888);
            QCOMPARE(crc32Of(QByteArrayView(image.constBits(), image.sizeInBytes())), expected);
        }
    }
};

REGISTER_SUITE(MaterialLibraryTest);

} // namespace brushwalk::test::materialLibrarySuite

#include "MaterialLibraryTest.moc"
