#include "editor/formats/Formats.h"
#include "tests/editor/survey/Proofs.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

namespace brushwalk::test::surveyCasesSuite {

/// Levels that are not part of the project.
class SurveyCasesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!QFileInfo::exists(caseFile("survey/expected.json"))) {
            QSKIP("The cases are absent; set BRUSHWALK_CASES to their folder.");
        }
    }

    void judgesSmallLevels_data()
    {
        QTest::addColumn<QJsonObject>("expected");
        const QJsonObject all = QJsonDocument::fromJson(readFile(caseFile("survey/expected.json"))).object();
        for (const QString& name : all.keys()) {
            QTest::newRow(qPrintable(name)) << all[name].toObject();
        }
    }
    void judgesSmallLevels()
    {
        QFETCH(QJsonObject, expected);
        const Map map =
            openMap(caseFile(QString("survey/%1.bwmap").arg(QTest::currentDataTag())).toStdString()).value().map;
        const Survey survey = surveyMap(map);
        const QJsonArray kinds = expected["finds"].toArray();
        const auto isExpected = [&](const Finding& each) {
            return !each.isAccepted() && kinds.contains(QString::fromUtf8(nameOf(each.kind)));
        };
        QVERIFY(survey.complete);
        QVERIFY(std::ranges::all_of(survey.findings, [&](const Finding& each) { return isProved(map, each); }));
        if (kinds.isEmpty()) {
            QVERIFY(finishes(map, survey.finishingWalk.value()));
            QVERIFY2(expected.contains("reaches") || survey.findings.empty(), listed(survey).c_str());
        } else {
            QVERIFY2(std::ranges::any_of(survey.findings, isExpected), listed(survey).c_str());
        }
    }

    void finishesPublishedLevelsOnlyWithTheirKeys_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"e1m2", "e1m3", "e3m2", "e2m4"}) {
            QTest::newRow(name) << name;
        }
    }
    void finishesPublishedLevelsOnlyWithTheirKeys()
    {
        QFETCH(QString, name);
        Map map = openMap(caseFile("levels/id/" + name + ".map").toStdString()).value().map;
        const Survey survey = surveyMap(map);
        QVERIFY(survey.complete && finishes(map, survey.finishingWalk.value()));
        QCOMPARE(kindsOf(survey), std::string(name == "e2m4" ? "skip" : ""));
        MapChange removal;
        for (const auto& [id, entity] : map.entities()) {
            if (entity->className.starts_with("item_key")) {
                removal.remove(map, id);
            }
        }
        map.apply(removal);
        const Survey keyless = surveyMap(map);
        QCOMPARE(keyless.finishable, std::optional(false));
        VERIFY_CONTAINS(QString::fromStdString(listed(keyless)), "key, which nothing gives");
    }
};

REGISTER_SUITE(SurveyCasesTest);

} // namespace brushwalk::test::surveyCasesSuite

#include "SurveyCasesTest.moc"
