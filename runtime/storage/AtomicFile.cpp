#include "runtime/storage/AtomicFile.h"

#include <QFile>
#include <QSaveFile>

#include <cerrno>
#include <system_error>

namespace brushwalk {
namespace {

/// Qt's own text is at times "Unknown error", and at times in the desktop's language.
std::unexpected<Problem> failure(const std::filesystem::path& path, const QSaveFile& file)
{
    return unwritable(path, errno != 0 ? std::generic_category().message(errno) : file.errorString().toStdString());
}

Result<void> begin(QSaveFile& file, const std::filesystem::path& path)
{
    std::error_code ignored;
    // The new file would take the place of a device or a pipe, instead of going into it.
    if (std::filesystem::is_other(path, ignored)) {
        return unwritable(path, "it is a device or a pipe, and not a file");
    }
    if (std::filesystem::is_directory(path, ignored)) {
        return unwritable(path, std::make_error_code(std::errc::is_a_directory).message());
    }
    file.setFileName(QFile::decodeName(path.string().c_str()));
    errno = 0;
    return file.open(QIODevice::WriteOnly) ? Result<void>() : failure(path, file);
}

} // namespace

Result<void> writeAtomically(const std::filesystem::path& path, std::string_view bytes)
{
    QSaveFile file;
    if (Result<void> begun = begin(file, path); !begun) {
        return begun;
    }
    const QByteArrayView content(bytes);
    errno = 0;
    // Qt 6.4's commit does not notice a failure of its own last flush.
    if (file.write(content.data(), content.size()) != content.size() || !file.flush() || !file.commit()) {
        return failure(path, file);
    }
    return {};
}

Result<void> tryWriting(const std::filesystem::path& path)
{
    QSaveFile file;
    return begin(file, path);
}

} // namespace brushwalk
