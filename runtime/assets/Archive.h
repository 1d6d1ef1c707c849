#pragma once

#include "runtime/base/Problem.h"

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace brushwalk {

/// A PAK or a PK3. Threads may share one.
class Archive {
public:
    /// While anybody holds the result and the file does not change, asking again reads nothing.
    static std::shared_ptr<const Archive> at(const std::filesystem::path& path);

    explicit Archive(std::filesystem::path path);
    ~Archive();
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;

    const std::filesystem::path& path() const { return m_path; }
    /// Why it has no files.
    const std::optional<Problem>& fault() const { return m_fault; }
    /// The path of each file as the archive spells it, by that path in lower case.
    const std::map<std::string, std::string>& files() const { return m_files; }
    /// `name` is spelt as the archive spells it.
    Result<std::string> read(const std::string& name) const;

private:
    void mount() const;
    void list();

    std::filesystem::path m_path;
    std::map<std::string, std::string> m_files;
    std::optional<Problem> m_fault;
};

bool isArchive(const std::filesystem::path& path);

/// The archives that a game loads from this folder, the one that wins first: `*.pk3` by falling name, and then
/// `pakN.pak` by falling number.
std::vector<std::filesystem::path> archivesIn(const std::filesystem::path& folder);

} // namespace brushwalk
