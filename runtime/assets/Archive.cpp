#include "runtime/assets/Archive.h"

#include "runtime/assets/TextureCache.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"

#include <physfs.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <mutex>
#include <set>
#include <utility>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostArchiveEntries = 100000;
constexpr int deepestArchiveFolder = 16;
constexpr PHYSFS_sint64 mostMemberMebibytes = 256;

/// PhysicsFS has one search path for the whole process. It holds one archive at a time, so that no other archive's
/// files show through, and a folder of a thousand archives keeps one file open.
struct PhysicsFs {
    PhysicsFs()
    {
        PHYSFS_init(nullptr);
        // Otherwise one damaged entry fails the listing of its whole folder. A link cannot lead out of its archive.
        PHYSFS_permitSymbolicLinks(1);
        // It would try each of its formats on a file, whatever the extension.
        for (const char* format : {"7Z", "GRP", "HOG", "MVL", "WAD", "SLB", "ISO", "VDF"}) {
            PHYSFS_deregisterArchiver(format);
        }
    }

    void unmount()
    {
        if (const Archive* const archive = std::exchange(mounted, nullptr)) {
            PHYSFS_unmount(archive->path().string().c_str());
        }
    }

    /// Guards `mounted` and every call of the library.
    std::mutex mutex;
    const Archive* mounted = nullptr;
};

PhysicsFs& physicsFs()
{
    static PhysicsFs library;
    return library;
}

ReadFailure physicsFsFailure()
{
    switch (const PHYSFS_ErrorCode code = PHYSFS_getLastErrorCode()) {
    case PHYSFS_ERR_UNSUPPORTED:
        return {0, "is cut short, or is not a PAK or a PK3"};
    case PHYSFS_ERR_PERMISSION:
    case PHYSFS_ERR_BAD_PASSWORD:
    case PHYSFS_ERR_OUT_OF_MEMORY:
        return {0, std::string("cannot be read: ") + PHYSFS_getErrorByCode(code)};
    default:
        return {0, "is cut short or damaged"};
    }
}

/// The N of `pakN.pak`. Other programs keep unrelated files under that extension.
std::optional<unsigned> pakNumberOf(std::string_view name)
{
    if (!name.starts_with("pak")) {
        return std::nullopt;
    }
    unsigned number = 0;
    const auto [end, error] = std::from_chars(name.begin() + 3, name.end(), number);
    return error == std::errc() && std::string_view(end, name.end()) == ".pak" ? std::optional(number) : std::nullopt;
}

} // namespace

std::shared_ptr<const Archive> Archive::at(const fs::path& path)
{
    static std::mutex mutex;
    static std::map<fs::path, std::pair<std::string, std::weak_ptr<const Archive>>> known;
    const std::string stamp = stampOf(path);
    const std::scoped_lock lock(mutex);
    auto& [heldStamp, held] = known[path];
    std::shared_ptr<const Archive> archive = heldStamp == stamp ? held.lock() : nullptr;
    if (!archive) {
        archive = std::make_shared<const Archive>(path);
        heldStamp = stamp;
        held = archive;
    }
    return archive;
}

Archive::Archive(fs::path path) : m_path(std::move(path))
{
    const std::scoped_lock lock(physicsFs().mutex);
    if (const Result<void> listed = readingFile(m_path.string(), [&] { list(); }); !listed) {
        m_files.clear();
        m_fault = listed.error();
        m_fault->what += "; its files are missing";
    }
}

Archive::~Archive()
{
    const std::scoped_lock lock(physicsFs().mutex);
    if (physicsFs().mounted == this) {
        physicsFs().unmount();
    }
}

void Archive::mount() const
{
    if (physicsFs().mounted == this) {
        return;
    }
    physicsFs().unmount();
    if (std::error_code ignored; !fs::is_regular_file(m_path, ignored)) {
        throw ReadFailure(0, "cannot be found");
    }
    if (PHYSFS_mount(m_path.string().c_str(), nullptr, 0) == 0) {
        throw physicsFsFailure();
    }
    physicsFs().mounted = this;
}

void Archive::list()
{
    mount();
    const auto collect = [](void* names, const char* /*folder*/, const char* name) {
        static_cast<std::vector<std::string>*>(names)->emplace_back(name);
        return PHYSFS_ENUM_OK;
    };
    std::size_t seen = 0;
    for (std::vector<std::string> folders{""}; !folders.empty();) {
        const std::string folder = std::move(folders.back());
        folders.pop_back();
        std::vector<std::string> names;
        PHYSFS_enumerate(folder.c_str(), collect, &names);
        seen += names.size();
        if (seen > mostArchiveEntries) {
            throw ReadFailure(0, "has over " + std::to_string(mostArchiveEntries) + " files");
        }
        std::ranges::sort(names);
        for (const std::string& name : names) {
            const std::string path = folder + name;
            // A damaged entry is listed, so that reading it says what is wrong.
            if (PHYSFS_Stat stat{};
                PHYSFS_stat(path.c_str(), &stat) == 0 || stat.filetype != PHYSFS_FILETYPE_DIRECTORY) {
                m_files.try_emplace(lowerCase(path), path);
            } else if (!name.empty() && std::ranges::count(path, '/') < deepestArchiveFolder) {
                folders.push_back(path + '/');
            }
        }
    }
}

Result<std::string> Archive::read(const std::string& name) const
{
    const std::scoped_lock lock(physicsFs().mutex);
    return readingFile((m_path / name).string(), [&] {
        mount();
        const std::unique_ptr<PHYSFS_File, decltype(&PHYSFS_close)> file(PHYSFS_openRead(name.c_str()), PHYSFS_close);
        if (!file) {
            throw physicsFsFailure();
        }
        const PHYSFS_sint64 size = PHYSFS_fileLength(file.get());
        if (size < 0 || size > mostMemberMebibytes << 20) {
            throw ReadFailure(0, "is larger than " + std::to_string(mostMemberMebibytes) + " MiB");
        }
        // The size is only the archive's claim, so memory is taken as the bytes come.
        std::string bytes;
        for (std::array<char, 65536> block{}; std::ssize(bytes) < size;) {
            const PHYSFS_sint64 count = PHYSFS_readBytes(file.get(), block.data(), block.size());
            if (count <= 0) {
                throw ReadFailure(0, "is cut short or damaged");
            }
            bytes.append(block.data(), count);
        }
        return bytes;
    });
}

bool isArchive(const fs::path& path)
{
    return hasExtension(path, ".pak") || hasExtension(path, ".pk3");
}

std::vector<fs::path> archivesIn(const fs::path& folder)
{
    std::set<std::tuple<bool, unsigned, std::string, fs::path>, std::greater<>> ordered;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error)) {
        const std::string name = lowerCase(entry->path().filename().string());
        const std::optional<unsigned> number = pakNumberOf(name);
        if (std::error_code ignored;
            (number || name.ends_with(".pk3")) && !name.starts_with('.') && entry->is_regular_file(ignored)) {
            ordered.emplace(!number, number.value_or(0), name, entry->path());
        }
    }
    std::vector<fs::path> archives;
    archives.reserve(ordered.size());
    for (const auto& key : ordered) {
        archives.push_back(std::get<fs::path>(key));
    }
    return archives;
}

} // namespace brushwalk
