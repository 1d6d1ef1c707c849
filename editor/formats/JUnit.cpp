#include "editor/formats/JUnit.h"

#include "runtime/base/Text.h"

#include <QXmlStreamWriter>

#include <algorithm>
#include <set>

namespace brushwalk {
namespace {

/// XML has no way to write most control characters.
QString xmlText(const std::string& text)
{
    QString safe = QString::fromStdString(text);
    const auto isForbidden = [](QChar letter) {
        return (letter.unicode() < ' ' && letter != '\n' && letter != '\t') || letter.unicode() >= 0xFFFE;
    };
    std::ranges::replace_if(safe, isForbidden, QChar(QChar::ReplacementCharacter));
    return safe;
}

std::string takeName(std::set<std::string>& taken, const std::string& wanted)
{
    std::string name = wanted;
    for (int number = 2; !taken.insert(name).second; ++number) {
        name = wanted + " (" + std::to_string(number) + ")";
    }
    return name;
}

void writeCase(QXmlStreamWriter& xml, const std::string& suiteName, const std::string& name, const JUnitCase& test)
{
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", xmlText(suiteName));
    xml.writeAttribute("name", xmlText(name));
    xml.writeAttribute("time", QString::number(test.seconds, 'f', 3));
    if (!test.failures.empty()) {
        xml.writeStartElement("failure");
        xml.writeAttribute("message", xmlText(test.failures.front()));
        xml.writeCharacters(xmlText(joined(test.failures, "\n")));
        xml.writeEndElement();
    } else if (!test.error.empty()) {
        xml.writeEmptyElement("error");
        xml.writeAttribute("message", xmlText(test.error));
    } else if (!test.skipped.empty()) {
        xml.writeEmptyElement("skipped");
        xml.writeAttribute("message", xmlText(test.skipped));
    }
    xml.writeEndElement();
}

} // namespace

std::string writeJUnit(std::span<const JUnitSuite> suites)
{
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    std::set<std::string> suiteNames;
    for (const JUnitSuite& suite : suites) {
        const std::string suiteName = takeName(suiteNames, suite.name);
        const auto erred = [](const JUnitCase& test) { return !test.error.empty(); };
        const auto failed = [](const JUnitCase& test) { return !test.failures.empty(); };
        const auto skipped = [](const JUnitCase& test) { return test.failures.empty() && !test.skipped.empty(); };
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", xmlText(suiteName));
        xml.writeAttribute("tests", QString::number(suite.cases.size()));
        xml.writeAttribute("failures", QString::number(std::ranges::count_if(suite.cases, failed)));
        xml.writeAttribute("errors", QString::number(std::ranges::count_if(suite.cases, erred)));
        xml.writeAttribute("skipped", QString::number(std::ranges::count_if(suite.cases, skipped)));
        std::set<std::string> caseNames;
        for (const JUnitCase& test : suite.cases) {
            writeCase(xml, suiteName, takeName(caseNames, test.name), test);
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes.toStdString();
}

} // namespace brushwalk
