#pragma once

#include "tests/support/Programs.h"

#include <QCoreApplication>
#include <QTest>

namespace brushwalk::test {

inline bool isOnOwnDisplay()
{
    return qEnvironmentVariableIsSet("BRUSHWALK_OWN_DISPLAY");
}

/// Runs the present test, with its present row, in a child program on a new Xvfb, where `isOnOwnDisplay` holds. That is
/// for tests that need another screen, or that change the keyboard's layout.
inline void rerunOnOwnDisplay(const QString& suite, const QString& screen = "1600x1000", int scale = 1)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("BRUSHWALK_OWN_DISPLAY", "1");
    environment.insert("QT_SCALE_FACTOR", QString::number(scale));
    environment.insert("QT_QPA_PLATFORM", "xcb");
    const QString row = QTest::currentDataTag();
    const Outcome outcome = run("xvfb-run",
                                {"-a", "-s", "-screen 0 " + screen + "x24", QCoreApplication::applicationFilePath(),
                                 suite, QTest::currentTestFunction() + (row.isEmpty() ? "" : ":" + row)},
                                {}, environment);
    QVERIFY2(outcome.code == 0, outcome.output + outcome.errors);
}

} // namespace brushwalk::test
