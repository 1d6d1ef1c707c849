#include "runtime/base/Paths.h"

#include "runtime/base/Text.h"

#include <algorithm>
#include <locale>

namespace brushwalk {

namespace fs = std::filesystem;

namespace {

/// Unlike `equalIgnoringCase`, for the letters of any script.
bool isSameInAnyCase(const fs::path& one, const fs::path& other)
{
#ifdef _WIN32
    return _wcsicmp(one.c_str(), other.c_str()) == 0;
#else
    static const std::locale unicode("C.UTF-8");
    const auto lower = [](char32_t letter) { return std::tolower(static_cast<wchar_t>(letter), unicode); };
    const auto lettersOf = [](const fs::path& name) { return fs::path(decodeText(name.native())).u32string(); };
    return std::ranges::equal(lettersOf(one), lettersOf(other), {}, lower, lower);
#endif
}

std::string withSlashes(std::string path)
{
    std::ranges::replace(path, '\\', '/');
    return path;
}

} // namespace

std::optional<fs::path> entryNamed(const fs::path& folder, const fs::path& name)
{
    std::error_code error;
    if (fs::exists(folder / name, error)) {
        return folder / name;
    }
    std::optional<fs::path> first;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error)) {
        if (isSameInAnyCase(entry->path().filename(), name) && (!first || entry->path() < *first)) {
            first = entry->path();
        }
    }
    return first;
}

fs::path folderOf(const fs::path& file)
{
    std::error_code error;
    const fs::path target = fs::is_symlink(file, error) ? fs::canonical(file, error) : fs::path();
    return (target.empty() ? wholePathOf(file) : target).parent_path();
}

fs::path wholePathOf(const fs::path& file)
{
    std::error_code error;
    const fs::path written = fs::absolute(file, error).parent_path();
    // Through a symbolic link, ".." would lead somewhere else than it reads.
    const fs::path real = fs::canonical(written, error);
    return (error ? written.lexically_normal() : real) / file.filename();
}

bool isWithin(const fs::path& place, const fs::path& path)
{
    return !place.empty() && std::ranges::mismatch(place, path).in1 == place.end();
}

fs::path pathIn(const fs::path& folder, std::string_view written)
{
    if (folder.empty() || written.empty()) {
        return written;
    }
    const fs::path whole = (folder / withSlashes(std::string(written))).lexically_normal();
    return whole.has_filename() ? whole : whole.parent_path();
}

std::string pathFrom(const fs::path& folder, const fs::path& path)
{
    const auto shared = std::distance(folder.begin(), std::ranges::mismatch(folder, path).in1);
    const bool near = shared > 1 || shared == std::distance(folder.begin(), folder.end());
    return (folder.is_absolute() && path.is_absolute() && near ? path.lexically_relative(folder) : path)
        .generic_string();
}

std::optional<fs::path> findFile(const fs::path& path, const fs::path& folder)
{
    const std::string text = withSlashes(path.string());
    const fs::path name = fs::path(text).filename();
    if (name.empty() || text.contains('\0')) {
        return std::nullopt;
    }
    fs::path whole = pathIn(folder, text);
    if (std::error_code ignored; fs::exists(whole, ignored)) {
        return whole;
    }
    std::optional<fs::path> inAnyCase = whole.is_absolute() ? std::optional(whole.root_path()) : std::nullopt;
    for (const fs::path& step : whole.relative_path()) {
        inAnyCase = inAnyCase ? entryNamed(*inAnyCase, step) : std::nullopt;
    }
    if (inAnyCase) {
        return inAnyCase;
    }
    if (folder.empty()) {
        return std::nullopt;
    }
    for (const fs::path& place :
         {folder, folder / "textures", folder / "wads", folder / "models", folder / "sounds", folder.parent_path()}) {
        if (std::optional<fs::path> found = entryNamed(place, name)) {
            return found;
        }
    }
    return std::nullopt;
}

fs::path foundOrAsNamed(const fs::path& path, const fs::path& folder)
{
    return findFile(path, folder).value_or(path);
}

bool hasExtension(const std::filesystem::path& path, std::string_view extension)
{
    return equalIgnoringCase(path.extension().string(), extension);
}

} // namespace brushwalk
