#pragma once

#include <QJsonObject>
#include <QProcessEnvironment>
#include <QStringList>

namespace brushwalk::test {

struct Outcome {
    /// -1 when the program crashed or did not end.
    int code = -1;
    QByteArray output;
    QByteArray errors;

    /// Each line of the output, parsed.
    QList<QJsonObject> lines() const;
};

QString programPath(const QString& name);
Outcome run(const QString& program, const QStringList& arguments, const QByteArray& input = {},
            const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());
Outcome cli(const QStringList& arguments, const QByteArray& input = {});

/// A file of the project, from its root.
QString projectFile(const QString& path);
QByteArray readFile(const QString& path);
/// Returns the path.
QString writeFile(const QString& path, const QByteArray& bytes);

/// A file among other people's Quake maps, which may be absent.
QString corpusFile(const QString& path);
/// A file of the test cases, which are not part of the project either. BRUSHWALK_CASES names their folder.
QString caseFile(const QString& path);

} // namespace brushwalk::test
