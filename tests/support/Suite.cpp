#include "tests/support/Suite.h"

namespace brushwalk::test {

std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

int runSuites(QStringList arguments)
{
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!wanted.isEmpty() && !suites().contains(wanted)) {
        qWarning("There is no suite named %s", qPrintable(wanted));
        return 1;
    }
    // After an uncaught exception, the crash handler of Qt 6.4 prints stack traces for ever.
    arguments.append("-nocrashhandler");
    int failures = 0;
    for (const auto& [name, make] : suites()) {
        if (wanted.isEmpty() || wanted == name) {
            failures += QTest::qExec(make().get(), arguments);
        }
    }
    return failures > 0 ? 1 : 0;
}

} // namespace brushwalk::test
