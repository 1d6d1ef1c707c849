#include "editor/formats/ExportLedger.h"

#include "runtime/base/Text.h"

#include <QCryptographicHash>

#include <sstream>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

std::string digestOf(std::string_view bytes)
{
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex().toStdString();
}

std::optional<std::string> plainFileAt(const fs::path& folder, const fs::path& path)
{
    std::error_code ignored;
    if (!staysInside(folder, path) || !fs::is_regular_file(fs::symlink_status(folder / path, ignored))) {
        return std::nullopt;
    }
    Result<std::string> bytes = readFile(folder / path);
    return bytes ? std::optional(std::move(*bytes)) : std::nullopt;
}

} // namespace

ExportLedger::ExportLedger(const fs::path& folder, fs::path name) : m_folder(folder), m_name(std::move(name))
{
    // The lines have the format of `sha256sum`. A comment names no file, and so is passed over.
    std::istringstream lines(plainFileAt(folder, m_name).value_or(""));
    for (std::string digest, path; lines >> digest >> std::ws && std::getline(lines, path);) {
        if (const std::optional<std::string> bytes = plainFileAt(folder, path); bytes && digestOf(*bytes) == digest) {
            m_own.insert(path);
            m_digests[path] = digest;
        }
    }
}

bool ExportLedger::isUsers(const fs::path& path) const
{
    std::error_code ignored;
    return !m_own.contains(path) && fs::symlink_status(m_folder / path, ignored).type() != fs::file_type::not_found;
}

void ExportLedger::settle(FileSet& files, const std::set<fs::path>& kept) const
{
    std::map<fs::path, std::string> digests;
    for (const auto& [path, digest] : m_digests) {
        if (kept.contains(path)) {
            digests[path] = digest;
        } else if (!files.written.contains(path)) {
            files.removed.insert(path);
        }
    }
    for (const auto& [path, bytes] : files.written) {
        digests[path] = digestOf(bytes);
    }
    std::string& text = files.written[m_name];
    for (const auto& [path, digest] : digests) {
        text += digest + "  " + path.generic_string() + "\n";
    }
}

} // namespace brushwalk
