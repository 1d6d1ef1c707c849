#include "editor/formats/JUnit.h"

#include "runtime/map/Text.h"

#include <QXmlStreamWriter>

#include <algorithm>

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

void writeCase(QXmlStreamWriter& xml, const JUnitSuite& suite, const JUnitCase& test)
{
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", xmlText(suite.name));
    xml.writeAttribute("name", xmlText(test.name));
    xml.writeAttribute("time", QString::number(test.seconds, 'f', 3));
    if (!test.failures.empty()) {
        xml.writeStartElement("failure");
        xml.writeAttribute("message", xmlText(test.failures.front()));
        xml.writeCharacters(xmlText(joined(test.failures, "\n")));
        xml.writeEndElement();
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
    for (const JUnitSuite& suite : suites) {
        const auto failed = [](const JUnitCase& test) { return !test.failures.empty(); };
        const auto skipped = [](const JUnitCase& test) { return test.failures.empty() && !test.skipped.empty(); };
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", xmlText(suite.name));
        xml.writeAttribute("tests", QString::number(suite.cases.size()));
        xml.writeAttribute("failures", QString::number(std::ranges::count_if(suite.cases, failed)));
        xml.writeAttribute("errors", "0");
        xml.writeAttribute("skipped", QString::number(std::ranges::count_if(suite.cases, skipped)));
        for (const JUnitCase& test : suite.cases) {
            writeCase(xml, suite, test);
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes.toStdString();
}

} // namespace brushwalk
