#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>

namespace brushwalk::test::helpSuite {

class HelpTest : public QObject {
    Q_OBJECT

    static Outcome runWithoutDisplay(const QStringList& command)
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        environment.remove("WAYLAND_DISPLAY");
        return run(programPath(command.first()), command.sliced(1), {}, environment);
    }

private slots:
    void everyCommandHasExamplesAndAVersion()
    {
        QList<QStringList> commands{{"brushwalk"}, {"brushwalk-play"}, {"brushwalk-cli"}};
        const QString listed = QString(cli({"--help"}).output).section("Subcommands:", 1).section("\n\n", 0, 0);
        for (const auto& match : QRegularExpression(R"(\n  (\w+) )").globalMatch(listed)) {
            commands.append({"brushwalk-cli", match.captured(1)});
        }
        QVERIFY(commands.size() >= 11);
        const QByteArray number = cli({"--version"}).output.split(' ').last();
        QVERIFY(QRegularExpression(R"(^\d+\.\d+\.\d+\n$)").match(number).hasMatch());
        for (const QStringList& command : commands) {
            const Outcome help = runWithoutDisplay(command + QStringList{"--help"});
            QCOMPARE(help.code, 0);
            VERIFY_CONTAINS(QString(help.output), QRegularExpression("Examples?:\\s+" + command.join(' ') + " "));
            const Outcome version = runWithoutDisplay(command + QStringList{"--version"});
            QCOMPARE(version.code, 0);
            QCOMPARE(version.output, command.first().toUtf8() + " " + number);
        }
    }

    void aSlipNamesItselfAndTheNearestRightWord()
    {
        for (const auto& [line, wrong, right] : {std::tuple("brushwalk-cli covert a.map b.bwmap", "covert", "convert"),
                                                 {"brushwalk-cli info a.map --jsno", "--jsno", "--json"},
                                                 {"brushwalk-cli survey --secs=3 --second=3", "--secs", "--help"},
                                                 {"brushwalk-cli survey --second=3", "--second", "--seconds"},
                                                 {"brushwalk-play a.bwmap --Replay a.walk", "--Replay", "--replay"},
                                                 {"brushwalk --verison", "--verison", "--version"}}) {
            const Outcome outcome = runWithoutDisplay(QString(line).split(' '));
            QCOMPARE(outcome.code, 2);
            VERIFY_CONTAINS(QString(outcome.errors), QRegularExpression(QString("%1\"?; .*%2").arg(wrong, right)));
        }
    }
};

REGISTER_SUITE(HelpTest);

} // namespace brushwalk::test::helpSuite

#include "HelpTest.moc"
