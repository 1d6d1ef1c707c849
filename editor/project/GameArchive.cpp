#include "editor/project/GameArchive.h"

#include "runtime/base/Paths.h"
#include "runtime/map/Project.h"
#include "runtime/storage/AtomicFile.h"

#include <QScopeGuard>

#include <archive.h>
#include <archive_entry.h>
#include <clocale>
#include <ctime>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

bool isTarGz(const fs::path& path)
{
    return hasExtension(path, ".gz") && hasExtension(path.stem(), ".tar");
}

/// An export's archive starts with its ledger, which an archive that the user made of an export hardly does.
bool isExportedArchive(const fs::path& path)
{
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
    archive_read_support_filter_gzip(reader.get());
    archive_read_support_format_tar(reader.get());
    archive_read_support_format_zip(reader.get());
    archive_entry* first = nullptr;
    constexpr std::size_t blockBytes = 1 << 16;
    return archive_read_open_filename(reader.get(), path.string().c_str(), blockBytes) == ARCHIVE_OK &&
           archive_read_next_header(reader.get(), &first) == ARCHIVE_OK &&
           std::string_view(archive_entry_pathname(first)).ends_with(exportLedgerName);
}

/// Throws ReadFailure.
std::string archiveOf(const FileSet& files, const Progress& progress)
{
    std::string bytes;
    const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
    const auto require = [&](bool isDone) {
        if (!isDone) {
            const char* const reason = archive_error_string(writer.get());
            throw ReadFailure(0, std::string("cannot be written: ") + (reason != nullptr ? reason : "packing failed"));
        }
    };
    if (hasExtension(files.folder, ".zip")) {
        require(archive_write_set_format_zip(writer.get()) == ARCHIVE_OK);
    } else {
        require(archive_write_set_format_pax_restricted(writer.get()) == ARCHIVE_OK &&
                archive_write_add_filter_gzip(writer.get()) == ARCHIVE_OK);
    }
    const auto append = [](archive*, void* whole, const void* block, std::size_t size) {
        static_cast<std::string*>(whole)->append(static_cast<const char*>(block), size);
        return static_cast<la_ssize_t>(size);
    };
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    require(archive_write_open(writer.get(), &bytes, nullptr, append, nullptr) == ARCHIVE_OK);

    const fs::path top = isTarGz(files.folder) ? files.folder.stem().stem() : files.folder.stem();
    const auto add = [&](const fs::path& path, const std::string& content) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), (top / path).generic_string().c_str());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_perm(entry.get(), files.programs.contains(path) ? 0755 : 0644);
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
        archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
        require(archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN &&
                archive_write_data(writer.get(), content.data(), content.size()) == std::ssize(content));
    };
    add(exportLedgerName, files.written.at(exportLedgerName));
    std::size_t done = 0;
    for (const auto& [path, content] : files.written) {
        progress.pass(shareOf(done++, files.written.size()));
        if (path != exportLedgerName) {
            add(path, content);
        }
    }
    require(archive_write_close(writer.get()) == ARCHIVE_OK);
    return bytes;
}

} // namespace

bool isGameArchive(const fs::path& path)
{
    return hasExtension(path, ".zip") || hasExtension(path, ".tgz") || isTarGz(path);
}

Result<void> writeGameArchive(const FileSet& files, const Progress& progress)
{
#ifndef _WIN32
    // libarchive takes names to be in the thread's locale, and ours are UTF-8 whatever that is.
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const auto restore = qScopeGuard([utf8, former = uselocale(utf8)] {
        uselocale(former);
        if (utf8 != nullptr) {
            freelocale(utf8);
        }
    });
#endif
    if (std::error_code ignored; fs::exists(files.folder, ignored) && fs::file_size(files.folder, ignored) != 0 &&
                                 !isExportedArchive(files.folder)) {
        return unwritable(files.folder, "it exists, and is not an exported game; choose another name");
    }
    const Result<std::string> bytes = readingFile(files.folder.string(), [&] { return archiveOf(files, progress); });
    return bytes ? writeAtomically(files.folder, *bytes) : std::unexpected(bytes.error());
}

} // namespace brushwalk
