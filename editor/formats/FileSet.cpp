#include "editor/formats/FileSet.h"

#include "runtime/storage/AtomicFile.h"

#include <QFile>
#include <QTemporaryDir>

#include <ranges>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

fs::file_type typeOf(const fs::path& path)
{
    std::error_code ignored;
    return fs::symlink_status(path, ignored).type();
}

/// Steps on the disk that are taken back, last first, unless they are kept.
class Transaction {
public:
    Transaction() = default;
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction()
    {
        for (const Step& step : m_steps | std::views::reverse) {
            std::error_code ignored;
            if (step.from.empty()) {
                fs::remove(step.to, ignored);
            } else {
                fs::rename(step.to, step.from, ignored);
            }
        }
    }

    std::error_code makeFolders(const fs::path& folder)
    {
        if (!folder.has_relative_path() || typeOf(folder) != fs::file_type::not_found) {
            return {};
        }
        std::error_code error = makeFolders(folder.parent_path());
        if (!error && fs::create_directory(folder, error)) {
            m_steps.push_back({{}, folder});
        }
        return error;
    }

    std::error_code move(const fs::path& from, const fs::path& to)
    {
        std::error_code error;
        fs::rename(from, to, error);
        if (!error) {
            m_steps.push_back({from, to});
        }
        return error;
    }

    void keep() { m_steps.clear(); }

private:
    struct Step {
        /// Empty for a folder that was made.
        fs::path from;
        fs::path to;
    };
    std::vector<Step> m_steps;
};

Result<void> writeStaged(const fs::path& path, const std::string& bytes, const fs::path& meant)
{
    Result<void> written = writeAtomically(path, bytes);
    if (!written) {
        written.error().file = meant.string();
    }
    return written;
}

} // namespace

bool staysInside(const fs::path& folder, const fs::path& path)
{
    if (!path.is_relative() || !path.has_filename() || path.string().contains('\0') ||
        std::ranges::count(path, fs::path("..")) > 0) {
        return false;
    }
    for (fs::path above = path.parent_path(); !above.empty(); above = above.parent_path()) {
        if (const fs::file_type type = typeOf(folder / above);
            type != fs::file_type::directory && type != fs::file_type::not_found) {
            return false;
        }
    }
    return true;
}

Result<void> FileSet::commit(const Progress& progress) const
{
    Transaction folders;
    if (const std::error_code error = folders.makeFolders(folder)) {
        return unwritable(folder, error.message());
    }
    // Within the folder, so that its files can be renamed into place.
    const QTemporaryDir staging(QFile::decodeName((folder / ".brushwalk-XXXXXX").string().c_str()));
    if (!staging.isValid()) {
        return unwritable(folder, staging.errorString().toStdString());
    }
    const auto staged = [&](const char* kind, std::size_t index) {
        return fs::path(QFile::encodeName(staging.path()).toStdString()) / (kind + std::to_string(index));
    };
    std::size_t index = 0;
    for (const auto& [path, bytes] : written) {
        if (!staysInside(folder, path) || typeOf(folder / path) == fs::file_type::directory) {
            return unwritable(folder / path, "it is a folder, or its path goes through a link or a file");
        }
        if (!progress(shareOf(index, written.size()))) {
            return unwritable(folder, "the writing was cancelled");
        }
        if (Result<void> saved = writeStaged(staged("new", index), bytes, folder / path); !saved) {
            return saved;
        }
        std::error_code error;
        if (programs.contains(path)) {
            fs::permissions(staged("new", index),
                            fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                            fs::perm_options::add, error);
        }
        if (error) {
            return unwritable(folder / path, error.message());
        }
        ++index;
    }

    Transaction swaps;
    std::size_t setAside = 0;
    const auto vacate = [&](const fs::path& path) {
        return typeOf(path) == fs::file_type::not_found ? std::error_code()
                                                        : swaps.move(path, staged("old", setAside++));
    };
    for (const fs::path& path : removed) {
        const bool isFile = staysInside(folder, path) && typeOf(folder / path) == fs::file_type::regular;
        if (const std::error_code error = isFile ? vacate(folder / path) : std::error_code()) {
            return unwritable(folder / path, error.message());
        }
    }
    index = 0;
    for (const auto& [path, bytes] : written) {
        std::error_code error = swaps.makeFolders((folder / path).parent_path());
        error = error ? error : vacate(folder / path);
        error = error ? error : swaps.move(staged("new", index++), folder / path);
        if (error) {
            return unwritable(folder / path, error.message());
        }
    }
    swaps.keep();
    folders.keep();
    for (const fs::path& path : removed) {
        // A parent folder is removed only if it is empty.
        if (std::error_code ignored; path.has_parent_path() && staysInside(folder, path)) {
            fs::remove(folder / path.parent_path(), ignored);
        }
    }
    return {};
}

} // namespace brushwalk
