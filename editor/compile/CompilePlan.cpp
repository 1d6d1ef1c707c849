#include "editor/compile/CompilePlan.h"

#include "runtime/base/Text.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QThread>

#include <algorithm>
#include <map>

namespace brushwalk {
namespace {

using Variables = std::map<std::string, QString>;

/// Throws ReadFailure. A value is not searched for further variables.
QString expanded(const QString& typed, const Variables& variables)
{
    static const QRegularExpression variable(R"(\$\{([^}]*)(\}?))");
    const bool startsAtHome = typed.startsWith("~/");
    QString text = startsAtHome ? QDir::homePath() : QString();
    qsizetype done = startsAtHome ? 1 : 0;
    for (const QRegularExpressionMatch& match : variable.globalMatch(typed)) {
        const std::string name = match.captured(1).toStdString();
        if (match.capturedLength(2) == 0) {
            throw ReadFailure(0, inQuotes(match.captured().toStdString()).append(" lacks its closing brace"));
        }
        if (!variables.contains(name)) {
            std::vector<std::string_view> names;
            std::ranges::transform(variables, std::back_inserter(names),
                                   [](const auto& entry) { return std::string_view(entry.first); });
            throw ReadFailure(0, unknownNameMessage("variable", name, names));
        }
        text += typed.mid(done, match.capturedStart() - done);
        text += variables.at(name);
        done = match.capturedEnd();
    }
    return text + typed.mid(done);
}

QString folderNamed(const std::string& typed, const QString& base, const Variables& variables)
{
    return QDir::cleanPath(QDir(base).filePath(expanded(QString::fromStdString(typed).trimmed(), variables)));
}

Invocation invocationOf(const CompileStep& step, const QString& folder, const Variables& variables)
{
    Invocation made{expanded(QString::fromStdString(step.program).trimmed(), variables), {}, folder, step.stopsOnError};
    if (made.program.isEmpty()) {
        throw ReadFailure(0, "no program is named");
    }
    if (made.program.contains('/')) {
        made.program = QDir::cleanPath(QDir(folder).filePath(made.program));
    }
    for (const QString& word : QProcess::splitCommand(QString::fromStdString(step.arguments))) {
        made.arguments.append(expanded(word, variables));
    }
    return made;
}

std::vector<std::filesystem::path> leakFilesOf(const std::vector<Invocation>& steps, const QFileInfo& map)
{
    QStringList levels{map.filePath()};
    for (const Invocation& step : steps) {
        levels.append(QDir(step.folder).filePath(map.fileName()));
        for (const QString& argument : step.arguments) {
            if (argument.endsWith(".bsp", Qt::CaseInsensitive)) {
                levels.append(QDir::cleanPath(QDir(step.folder).filePath(argument)));
            }
        }
    }
    std::vector<std::filesystem::path> files;
    for (const QString& level : std::as_const(levels)) {
        for (const char* extension : {".pts", ".lin"}) {
            const std::filesystem::path file = QFileInfo(level).filesystemFilePath().replace_extension(extension);
            if (std::ranges::count(files, file) == 0) {
                files.push_back(file);
            }
        }
    }
    return files;
}

} // namespace

QString Invocation::text() const
{
    QStringList words = QStringList(program) + arguments;
    for (QString& word : words) {
        if (word.contains(' ')) {
            word.prepend('"').append('"');
        }
    }
    return words.join(' ');
}

Result<CompilePlan> planCompile(const CompileProfile& profile, const std::filesystem::path& mapFile)
{
    const QFileInfo map(QFileInfo(mapFile).absoluteFilePath());
    Variables variables{{"MAP_PATH", map.filePath()},
                        {"MAP_DIR_PATH", map.path()},
                        {"MAP_FULL_NAME", map.fileName()},
                        {"MAP_BASE_NAME", map.completeBaseName()},
                        {"CPU_COUNT", QString::number(QThread::idealThreadCount())}};
    std::string part = "The work folder";
    Result<CompilePlan> planned = readingFile({}, [&] {
        const QString work = folderNamed(profile.workFolder, map.path(), variables);
        variables.emplace("WORK_DIR_PATH", work);
        part = "The game folder";
        const QString gameFolder = folderNamed(profile.gameFolder, work, variables);
        variables.emplace("GAME_DIR_PATH", gameFolder);
        CompilePlan plan;
        for (int number = 0; const CompileStep& step : profile.steps) {
            part = "Step " + std::to_string(++number);
            if (step.enabled) {
                plan.steps.push_back(invocationOf(step, work, variables));
            }
        }
        part = "The game";
        if (!profile.game.empty()) {
            plan.game = invocationOf({profile.game, profile.gameArguments}, gameFolder, variables);
        }
        plan.leakFiles = leakFilesOf(plan.steps, map);
        return plan;
    });
    if (!planned) {
        return refusal(part + ": " + planned.error().what);
    }
    return planned;
}

} // namespace brushwalk
