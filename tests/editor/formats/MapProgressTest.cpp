#include "editor/formats/Conversion.h"
#include "runtime/base/Limits.h"
#include "runtime/map/MapFileProgress.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

namespace brushwalk::test::mapProgressSuite {

class MapProgressTest : public QObject {
    Q_OBJECT

    /// `work` returns its error.
    static void checkReportsAndStops(const std::function<QByteArray(const Progress&)>& work)
    {
        std::vector<double> shares{0};
        QCOMPARE(work([&](double share) { return shares.emplace_back(share) >= 0; }), "");
        shares.push_back(1);
        const auto isLeap = [](double from, double to) { return to < from || to > from + 0.1; };
        QVERIFY(std::ranges::adjacent_find(shares, isLeap) == shares.end());
        for (const double stop : {0.0, 0.2, 0.5, 0.9}) {
            int refusals = 0;
            const QByteArray error = work([&](double share) {
                refusals += share >= stop ? 1 : 0;
                return share < stop;
            });
            VERIFY_CONTAINS(error, "was cancelled");
            QCOMPARE(refusals, 1);
        }
    }

    const QTemporaryDir m_folder;
    const std::filesystem::path m_path = m_folder.filePath("large.bwmap").toStdString();
    Map m_map;

private slots:
    void initTestCase()
    {
        for (int index = 0; index < 10'000; ++index) {
            addBox(m_map, {index, 0, 0}, {index + 1, 8, 8});
        }
        VERIFY_OK(saveMap(m_map, m_path));
    }

    void opening()
    {
        checkReportsAndStops([&](const Progress& progress) { return errorOf(openMap(m_path, {}, progress)); });
    }

    void saving()
    {
        checkReportsAndStops([&](const Progress& progress) { return errorOf(mapTextFor(m_map, m_path, progress)); });
        checkReportsAndStops([&](const Progress& progress) { return errorOf(convertMap(m_map, m_path, progress)); });
        QVERIFY(mapTextFor(m_map, m_path).value() == writeMap(m_map));
    }

    void aMapThatWouldNotOpenAgainIsNotSaved()
    {
        MapChange many;
        const auto patch = std::make_shared<const Patch>();
        for (std::size_t id = 1; id <= maxObjectsPerMap + 1; ++id) {
            many.patches.emplace_hint(many.patches.end(), id, patch);
        }
        Map map;
        map.apply(many);
        VERIFY_CONTAINS(errorOf(saveMap(map, m_path)),
                        "large.bwmap: cannot be written: a map can have at most 1000000");
        QCOMPARE(loadMap(m_path).value().map.brushes().size(), m_map.brushes().size());
    }
};

REGISTER_SUITE(MapProgressTest);

} // namespace brushwalk::test::mapProgressSuite

#include "MapProgressTest.moc"
