#include "runtime/storage/AtomicFile.h"

#include <QFile>
#include <QSaveFile>

namespace brushwalk {

Result<void> writeAtomically(const std::filesystem::path& path, std::string_view bytes)
{
    QSaveFile file(QFile::decodeName(path.c_str()));
    const QByteArrayView content(bytes);
    // Qt 6.4's commit does not notice a failure of its own last flush.
    if (!file.open(QIODevice::WriteOnly) || file.write(content.data(), content.size()) != content.size() ||
        !file.flush() || !file.commit()) {
        return unwritable(path, file.errorString().toStdString());
    }
    return {};
}

} // namespace brushwalk
