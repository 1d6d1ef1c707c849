#include "tests/support/Programs.h"

#include <QCoreApplication>
#include <QFile>
#include <QJsonDocument>
#include <QProcess>

#include <stdexcept>

namespace brushwalk::test {

QList<QJsonObject> Outcome::lines() const
{
    QList<QJsonObject> parsed;
    for (const QByteArray& line : output.split('\n')) {
        if (!line.isEmpty()) {
            parsed.append(QJsonDocument::fromJson(line).object());
        }
    }
    return parsed;
}

QString programPath(const QString& name)
{
    return QCoreApplication::applicationDirPath() + "/" + name;
}

Outcome run(const QString& program, const QStringList& arguments, const QByteArray& input,
            const QProcessEnvironment& environment)
{
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

Outcome cli(const QStringList& arguments, const QByteArray& input)
{
    return run(programPath("brushwalk-cli"), arguments, input);
}

QString projectFile(const QString& path)
{
    return BRUSHWALK_SOURCE_DIR "/" + path;
}

QString caseFile(const QString& path)
{
    return qEnvironmentVariable("BRUSHWALK_CASES", projectFile("../shared/cases")) + "/" + path;
}

QString corpusFile(const QString& path)
{
    return qEnvironmentVariable("BRUSHWALK_CORPUS", projectFile("../shared/corpus")) + "/quake/" + path;
}

QByteArray readFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw std::runtime_error("cannot read " + path.toStdString());
    }
    return file.readAll();
}

QString writeFile(const QString& path, const QByteArray& bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) {
        throw std::runtime_error("cannot write " + path.toStdString());
    }
    return path;
}

} // namespace brushwalk::test
