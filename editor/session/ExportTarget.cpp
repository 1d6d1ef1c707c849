#include "editor/session/ExportTarget.h"

#include "editor/session/EditorSettings.h"
#include "editor/session/Wording.h"
#include "runtime/base/FileStamp.h"
#include "runtime/base/Paths.h"

#include <QCryptographicHash>

namespace brushwalk {
namespace {

QString settingOfFile(const QString& group, const std::filesystem::path& file)
{
    return group + '/' + QCryptographicHash::hash(wholePathOf(file).string(), QCryptographicHash::Sha1).toHex();
}

} // namespace

ExportTarget::ExportTarget(const Document& document) : m_document(document)
{
    connect(&document, &Document::replaced, this, [this] {
        const QString key = settingKey();
        m_file = toPath(key.isEmpty() ? QString() : EditorSettings().value(key).toString());
        emit changed();
    });
}

void ExportTarget::setFile(const std::filesystem::path& file)
{
    m_file = wholePathOf(file);
    if (const QString key = settingKey(); !key.isEmpty()) {
        EditorSettings().setValue(key, toQString(m_file));
    }
    emit changed();
}

void ExportTarget::noteWritten(const std::filesystem::path& file)
{
    EditorSettings().setValue(settingOfFile("exportStamps", file), QString::fromStdString(fileStampOf(file)));
}

bool ExportTarget::wasChangedElsewhere(const std::filesystem::path& file)
{
    const QString stamp = QString::fromStdString(fileStampOf(file));
    return !stamp.isEmpty() && stamp != EditorSettings().value(settingOfFile("exportStamps", file)).toString();
}

QString ExportTarget::settingKey() const
{
    const bool isOfAFile = m_document.hasFile() || !m_document.map().folder.empty();
    return isOfAFile ? settingOfFile("exportTargets", m_document.path()) : QString();
}

} // namespace brushwalk
