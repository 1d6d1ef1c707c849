#pragma once

#include "runtime/base/Problem.h"
#include "runtime/map/Text.h"

#include <QTest>

#include <functional>
#include <map>
#include <memory>

namespace brushwalk::test {

/// Test classes by name. Many share one program, because linking is what a small test costs.
std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites();

template <typename Suite>
bool registerSuite()
{
    const QString name = QString(Suite::staticMetaObject.className()).section("::", -1);
    return suites().emplace(name, [] { return std::make_unique<Suite>(); }).second;
}

/// Runs the suite that the first argument names, with QtTest's own arguments after it; or, without one, all of them.
int runSuites(QStringList arguments);

template <typename Value>
QByteArray errorOf(const Result<Value>& result)
{
    return result ? QByteArray() : QByteArray::fromStdString(result.error().text());
}

inline double distanceBetween(double a, double b)
{
    return std::abs(a - b);
}

inline double distanceBetween(const Vec3& a, const Vec3& b)
{
    return glm::length(a - b);
}

} // namespace brushwalk::test

namespace QTest {

template <>
inline char* toString(const brushwalk::Vec3& t)
{
    return toString(QString::asprintf("(%.12g, %.12g, %.12g)", t.x, t.y, t.z));
}

template <>
inline char* toString(const std::string& t)
{
    return qstrdup(t.c_str());
}

} // namespace QTest

#define REGISTER_SUITE(Suite) [[maybe_unused]] const bool registered##Suite = brushwalk::test::registerSuite<Suite>()

#define VERIFY_OK(result) QCOMPARE(brushwalk::test::errorOf(result), QByteArray())

#define COMPARE_NEAR(actual, expected, within)                                                                         \
    do {                                                                                                               \
        if (!(brushwalk::test::distanceBetween(actual, expected) <= (within))) {                                       \
            QFAIL(qPrintable(QString(#actual " is %1, not within %2 of %3")                                            \
                                 .arg(QTest::toString(actual), QString::number(within), QTest::toString(expected))));  \
        }                                                                                                              \
    } while (false)

#define VERIFY_CONTAINS(text, part) QVERIFY2((text).contains(part), qPrintable(QString(text)))
