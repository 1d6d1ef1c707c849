#include "editor/session/Wording.h"

#include "editor/formats/Formats.h"

#include <QDateTime>
#include <QFile>

namespace brushwalk {

QString toQString(const std::filesystem::path& path)
{
    return QFile::decodeName(path.string().c_str());
}

std::filesystem::path toPath(const QString& text)
{
    return QFile::encodeName(text).toStdString();
}

QString describeTime(const QDateTime& time)
{
    const QString clock = time.toString("HH:mm:ss");
    return time.date() == QDate::currentDate() ? QObject::tr("today at %1").arg(clock)
                                               : QObject::tr("on %1 at %2").arg(time.toString("d MMMM yyyy"), clock);
}

QString wildcardsOf(const MapFormat& format)
{
    QStringList wildcards;
    for (const std::string_view extension : format.extensions) {
        wildcards.append("*" + QString::fromUtf8(extension));
    }
    return wildcards.join(' ');
}

QString fileFilterOf(const MapFormat& format)
{
    return QString("%1 (%2)").arg(QString::fromUtf8(format.plural), wildcardsOf(format));
}

QStringList noticesOf(std::span<const Problem> warnings)
{
    QStringList notices;
    for (Problem warning : warnings) {
        warning.file = std::filesystem::path(warning.file).filename().string();
        notices.append(QString::fromStdString(warning.text()));
    }
    return notices;
}

} // namespace brushwalk
