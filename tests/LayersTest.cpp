#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace brushwalk::test::layersSuite {

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    /// docs/architecture.md lists the folders from the bottom up.
    void noIncludeRunsBackUp()
    {
        QStringList folders;
        QString top;
        const QString house = QString(readFile(projectFile("docs/architecture.md"))).section("```", 1, 1);
        const QRegularExpression entry("^( *)(\\w+)/", QRegularExpression::MultilineOption);
        for (const QRegularExpressionMatch& line : entry.globalMatch(house)) {
            if (line.capturedLength(1) == 0) {
                top = line.captured(2);
            } else {
                folders.append(top + "/" + line.captured(2));
            }
        }
        folders.append("ui/main.cpp");
        const auto levelOf = [&](const QString& path) { return folders.indexOf(path.section('/', 0, 1)); };
        const QDir root(projectFile(""));
        const QRegularExpression include("^#include [\"<](.*)[\">]", QRegularExpression::MultilineOption);
        QStringList faults;
        int files = 0;
        for (const char* name : {"runtime", "editor", "ui"}) {
            QDirIterator file(root.filePath(name), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
            for (; file.hasNext(); ++files) {
                const QString path = root.relativeFilePath(file.next());
                QVERIFY2(levelOf(path) >= 0, qPrintable(path + " is in no folder of the house"));
                for (const QRegularExpressionMatch& line : include.globalMatch(readFile(file.filePath()))) {
                    const QString header = line.captured(1);
                    if (levelOf(header) > levelOf(path) || header.startsWith("tests/") ||
                        (header.startsWith("Qt3D") && !path.startsWith("runtime/render/")) ||
                        (header.startsWith('Q') && levelOf(path) <= levelOf("runtime/review"))) {
                        faults.append(path + " includes " + header);
                    }
                }
            }
        }
        QVERIFY(files > 100);
        QCOMPARE(faults.join('\n'), QString());
    }
};

REGISTER_SUITE(LayersTest);

} // namespace brushwalk::test::layersSuite

#include "LayersTest.moc"
